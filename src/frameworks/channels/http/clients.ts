// What a call of `fetch`, axios or their like sends.
import type { FileFacts, Reference } from '../../../model/facts.js';
import type { DeclarationId, TermId, TermOf } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile, Trait } from '../../../resolve/index.js';
import { importsAny } from '../../shared/packages.js';
import { calledLibraryName } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { calledName, entryOf, isCode, isNone, lastName, libraryNameOf, text, textOf } from '../../values/value.js';
import type { Call, Value } from '../../values/value.js';

const FETCHERS = new Set(['fetch', '$fetch', 'useFetch', 'useLazyFetch']);
export const VERB = /^\$?(get|post|put|patch|delete|head|options)(?:Form)?$/;
/** What an instance of a client is mostly called, where it is called itself. */
const CLIENT_NAMES = new Set(['axios', 'api', 'client', 'http', 'instance', 'axiosInstance', 'request']);
const CLIENTS =
  /^(axios|ky|ofetch|node-fetch|cross-fetch|undici|got|superagent|supertest|@angular\/common|@(nest|nuxt)js\/axios)([./]|$)/;

/** Vue and Nuxt put a client on every component, where nothing tells its type. */
const INJECTED = /^\$(axios|http)$/;

/** Tests send requests straight to an application: `app.request('/a')`, `app.inject({ url })`. */
const TEST_CALLS = new Map([
  ['request', /^hono\b/],
  ['fetch', /^hono\b/],
  ['inject', /^fastify\b/],
]);

export interface Sending {
  url: Value;
  base: Value;
  /** Absent where it is computed. */
  method: string | undefined;
  /** It is handed straight to an application that its own file makes. */
  isLocal?: boolean;
}

/** A quick test. */
export function isOfClient({ name, term }: Reference, file: ResolvedFile): boolean {
  if (FETCHERS.has(name)) return true;
  if (name === 'open') return openedMethodOf(term, file) !== undefined;
  if (!VERB.test(name) && !CLIENT_NAMES.has(name) && !TEST_CALLS.has(name)) return false;
  const from = calledLibraryName(term, file);
  if (CLIENTS.test(from) || TEST_CALLS.get(name)?.test(from) || importsAny(file, CLIENTS)) return true;
  return VERB.test(name) && isOnOpaqueClient(term, file);
}

/** The method of `request.open('POST', url)`, as an `XMLHttpRequest` is given it. */
function openedMethodOf(call: TermId, { facts: { terms } }: ResolvedFile): string | undefined {
  const term = terms[call];
  const first = term?.[0] === 'call' && term[2].length > 1 ? terms[term[2][0]!] : undefined;
  return first?.[0] === 'literal' ? VERB.exec(first[2].toLowerCase())?.[1]?.toUpperCase() : undefined;
}

/** A client whose code cannot be reached: an injected one, or one known only by an interface with `get` and `post`. */
function isOnOpaqueClient(call: TermId, file: ResolvedFile): boolean {
  const callee = (file.facts.terms[call] as TermOf<'call'>)[1];
  const method = file.facts.terms[callee];
  if (method?.[0] !== 'member') return false;
  if (INJECTED.test(file.expression(method[1]).label().split('.').at(-1)!)) return true;
  if (!file.typeHasTrait(method[1], DECLARES_CLIENT)) return false;
  const target = file.referentOf(callee);
  if (target?.is !== 'declaration') return false;
  return declaresClient(target.file.facts, target.file.facts.declarations[target.id]!.parent);
}

/** A file with such an interface. */
export const DECLARES_CLIENT: Trait = {
  name: 'declares client',
  test: (facts) => facts.declarations.some(({ name, parent }) => name === 'post' && declaresClient(facts, parent)),
};

function declaresClient({ declarations }: FileFacts, type: DeclarationId): boolean {
  const has = (verb: string): boolean => declarations.some(({ name, parent }) => parent === type && name === verb);
  return /^(interface|type)$/.test(declarations[type]?.kind ?? '') && has('get') && has('post');
}

export function sentByClient({ call, name, owner, scope, statement }: CallSite): Sending[] {
  const { callee } = call;
  const opened = name === 'open' ? openedMethodOf(statement.term, scope.file) : undefined;
  if (opened) return call.args[1] ? [{ url: call.args[1], base: text(''), method: opened }] : [];
  const from = [libraryNameOf(callee), callee.written?.origin()?.package ?? ''];
  const isSending = FETCHERS.has(name) || VERB.test(name) || !owner || callee.is === 'call' || CLIENT_NAMES.has(name);
  const isClient = from.some((each) => (CLIENTS.test(each) && isSending) || TEST_CALLS.get(name)?.test(each));
  const isFetch = from[0] === 'fetch' || (FETCHERS.has(name) && callee.written?.symbol() === undefined);
  const [given] = call.args;
  // The clients that are generated from OpenAPI files are the repository's own, and too tangled to follow.
  const isSpelledOut = VERB.test(name) && textOf(entryOf(given, 'url') ?? text('')).startsWith('/');
  // A router has the same methods, and is given a function.
  const isOpaque = VERB.test(name) && !call.args.some(isCode) && isOnOpaqueClient(statement.term, scope.file);
  if (!given || (!isClient && !isFetch && !isSpelledOut && !isOpaque)) return [];
  // Angular's `request('POST', url)`.
  const leading = name === 'request' ? VERB.exec(textOf(given).toLowerCase()) : null;
  const isBuilt = given.is === 'call' && calledName(given) === 'Request';
  const [first, second] = isBuilt ? given.args : call.args.slice(leading ? 1 : 0);
  // `app.fetch(new Request(…))` hands a request to that object, and to no other server.
  const isHandedOver = isBuilt && !isClient && callee.is === 'member';
  if (!first || isHandedOver) return [];
  const options = first.is === 'dictionary' ? first : second;
  // `axios.post` may be handed on, and called by another name.
  const ownName = callee.is === 'member' ? callee.name : callee.is === 'external' ? lastName(callee.name) : name;
  const verb = (leading ?? VERB.exec(ownName))?.[1]?.toUpperCase();
  const client = callee.is === 'member' ? callee.owner : callee;
  const base = baseIn(verb ? undefined : options) ?? baseIn(client.is === 'call' ? client.args[0] : undefined);
  const isLocal = from.some((each) => TEST_CALLS.get(name)?.test(each)) && makingOf(client)?.file === scope.file.path;
  return [{ url: entryOf(first, 'url') ?? first, base: base ?? text(''), method: verb ?? methodIn(options), isLocal }];
}

/** The `new Hono()` at the start of a chain. */
function makingOf(app: Value): Call | undefined {
  if (app.is !== 'call' || !app.made) return undefined;
  return app.callee.is === 'member' ? makingOf(app.callee.owner) : app.callee.is === 'external' ? app : undefined;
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
