import { groupBy } from '../../model/groups.js';
import { ANY_METHOD } from '../framework.js';
import type { Route } from '../framework.js';
import { bySpecificity } from './paths/pattern.js';

/**
 * Those for a host first, then the most specific, and one for a method before one for all. Among those with the same
 * method and path, something else decides: a header, a query, or a branch around their registration.
 */
export function mostSpecificFirst(routes: readonly Route[]): Route[] {
  const keyOf = ({ method, host = '', path }: Route): string => `${method} ${host}${path}`;
  const twins = groupBy(routes, keyOf);
  const marked = routes.map((route) =>
    twins.get(keyOf(route))!.at(-1) === route ? route : { ...route, mayDecline: true },
  );
  const ordered = bySpecificity(
    marked.sort((a, b) => Number(a.method === ANY_METHOD) - Number(b.method === ANY_METHOD)),
  );
  return ordered.sort((a, b) => Number(!a.host) - Number(!b.host));
}
