import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { withoutEnding } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { explore } from '../../query/explore/explore.js';
import { findSymbols } from '../../query/find/find.js';
import { isOutside, linksFrom, linksTo } from '../../query/trace/links.js';
import { byProminence } from '../../query/category.js';
import { wordsOf } from '../../query/naming/symbol-names.js';
import { isDerived } from '../../query/trace/uses.js';
import { resolveHandle } from './handles.js';
import { decoratorsOf, docTagsOf, nodeOf, refOf, someOrNone } from './nodes.js';
import { ANSWER, clamp, type Next, type Outcome, type RequestOf } from './schema.js';

const CITATION_SCORE = 1000;
const MOST_HITS_IN_FILE = 3;
const MOST_MENTIONS = 12;

const INSPECT_HIT: Next = {
  action: 'inspect',
  request: 'details',
  reason: 'Ask for the details of the hit that fits.',
};
const NOTHING: Next = { action: 'outside', reason: 'No declaration matches. Try other words, or search the text.' };

/** A leading `{…}` group, or a first word with `/`, `#`, `:` or `.` before its last character. */
function addressOf(text: string): string | undefined {
  const first = /^\s*(\{[^}]*\}|\S+)/.exec(text)?.[1];
  return first !== undefined && /^\{.*\}$|[/#:.]./.test(first) ? first : undefined;
}

function isCode(symbol: CodeSymbol): boolean {
  return !isDerived(symbol) && symbol.kind !== 'test';
}

/** Scores only tell the order. */
function hitOf(symbol: CodeSymbol, index: number) {
  const score = Math.max(1, 100 - 5 * index);
  return { ...nodeOf(symbol), signature: symbol.signature, decorators: decoratorsOf(symbol), score };
}

function citationsOf(graph: Graph, query: string) {
  const address = addressOf(query);
  const citing = address === undefined ? [] : findSymbols(graph, address).filter(({ match }) => match === 'cites');
  return citing.map(({ symbol }) => ({
    ...hitOf(symbol, 0),
    docTags: someOrNone(docTagsOf(symbol)?.filter(({ text = '' }) => addressOf(text) === address)),
    score: CITATION_SCORE,
  }));
}

/** The top-level declarations of the files whose path holds every word. */
function declaredUnder(graph: Graph, query: string): CodeSymbol[] {
  const words = wordsOf(query);
  const holdsAll = (path: string): boolean => {
    const own = wordsOf(withoutEnding(path));
    return words.length > 0 && words.every((word) => own.includes(word));
  };
  const symbols = graph.files().flatMap(({ path }) => (holdsAll(path) ? graph.symbolsIn(path) : []));
  return byProminence(
    graph,
    symbols.filter(({ kind, parent }) => kind !== 'file' && parent === undefined),
  );
}

function matchesOf(graph: Graph, query: string): CodeSymbol[] {
  const hits = query.trim() === '' ? [] : findSymbols(graph, query);
  const named = hits.flatMap(({ symbol, match }) => (match === 'cites' ? [] : [symbol]));
  const all = hits[0]?.match === 'exact' ? named : [...named, ...declaredUnder(graph, query)];
  return uniqueBy(all.filter(isCode), ({ id }) => id);
}

export function lookup(graph: Graph, request: RequestOf<'lookup'>): Outcome {
  const limit = clamp(request.limit, 5, 1, 6);
  const matches = matchesOf(graph, request.query);
  const kept = new Set(
    [...groupBy(matches, ({ file }) => file).values()].flatMap((own) => own.slice(0, MOST_HITS_IN_FILE)),
  );
  const named = matches.filter((symbol) => kept.has(symbol)).slice(0, limit);
  const citations = citationsOf(graph, request.query);
  const all = [
    ...citations,
    ...named.map((symbol, index) => ({ ...hitOf(symbol, index), docTags: docTagsOf(symbol) })),
  ];
  const hits = uniqueBy(all, ({ id }) => id).slice(0, limit);
  const truncated = Math.max(matches.length, citations.length) > hits.length || undefined;
  return { result: { hits, truncated }, next: hits.length === 0 ? NOTHING : request.legacy ? INSPECT_HIT : ANSWER };
}

/** The words of a question that are written as code: in backticks, dotted, or in camel or snake case. */
function handlesIn(question: string): string[] {
  const words = question.matchAll(/`([^`]+)`|[\w$]+(?:\.[\w$]+)*/g);
  const handles = [...words].flatMap(([word, quoted]) => quoted ?? (/\w[._]\w|[a-z][A-Z]/.test(word) ? word : []));
  return [...new Set(handles)].slice(0, MOST_MENTIONS);
}

/** What a question is about: the symbols that it or the guesses name, then those that its words lead to. */
export function subjectsOf(
  graph: Graph,
  question: string,
  legacy: boolean,
  guesses: readonly string[] = [],
): CodeSymbol[] {
  const named = [...guesses, ...handlesIn(question)].flatMap((handle) => {
    const { symbol, candidates } = resolveHandle(graph, handle, legacy);
    return symbol ?? candidates.slice(0, 1);
  });
  const { subjects, related } = explore(graph, question);
  const found = [...subjects.map(({ symbol }) => symbol), ...related].filter(
    (one) => isCode(one) || one.kind === 'route',
  );
  return uniqueBy([...named, ...found], ({ id }) => id);
}

export function entrypoints(graph: Graph, request: RequestOf<'entrypoints'>): Outcome {
  const limit = clamp(request.limit, 4, 1, 8);
  const neighbours = clamp(request.neighbors, 0, 0, 2);
  const { legacy } = request;
  const subjects = subjectsOf(graph, request.query, legacy);
  const shown = subjects.slice(0, limit);
  const mentions = handlesIn(request.query).map((handle) => {
    const { symbol, candidates } = resolveHandle(graph, handle, legacy);
    return {
      handle,
      node: symbol && { ...nodeOf(symbol), signature: symbol.signature },
      candidates: someOrNone(candidates.map(nodeOf)),
    };
  });
  const neighborhood = shown.slice(0, legacy ? 3 : limit).map((symbol) => ({
    ...nodeOf(symbol),
    signature: symbol.signature,
    dependsOn: (neighbours > 0 ? linksFrom(graph, symbol, true) : [])
      .filter(({ to }) => !isOutside(to))
      .slice(0, neighbours)
      .map((link) => refOf(link, 'to')),
    dependedOnBy: (neighbours > 0 ? linksTo(graph, symbol) : [])
      .slice(0, neighbours)
      .map((link) => refOf(link, 'from')),
  }));
  const query = legacy ? request.query : undefined;
  return {
    result: { query, hits: shown.map(hitOf), mentions, neighborhood, truncated: subjects.length > limit || undefined },
    next:
      shown.length > 0
        ? { action: 'inspect', request: 'trace', reason: 'Trace from the hit that fits best.' }
        : NOTHING,
  };
}
