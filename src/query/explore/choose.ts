/** Picks the few symbols that a question is about, from those that match its words. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { addTo } from '../../model/lazy.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst } from '../collections.js';
import { ownerOf, withAncestors } from '../hierarchy.js';
import type { ScoredSymbol } from './relevance.js';
import type { Terms } from './terms.js';

const MOST_WEIGHED = 60;
const MOST_SUBJECTS = 6;
/** The share of its best neighbour's score that a candidate gains: matches that call each other belong together. */
const NEIGHBOUR_SHARE = 0.12;
/** The share of its next callers' scores: a function that several matches call is often the answer. */
const MEETING_SHARE = 0.25;
const NOVELTY_WEIGHT = 2;
const LEAST_SHARE_OF_BEST = 0.4;
const LEAST_SHARE_OF_FIRST_FUNCTION = 0.3;
const LEAST_SHARE_TO_MENTION = 0.15;
const SHORTEST_SUBSTANTIAL = 7;

export function chooseSubjects(graph: Graph, candidates: readonly ScoredSymbol[], terms: Terms) {
  // The best matches of each word take part, however common the other words make their rivals.
  const bestOfEachTerm = [...terms.weights.keys()].flatMap((stem) =>
    candidates.filter(({ strengths }) => strengths.get(stem) === 1).slice(0, 4),
  );
  const pool = [...new Set([...candidates.slice(0, MOST_WEIGHED), ...bestOfEachTerm])];
  const calls = callsAmong(graph, pool);
  const callersOf = (one: ScoredSymbol) => pool.filter((other) => calls.get(other.symbol.id)?.has(one.symbol.id));
  const areLinked = ({ symbol: a }: ScoredSymbol, { symbol: b }: ScoredSymbol) =>
    calls.get(a.id)?.has(b.id) || calls.get(b.id)?.has(a.id);
  const weighed = pool.map((one): ScoredSymbol => {
    const [neighbour] = pool.filter((other) => areLinked(one, other));
    const [, second, third] = callersOf(one);
    const gain =
      NEIGHBOUR_SHARE * (neighbour?.score ?? 0) + MEETING_SHARE * ((second?.score ?? 0) + (third?.score ?? 0));
    return { ...one, score: one.score + Math.min(gain, one.score / 2) };
  });
  const familyOf = ({ symbol }: ScoredSymbol) => graph.file(symbol.file)?.family;
  const chosen: ScoredSymbol[] = [];
  const scoreNow = (one: ScoredSymbol) => {
    if (chosen.length === 0) return one.score;
    const isLinked = chosen.some((other) => areLinked(one, other));
    // The front end and the server each have their part in an answer.
    const isOtherSide = isSubstantial(one.symbol) && chosen.every((other) => familyOf(other) !== familyOf(one));
    const isNearby = chosen.some((other) => other.symbol.file === one.symbol.file);
    return (
      one.score *
      (isLinked || isOtherSide ? 1.2 : isNearby ? 0.95 : 0.8) *
      repetition(graph, one.symbol, chosen) *
      (1 + NOVELTY_WEIGHT * novelty(one, chosen, terms))
    );
  };
  let rest = weighed;
  while (rest.length > 0 && chosen.length < MOST_SUBJECTS) {
    rest = bestFirst(rest, scoreNow);
    const next = chosen.length === 0 ? rest[0] : nextSubject(rest, chosen, scoreNow);
    if (!next) break;
    chosen.push({ ...next, score: Math.min(scoreNow(next), chosen.at(-1)?.score ?? Infinity) });
    rest = rest.filter((one) => one !== next && !sharesSource(one.symbol, next.symbol));
  }
  const others = candidates
    .filter(({ score }) => score >= candidates[0]!.score * LEAST_SHARE_TO_MENTION)
    .map(({ symbol }) => symbol);
  return { chosen, others };
}

/** Settings and their accessors match a question's words best, and explain nothing without code that acts on them. */
function nextSubject(
  ranked: readonly ScoredSymbol[],
  chosen: readonly ScoredSymbol[],
  scoreOf: (one: ScoredSymbol) => number,
) {
  const lacksFunction = !chosen.some(({ symbol }) => isSubstantial(symbol));
  const mainFunction = lacksFunction ? ranked.find(({ symbol }) => isSubstantial(symbol)) : undefined;
  const best = chosen[0]!.score;
  if (mainFunction && scoreOf(mainFunction) >= best * LEAST_SHARE_OF_FIRST_FUNCTION) return mainFunction;
  return scoreOf(ranked[0]!) >= best * LEAST_SHARE_OF_BEST ? ranked[0] : undefined;
}

export function isSubstantial({ kind, line, endLine }: CodeSymbol): boolean {
  return (isCallableKind(kind) || kind === 'component' || kind === 'route') && endLine - line >= SHORTEST_SUBSTANTIAL;
}

/** One is a function within the other. */
function sharesSource(a: CodeSymbol, b: CodeSymbol): boolean {
  return (
    isSubstantial(a) && isSubstantial(b) && a.file === b.file && a.startLine <= b.endLine && b.startLine <= a.endLine
  );
}

/** A twentieth driver's `query` adds nothing to the first, nor an overload to its twin, nor a class to its own method. */
function repetition(graph: Graph, symbol: CodeSymbol, chosen: readonly ScoredSymbol[]): number {
  const owns = chosen.some((other) => ownerOf(graph, other.symbol)?.id === symbol.id);
  const namesakes = chosen.filter((other) => other.symbol.name === symbol.name).length;
  const isOverload = chosen.some((other) => other.symbol.qualifiedName === symbol.qualifiedName);
  return (owns || isOverload ? 0.5 : 1) * 0.75 ** namesakes;
}

/** The share of the question that it would add to what the chosen ones match. */
function novelty({ strengths }: ScoredSymbol, chosen: readonly ScoredSymbol[], terms: Terms): number {
  let added = 0;
  for (const [stem, weight] of terms.weights) {
    const matched = Math.max(...chosen.map((other) => other.strengths.get(stem) ?? 0));
    added += weight * Math.max(0, (strengths.get(stem) ?? 0) - matched);
  }
  return added / (terms.totalWeight || 1);
}

/** For the id of each, those of the others that it calls. */
function callsAmong(graph: Graph, pool: readonly ScoredSymbol[]): Map<string, Set<string>> {
  const byId = new Map(pool.map((one) => [one.symbol.id, one]));
  const calls = new Map(pool.map(({ symbol }) => [symbol.id, new Set<string>()]));
  // A call of an interface's member links the caller with each implementation.
  const behind = new Map<string, ScoredSymbol[]>();
  for (const one of pool) {
    for (const { id } of withAncestors(graph, [one.symbol])) {
      addTo(behind, id, one);
    }
  }
  for (const file of new Set(pool.map(({ symbol }) => symbol.file))) {
    const outermost = new Map<string, ScoredSymbol>();
    for (const symbol of graph.symbolsIn(file)) {
      const one = byId.get(symbol.id) ?? (symbol.flags & Flag.Local ? outermost.get(symbol.parent ?? '') : undefined);
      if (one) outermost.set(symbol.id, one);
    }
    for (const edge of graph.file(file) ? graph.quickEdgesIn(file) : []) {
      const caller = edge.kind === 'call' ? outermost.get(edge.from) : undefined;
      for (const callee of caller ? (behind.get(edge.to) ?? []) : []) {
        if (callee !== caller) calls.get(caller!.symbol.id)!.add(callee.symbol.id);
      }
    }
  }
  return calls;
}
