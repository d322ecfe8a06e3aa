import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { codeOf } from '../../query/trace/callees.js';
import { partition, uniqueBy } from '../../query/collections.js';
import { flowsFrom } from '../../query/trace/flows.js';
import { publicApiOf } from '../../query/map/hotspots.js';
import { linksFrom, linksTo, isOutside, type Link } from '../../query/trace/links.js';
import { categoryOf } from '../../query/category.js';
import { usesOf } from '../../query/trace/uses.js';
import { subjectsOf } from './lookup.js';
import { decoratorsOf, docOf, idOf, nameOf, nodeOf, nodeWithSpan, RELATIONS, spanOf, stepOf } from './nodes.js';
import { ANSWER, clamp, type Next, type Outcome, type RequestOf } from './schema.js';

const FLOW_DEPTH = 4;
const FLOW_LIMITS = { flows: 2, steps: 6 };
const LEGACY_FLOW_LIMITS = { flows: 5, steps: 8 };
const MOST_NEARBY = 10;
const MOST_TESTS = 8;
const MOST_ANCHORS = 14;

interface Anchor {
  symbol: CodeSymbol;
  reason: string;
}

function anchors(list: readonly Anchor[], most: number) {
  return uniqueBy(list, ({ symbol }) => symbol.id)
    .slice(0, most)
    .map(({ symbol, reason }) => {
      const { id, name, kind } = nodeOf(symbol);
      return { reason, id, name, kind, ...spanOf(symbol) };
    });
}

function reachedBy({ from, to }: Link): Anchor {
  return { symbol: to, reason: `reached from ${nameOf(from)}` };
}

function nearbyOf(graph: Graph, entry: CodeSymbol): Anchor[] {
  const users = linksTo(graph, entry).map(({ from, kind }) => ({
    symbol: from,
    reason: `${RELATIONS[kind]} ${nameOf(entry)}`,
  }));
  const used = linksFrom(graph, entry, true).map(({ to, kind }) => ({
    symbol: to,
    reason: `${nameOf(entry)} ${RELATIONS[kind]} it`,
  }));
  const isWorthNaming = ({ symbol }: Anchor): boolean => !isOutside(symbol) && categoryOf(graph, symbol) !== 'test';
  return [...users.filter(isWorthNaming).slice(0, 3), ...used.filter(isWorthNaming)];
}

function testsOf(graph: Graph, entry: CodeSymbol): Anchor[] {
  const { uses } = usesOf(graph, codeOf(graph, entry), { depth: 2 });
  return uses
    .filter(({ category }) => category === 'test')
    .map(({ from }) => ({ symbol: from, reason: `exercises ${nameOf(entry)}` }));
}

export function tour(graph: Graph, request: RequestOf<'tour'>, question: string): Outcome {
  const limit = clamp(request.limit, 5, 1, 5);
  const { legacy, query = question } = request;
  const most = legacy ? LEGACY_FLOW_LIMITS : FLOW_LIMITS;
  const matching = subjectsOf(graph, query, legacy, request.reinterpretations);
  const subjects = (matching.length > 0 ? matching : publicApiOf(graph)).filter(
    (symbol) => categoryOf(graph, symbol) !== 'test',
  );
  const entries = subjects.slice(0, limit);
  const flows = entries.flatMap((start) => {
    const links = [...new Set(flowsFrom(graph, start, FLOW_DEPTH).flat())];
    return links.length > 0 ? [{ start, links: links.slice(0, most.steps), isCut: links.length > most.steps }] : [];
  });
  flows.splice(most.flows);
  const onTheWay = flows.flatMap(({ links }) => links.map(reachedBy));
  const shown = new Set([...entries, ...onTheWay.map(({ symbol }) => symbol)].map(({ id }) => id));
  const [known, fresh] = partition(
    entries.flatMap((entry) => nearbyOf(graph, entry)),
    ({ symbol }) => shown.has(symbol.id),
  );
  const tests = request.includeTests === false ? [] : entries.flatMap((entry) => testsOf(graph, entry));
  const result = {
    query: legacy ? query : undefined,
    entrypoints: entries.map((symbol) => ({
      ...nodeWithSpan(symbol),
      signature: symbol.signature,
      doc: docOf(symbol),
      decorators: decoratorsOf(symbol),
    })),
    primaryFlow: flows.map(({ start, links, isCut }) => ({
      start: nodeWithSpan(start),
      steps: links.map(stepOf),
      reached: links.map(({ to }) => (legacy ? nodeWithSpan(to) : { id: idOf(to), name: nameOf(to), line: to.line })),
      anchors: legacy
        ? anchors([{ symbol: start, reason: 'entry point' }, ...links.map(reachedBy)], MOST_ANCHORS)
        : undefined,
      truncated: isCut || undefined,
    })),
    nearby: anchors([...fresh, ...known], MOST_NEARBY),
    tests: anchors(tests, MOST_TESTS),
    answerAnchors: anchors(
      [...entries.map((symbol) => ({ symbol, reason: 'entry point' })), ...onTheWay],
      MOST_ANCHORS,
    ),
    truncated: subjects.length > limit || undefined,
  };
  const general: Next = {
    ...ANSWER,
    reason: 'Nothing matches the words of the question, so this is a tour of the public API.',
  };
  return { result, next: matching.length > 0 ? ANSWER : general };
}
