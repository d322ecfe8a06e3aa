import type { Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Framework, Request } from '../framework.js';
import { joinPaths } from '../shared/path-pattern.js';

const FETCHERS = new Set(['fetch', '$fetch', 'useFetch', 'useLazyFetch']);
const VERBS = new Set(['get', 'post', 'put', 'patch', 'delete', 'head', 'options']);
const CLIENTS = /^(axios|ky|ofetch|node-fetch|cross-fetch|undici|got|superagent|supertest)$/;

/** Tests send requests straight to an application: `app.request('/a')`, `app.inject({ url })`. */
const TEST_CALLS = new Map([
  ['request', 'hono'],
  ['inject', 'fastify'],
]);

/** Calls of `fetch`, axios and their like, which the route table links to the routes that they reach. */
export const requests: Framework<Request[]> = {
  observer: {
    name: 'requests',
    observe(file) {
      if (file.family !== 'typescript') return undefined;
      const found = file.calls.filter(mayBeRequest).flatMap((call) => requestOf(file, call) ?? []);
      return found.length > 0 ? found : undefined;
    },
  },
  assemble: (findings) => ({ requests: [...findings.values()].flat() }),
};

function mayBeRequest({ name }: Reference): boolean {
  return FETCHERS.has(name) || VERBS.has(name) || name === 'axios' || TEST_CALLS.has(name);
}

function requestOf(file: ResolvedFile, reference: Reference): Request | undefined {
  const expression = file.expression(reference.term);
  const call = expression.asCall();
  const [first, second] = call?.args ?? [];
  if (!call || !first) return undefined;
  const { name, line, col, flags } = reference;
  const from = call.callee.origin()?.package ?? '';
  const isClient = CLIENTS.test(from) || TEST_CALLS.get(name) === from;
  if (!isClient && !(FETCHERS.has(name) && expression.symbol() === undefined)) return undefined;

  const options = first.entries() ?? second?.entries();
  const written = urlOf(first.entries()?.get('url') ?? first);
  if (written === undefined || !/\w/.test(written) || isForeign(written)) return undefined;
  const base = isClient ? baseUrlOf(call.callee) : undefined;
  if (base !== undefined && isForeign(base)) return undefined;
  const url = base === undefined ? written : joinPaths(base.replace(/^\w+:\/\/[^/]*/, ''), written);
  const given = options?.get('method');
  const method = VERBS.has(name) ? name : given ? given.text() : second && !options ? undefined : 'GET';
  const at = { from: file.symbolAt(reference.from), name, file: file.path, line, col, flags };
  // What follows a path without a slash is its query.
  return { method: method?.toUpperCase(), url: url.replace(new RegExp(`(?<=\\w)${UNKNOWN_TEXT}+$`), ''), at };
}

/** A string, or `new URL(path, base)`. */
function urlOf(expression: Expression): string | undefined {
  const call = expression.followed().asCall();
  if (call?.callee.label() !== 'URL') return expression.text();
  return isForeign(call.args[1]?.text() ?? '') ? undefined : call.args[0]?.text();
}

/** A URL with a host of its own leaves the repository, unless that host is this machine. */
function isForeign(url: string): boolean {
  const host = /^(?:\w+:)?\/\/([^/:]*)/.exec(url)?.[1];
  return host !== undefined && host !== 'localhost' && host !== '127.0.0.1' && host !== UNKNOWN_TEXT;
}

/** The `baseURL` of the instance in `api.get(…)`. */
function baseUrlOf(callee: Expression): string | undefined {
  const options = callee.asMember()?.owner.followed().asCall()?.args[0]?.entries();
  const base = options?.get('baseURL') ?? options?.get('prefixUrl');
  return base && (base.text() ?? UNKNOWN_TEXT);
}
