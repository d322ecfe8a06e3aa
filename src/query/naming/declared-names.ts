import type { Declaration, FileOutline } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { Lines } from '../../model/lines.js';
import type { Position } from '../places.js';
import { keyOf } from './symbol-names.js';

const layouts = new WeakMap<FileOutline, { byKey: Map<string, Declaration>; lines: Lines }>();

/** Where a symbol's name is written in its declaration and in the heads of its overloads. */
export function declaredNames(graph: Graph, symbol: CodeSymbol, name = symbol.name): Position[] {
  const { file } = symbol;
  const outline = graph.outlineOf(file);
  if (outline === undefined) return [];
  const source = graph.lines(file);
  if (!layouts.has(outline)) {
    const byKey = new Map(outline.declarations.toReversed().map((declaration) => [declaration.key, declaration]));
    layouts.set(outline, { byKey, lines: new Lines(source.join('\n')) });
  }
  const { byKey, lines } = layouts.get(outline)!;
  const declaration = byKey.get(keyOf(symbol));
  return (declaration ? [declaration.offset, ...(declaration.otherOffsets ?? [])] : []).flatMap((offset) => {
    const line = lines.lineAt(offset);
    const start = lines.columnAt(offset, line);
    // The name may be quoted, or follow the `~` of a destructor.
    const col = [start, start + 1].find((each) => source[line - 1]?.startsWith(name, each - 1));
    return col === undefined ? [] : [{ file, line, col }];
  });
}
