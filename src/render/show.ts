import type { CodeSymbol, Step } from '../model/symbols.js';
import type { NotFound } from '../query/resolve-symbol.js';
import type { Declaration, Shown } from '../query/show.js';
import { firstThatFits, fits, roomAfter, shareBudget } from './budget.js';
import { fitMembers } from './outline.js';
import { fitSource, numberedLines } from './source.js';
import { headingOf, labelOf, namingsOf, othersNotes, placeOf, renderNotFound } from './symbols.js';
import { clip, count, firstSentence, lines, oneLine, paragraphs, someOf } from './text.js';
import { summaryOf } from './uses.js';

const LONGEST_DOC = 1500;
/** Of more overloads than this, each gets only the first sentence of its doc. */
const MOST_DOCUMENTED = 2;
const LONGEST_OVERLOAD = 500;

export function renderShown(results: readonly (Shown | NotFound)[], isComplete: boolean, budget: number): string {
  const parts = results.flatMap((result) => {
    if ('status' in result) return [(room: number) => renderNotFound(result, room)];
    return result.declarations.map((declaration, index) => {
      const facts = index === 0 ? factsOf(result, isComplete) : '';
      const isOneOfMany = result.declarations.length > MOST_DOCUMENTED;
      return (room: number) => renderDeclaration(declaration, facts, room, isOneOfMany);
    });
  });
  return paragraphs(shareBudget(budget, parts));
}

function factsOf({ found, declarations, uses, implementations, overridden }: Shown, isComplete: boolean): string {
  const labels = (symbols: readonly CodeSymbol[]) => someOf(symbols.map(labelOf), 3);
  // Routes and config keys are used from outside the code.
  const goesWithoutUses = ['route', 'config'].includes(found.symbols[0]!.kind) && uses?.uses.length === 0;
  const possible = uses && uses.uses.length > 0 ? uses.possible.length : 0;
  return lines(
    uses &&
      !goesWithoutUses &&
      `${declarations.length > 1 ? `Of all ${declarations.length} declarations: ` : ''}${summaryOf(uses, isComplete)}${possible > 0 ? ` ${possible} more possible.` : ''}`,
    implementations.length > 0 && `${count(implementations.length, 'implementation')}: ${labels(implementations)}`,
    overridden.length > 0 && `Implements ${labels(overridden)}`,
    othersNotes(found),
  );
}

function renderDeclaration(declaration: Declaration, counts: string, budget: number, isOneOfMany: boolean): string {
  const { symbol, source, members, isRange } = declaration;
  const [fullDoc, shortDoc] = isRange ? ['', ''] : [docOf(symbol), firstSentence(symbol.doc ?? '', 200)];
  const docs = isOneOfMany ? [shortDoc, ''] : [fullDoc, shortDoc, ''];
  const facts = lines(stepsOf(declaration), counts);
  if (!source) {
    const forms = docs.map((doc) => () => lines(headOf(symbol), doc, facts));
    return firstThatFits(budget, forms) ?? forms.at(-1)!();
  }

  // The source holds the signature, the decorators and the overloads.
  const title = symbol.kind === 'file' ? symbol.file : `${isRange ? 'In ' : ''}${labelOf(symbol)}  ${placeOf(symbol)}`;
  const rows = source.lines.length <= budget ? numberedLines(source) : undefined;
  const whole =
    rows &&
    firstThatFits(
      budget,
      docs.map((doc) => () => lines(title, doc, facts, rows)),
    );
  if (whole !== undefined) return whole;
  const doc = fits(docs[0]!, budget / 6) ? docs[0] : fits(shortDoc, budget / 4) && shortDoc;
  if (members.length > 0) {
    const head = lines(
      headOf(symbol),
      doc,
      facts,
      `Its ${source.lines.length} lines exceed the budget. Members, to show one by one:`,
    );
    return lines(head, fitMembers(members, symbol.file, roomAfter(head, budget), { wayOn: 'outline lists them.' }));
  }
  const head = lines(title, doc, facts);
  return lines(head, fitSource(symbol.file, source, roomAfter(head, budget)));
}

function headOf(symbol: CodeSymbol): string {
  const { overloads = [], decorators = [] } = symbol;
  const marks = decorators.map((decorator) => `@${oneLine(decorator, 120)}`).join(' ');
  if (overloads.length === 0) return lines(headingOf(symbol, 2000), marks);
  return lines(
    `${labelOf(symbol)}  ${placeOf(symbol)}, ${count(overloads.length, 'overload')}:`,
    overloads.map((overload) => `  ${oneLine(overload, LONGEST_OVERLOAD)}`),
    marks,
  );
}

function docOf({ doc = '', tags = [] }: CodeSymbol): string {
  const missingTags = tags.map(({ name, text }) => `@${name} ${text}`.trim()).filter((tag) => !doc.includes(tag));
  return clip(
    lines(
      doc.split('\n').map((line) => line.trimEnd()),
      missingTags,
    ),
    LONGEST_DOC,
  );
}

function stepsOf({ symbol, requests }: Declaration): string {
  if (symbol.kind === 'env') return namingsOf(symbol);
  if (requests.length === 0) return lines(stepRows(symbol.steps ?? []));
  return lines(
    requests.map(({ method, framework, app, steps }) =>
      lines(`${method}, by ${framework}${app && app !== '.' ? ` in ${app}` : ''}, runs in order:`, stepRows(steps)),
    ),
  );
}

export function stepRows(steps: readonly Step[]): string[] {
  return steps.map(
    ({ role, label, file, line, conditional }, index) =>
      `  ${index + 1}. ${role} ${oneLine(label, 100)}${conditional ? ' (conditional)' : ''}  ${file}:${line}`,
  );
}
