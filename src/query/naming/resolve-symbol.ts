import { languages } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph, RouteMatch } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { candidatesFor } from './candidates.js';
import { bestFirst, partition, uniqueBy } from '../collections.js';
import { isInCode, mentionsOfWord } from '../completeness/mentions.js';
import type { Mention } from '../completeness/mentions.js';
import { MEMBER_KINDS, ownerOf, partsOf } from '../hierarchy.js';
import { nearestSymbols } from './nearest-symbols.js';
import { confinedPath, explainMissingPath } from '../paths.js';
import { middlewareFor, servingOf } from './requests.js';
import { withoutOutrankedSettings } from './settings.js';
import { byProminence, categoryOf } from '../category.js';

export interface Found {
  status: 'found';
  name: string;
  /** One thing, in all its declarations: overloads, a getter with its setter, partial classes. Never empty. */
  symbols: CodeSymbol[];
  /** Namesakes that were plainly not meant. */
  others: CodeSymbol[];
  /** For a URL: how each route serves it. */
  routes?: RouteMatch[];
  /** For a URL that those routes may not be the ones to serve: where its path is written. */
  mentions?: Mention[];
}

export type NotFound =
  | { status: 'ambiguous'; name: string; candidates: CodeSymbol[] }
  | {
      status: 'unknown';
      name: string;
      nearest: CodeSymbol[];
      reason?: string;
      middleware: Omit<RouteMatch, 'route'>[];
      /** Where the name or the URL is written, as in a language that is not parsed. */
      mentions: Mention[];
    };

export type Resolution = Found | NotFound;

