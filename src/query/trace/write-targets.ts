/** Where to edit when a symbol changes. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { compareText, uniqueBy } from '../collections.js';
import { descendantsOf, ownerOf } from '../hierarchy.js';
import type { Relative } from '../hierarchy.js';
import { usesOf } from './uses.js';

/** The most pressing first. */
const REASONS = ['declaration', 'caller', 'implementor', 'subclass'] as const;

type WriteReason = (typeof REASONS)[number];

interface WriteTarget {
  symbol: CodeSymbol;
  reason: WriteReason;
  /** Where the symbol is declared; for code at the top level of a file, where it makes the call. */
  line: number;
}

/** Each symbol once, for its most pressing reason, and then by place. */
export function writeTargetsOf(graph: Graph, symbols: readonly CodeSymbol[]): WriteTarget[] {
  const target = (symbol: CodeSymbol, reason: WriteReason, line = symbol.line): WriteTarget => ({
    symbol,
    reason,
    line,
  });
  const fillsInterface = ({ via, edge }: Relative): boolean =>
    edge.kind === 'implements' ||
    [via, ownerOf(graph, via)].some((one) => one?.kind === 'interface' || one?.kind === 'trait');
  const targets = [
    ...symbols.map((symbol) => target(symbol, 'declaration')),
    ...usesOf(graph, symbols)
      .uses.filter(({ kind }) => kind === 'call' || kind === 'reference' || kind === 'write')
      .map(({ from, line }) => target(from, 'caller', from.kind === 'file' ? line : from.line)),
    ...descendantsOf(graph, symbols).map((subtype) =>
      target(subtype.symbol, fillsInterface(subtype) ? 'implementor' : 'subclass'),
    ),
  ];
  targets.sort(
    (a, b) =>
      REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason) ||
      compareText(a.symbol.file, b.symbol.file) ||
      a.line - b.line,
  );
  return uniqueBy(targets, ({ symbol }) => symbol.id);
}
