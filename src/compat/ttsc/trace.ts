import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { codeOf } from '../../query/trace/callees.js';
import { completenessOfPaths } from '../../query/completeness/questions.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import { ownerOf } from '../../query/hierarchy.js';
import { junctionsOf, type Touch } from '../../query/trace/junctions.js';
import { linksUpTo, walkLinks, type Walk } from '../../query/trace/link-walk.js';
import { ALL_LINKS, EXECUTION_LINKS, linkKindOf, TYPE_LINKS, type Link } from '../../query/trace/links.js';
import { categoryOf } from '../../query/category.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { receiverOf, resolveHandle } from './handles.js';
import { evidenceOf, idOf, nameOf, nodeOf, nodeWithSpan, RELATIONS, someOrNone, stepOf } from './nodes.js';
import { ANSWER, clamp, type Next, type Outcome, type RequestOf } from './schema.js';

const MOST_DISPATCHES = 11;
const MOST_JUNCTIONS = 4;
const KINDS_IN_FOCUS = { all: ALL_LINKS, execution: EXECUTION_LINKS, types: TYPE_LINKS };

const CLARIFY = { action: 'clarify' } as const;
const LOOK_UP = { action: 'inspect', request: 'lookup' } as const;

type Request = RequestOf<'trace'>;

function afterCut({ legacy }: Request): Next {
  const reason = 'A budget cut the trace. Set complete to true for all of it.';
  return legacy ? { action: 'answer', reason } : { action: 'inspect', request: 'trace', reason };
}

/** `Store.store.save` for `app.store.save()`: the path as written, with the member's owner in place of its start. */
function aliasesOf(graph: Graph, { to, edge }: Link): string[] | undefined {
  const [, ...between] = edge ? receiverOf(graph, edge) : [];
  const owner = ownerOf(graph, to);
  return owner && between.length > 0 ? [[nameOf(owner), ...between, to.name].join('.')] : undefined;
}

function hopOf(graph: Graph, link: Link, depth: number, { legacy }: Request) {
  const { from, to, kind, edge } = link;
  const aliases = legacy ? aliasesOf(graph, link) : undefined;
  return { from: idOf(from), to: idOf(to), kind: RELATIONS[kind], depth, evidence: edge && evidenceOf(edge), aliases };
}

function stepsOf(links: readonly Link[], { complete, legacy }: Request) {
  const steps = links.slice(0, complete ? Infinity : legacy ? 6 : 12).map(stepOf);
  return legacy ? steps : someOrNone(steps);
}

function nothingFound({ legacy, to }: Request) {
  return { hops: [], reached: [], ...(legacy && { steps: [], path: to ? [] : undefined }) };
}

function rolesOf(graph: Graph, symbol: CodeSymbol) {
  return someOrNone([
    ...(symbol.flags & Flag.Exported ? ['exported'] : []),
    ...(categoryOf(graph, symbol) === 'test' ? ['test'] : []),
  ]);
}

function spread(graph: Graph, start: CodeSymbol, request: Request): Outcome {
  const { direction = 'forward', focus = 'all', legacy } = request;
  const maxSymbols = clamp(request.maxNodes, legacy ? 6 : 12, 1);
  const maxDepth = clamp(request.maxDepth, legacy ? 2 : 3, 1);
  const budgets = request.complete
    ? {}
    : { maxDepth, maxSymbols, maxLinks: 2 * maxSymbols, maxDispatch: MOST_DISPATCHES };
  const options = { backward: direction !== 'forward', kinds: KINDS_IN_FOCUS[focus], outside: request.includeExternal };
  const walk = walkLinks(graph, start, { ...options, ...budgets });
  const reached = walk.reached.map(({ symbol, depth }) => ({
    ...nodeWithSpan(symbol),
    depth,
    roles: direction === 'impact' ? rolesOf(graph, symbol) : undefined,
  }));
  const hops = walk.links.map((link) => hopOf(graph, link, link.depth, request));
  return {
    result: {
      start: nodeWithSpan(start),
      direction,
      hops,
      reached,
      steps: stepsOf(walk.links, request),
      truncated: walk.isCut,
    },
    next: walk.isCut ? afterCut(request) : ANSWER,
    notes: options.backward ? mentionNotes(completenessOf(graph, [start], { hasLinks: hops.length > 0 })) : [],
  };
}

