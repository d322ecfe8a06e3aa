// What a call of `fetch`, axios or their like sends.
import type { Reference } from '../../../model/facts.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { importsAny } from '../../shared/packages.js';
import { calledLibraryName } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { calledName, entryOf, isNone, libraryNameOf, text, textOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

const FETCHERS = new Set(['fetch', '$fetch', 'useFetch', 'useLazyFetch']);
export const VERB = /^(get|post|put|patch|delete|head|options)(?:Form)?$/;
/** What an instance of a client is mostly called, where it is called itself. */
const CLIENT_NAMES = new Set(['axios', 'api', 'client', 'http', 'instance', 'axiosInstance', 'request']);
const CLIENTS =
  /^(axios|ky|ofetch|node-fetch|cross-fetch|undici|got|superagent|supertest|@angular\/common|@nestjs\/axios)([./]|$)/;

/** Tests send requests straight to an application: `app.request('/a')`, `app.inject({ url })`. */
const TEST_CALLS = new Map([
  ['request', /^hono\b/],
  ['inject', /^fastify\b/],
]);

export interface Sending {
  url: Value;
  base: Value;
  /** Absent where it is computed. */
  method: string | undefined;
}

/** A quick test. */
export function isOfClient({ name, term }: Reference, file: ResolvedFile): boolean {
  if (FETCHERS.has(name)) return true;
  if (!VERB.test(name) && !CLIENT_NAMES.has(name) && !TEST_CALLS.has(name)) return false;
  const from = calledLibraryName(term, file);
  return CLIENTS.test(from) || TEST_CALLS.get(name)?.test(from) === true || importsAny(file, CLIENTS);
}

export function sentByClient({ call, name, owner }: CallSite): Sending[] {
  const { callee } = call;
  const from = [libraryNameOf(callee), callee.written?.origin()?.package ?? ''];
  const isSending = FETCHERS.has(name) || VERB.test(name) || !owner || callee.is === 'call' || CLIENT_NAMES.has(name);
  const isClient = from.some((each) => (CLIENTS.test(each) && isSending) || TEST_CALLS.get(name)?.test(each));
  const isFetch = from[0] === 'fetch' || (FETCHERS.has(name) && callee.written?.symbol() === undefined);
  const [given] = call.args;
  // The clients that are generated from OpenAPI files are the repository's own, and too tangled to follow.
  const isSpelledOut = VERB.test(name) && textOf(entryOf(given, 'url') ?? text('')).startsWith('/');
  if (!given || (!isClient && !isFetch && !isSpelledOut)) return [];
  // Angular's `request('POST', url)`.
  const leading = name === 'request' ? VERB.exec(textOf(given).toLowerCase()) : null;
  const isBuilt = given.is === 'call' && calledName(given) === 'Request';
  const [first, second] = isBuilt ? given.args : call.args.slice(leading ? 1 : 0);
  if (!first) return [];
  const options = first.is === 'dictionary' ? first : second;
  const verb = (leading ?? VERB.exec(name))?.[1]?.toUpperCase();
  const client = callee.is === 'member' ? callee.owner : callee;
  const base = baseIn(verb ? undefined : options) ?? baseIn(client.is === 'call' ? client.args[0] : undefined);
  return [{ url: entryOf(first, 'url') ?? first, base: base ?? text(''), method: verb ?? methodIn(options) }];
}

function methodIn(options: Value | undefined): string | undefined {
  const method = entryOf(options, 'method');
  if (method && !isNone(method))
    return method.is === 'text' && method.text !== UNKNOWN_TEXT ? method.text.toUpperCase() : undefined;
  return !options || isNone(options) || options.is === 'dictionary' ? 'GET' : undefined;
}

function baseIn(options: Value | undefined): Value | undefined {
  const base = entryOf(options, 'baseURL') ?? entryOf(options, 'prefixUrl');
  return base && !isNone(base) ? base : undefined;
}
