/** What a call may run beyond the declaration that it names: overrides, and a type's constructors. */
import { Flag } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import { isTypeKind } from '../model/symbols.js';
import type { CodeSymbol, Edge } from '../model/symbols.js';
import { ancestorsOf, descendantsOf, ownerOf, ownMembersOf, symbolsById } from './hierarchy.js';

const CONSTRUCTOR_NAMES: ReadonlySet<string> = new Set(['__init__', '__new__']);
const SUPER_RECEIVER = /(?:\b(?:super|base)(?:\([^()]*\))?\.|\w::)$/;
const OWN_RECEIVER = /(?<![\w.])(?:this|self)\s*(?:[?!]?\.|->)$/;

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
export function heirsOfConstructor(graph: Graph, type: CodeSymbol): CodeSymbol[] {
  const heirs = new Map([[type.id, type]]);
  for (const { symbol, via, edge } of descendantsOf(graph, [type])) {
    const inherits = edge.kind === 'extends' && heirs.has(via.id) && !ownMembersOf(graph, symbol).some(isConstructor);
    if (inherits) heirs.set(symbol.id, symbol);
  }
  return [...heirs.values()].slice(1);
}

/** The type in whose code a symbol stands. */
export function enclosingType(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  const owner = ownerOf(graph, symbol);
  return owner && !isTypeKind(owner.kind) ? enclosingType(graph, owner) : owner;
}

/** Answers questions of dispatch for one question, remembering what it has looked up. */
export class Dispatch {
  private readonly subtypes = new Map<string, ReadonlySet<string>>();
  private readonly overrides = new Map<string, CodeSymbol[]>();

  constructor(private readonly graph: Graph) {}

  /** The other bodies that a use of `target` may run. */
  bodiesBehind(edge: Edge, target: CodeSymbol): CodeSymbol[] {
    if (isTypeKind(target.kind)) return edge.kind === 'call' ? constructorsOf(this.graph, target) : [];
    return this.overridesOf(target).filter((override) => this.canReach(edge, target, override));
  }

  /**
   * Whether a use of `named` can run its override. `super.save()` runs none, and `this.save()` only those of a type
   * that the instance can have.
   */
  canReach(edge: Edge, named: CodeSymbol, override: CodeSymbol): boolean {
    const [from] = symbolsById(this.graph, [edge.from]);
    const callerType = from && enclosingType(this.graph, from);
    const namedType = callerType && ownerOf(this.graph, named);
    if (!callerType || !namedType || !this.subtypesOf(namedType).has(callerType.id)) return true;
    const before = this.graph.lines(edge.file)[edge.line - 1]?.slice(0, edge.col - 1) ?? '';
    if (SUPER_RECEIVER.test(before) && !before.endsWith('Self::') && !before.endsWith('this::')) return false;
    const overrideType = ownerOf(this.graph, override);
    if (!OWN_RECEIVER.test(before) || !overrideType) return true;
    const instanceTypes = this.subtypesOf(callerType);
    return [...this.subtypesOf(overrideType)].some((id) => instanceTypes.has(id));
  }

  private overridesOf(member: CodeSymbol): CodeSymbol[] {
    let overrides = this.overrides.get(member.id);
    if (!overrides) {
      const all = isConstructor(member) ? [] : descendantsOf(this.graph, [member]).map(({ symbol }) => symbol);
      this.overrides.set(member.id, (overrides = all.filter((symbol) => !(symbol.flags & Flag.Abstract))));
    }
    return overrides;
  }

  /** With the type itself. */
  private subtypesOf(type: CodeSymbol): ReadonlySet<string> {
    let ids = this.subtypes.get(type.id);
    if (!ids) {
      ids = new Set([type.id, ...descendantsOf(this.graph, [type]).map(({ symbol }) => symbol.id)]);
      this.subtypes.set(type.id, ids);
    }
    return ids;
  }
}
