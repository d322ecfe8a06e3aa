/** What a call may run beyond the declaration that it names: overrides, and a type's constructors. */
import { languages } from '../../languages/index.js';
import { Flag, Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { perSymbol } from '../collections.js';
import { ancestorsOf, descendantsOf, ownerOf, ownMembersOf, withDescendants } from '../hierarchy.js';

const CONSTRUCTOR_NAMES = new Set(languages.flatMap(({ conventions }) => conventions.constructorNames ?? []));

/** What dispatch needs to know of a use. */
export type Call = Pick<Edge, 'kind' | 'from' | 'flags'>;

export function isConstructor(symbol: CodeSymbol): boolean {
  return symbol.kind === 'constructor' || CONSTRUCTOR_NAMES.has(symbol.name);
}

/** The constructors that making an instance runs: the type's own, or else the nearest inherited ones. */
export function constructorsOf(graph: Graph, type: CodeSymbol): CodeSymbol[] {
  const own = ownMembersOf(graph, type).filter(isConstructor);
  if (own.length > 0) return own;
  const inherited = ancestorsOf(graph, [type]).map(({ symbol }) => ownMembersOf(graph, symbol).filter(isConstructor));
  return inherited.find((constructors) => constructors.length > 0) ?? [];
}

/** The subtypes that have no constructor of their own, and so run this type's. */
export function inheritorsOfConstructor(graph: Graph, type: CodeSymbol): CodeSymbol[] {
  const subtypes = new Map([[type.id, type]]);
  for (const { symbol, via, edge } of descendantsOf(graph, [type])) {
    const inherits =
      edge.kind === 'extends' && subtypes.has(via.id) && !ownMembersOf(graph, symbol).some(isConstructor);
    if (inherits) subtypes.set(symbol.id, symbol);
  }
  return [...subtypes.values()].slice(1);
}

/** The type in whose code a symbol stands. */
export function enclosingType(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  const owner = symbol.kind === 'test' || symbol.kind === 'file' ? undefined : ownerOf(graph, symbol);
  return owner && !isTypeKind(owner.kind) ? enclosingType(graph, owner) : owner;
}

/** Answers questions of dispatch for one question, remembering what it has looked up. */
export class Dispatch {
  constructor(private readonly graph: Graph) {}

  /** The other bodies that a use of `target` may run. */
  bodiesBehind(edge: Call, target: CodeSymbol): CodeSymbol[] {
    if (isTypeKind(target.kind)) return edge.kind === 'call' ? this.constructorsOf(target) : [];
    const overrides = this.overridesOf(target);
    return overrides.length > 0 ? overrides.filter(this.reachOf(edge, target)) : overrides;
  }

  /**
   * Which overrides of `named` a use of it can run. `super.save()` runs none, and `this.save()` only those of a type
   * that the instance can have.
   */
  reachOf(edge: Call, named: CodeSymbol): (override: CodeSymbol) => boolean {
    if (edge.flags & Use.Undispatched) return () => false;
    if (!(edge.flags & Use.OnSelf)) return () => true;
    const from = this.graph.symbol(edge.from);
    const callerType = from && this.typeAround(from);
    const namedType = callerType && this.typeAround(named);
    if (!callerType || !namedType || !this.subtypesOf(namedType).has(callerType.id)) return () => true;
    const instanceTypes = this.subtypesOf(callerType);
    return (override) => {
      const overrideType = this.typeAround(override);
      return !overrideType || [...this.subtypesOf(overrideType)].some((id) => instanceTypes.has(id));
    };
  }

  private readonly constructorsOf = perSymbol((type) => constructorsOf(this.graph, type));

  private readonly overridesOf = perSymbol((member) => {
    const all = isConstructor(member) ? [] : descendantsOf(this.graph, [member]).map(({ symbol }) => symbol);
    return all.filter((symbol) => !(symbol.flags & Flag.Abstract));
  });

  /** With the type itself. */
  private readonly subtypesOf = perSymbol((type) => new Set(withDescendants(this.graph, [type]).map(({ id }) => id)));

  private readonly typeAround = perSymbol((symbol) => enclosingType(this.graph, symbol));
}
