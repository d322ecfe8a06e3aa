import type { Graph } from '../model/graph.js';
import { groupBy } from '../model/groups.js';
import { isTypeKind, type CodeSymbol } from '../model/symbols.js';
import { ancestorsOf, descendantsOf, ownerOf, ownMembersOf } from '../query/hierarchy.js';
import { outsideNamed } from '../query/naming/outside-symbols.js';
import { resolveSymbol, type Resolution } from '../query/naming/resolve-symbol.js';
import type { Match, Position } from './types.js';

/**
 * How a name stands to the symbol: it `resolves` to it, it resolves to a `relative` that the symbol overrides or that
 * overrides it, or it is a `possible` use on a receiver of unknown type.
 */
const RELATIONS = ['resolves', 'relative', 'possible'] as const;

type Relation = (typeof RELATIONS)[number];

export interface NameUse extends Position {
  file: string;
  relation: Relation;
}

interface Reference {
  target: Resolution;
  /** By file, the places that name the symbol or may do so, in the order of `RELATIONS`. Absent without a symbol. */
  mentions?: Map<string, NameUse[]>;
}

function byFile(places: Record<Relation, readonly (Position & { file: string })[]>): Map<string, NameUse[]> {
  const mentions = RELATIONS.flatMap((relation) =>
    places[relation].map(({ file, line, col }): NameUse => ({ file, line, col, relation })),
  );
  return groupBy(mentions, (mention) => mention.file);
}

function mentionsOf(graph: Graph, symbols: readonly CodeSymbol[]): Map<string, NameUse[]> {
  const types = symbols.filter((symbol) => isTypeKind(symbol.kind));
  const members = symbols.filter((symbol) => !types.includes(symbol) && ownerOf(graph, symbol));
  // In some languages `new Store()` goes to the constructor.
  const constructors = types.flatMap((type) => ownMembersOf(graph, type)).filter(({ kind }) => kind === 'constructor');
  const relatives = [...ancestorsOf(graph, members), ...descendantsOf(graph, members)].map(({ symbol }) => symbol);
  const usesOf = (targets: readonly CodeSymbol[]) =>
    targets
      .flatMap((target) => graph.edgesTo(target))
      .filter(({ kind }) => kind !== 'overrides' && kind !== 'memberOf' && kind !== 'doc');
  const familyOf = (file: string) => graph.file(file)?.family;
  const untyped = members.flatMap((member) =>
    graph
      .unresolvedNamed(member.name)
      .filter((use) => use.outcome === 'open' && familyOf(use.file) === familyOf(member.file)),
  );
  return byFile({ resolves: usesOf([...symbols, ...constructors]), relative: usesOf(relatives), possible: untyped });
}

function outsideReference(graph: Graph, name: string): Reference | undefined {
  const found = outsideNamed(graph, name);
  if (!found) return undefined;
  const { uses, ...target } = found;
  const untyped = graph.unresolvedNamed(name.split(/::|[.#/]/).at(-1)!).filter(({ outcome }) => outcome === 'open');
  return { target, mentions: byFile({ resolves: uses, relative: [], possible: untyped }) };
}

export function referenceTo(graph: Graph, name: string, prefer: (symbol: CodeSymbol) => boolean): Reference {
  const target = resolveSymbol(graph, name, prefer);
  if (target.status === 'found') return { target, mentions: mentionsOf(graph, target.symbols) };
  return (target.status === 'unknown' && outsideReference(graph, target.name)) || { target };
}

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.col - b.col;
}

/** The closest relation among the names that decide the match. */
export function relationOf(match: Match, mentions: readonly NameUse[]): Relation | undefined {
  const decides = (mention: NameUse): boolean =>
    (match.names ?? []).some(([from, to]) => compare(from, mention) <= 0 && compare(mention, to) < 0);
  return mentions.find(decides)?.relation;
}
