import { Flag } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import { isTypeKind } from '../model/symbols.js';
import type { CodeSymbol, Edge, EdgeKind } from '../model/symbols.js';
import { partition, uniqueBy } from './collections.js';
import { conventionsOf, languageIn } from './conventions.js';

/** A subtype, supertype, override or overridden member. */
export interface Relative {
  symbol: CodeSymbol;
  /** 1 for a direct one. */
  depth: number;
  /** The relative one step nearer to the start, and the edge between the two. */
  via: CodeSymbol;
  edge: Edge;
}

interface Member {
  symbol: CodeSymbol;
  inheritedFrom?: CodeSymbol;
}

export const MEMBER_KINDS: ReadonlySet<string> = new Set([
  'method',
  'getter',
  'setter',
  'property',
  'field',
  'enumMember',
]);

const INHERITANCE: ReadonlySet<EdgeKind> = new Set(['extends', 'implements', 'overrides']);

export function isInheritance(edge: Edge): boolean {
  return INHERITANCE.has(edge.kind);
}

/** Rust's `impl Read for Box<T>` has no type in the repository, and belongs to the file or module around it. */
export function isForForeignType(edge: Edge, from: CodeSymbol): boolean {
  return edge.kind === 'implements' && from.id === edge.from && (from.kind === 'file' || from.kind === 'module');
}

/** Subtypes of a type, or overrides of a member, nearest first. */
export function descendantsOf(graph: Graph, symbols: readonly CodeSymbol[]): Relative[] {
  return relatives(graph, symbols, 'from');
}

/** Supertypes of a type, or the members that a member overrides, nearest first. Only those in the repository. */
export function ancestorsOf(graph: Graph, symbols: readonly CodeSymbol[]): Relative[] {
  return relatives(graph, symbols, 'to');
}

export function withDescendants(graph: Graph, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  return [...symbols, ...descendantsOf(graph, symbols).map(({ symbol }) => symbol)];
}

export function withAncestors(graph: Graph, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  return [...symbols, ...ancestorsOf(graph, symbols).map(({ symbol }) => symbol)];
}

/** The types that an instance of this one may have: itself, its subtypes, and all their supertypes. */
export function lineageOf(graph: Graph, type: CodeSymbol): CodeSymbol[] {
  return withAncestors(graph, withDescendants(graph, [type]));
}

function relatives(graph: Graph, starts: readonly CodeSymbol[], farEnd: 'from' | 'to'): Relative[] {
  const seen = new Set(starts.map((symbol) => symbol.id));
  const queue = starts.map((symbol) => ({ symbol, depth: 0 }));
  const found: Relative[] = [];
  for (const { symbol: via, depth } of queue) {
    for (const part of partsOf(graph, via)) {
      for (const edge of farEnd === 'from' ? graph.hierarchyTo(part) : graph.hierarchyFrom(part)) {
        const symbol = isInheritance(edge) && !seen.has(edge[farEnd]) ? graph.symbol(edge[farEnd]) : undefined;
        if (!symbol) continue;
        found.push({ symbol, depth: depth + 1, via, edge });
        if (isForForeignType(edge, symbol)) continue;
        for (const same of partsOf(graph, symbol)) seen.add(same.id);
        queue.push({ symbol, depth: depth + 1 });
      }
    }
  }
  return found;
}

/** Every declaration of the same thing, the given one first: partial classes, a prototype and its definition. */
export function partsOf(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const { otherParts } = conventionsOf(graph, symbol.file);
  return otherParts && symbol.kind !== 'file' ? [symbol, ...otherParts(symbol, graph)] : [symbol];
}

/** Leaves out ids that name nothing in the repository. */
export function symbolsById(graph: Graph, ids: Iterable<string>): CodeSymbol[] {
  return [...new Set(ids)].flatMap((id) => graph.symbol(id) ?? []);
}

/** The type or other symbol that a symbol is a member of, wherever that is declared. */
export function ownerOf(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  const owner = graph.ownerIdOf(symbol);
  return owner === undefined ? undefined : graph.symbol(owner);
}

/** What is declared directly in a symbol or file, and what is attached to it from elsewhere. */
export function ownMembersOf(graph: Graph, owner: CodeSymbol): CodeSymbol[] {
  const members = partsOf(graph, owner).flatMap((part) => {
    const parent = part.kind === 'file' ? undefined : part.id;
    const attached = graph.hierarchyTo(part).flatMap((edge) => (edge.kind === 'memberOf' ? [edge.from] : []));
    return [
      ...graph.symbolsIn(part.file, parent === undefined ? undefined : []).filter((symbol) => symbol.parent === parent),
      ...symbolsById(graph, attached),
    ];
  });
  return uniqueBy(members, (member) => member.id);
}

/** Own members, then the inherited ones that no nearer member hides. */
export function membersOf(graph: Graph, type: CodeSymbol): Member[] {
  const members: Member[] = ownMembersOf(graph, type).map((symbol) => ({ symbol }));
  if (!isTypeKind(type.kind)) return members;
  const hasOverloads = languageIn(graph, type.file)?.profile.overloads.areInherited;
  // A member with a body hides that of an interface, however near the interface is.
  const supertypes = partition(ancestorsOf(graph, [type]), ({ symbol }) => symbol.kind !== 'interface').flat();
  for (const { symbol: inheritedFrom } of supertypes) {
    const nearer = members.map((member) => member.symbol);
    const hiddenNames = new Set(nearer.filter((one) => !hasOverloads || one.kind !== 'method').map((one) => one.name));
    const overridden = new Set(ancestorsOf(graph, hasOverloads ? nearer : []).map(({ symbol }) => symbol.id));
    for (const symbol of ownMembersOf(graph, inheritedFrom)) {
      const isHidden = hiddenNames.has(symbol.name) || overridden.has(symbol.id);
      if (!isHidden && symbol.visibility !== 'private' && symbol.kind !== 'constructor') {
        members.push({ symbol, inheritedFrom });
      }
    }
  }
  return members;
}

/** The symbol and everything declared inside it, however deep. */
export function withNested(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const inFile = graph.symbolsIn(symbol.file, symbol.kind === 'file' ? undefined : []);
  if (symbol.kind === 'file') return [symbol, ...inFile];
  const inside = new Map([[symbol.id, symbol]]);
  for (const other of inFile) {
    if (other.parent !== undefined && inside.has(other.parent)) inside.set(other.id, other);
  }
  return [...inside.values()];
}

/** A function inside another counts as that one. */
export function outermostOf(graph: Graph, symbol: CodeSymbol): CodeSymbol {
  const parent = symbol.flags & Flag.Local ? graph.symbol(symbol.parent ?? '') : undefined;
  return parent ? outermostOf(graph, parent) : symbol;
}

/** Whether a type has a member of each name that the shape requires. */
export function fitsShape(graph: Graph, type: CodeSymbol, shape: CodeSymbol): boolean {
  const names = new Set(membersOf(graph, type).map(({ symbol }) => symbol.name));
  return ownMembersOf(graph, shape).every(({ name, signature }) => names.has(name) || signature?.includes(`${name}?`));
}
