/** The tables that a piece of code touches: through a model, a mapper's statement, or SQL in a string. */
import { isModel, isTable, tableNamed, tablesInSql } from '../../frameworks/data/tables.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { perSymbol } from '../collections.js';
import { occurrencesIn } from '../completeness/occurrences.js';
import { ownerOf, symbolsById, withAncestors } from '../hierarchy.js';
import type { Position } from '../places.js';

export interface TableUse {
  /** What declares the table. Where nothing is seen to, its model. */
  table: CodeSymbol;
  name: string;
  /** Only SQL tells whether it is read or written. */
  how: 'reads' | 'writes' | 'names';
  place: Position;
}

/** A message may say "failed to update user" too, so lower case counts only in the shape of a statement. */
const STATEMENT = /\bselect\b.*\bfrom\b|\binsert\s+into\b|\bdelete\s+from\b|\bupdate\s+\S+\s+set\b/i;
const KEYWORD_BEFORE = /(?:FROM|JOIN|INTO|UPDATE)\s+\S*$/;
const WRITES_BEFORE = /(?:into|update|delete\s+from)\s+\S*$/i;
/** As far before a table's name as its keywords can stand. */
const LOOK_BEHIND = 80;

function inStrings(graph: Graph, { file, startLine, endLine }: CodeSymbol): TableUse[] {
  const lines = graph.file(file) ? graph.lines(file).slice(startLine - 1, endLine) : [];
  const text = lines.join('\n');
  return tablesInSql(text).flatMap(({ name, offset }): TableUse[] => {
    const rows = text.slice(0, offset).split('\n');
    const [line, col] = [startLine + rows.length - 1, rows.at(-1)!.length + 1];
    const before = text.slice(Math.max(0, offset - LOOK_BEHIND), offset);
    if (!KEYWORD_BEFORE.test(before) && !STATEMENT.test(lines[rows.length - 1]!)) return [];
    const table = graph.symbol(tableNamed(name, file, graph) ?? '');
    const isQuoted =
      table && occurrencesIn(graph, file, name).some((one) => one.line === line && one.kind === 'string');
    const how = WRITES_BEFORE.test(before) ? 'writes' : 'reads';
    return isQuoted ? [{ table, name: table.name, how, place: { file, line, col } }] : [];
  });
}

/** `Order.Status.OPEN` names a model, and touches no table. */
function leadsToConstant(graph: Graph, { file, line, col, name }: Edge): boolean {
  const rest = graph.file(file) ? graph.lines(file)[line - 1]?.slice(col - 1 + name.length) : undefined;
  return /^(?:\.|::)[A-Z]\w*\b(?!\s*\()/.test(rest ?? '');
}

/** Gives the touches of one symbol's own code. */
export function tableUseFinder(graph: Graph): (symbol: CodeSymbol) => TableUse[] {
  const tableOf = perSymbol((symbol): Pick<TableUse, 'table' | 'name'> | undefined => {
    if (isTable(symbol)) return { table: symbol, name: symbol.name };
    if (symbol.kind !== 'class') return undefined;
    // The link to a table, or to the migration that creates it, stands at the model's name.
    const link = graph.edgesFrom(symbol).find(({ kind, line, confidence, to }) => {
      const target = kind === 'reference' && confidence === 'inferred' ? graph.symbol(to) : undefined;
      return target && (isTable(target) || line === symbol.line);
    });
    if (link) return { table: graph.symbol(link.to)!, name: link.name };
    const lineage = withAncestors(graph, [symbol]);
    return lineage.some(isModel) ? { table: symbol, name: symbol.name } : undefined;
  });
  return (symbol) => {
    const edges = graph.edgesFrom(symbol).filter(({ kind }) => kind === 'call' || kind === 'reference');
    const named = edges.flatMap((place): TableUse[] => {
      const target = graph.symbol(place.subtype ?? place.to);
      const type = target?.kind === 'constructor' ? ownerOf(graph, target) : target;
      const found = type && tableOf(type);
      return found && !leadsToConstant(graph, place) ? [{ ...found, how: 'names', place }] : [];
    });
    const constants = symbolsById(
      graph,
      edges.map(({ to }) => to),
    ).filter(({ kind }) => kind === 'constant');
    const texts = isCallableKind(symbol.kind) ? [symbol, ...constants] : [];
    return [...texts.flatMap((one) => inStrings(graph, one)), ...named];
  };
}