const DOMINANCE = 6;
const PATH_SYNTAX = /[:*<[{(]/;
/** Some repositories commit it, beside its sources. */
const BUILD_OUTPUT = /(?:^|\/)dist\/.*\.(?:[cm]?js|d\.[cm]?ts)$/;
/** Endings of one letter are left out, as `point.c` is more likely a member. */
const ENDINGS = languages
  .flatMap(({ dialects }) => Object.keys(dialects))
  .filter((ending) => /^\.\w{2,}$/.test(ending));
const LOOKS_LIKE_FILE = new RegExp(
  String.raw`^[^\s#:]*(?:[/\\][^\s#:]*\.\w+|\.(?:${ENDINGS.map((ending) => ending.slice(1)).join('|')}))(?=$|[#:])`,
);

/**
 * What a name means: `save`, `Store.save`, `Store::save`, `src/store.ts#Store.save`, `src/store.ts:41`, a file, or a
 * request such as `GET /users/42`. `prefer` settles a tie between namesakes, where it leaves just one.
 */
export function resolveSymbol(graph: Graph, written: string, prefer?: (symbol: CodeSymbol) => boolean): Resolution {
  const name = written.trim().replace(/^`(.*)`$/, '$1');
  const candidates = candidatesFor(graph, name);
  // `GET /users/me` is a request even where a route has that name: one declared before it may take the URL.
  const isNamed = candidates.length > 0 && PATH_SYNTAX.test(name);
  const { routes, mentions } = isNamed ? { routes: [], mentions: [] } : servingOf(graph, name);
  if (candidates.length > 0 && routes.length === 0) return choose(graph, name, candidates, prefer);

  if (routes.length > 0) {
    const symbols = uniqueBy(routes, (match) => match.route.id).map((match) => match.route);
    const others = candidates.filter(({ id }) => !symbols.some((symbol) => symbol.id === id));
    return { status: 'found', name, symbols, others, routes, mentions };
  }
  return {
    status: 'unknown',
    name,
    nearest: nearestSymbols(graph, name),
    reason: whyNoFile(graph, name),
    middleware: middlewareFor(graph, name),
    mentions: mentions.length > 0 ? mentions : mentionsOfUndeclared(graph, name),
  };
}

function mentionsOfUndeclared(graph: Graph, name: string): Mention[] {
  const word =
    LOOKS_LIKE_FILE.test(name) && !name.includes('#')
      ? undefined
      : /^(?:\S*[.:#])?([\p{L}\p{N}_$-]+)$/u.exec(name)?.[1];
  return word === undefined || graph.symbolsNamed(word).length > 0 ? [] : mentionsOfWord(graph, word).filter(isInCode);
}

function whyNoFile(graph: Graph, name: string): string | undefined {
  const written = LOOKS_LIKE_FILE.exec(name)?.[0];
  if (written === undefined) return undefined;
  const path = confinedPath(graph.root, written);
  const file = graph.file(path);
  if (!file) return explainMissingPath(graph, path);
  if (/:\d+/.test(name)) return `${path} has ${file.lines} lines.`;
  return file.problem && `${path} was only partly read: ${file.problem}.`;
}

function choose(graph: Graph, name: string, candidates: CodeSymbol[], prefer?: (symbol: CodeSymbol) => boolean) {
  const things = distinctThings(graph, candidates);
  // `Driver` means the type, and not a member that is named after it.
  const hasType = candidates.some((symbol) => isTypeKind(symbol.kind) && categoryOf(graph, symbol) === 'source');
  const hasFunction = candidates.some((symbol) => symbol.kind === 'function' && categoryOf(graph, symbol) === 'source');
  const hasEnv = candidates.some(({ kind }) => kind === 'env');
  const areNamedAlike =
    new Set(candidates.map(({ qualifiedName }) => qualifiedName)).size === 1 &&
    candidates.some((symbol) => (ownerOf(graph, symbol) ?? symbol).kind === 'class');
  const leading = new Set(withoutOutrankedSettings(candidates));
  const preferences: ((symbol: CodeSymbol) => boolean)[] = [
    (symbol) => leading.has(symbol),
    (symbol) => symbol.name !== name && symbol.qualifiedName === name,
    (symbol) => categoryOf(graph, symbol) === 'source',
    (symbol) => !BUILD_OUTPUT.test(symbol.file),
    (symbol) => !(symbol.flags & (Flag.Local | Flag.Prototype)) && symbol.kind !== 'test',
    (symbol) => !hasType || !MEMBER_KINDS.has(symbol.kind),
    (symbol) => symbol.kind !== 'type' || !hasType || symbol.qualifiedName === symbol.name,
    // Types that mirror a class, as those of an API do, give way to it; so do their members.
    (symbol) => !areNamedAlike || (symbol.kind !== 'type' && ownerOf(graph, symbol)?.kind !== 'type'),
    // The shorthand in `{ save }` only hands on what has that name.
    (symbol) =>
      symbol.kind !== 'property' || symbol.signature !== symbol.name || ownerOf(graph, symbol)?.kind === 'class',
    (symbol) => !(hasFunction || hasEnv) || !isDataOfShape(graph, symbol),
    ...(prefer ? [prefer] : []),
    (symbol) => !hasFunction || symbol.kind !== 'file',
  ];
  let meant = things;
  for (const preference of preferences) {
    const preferred = meant.filter((thing) => thing.some(preference));
    if (preferred.length > 0) meant = preferred;
  }
  if (meant.length > 1) meant = dominant(graph, meant);
  if (meant.length === 2) meant = besideItsWrapper(graph, meant);
  const firstOfEach = (some: CodeSymbol[][]) =>
    byProminence(
      graph,
      some.map(([first]) => first!),
    );
  if (meant.length > 1) return { status: 'ambiguous', name, candidates: firstOfEach(things) } satisfies NotFound;
  const others = firstOfEach(things.filter((thing) => thing !== meant[0]));
  return { status: 'found', name, symbols: meant[0]!, others } satisfies Found;
}

/** A property of an interface or type that holds no function: nobody names one without its owner. */
function isDataOfShape(graph: Graph, symbol: CodeSymbol): boolean {
  const isData = symbol.kind === 'property' && !symbol.signature?.includes('=>');
  return isData && ['interface', 'type'].includes(ownerOf(graph, symbol)?.kind ?? '');
}

/** The one that far more files use than any other, if there is one. */
function dominant(graph: Graph, things: CodeSymbol[][]): CodeSymbol[][] {
  const usersOf = (thing: CodeSymbol[]) => Math.max(...thing.map((symbol) => graph.useCount(symbol)));
  const [first, second] = bestFirst(things, usersOf);
  return usersOf(first!) >= DOMINANCE * Math.max(2, usersOf(second!)) ? [first!] : things;
}

/** A function, and not the method of its name that hands the work on to it. */
function besideItsWrapper(graph: Graph, things: CodeSymbol[][]): CodeSymbol[][] {
  const [functions, [method]] = partition(things, ([first]) => first!.kind === 'function');
  if (functions.length !== 1 || method?.[0]?.kind !== 'method') return things;
  const wraps = graph.edgesFrom(method[0]).some(({ kind, to }) => kind === 'call' && to === functions[0]![0]!.id);
  return wraps ? functions : things;
}

/** Gathers the declarations that are one thing. A constructor that bears its type's name gives way to the type. */
function distinctThings(graph: Graph, candidates: readonly CodeSymbol[]): CodeSymbol[][] {
  const typeNames = new Set(candidates.filter(({ kind }) => isTypeKind(kind)).map((type) => type.qualifiedName));
  const named = candidates.filter(
    ({ kind, name, qualifiedName }) =>
      kind !== 'constructor' || !typeNames.has(qualifiedName.slice(0, -name.length - 1)),
  );
  const withParts = named.map((symbol) => partsOf(graph, symbol));
  const things = groupBy(withParts, (parts) => {
    const home = parts.map((part) => part.file).sort()[0];
    const { kind, id, qualifiedName } = parts.find(({ file }) => file === home)!;
    return kind === 'test' || kind === 'config' ? id : `${home}#${qualifiedName}`;
  });
  const definitionsFirst = (a: CodeSymbol, b: CodeSymbol) => (a.flags & Flag.Prototype) - (b.flags & Flag.Prototype);
  return [...things.values()].map((thing) => uniqueBy(thing.flat(), (symbol) => symbol.id).sort(definitionsFirst));
}