/** A way that runs is preferred to a shorter one through a type. */
function searchPath(graph: Graph, start: CodeSymbol, target: CodeSymbol, request: Request): Walk {
  const { focus = 'all' } = request;
  const goals = new Set(codeOf(graph, target).map(({ id }) => id));
  const maxDepth = request.complete ? Infinity : clamp(request.maxDepth, 12, 1);
  const search = (kinds: typeof ALL_LINKS): Walk =>
    walkLinks(graph, start, { kinds, maxDepth, until: ({ id }) => goals.has(id) });
  const running = focus === 'all' ? search(EXECUTION_LINKS) : undefined;
  return running?.goal ? running : search(KINDS_IN_FOCUS[focus]);
}

function touchOf(touch: Touch) {
  const kind = RELATIONS[linkKindOf({ kind: touch.kind, flags: 0 }) ?? 'access'];
  return { kind, outgoing: touch.outgoing, evidence: evidenceOf(touch) };
}

function pathBetween(graph: Graph, start: CodeSymbol, target: CodeSymbol, request: Request): Outcome {
  const ends = { start: nodeWithSpan(start), target: nodeWithSpan(target), direction: 'path' };
  const walk = start.id === target.id ? undefined : searchPath(graph, start, target, request);
  if (walk && !walk.goal) {
    const junctions = (walk.isCut ? [] : junctionsOf(graph, [start], [target]))
      .slice(0, MOST_JUNCTIONS)
      .map(({ symbol, fromStart, fromTarget }) => ({
        ...nodeOf(symbol),
        fromStart: touchOf(fromStart),
        fromTarget: touchOf(fromTarget),
      }));
    const completeness = completenessOfPaths(graph, [target]);
    const none = `There is no ${completeness.complete ? '' : 'resolved '}path`;
    const noPath: Next =
      junctions.length > 0
        ? { action: 'inspect', request: 'trace', reason: `${none}, but both ends touch these junctions.` }
        : { action: 'outside', reason: `${none}, and nothing that both ends touch.` };
    const result = { ...ends, ...nothingFound(request), truncated: walk.isCut, junctions: someOrNone(junctions) };
    const afterAll: Next = request.legacy ? { action: 'answer', reason: noPath.reason } : noPath;
    return { result, next: walk.isCut ? afterCut(request) : afterAll, notes: mentionNotes(completeness) };
  }
  const links = walk?.goal ? linksUpTo(walk.goal) : [];
  const nodes = [start, ...links.map(({ to }) => to)].map((symbol, depth) => ({
    ...nodeWithSpan(symbol),
    depth,
    signature: symbol.signature,
  }));
  const hops = links.map((link, index) => hopOf(graph, link, index + 1, request));
  const result = {
    ...ends,
    hops,
    reached: request.legacy ? [] : nodes.slice(1),
    path: nodes,
    steps: stepsOf(links, request),
    truncated: false,
  };
  return { result, next: ANSWER };
}

export function trace(graph: Graph, request: Request): Outcome {
  const from = resolveHandle(graph, request.from, request.legacy);
  const to = request.to ? resolveHandle(graph, request.to, request.legacy) : undefined;
  if (from.symbol && !to) return spread(graph, from.symbol, request);
  if (from.symbol && to?.symbol) return pathBetween(graph, from.symbol, to.symbol, request);

  const [handle, { candidates }] = from.symbol ? [request.to, to!] : [request.from, from];
  const direction = to ? 'path' : (request.direction ?? 'forward');
  const start = from.symbol && nodeWithSpan(from.symbol);
  return {
    result: {
      start,
      direction,
      ...nothingFound(request),
      truncated: false,
      candidates: someOrNone(candidates.map(nodeWithSpan)),
    },
    next:
      candidates.length > 0
        ? { action: 'clarify', reason: `"${handle}" means several symbols. Ask again with one of their ids.` }
        : { ...(request.legacy ? CLARIFY : LOOK_UP), reason: `Nothing is named "${handle}". Look it up first.` },
  };
}
