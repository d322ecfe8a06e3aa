/** A request's whole way: from the page, over the wire, through middleware and jobs, to the tables. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { handlerAmong, isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Step } from '../../model/symbols.js';
import { CallSteps } from '../trace/call-steps.js';
import { bestFirst, partition, uniqueBy } from '../collections.js';
import { ownMembersOf, withNested } from '../hierarchy.js';
import { categoryOf } from '../category.js';
import { parseRequest } from '../find/text/urls.js';
import { loadedBy } from './lazy-imports.js';
import { originsOf, sendersOf, type Origin } from './origins.js';
import { walk, type WayNode } from './walk.js';
import { tableUseFinder, type TableUse } from './tables.js';

export interface Access extends TableUse {
  by: WayNode;
}

/** Each chain of `previous` starts at the handler, or at the route itself if the handler has no name. */
export interface RequestWay {
  route: CodeSymbol;
  origins: Origin[];
  testSenders: number;
  /** All that the route runs, in order. */
  steps: Step[];
  handler?: Step;
  /** Its code, if that has a name. */
  body?: CodeSymbol;
  /** All that the handler can run, itself first, then the nearest. */
  nodes: WayNode[];
  /** What the handler calls itself. */
  callees: WayNode[];
  /** The jobs, events and further requests that it sets off, nearest first. */
  later: WayNode[];
  /** For each table, all that touch it. Writes come first, then the nearest. */
  tables: Access[][];
  /** The calls on the way whose target is not known, and may be in the repository. */
  unresolved: number;
  /** The files of the code that was followed. */
  files: string[];
  isCut: boolean;
}

/** An rpc is served behind a route of the web server, whose middleware runs first. */
function stepsAround(graph: Graph, route: CodeSymbol): Step[] {
  const request = route.steps?.some(({ role }) => role === 'rpc') ? parseRequest(route.name) : undefined;
  const matches = request ? graph.matchRoutes(request.url, request.method) : [];
  const own = matches.find((match) => match.route.id === route.id);
  const outer = matches.filter(
    ({ app, framework, inBrowser }) => app === own?.app && framework !== own.framework && !inBrowser,
  );
  return outer.length === 1 ? outer[0]!.steps.filter(({ role }) => role !== 'handler') : [];
}

/** A view that is a class, and inherits what it does, is set up by its fields. */
function codeOfHandler(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  if (isCallableKind(symbol.kind)) return withNested(graph, symbol);
  return isTypeKind(symbol.kind)
    ? [symbol, ...ownMembersOf(graph, symbol).filter(({ kind }) => !isCallableKind(kind))]
    : [symbol];
}

export function requestWay(graph: Graph, route: CodeSymbol, tests: boolean): RequestWay {
  const own = (route.steps ?? []).filter(({ role }) => role !== 'rpc');
  const handler = handlerAmong(own);
  const named = graph.symbol(handler?.symbol ?? '');
  const start: WayNode = { symbol: named ? (loadedBy(graph, named)[0]?.symbol ?? named) : route };
  const calls = new CallSteps(graph);
  const isInTest = categoryOf(graph, route) === 'test';
  const isOfHandler = ({ symbol, place }: WayNode): boolean =>
    place!.file === handler?.file && place!.line >= handler.line && own.every((step) => step.symbol !== symbol.id);

  const nextOf = (reached: WayNode): WayNode[] => {
    const { symbol } = reached;
    if (symbol.kind === 'route' && reached !== start) return [];
    // A component runs all that it holds.
    const code = symbol.kind === 'component' ? withNested(graph, symbol) : [symbol];
    const called = code
      .flatMap((part) => calls.from(part))
      .map(({ callee, place, through }): WayNode => ({ symbol: callee, place, through, hop: place.hop }));
    return [...(symbol === route ? called.filter(isOfHandler) : called), ...loadedBy(graph, symbol)].filter(
      (next) => isInTest || categoryOf(graph, next.symbol) !== 'test',
    );
  };
  const { all, isCut } = walk([start], nextOf);

  const tableUsesOf = tableUseFinder(graph);
  const accesses = all.flatMap((by) => {
    const isCode = by === start || isCallableKind(by.symbol.kind) || by.symbol.kind === 'statement';
    return (isCode ? codeOfHandler(graph, by.symbol) : [])
      .flatMap(tableUsesOf)
      .map((touch): Access => ({ ...touch, by }));
  });
  const byTable = groupBy(
    bestFirst(accesses, ({ how }) => Number(how === 'writes')),
    ({ name }) => name.toLowerCase(),
  );
  const ids = new Set(all.map(({ symbol }) => symbol.id));
  const files = [...new Set(all.map(({ symbol }) => symbol.file))].filter((file) => graph.file(file));
  const [senders, inTests] = partition(
    sendersOf(graph, route),
    ({ symbol }) => tests || categoryOf(graph, symbol) !== 'test',
  );
  return {
    route,
    origins: originsOf(graph, senders),
    testSenders: inTests.length,
    steps: [...stepsAround(graph, route), ...own],
    handler,
    body: named && start.symbol,
    nodes: all,
    callees: all.filter(({ previous, through }) => previous === start && !through),
    later: all.filter(({ hop, through }) => hop !== undefined && hop !== 'injection' && !through),
    tables: Array.from(byTable.values(), (same) => uniqueBy(same, ({ by }) => by)),
    unresolved: files
      .flatMap((file) => graph.unresolvedIn(file))
      .filter(({ kind, from, name }) => kind === 'call' && ids.has(from) && graph.declarationsNamed(name).length > 0)
      .length,
    files,
    isCut,
  };
}
