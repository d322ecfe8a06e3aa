/** What a use that could not be resolved may still mean. */
import { Flag, Use } from '../../model/facts.js';
import type { Graph, UnresolvedUse } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { ancestorsOf, ownerOf, partsOf } from '../hierarchy.js';

/** Whether the way in which a use is written allows a member of its name. */
export function mayBeMeantBy(use: Pick<UnresolvedUse, 'flags'>, member: CodeSymbol): boolean {
  return !(use.flags & Use.OnValue && member.flags & Flag.Static);
}

/** The calls that may run one of the symbols, and whose arguments would fit another overload too. */
export function undecidedCalls(graph: Graph, symbols: readonly CodeSymbol[]): UnresolvedUse[] {
  const names = new Set(symbols.map(({ name }) => name));
  const calls = [...names].flatMap((name) => graph.unresolvedNamed(name).filter((use) => use.candidates));
  if (calls.length === 0) return [];
  const idsOf = (some: readonly CodeSymbol[]) =>
    new Set(some.flatMap((one) => partsOf(graph, one)).map(({ id }) => id));
  const own = idsOf(symbols);
  const overridden = idsOf(ancestorsOf(graph, symbols).map(({ symbol }) => symbol));
  const isConstructorOfOwn = (id: string): boolean => {
    const candidate = graph.symbol(id);
    return candidate?.kind === 'constructor' && own.has(ownerOf(graph, candidate)?.id ?? '');
  };
  return calls.filter(({ candidates, flags }) =>
    candidates!.some(
      (id) => own.has(id) || (overridden.has(id) && !(flags & Use.Undispatched)) || isConstructorOfOwn(id),
    ),
  );
}
