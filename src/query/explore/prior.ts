/** How likely a symbol is to answer a question, whatever the question. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { rankSymbols } from '../map/rank.js';
import { isSample, categoryOf } from '../category.js';

const KIND_WEIGHTS: Partial<Record<SymbolKind, number>> = {
  function: 1,
  method: 1,
  route: 1,
  component: 1,
  macro: 0.7,
  class: 0.7,
  struct: 0.6,
  constructor: 0.6,
  trait: 0.6,
  getter: 0.6,
  interface: 0.5,
  config: 0.25,
};
const OTHER_KIND_WEIGHT = 0.45;
const LONGEST_ACCESSOR = 4;
const LONGEST_BODY = 400;

function kindWeight({ kind, flags }: CodeSymbol): number {
  return (KIND_WEIGHTS[kind] ?? OTHER_KIND_WEIGHT) * (flags & (Flag.Abstract | Flag.Prototype) ? 0.75 : 1);
}

/** Central code, in a central file, that does some work and directs other code. */
export function priorOf(graph: Graph, symbol: CodeSymbol): number {
  const { scoreOf, scoreOfFile, calleeCount } = rankSymbols(graph);
  const length = symbol.kind === 'route' ? 20 : bodyOf(graph, symbol).length + 1;
  const factors = [
    kindWeight(symbol),
    1 + 0.08 * Math.min(3, Math.log1p(scoreOf(symbol.id))),
    1 + 0.05 * Math.min(5, Math.log1p(scoreOfFile(symbol.file))),
    1 + 0.15 * (Math.min(3.7, Math.log(length)) - 3),
    1 + 0.08 * Math.min(2.5, Math.log1p(calleeCount(symbol.id))),
    isAccessor(symbol) ? 0.8 : 1,
    categoryOf(graph, symbol) === 'source' && !isSample(symbol.file) ? 1 : 0.4,
  ];
  return factors.reduce((product, factor) => product * factor);
}

/** The lines after that of its name, without those of a docstring. */
export function bodyOf(graph: Graph, { file, line, endLine, doc }: CodeSymbol): readonly string[] {
  const body = graph.lines(file).slice(line, Math.min(endLine, line + LONGEST_BODY));
  const told = new Set(doc?.split('\n').map((text) => text.trim()));
  return told.size > 0 ? body.filter((text) => !told.has(text.trim())) : body;
}

function isAccessor({ kind, name, line, endLine }: CodeSymbol): boolean {
  return kind === 'method' && endLine - line <= LONGEST_ACCESSOR && /^(?:[gsGS]et|[iI]s|[wW]ith)[A-Z_]/.test(name);
}
