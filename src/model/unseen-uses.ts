import type { Graph } from './graph.js';
import type { CodeSymbol } from './symbols.js';

/** A declaration to which no link leads. */
export interface Unlinked {
  symbol: CodeSymbol;
  /** The type that it is a member of. */
  owner?: CodeSymbol;
}

/**
 * Tells whether such a declaration may be used all the same: by the users of a published package, as an entry point, or
 * by a framework that goes by names and paths. Decorators, overrides and mentions are not its business.
 */
export type UnseenUses = (graph: Graph) => (unlinked: Unlinked) => boolean;
