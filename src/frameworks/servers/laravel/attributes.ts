// What `prefix`, `middleware`, `where` and their like give a route or a group.
import { escapeRegExp } from '../../../model/words.js';
import type { Scope } from '../../values/scope.js';
import { textOf, UNKNOWN } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { controllerOf, middlewareIn, pairsIn, textsIn } from './chains.js';
import type { Attributes } from './findings.js';

const CONSTRAINTS: Readonly<Record<string, string>> = {
  whereNumber: '[0-9]+',
  whereAlpha: '[a-zA-Z]+',
  whereAlphaNumeric: '[a-zA-Z0-9]+',
  whereUuid: '[\\da-fA-F]{8}-(?:[\\da-fA-F]{4}-){3}[\\da-fA-F]{12}',
  whereUlid: '[0-7][0-9a-hjkmnp-tv-zA-HJKMNP-TV-Z]{25}',
};

export function noAttributes(): Attributes {
  return { middleware: [], without: [], where: {} };
}

/** Takes a call of a chain, or an entry of an array of attributes. Those that change no route are passed over. */
export function setAttribute(
  attributes: Attributes,
  key: string,
  args: readonly Value[],
  at: Place,
  scope: Scope,
): void {
  const [first = UNKNOWN, second] = args;
  const constrain = (source: string): void => textsIn([first]).forEach((name) => (attributes.where[name] = source));
  switch (key) {
    case 'prefix':
    case 'namespace':
      if (first.is !== 'constant' && (key === 'prefix' || first.is === 'text')) attributes[key] = textOf(first);
      return;
    case 'name':
    case 'as':
      attributes.name = (attributes.name ?? '') + textOf(first);
      return;
    case 'controller':
      attributes.controller = controllerOf(first);
      return;
    case 'domain':
      attributes.hasDomain = true;
      return;
    case 'middleware':
      return void attributes.middleware.push(...middlewareIn(args, at, scope));
    case 'withoutMiddleware':
    case 'excluded_middleware':
      return void attributes.without.push(...middlewareIn(args, at, scope));
    case 'can':
      return void attributes.middleware.push({ ...at, name: 'can', label: `can:${textsIn(args).join()}` });
    case 'where':
    case 'wheres':
      if (second) return constrain(textOf(second));
      return pairsIn(first).forEach(([name, source]) => (attributes.where[textOf(name)] = textOf(source)));
    case 'whereIn':
      return constrain(textsIn([second]).map(escapeRegExp).join('|'));
    default:
      if (Object.hasOwn(CONSTRAINTS, key)) constrain(CONSTRAINTS[key]!);
  }
}

/** The attributes of a route or group inside a group. */
export function within(outer: Attributes, inner: Attributes): Attributes {
  return {
    prefix: joinUris(outer.prefix ?? '', inner.prefix ?? ''),
    name: (outer.name ?? '') + (inner.name ?? ''),
    namespace: inner.namespace === undefined ? outer.namespace : inNamespace(outer.namespace, inner.namespace),
    controller: inner.controller ?? outer.controller,
    hasDomain: inner.hasDomain ?? outer.hasDomain,
    middleware: [...outer.middleware, ...inner.middleware],
    without: [...outer.without, ...inner.without],
    where: { ...outer.where, ...inner.where },
  };
}

export function inNamespace(namespace: string | undefined, name: string): string {
  return (namespace === undefined || name.startsWith('\\') ? name : `${namespace}\\${name}`).replace(/^\\|\\$/g, '');
}

/** Without outer slashes. */
export function joinUris(...uris: string[]): string {
  return uris
    .map((uri) => uri.replace(/^\/+|\/+$/g, ''))
    .filter(Boolean)
    .join('/');
}
