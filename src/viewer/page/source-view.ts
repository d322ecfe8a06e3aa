import type { Reference, Source } from '../scene.js';
import { html, type Child } from './dom.js';
import { highlightLines, sliceTokens, type Token } from './highlight.js';
import { hrefTo } from './navigation.js';

function spans(tokens: readonly Token[]): Child {
  return tokens.map(({ text, style }) => (style === undefined ? text : html('span', { class: style }, text)));
}

function linkedLine(tokens: readonly Token[], references: readonly Reference[], indent: number): Child {
  const pieces: Child[] = [];
  let offset = indent;
  for (const { col, length, to } of references.toSorted((a, b) => a.col - b.col)) {
    const start = col - 1;
    if (start < offset) continue;
    const name = spans(sliceTokens(tokens, start, start + length));
    pieces.push(spans(sliceTokens(tokens, offset, start)), html('a', { href: hrefTo({ at: to }), title: to }, name));
    offset = start + length;
  }
  return [pieces, spans(sliceTokens(tokens, offset, Infinity))];
}

function commonIndent(lines: readonly string[]): number {
  return Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
}

/** Source in which each resolved name is a link to its declaration. */
export function sourceView({ language, firstLine, lines, references, omitted }: Source, marked?: number): HTMLElement {
  const indent = commonIndent(lines);
  const referencesByLine = new Map<number, Reference[]>();
  for (const each of references) referencesByLine.set(each.line, [...(referencesByLine.get(each.line) ?? []), each]);
  const rows = highlightLines(language, lines).map((tokens, index) => {
    const line = firstLine + index;
    const code = linkedLine(tokens, referencesByLine.get(line) ?? [], indent);
    return html('div', { class: line === marked ? 'line marked' : 'line', 'data-line': line }, code);
  });
  const rest = omitted > 0 && html('div', { class: 'line muted' }, `… ${omitted} more lines`);
  return html('div', { class: 'source', tabindex: 0 }, html('code', {}, rows, rest));
}
