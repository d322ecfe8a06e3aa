import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { perSymbol } from '../collections.js';
import { ancestorsOf } from '../hierarchy.js';
import type { UsableName } from '../trace/uses.js';

/** A call through an interface leads back from every implementation. A search needs to follow it only once. */
export class UnvisitedCalls {
  private readonly called = new Set<string>();

  constructor(private readonly graph: Graph) {}

  /** For `edgesOfUses`. */
  readonly edgesOf = ({ named, relation }: UsableName): Iterable<Edge> =>
    relation === 'through' ? this.through(named) : this.graph.edgesTo(named);

  visit({ edge, name }: { edge: Edge; name: UsableName }): void {
    if (name.relation !== 'through') return;
    this.through(name.named).delete(edge);
    this.called.add(name.named.id);
  }

  /** Whether a call that may run this member was followed already, from another implementation. */
  hasReached(member: CodeSymbol): boolean {
    return ancestorsOf(this.graph, [member]).some(({ symbol }) => this.called.has(symbol.id));
  }

  private readonly through = perSymbol(
    (member) => new Set(this.graph.edgesTo(member).filter(({ kind }) => kind !== 'overrides')),
  );
}
