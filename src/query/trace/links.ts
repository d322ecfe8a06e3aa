/** The graph with one link for each pair of symbols and way of use. */
import { Flag, Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { codeOf } from './callees.js';
import { uniqueBy } from '../collections.js';
import { constructorsOf, isConstructor } from './dispatch.js';
import { ancestorsOf, descendantsOf, outermostOf, ownerOf, withNested } from '../hierarchy.js';

/** `dispatch` leads from a member without a body to an implementation. */
export type LinkKind =
  'call' | 'construct' | 'render' | 'access' | 'dispatch' | 'type' | 'extends' | 'implements' | 'overrides' | 'doc';

export interface Link {
  kind: LinkKind;
  from: CodeSymbol;
  to: CodeSymbol;
  /** The first place of use. A dispatch has none. */
  edge?: Edge;
}

export const EXECUTION_LINKS: readonly LinkKind[] = ['call', 'construct', 'render', 'dispatch', 'access'];
export const TYPE_LINKS: readonly LinkKind[] = ['extends', 'implements', 'overrides', 'type'];
export const ALL_LINKS: readonly LinkKind[] = [...EXECUTION_LINKS, ...TYPE_LINKS, 'doc'];

export function linkKindOf({ kind, flags }: Pick<Edge, 'kind' | 'flags'>): LinkKind | undefined {
  if (kind === 'call') return flags & Use.Element ? 'render' : flags & Use.New ? 'construct' : 'call';
  if (kind === 'reference' || kind === 'write') return 'access';
  return ALL_LINKS.find((known) => known === kind);
}

/** Stands in for what lies in a dependency. Its file is the package. */
export function outsideSymbol({ to, kind, package: file = '' }: Edge): CodeSymbol {
  const name = to.slice(to.indexOf('#') + 1);
  const place = { file, line: 0, startLine: 0, endLine: 0 };
  return { id: to, name, qualifiedName: name, kind: kind === 'call' ? 'function' : 'type', flags: 0, ...place };
}

export function isOutside(symbol: CodeSymbol): boolean {
  return symbol.line === 0;
}

/** Calls come before reads, and those before types. */
function distinct(links: readonly Link[]): Link[] {
  const others = links.filter(({ from, to, kind }) => from.id !== to.id || kind === 'call');
  const weight = ({ kind }: Link): number => Math.max(ALL_LINKS.indexOf('dispatch'), ALL_LINKS.indexOf(kind));
  return uniqueBy(others, ({ kind, from, to }) => `${kind} ${from.id} ${to.id}`).sort((a, b) => weight(a) - weight(b));
}

/** What runs with a function is all that it holds; with a type that is constructed, only its constructor. */
function bodyOf(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  if (isCallableKind(symbol.kind) || symbol.kind === 'test') return withNested(graph, symbol);
  return symbol.kind === 'class' ? [symbol, ...constructorsOf(graph, symbol)] : [symbol];
}

/** With `whole`, the members of a type, file or object count as its own code. */
export function linksFrom(graph: Graph, from: CodeSymbol, whole = false): Link[] {
  if (isOutside(from)) return [];
  const code = whole ? codeOf(graph, from) : bodyOf(graph, from);
  const inside = new Set(code.slice(1).map(({ id }) => id));
  const used = code.flatMap((part) =>
    graph.edgesFrom(part).flatMap((edge): Link[] => {
      const kind = linkKindOf(edge);
      const to = edge.package === undefined ? graph.symbol(edge.to) : outsideSymbol(edge);
      const isMembersBusiness = kind === 'overrides' && part.id !== from.id;
      return kind && to && !inside.has(to.id) && !isMembersBusiness ? [{ kind, from, to, edge }] : [];
    }),
  );
  const isBodyless = (symbol: CodeSymbol): boolean => (symbol.flags & Flag.Abstract) !== 0;
  const bodies = isBodyless(from) && !isTypeKind(from.kind) ? descendantsOf(graph, [from]) : [];
  const dispatches = bodies.map(({ symbol: to }): Link => ({ kind: 'dispatch', from, to }));
  return distinct([...used, ...dispatches.filter(({ to }) => !isBodyless(to))]);
}

export function linksTo(graph: Graph, to: CodeSymbol): Link[] {
  if (isOutside(to)) return [];
  const type = isConstructor(to) ? ownerOf(graph, to) : undefined;
  const constructions = type ? graph.edgesTo(type).filter(({ kind }) => kind === 'call') : [];
  const uses = [...graph.edgesTo(to), ...constructions].flatMap((edge): Link[] => {
    const kind = linkKindOf(edge);
    const user = graph.symbol(edge.from);
    const from = user && !(to.flags & Flag.Local) ? outermostOf(graph, user) : user;
    return kind && from ? [{ kind, from, to, edge }] : [];
  });
  const overridden = isTypeKind(to.kind) || to.flags & Flag.Abstract ? [] : ancestorsOf(graph, [to]);
  const bodyless = overridden.filter(({ symbol }) => symbol.flags & Flag.Abstract);
  return distinct([...uses, ...bodyless.map(({ symbol: from }): Link => ({ kind: 'dispatch', from, to }))]);
}
