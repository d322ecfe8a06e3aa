import { groupBy } from '../../model/groups.js';
import type { Place } from '../place.js';
import type { Reference, Source } from '../scene.js';
import { html, type Child } from './dom.js';
import { highlightLines, sliceTokens, type Token } from './highlight.js';
import { hrefTo, hrefWith } from './navigation.js';

function spans(tokens: readonly Token[]): Child {
  return tokens.map(({ text, style }) => (style === undefined ? text : html('span', { class: style }, text)));
}

function linkedLine(
  tokens: readonly Token[],
  references: readonly Reference[],
  indent: number,
  marked?: number,
): Child {
  const pieces: Child[] = [];
  let offset = indent;
  for (const { col, length, to } of references.toSorted((a, b) => a.col - b.col)) {
    const start = col - 1;
    if (start < offset) continue;
    const name = spans(sliceTokens(tokens, start, start + length));
    // The lists below lead to the same places, so the keyboard is spared these.
    const link = html('a', { href: hrefTo({ at: to }), title: to, tabindex: -1 }, name);
    pieces.push(spans(sliceTokens(tokens, offset, start)), col === marked ? html('mark', {}, link) : link);
    offset = start + length;
  }
  return [pieces, spans(sliceTokens(tokens, offset, Infinity))];
}

function commonIndent(lines: readonly string[]): number {
  return Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
}

/** Source in which each resolved name is a link to its declaration. */
export function sourceView({ language, firstLine, lines, references, omitted }: Source, marked: Place): HTMLElement {
  const indent = commonIndent(lines);
  const referencesByLine = groupBy(references, ({ line }) => line);
  const rows = highlightLines(language, lines).map((tokens, index) => {
    const line = firstLine + index;
    const code = linkedLine(
      tokens,
      referencesByLine.get(line) ?? [],
      indent,
      line === marked.line ? marked.col : undefined,
    );
    return html('div', { class: line === marked.line ? 'line marked' : 'line', 'data-line': line }, code);
  });
  const rest = (amount: number, where: string, line: number): Child =>
    amount > 0 &&
    html('a', { class: 'line rest', href: hrefWith({ line, col: undefined }) }, `… ${amount} lines ${where}`);
  const [before, after] = [
    rest(omitted[0], 'before', firstLine - 1),
    rest(omitted[1], 'after', firstLine + lines.length),
  ];
  return html('div', { class: 'source', tabindex: 0 }, html('code', {}, before, rows, after));
}

/** Scrolls the source, and the panel around it, until the marked line and its marked name are in sight. */
export function revealMark(panel: HTMLElement): void {
  const line = panel.querySelector<HTMLElement>('.marked');
  const source = line?.closest('.source');
  if (!line || !source) return;
  source.scrollTop = line.offsetTop - source.clientHeight / 3;
  source.scrollIntoView({ block: 'nearest' });
  (line.querySelector('mark') ?? line).scrollIntoView({
    block: 'nearest',
    inline: line.querySelector('mark') ? 'nearest' : 'start',
  });
}
