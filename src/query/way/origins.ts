/** Where a request comes from: the code that sends it, the component that runs that code, and the page that shows it. */
import { Use } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst, partition, uniqueBy } from '../collections.js';
import { outermostOf, ownerOf, withAncestors } from '../hierarchy.js';
import { categoryOf } from '../category.js';
import { loadersOf } from './lazy-imports.js';
import { chainTo, walk, type WayNode } from './walk.js';

/** Each chain of `previous` leads down to the sender. */
export interface Origin {
  sender: WayNode;
  /** The nearest components, or else the sender's callers. */
  users: WayNode[];
  pages: WayNode[];
}

const MOST_FOLLOWED_SENDERS = 12;

function isComponent(graph: Graph, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'component' || symbol.decorators?.some((one) => /^@?Component\b/.test(one))) return true;
  return symbol.kind !== 'file' && graph.edgesTo(symbol).some(({ flags }) => flags & Use.Element);
}

function usersOf(graph: Graph, { symbol }: WayNode): WayNode[] {
  if (symbol.kind === 'route' || symbol.kind === 'file') return [];
  const names = symbol.kind === 'method' ? withAncestors(graph, [symbol]) : [symbol];
  const users = names
    .flatMap((name) => graph.edgesTo(name))
    .flatMap((place): WayNode[] => {
      const user = place.kind === 'call' || place.kind === 'reference' ? graph.symbol(place.from) : undefined;
      return user && categoryOf(graph, user) !== 'test' ? [{ symbol: outermostOf(graph, user), place }] : [];
    });
  // The framework calls the methods of a component.
  const owner = ownerOf(graph, symbol);
  return [...(owner && isComponent(graph, owner) ? [{ symbol: owner }] : []), ...users, ...loadersOf(graph, symbol)];
}

/** Whether `user` is a route that has `used` only as a layout or middleware, which many routes share. */
function isSharedStep(user: CodeSymbol, used: CodeSymbol): boolean {
  return (
    user.kind === 'route' && (user.steps ?? []).some(({ symbol, role }) => symbol === used.id && role !== 'handler')
  );
}

function originOf(graph: Graph, sender: WayNode): Origin {
  const sharing: WayNode[] = [];
  const { all } = walk([sender], (previous) => {
    const [routes, others] = partition(usersOf(graph, previous), ({ symbol }) => isSharedStep(symbol, previous.symbol));
    for (const route of routes) sharing.push({ ...route, previous });
    return others;
  });
  const components = new Set(all.filter(({ symbol }) => symbol.kind !== 'route' && isComponent(graph, symbol)));
  const nearest = [...components].filter((one) => chainTo(one).find((link) => components.has(link)) === one);
  const callers = all.filter(({ previous, symbol }) => previous === sender && symbol.kind !== 'route');
  const pages = all.filter((one) => one !== sender && one.symbol.kind === 'route');
  return {
    sender,
    users: (nearest.length > 0 ? nearest : callers).filter((one) => one !== sender),
    pages: pages.length > 0 ? pages : bestFirst(sharing, ({ symbol }) => -symbol.name.length),
  };
}

/** The places that send a request to the route, one for each function. */
export function sendersOf(graph: Graph, route: CodeSymbol): WayNode[] {
  const senders = graph.edgesTo(route).flatMap((place): WayNode[] => {
    const symbol = place.hop === 'request' ? graph.symbol(place.from) : undefined;
    return symbol ? [{ symbol: outermostOf(graph, symbol), place, hop: 'request' }] : [];
  });
  return uniqueBy(senders, ({ symbol }) => symbol.id);
}

/** Those that are seen to start at a page come first. */
export function originsOf(graph: Graph, senders: readonly WayNode[]): Origin[] {
  const origins = senders.map((sender, index) =>
    index < MOST_FOLLOWED_SENDERS ? originOf(graph, sender) : { sender, users: [], pages: [] },
  );
  return bestFirst(origins, ({ pages, users }) => Math.sign(pages.length) + Math.sign(users.length));
}
