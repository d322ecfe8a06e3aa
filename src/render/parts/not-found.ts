/** The answer to a name that means several symbols, or none. */
import type { CodeSymbol } from '../../model/symbols.js';
import type { Mention } from '../../query/completeness/mentions.js';
import type { NotFound } from '../../query/naming/resolve-symbol.js';
import { mostThatFit } from '../budget.js';
import { renderMentions } from './mentions.js';
import { requestSteps } from './steps.js';
import { lineRange, signatureOf } from './symbols.js';
import { clip, count, lines, oneLine } from '../text.js';

const CANDIDATES_ON_A_PAGE = 25;
/** Of more candidates than this, the ids tell enough. */
const MOST_WITH_SIGNATURES = 6;

/** Without `offset`, the tool has no pages. */
export function renderNotFound(outcome: NotFound, budget: number, offset?: number): string {
  const name = JSON.stringify(clip(outcome.name, 120));
  if (outcome.status === 'ambiguous') return renderAmbiguous(name, outcome.candidates, budget, offset);
  const { nearest, reason, middleware, mentions } = outcome;
  const places = renderMentions(mentions, Math.floor(budget / 3), { standAlone: true });
  const isRequest = middleware.length > 0 || /^(?:[A-Z]+ )?\//.test(outcome.name);
  return mostThatFit(budget, isRequest && places ? 0 : nearest.length, (shown) =>
    lines(
      isRequest ? noRoute(name, mentions) : `No symbol is named ${name}.`,
      reason,
      places,
      middleware.length > 0 && lines('Middleware still runs for it, and may answer it.', middleware.map(requestSteps)),
      shown > 0
        ? 'Nearest:'
        : !reason &&
            !places &&
            !isRequest &&
            'Try find, which also matches parts of names and words of docs; for a name from a dependency, search.',
      nearest.slice(0, shown).map(signedRow),
    ),
  );
}

export function noRoute(name: string, mentions: readonly Mention[]): string {
  return mentions.length > 0
    ? `No known route matches ${name}, but its path is written in the code.`
    : `No route serves ${name}.`;
}

function renderAmbiguous(name: string, candidates: readonly CodeSymbol[], budget: number, offset?: number): string {
  const rest = candidates.slice(offset);
  const row = rest.length > MOST_WITH_SIGNATURES ? plainRow : signedRow;
  return mostThatFit(budget, Math.min(rest.length, CANDIDATES_ON_A_PAGE), (shown) =>
    lines(
      `${name} is ambiguous: ${count(candidates.length, 'symbol')} match. Ask again with one of these ids:`,
      rest.slice(0, shown).map(row),
      shown < rest.length &&
        `+${rest.length - shown} more: ${offset === undefined ? 'find lists them' : `offset=${offset + shown}`}`,
    ),
  );
}

function signedRow(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? symbol.id : `${symbol.id}  ${lineRange(symbol)}  ${signatureOf(symbol, 80)}`;
}

function plainRow({ id, kind, line, value }: CodeSymbol): string {
  if (value !== undefined) return `${id}  ${line} = ${oneLine(value, 60)}`;
  return kind === 'file' ? id : `${id}  ${kind} ${line}`;
}
