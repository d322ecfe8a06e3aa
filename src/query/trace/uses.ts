/** Who calls, mentions or writes a symbol. */
import { Flag, hasFlag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { DERIVED_KINDS, isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge, EdgeKind } from '../../model/symbols.js';
import { partition, uniqueBy } from '../collections.js';
import { isCalledByLanguage } from '../completeness/unnamed-calls.js';
import { completenessOf } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { Dispatch, inheritorsOfConstructor, isConstructor } from './dispatch.js';
import { ancestorsOf, descendantsOf, ownerOf, ownMembersOf } from '../hierarchy.js';
import { comparePlaces, placeKey, placeOfEdge, scopeFilter } from '../places.js';
import type { Place, Scope } from '../places.js';
import { keyOf } from '../naming/symbol-names.js';
import { mayReachTwin, twinsOf } from './twins.js';

export type UseDirection = 'callers' | 'references' | 'writes';

/** How a place relates to the symbol: it names it, something that it overrides or inherits, or an override of it. */
type Relation = 'direct' | 'through' | 'implementation';

export interface Use extends Place {
  relation: Relation;
  /** The declaration that the place names. */
  named: CodeSymbol;
  /** 1 for a use of the symbol asked about, 2 for a use of such a user. */
  depth: number;
  /** The symbol whose use this is. */
  used: CodeSymbol;
  /** The routes or events that run it from this place. `from` is then the first of them. */
  triggers?: CodeSymbol[];
}

export interface Uses {
  /** `references` when callers were asked of something that is only read. */
  direction: UseDirection;
  uses: Use[];
  /** Uses of another kind: for callers, where it is passed as a value, named as a type, or imported. */
  otherUses: Use[];
  completeness: Completeness;
  /** How many uses the scope leaves out. */
  outOfScope: number;
  /** Operators, loops and the like call it too. */
  isProtocol: boolean;
}

export interface UseOptions extends Scope {
  direction?: UseDirection;
  depth?: number;
  /** Only the direct uses at these places count, each given by its `placeKey`. */
  at?: ReadonlySet<string>;
}

const STRUCTURAL: ReadonlySet<EdgeKind> = new Set(['memberOf', 'declares']);

/** A C# event is declared in code, like any member. */
export function isDerived({ kind, parent }: CodeSymbol): boolean {
  return (DERIVED_KINDS as readonly string[]).includes(kind) && (kind !== 'event' || parent === undefined);
}

export function usesOf(graph: Graph, symbols: readonly CodeSymbol[], options: UseOptions = {}): Uses {
  const dispatch = new Dispatch(graph);
  const all = directUses(graph, symbols, dispatch, true).filter((use) => options.at?.has(placeKey(use)) ?? true);
  const asked = options.direction ?? 'callers';
  const isOnlyRead = !symbols.some(canBeCalled) && !all.some((use) => use.kind === 'call');
  const direction = asked === 'callers' && (isOnlyRead || symbols.some(isDerived)) ? 'references' : asked;
  const isWanted = (place: Place) => isOfDirection(place.kind, direction);
  const [direct, otherUses] = partition(all, isWanted);
  const deeper = deeperUses(graph, symbols, direct, options.depth ?? 1, dispatch, asked === 'references');
  const isInScope = scopeFilter(graph, options);
  const prototypes = asked === 'references' ? symbols.flatMap((symbol) => prototypesOf(graph, symbol, symbols)) : [];
  const [uses, outside] = partition([...direct, ...prototypes, ...deeper], isInScope);
  const isPassedAsValue = direction === 'callers' && otherUses.some(({ kind }) => kind === 'reference');
  return {
    direction,
    uses: uses.sort(comparePlaces),
    otherUses: otherUses.filter(isInScope).sort(comparePlaces),
    completeness: completenessOf(graph, symbols, {
      ...options,
      direction,
      hasLinks: direct.length > 0,
      isPassedAsValue,
    }),
    outOfScope: outside.length,
    isProtocol: direction === 'callers' && isCalledByLanguage(graph, symbols[0]!),
  };
}

/** The prototypes of a function that are not among the `declarations` asked about. One in its own file is no symbol. */
function prototypesOf(graph: Graph, used: CodeSymbol, declarations: readonly CodeSymbol[]): Use[] {
  const { id, name, file } = used;
  if (!isCallableKind(used.kind)) return [];
  const folded = (graph.outlineOf(file)?.declarations ?? [])
    .filter((one) => one.name === name && hasFlag(one, Flag.Prototype) && hasFlag(one, Flag.Hidden))
    .filter(({ key }) => key.startsWith(`${keyOf(used).replace(/~\d+$/, '')}!`))
    .map(({ line, col = 1 }): Edge => {
      return { kind: 'declares', from: file, to: id, name, file, line, col, confidence: 'exact', flags: 0 };
    });
  const apart = graph
    .edgesTo(used)
    .filter(({ kind, from }) => kind === 'declares' && declarations.every((one) => one.id !== from));
  return [...folded, ...apart].map((edge) => ({
    ...placeOfEdge(graph, edge),
    relation: 'direct',
    named: used,
    used,
    depth: 1,
  }));
}

function canBeCalled({ kind }: CodeSymbol): boolean {
  return isCallableKind(kind) || kind === 'class' || kind === 'component';
}

export function isOfDirection(kind: EdgeKind, direction: UseDirection): boolean {
  return direction === 'references' || kind === (direction === 'callers' ? 'call' : 'write');
}

/** Every use, of any kind, that may concern these declarations of one thing: one for each place. */
export function directUses(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  dispatch: Dispatch,
  withImplementations: boolean,
): Use[] {
  return usesAt(graph, edgesOfUses(graph, symbols, dispatch, withImplementations));
}

export function usesAt(graph: Graph, edges: readonly { edge: Edge; name: UsableName }[]): Use[] {
  const uses = edges.map(({ edge, name }): Use => {
    const { relation, named, used } = name;
    return Object.assign(placeOfEdge(graph, edge), { relation, named, used, depth: 1 });
  });
  return Array.from(groupBy(uses, placeKey).values(), oneUse);
}

/** Where code hands a function to a route or event, or calls it in an anonymous handler, that is the caller. */
function oneUse(atPlace: readonly Use[]): Use {
  const [triggered, [written]] = partition(
    atPlace,
    ({ from }) => from.kind !== 'file' && from.kind !== 'statement' && isDerived(from),
  );
  if (triggered.length === 0) return written!;
  const triggers = uniqueBy(triggered, ({ from }) => from.id).map(({ from }) => from);
  const use = written ?? triggered[0]!;
  const kind = use.kind === 'reference' && !isDerived(use.used) ? 'call' : use.kind;
  return { ...use, kind, from: triggers[0]!, triggers };
}

/** The same as bare edges, for searches that look at few of them. */
export function edgesOfUses(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  dispatch: Dispatch,
  withImplementations: boolean,
  edgesOf = ({ named }: UsableName): Iterable<Edge> => graph.edgesTo(named),
): { edge: Edge; name: UsableName }[] {
  const found: { edge: Edge; name: UsableName }[] = [];
  for (const name of namesFor(graph, symbols, withImplementations)) {
    const { named, used, relation, callsOnly } = name;
    for (const edge of edgesOf(name)) {
      if (STRUCTURAL.has(edge.kind) || (callsOnly && edge.kind !== 'call')) continue;
      if (relation !== 'direct' && edge.kind === 'overrides') continue;
      if (name.isTwin && !mayReachTwin(graph, edge, named, used)) continue;
      if (relation === 'through' && !callsOnly && !dispatch.reachOf(edge, named)(used)) continue;
      found.push({ edge, name });
    }
  }
  return found;
}

export interface UsableName {
  named: CodeSymbol;
  used: CodeSymbol;
  relation: Relation;
  callsOnly?: boolean;
  /** It stands in for the used symbol on another platform. */
  isTwin?: boolean;
}

/** The declarations that code can name and thereby use the symbols, the direct ones first. */
function namesFor(graph: Graph, symbols: readonly CodeSymbol[], withImplementations: boolean): UsableName[] {
  const names: UsableName[] = symbols.map((used) => ({ named: used, used, relation: 'direct' }));
  for (const used of symbols) {
    const add = (others: readonly CodeSymbol[], relation: Relation, callsOnly?: boolean) =>
      others.forEach((named) => names.push({ named, used, relation, callsOnly }));
    for (const named of twinsOf(graph, used)) {
      if (!symbols.some(({ id }) => id === named.id)) names.push({ named, used, relation: 'direct', isTwin: true });
    }
    if (isTypeKind(used.kind)) {
      add(ownMembersOf(graph, used).filter(isConstructor), 'direct', true);
    } else if (isConstructor(used)) {
      const type = ownerOf(graph, used);
      if (type) add([type], 'direct', true);
      if (type) add(inheritorsOfConstructor(graph, type), 'through', true);
    } else {
      add(symbolsOf(ancestorsOf(graph, [used])), 'through');
      if (withImplementations) add(symbolsOf(descendantsOf(graph, [used])), 'implementation');
    }
  }
  return names;
}

function symbolsOf(relatives: readonly { symbol: CodeSymbol }[]): CodeSymbol[] {
  return relatives.map(({ symbol }) => symbol);
}

function deeperUses(
  graph: Graph,
  starts: readonly CodeSymbol[],
  first: readonly Use[],
  maxDepth: number,
  dispatch: Dispatch,
  anyKind: boolean,
): Use[] {
  if (maxDepth < 2) return [];
  const followed = new Set(starts.map((symbol) => symbol.id));
  const listed = new Set(first.map(placeKey));
  const queue = [...first];
  for (const { from, triggers = [from], depth } of queue) {
    if (depth >= maxDepth || from.kind === 'file' || from.kind === 'test') continue;
    const users = triggers.filter(({ id }) => !followed.has(id) && followed.add(id));
    for (const use of directUses(graph, users, dispatch, false)) {
      if (!(anyKind || leadsToRunning(use)) || listed.has(placeKey(use))) continue;
      listed.add(placeKey(use));
      queue.push({ ...use, depth: depth + 1 });
    }
  }
  return queue.slice(first.length);
}

/** Using an accessor runs it, and so does naming a route or event. */
function leadsToRunning({ kind, used }: Use): boolean {
  if (kind === 'call') return true;
  if (kind === 'write') return used.kind === 'setter';
  return kind === 'reference' && (used.kind === 'getter' || isDerived(used));
}
