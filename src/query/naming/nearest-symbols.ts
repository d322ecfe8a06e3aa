import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { membersOfContainer } from './candidates.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { nearest } from './nearest.js';
import { byProminence } from '../category.js';
import { containersOf, parseName } from './symbol-names.js';

const MOST_NEAREST = 6;

/** What a name that matches nothing may have been meant to be. */
export function nearestSymbols(graph: Graph, name: string): CodeSymbol[] {
  if (/^(?:[A-Z]+ )?\//.test(name)) return nearestRoutes(graph, name);
  const { parts } = parseName(name.replace(/^.*\.\w+#/, ''));
  const simpleName = parts.at(-1) ?? name;
  const members = membersOfContainer(graph, parts);
  const nearMembers = nearest(simpleName, new Set(members.map((member) => member.name)), 3).flatMap((near) =>
    members.filter((member) => member.name === near),
  );
  const nearContainers = (symbol: CodeSymbol) => nearest(parts.at(-2) ?? '', containersOf(symbol)).length;
  // Where the last name exists, the mistake is in what stands before it.
  const isKnown = graph.symbolsNamed(simpleName).length > 0;
  const namesakes = (isKnown ? [simpleName] : nearest(simpleName, graph.names(), MOST_NEAREST)).flatMap((near) =>
    bestFirst(byProminence(graph, graph.symbolsNamed(near)), nearContainers).slice(0, 3),
  );
  return uniqueBy([...nearMembers, ...namesakes], (symbol) => symbol.id).slice(0, MOST_NEAREST);
}

function nearestRoutes(graph: Graph, request: string): CodeSymbol[] {
  const segments = new Set(request.split(/[\s/]+/));
  const shared = (route: CodeSymbol) => route.name.split(/[\s/]+/).filter((segment) => segments.has(segment)).length;
  return bestFirst(graph.symbolsOfKind('route'), shared).slice(0, MOST_NEAREST);
}
