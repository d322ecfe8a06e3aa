/** Reads the parts of a declaration that other products report and the graph keeps as text. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';

const PIECE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|(?<=\s)\/\/ .*|\/\*[^]*?\*\/|=>|->|[^]/g;

/**
 * Splits at a separator that stands outside all brackets and strings, up to the first bracket that closes the list.
 * In `code`, unlike in `types`, `<` is no bracket.
 */
export function splitList(
  list: string,
  separator: string,
  holds: 'types' | 'code' = 'types',
): { items: string[]; rest: string } {
  const items = [''];
  let depth = 0;
  let rest = '';
  for (const { 0: piece, index } of list.matchAll(PIECE)) {
    if ('([{'.includes(piece) || (piece === '<' && holds === 'types')) depth++;
    else if (')]}'.includes(piece) || (piece === '>' && holds === 'types' && depth > 0)) depth--;
    if (depth < 0) {
      rest = list.slice(index + 1);
      break;
    }
    if (depth === 0 && piece === separator) items.push('');
    else items[items.length - 1] += piece;
  }
  return { items: items.map((item) => item.trim()).filter(Boolean), rest };
}

/** The parameters as written, and what follows them. */
export function parametersOf({ signature = '', name }: CodeSymbol): { items: string[]; rest: string } | undefined {
  // A Go method's receiver comes before its name.
  const from = Math.max(0, signature.indexOf(name, signature.startsWith('func (') ? signature.indexOf(')') : 0));
  const opening = signature.indexOf('(', from);
  return opening === -1 ? undefined : splitList(signature.slice(opening + 1), ',');
}

/** The line that holds the symbol's name. */
export function declarationLine(graph: Graph, symbol: CodeSymbol): string {
  return (graph.file(symbol.file) && graph.lines(symbol.file)[symbol.line - 1]) ?? symbol.signature ?? symbol.name;
}

/** The line on which the parameter list closes. */
export function signatureEnd(graph: Graph, { file, line, endLine }: CodeSymbol): number {
  let open = 0;
  for (const [offset, source] of graph
    .lines(file)
    .slice(line - 1, endLine)
    .entries()) {
    open += source.split('(').length - source.split(')').length;
    if (open <= 0) return line + offset;
  }
  return line;
}
