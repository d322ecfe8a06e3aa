import type { Graph, IndexedFile } from '../../model/graph.js';
import { memoize } from '../../model/memoize.js';
import type { Edge, SymbolKind } from '../../model/symbols.js';
import { symbolsById } from '../hierarchy.js';
import { mayBeMeantBy } from '../trace/open-uses.js';

/** A call that could mean more members than this says nothing about any one of them. */
export const MAX_CANDIDATES = 8;

const MEMBER_KINDS: ReadonlySet<SymbolKind> = new Set(['method', 'getter', 'property', 'field']);

/** Turns calls on receivers of unknown type into `possible` edges. */
export class PossibleCalls {
  /** How many of the calls seen so far had too many candidates. */
  overCap = 0;

  constructor(private readonly graph: Graph) {}

  edgesIn(file: IndexedFile): Edge[] {
    const edges: Edge[] = [];
    for (const { outcome, candidates, ...use } of this.graph.unresolvedIn(file.path)) {
      if (outcome !== 'open' || use.kind !== 'call') continue;
      const members = candidates
        ? symbolsById(this.graph, candidates)
        : this.membersIn(file.family)(use.name).filter((member) => mayBeMeantBy(use, member));
      if (!candidates && members.length > MAX_CANDIDATES) this.overCap++;
      else for (const member of members) edges.push({ ...use, to: member.id, confidence: 'possible' });
    }
    return edges;
  }

  private readonly membersIn = memoize((family: string) =>
    memoize((name: string) =>
      this.graph
        .declarationsNamed(name)
        .filter(({ kind, file }) => MEMBER_KINDS.has(kind) && this.graph.file(file)?.family === family),
    ),
  );
}
