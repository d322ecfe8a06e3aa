// A `<Routes>` in the component of a route such as `/admin/*` matches the rest of the URL.
import { groupBy } from '../../../model/groups.js';
import type { BrowserRouter } from './observer.js';
import type { RouteNode } from './tree.js';

/** The routers that no route renders, each with those that its own routes do. */
export function outermost<Router extends BrowserRouter>(routers: readonly Router[]): Router[] {
  const byComponent = groupBy(routers, ({ component }) => component);
  const renderedBy = ({ path, component, loaded = [] }: RouteNode): Router[] => {
    const symbols = new Set([...loaded, ...component.flatMap(({ symbol, uses = [] }) => [symbol ?? [], uses].flat())]);
    return path?.endsWith('*') ? [...symbols].flatMap((symbol) => byComponent.get(symbol) ?? []) : [];
  };
  const within = (node: RouteNode): Router[] => [...renderedBy(node), ...node.children.flatMap(within)];
  const inner = new Set(routers.flatMap(({ roots }) => roots.flatMap(within)));
  const taken = new Set<Router>();
  const rootsOf = (router: Router, above: readonly Router[]): RouteNode[] => {
    if (above.includes(router)) return [];
    taken.add(router);
    const filled = (node: RouteNode): RouteNode => ({
      ...node,
      children: node.children.map(filled),
      descendants: renderedBy(node).flatMap((each) => rootsOf(each, [...above, router])),
    });
    return router.roots.map(filled);
  };
  // Of routers that only render each other, the first stands for all.
  return routers
    .toSorted((a, b) => Number(inner.has(a)) - Number(inner.has(b)))
    .flatMap((router) => (taken.has(router) ? [] : [{ ...router, roots: rootsOf(router, []) }]));
}
