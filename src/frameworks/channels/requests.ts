// Calls of `fetch`, axios and their like. A call that hands a path to a function of the repository is followed, so
// each caller of a wrapper reaches its own route.
import type { Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { joinPaths } from '../routes/paths/pattern.js';
import { importsAny } from '../shared/packages.js';
import { isRunning, scopeOfCall } from '../values/calls.js';
import type { Scope } from '../values/scope.js';
import { readCall, readCalls } from '../values/sites.js';
import type { CallSite } from '../values/sites.js';
import { bodyOf, Statements } from '../values/statements.js';
import { calledName, entryOf, isCode, isNone, libraryNameOf, textOf } from '../values/value.js';
import type { Code, Value } from '../values/value.js';
import { edgePlaceOf, stepTo } from './channel.js';
import type { Channel, Sender } from './channel.js';

const FETCHERS = new Set(['fetch', '$fetch', 'useFetch', 'useLazyFetch']);
const VERB = /^(get|post|put|patch|delete|head|options)(?:Form)?$/;
/** What an instance of a client is mostly called, where it is called itself. */
const CLIENT_NAMES = new Set(['axios', 'api', 'client', 'http', 'instance', 'axiosInstance']);
const CLIENTS =
  /^(axios|ky|ofetch|node-fetch|cross-fetch|undici|got|superagent|supertest|@angular\/common|@nestjs\/axios)([./]|$)/;

/** Tests send requests straight to an application: `app.request('/a')`, `app.inject({ url })`. */
const TEST_CALLS = new Map([
  ['request', /^hono\b/],
  ['inject', /^fastify\b/],
]);

const DEEPEST_WRAPPER = 4;

/** Its key is the URL. */
export interface HttpRequest extends Sender {
  /** Absent where it is computed. */
  method?: string;
}

interface Sending {
  url: Value;
  base: string;
  method: string | undefined;
}

export const requests: Channel<HttpRequest> = {
  name: 'requests',
  hop: 'request',
  read(file) {
    if (file.family !== 'typescript') return undefined;
    const hasClient = importsAny(file, CLIENTS);
    const isWanted = (call: Reference): boolean => passesPath(file, call) || mayBeOfClient(file, call, hasClient);
    return { senders: readCalls(file, isWanted, (site) => requestsAt(site, file)) };
  },
  connect: ({ senders }, { routes }) =>
    senders.map((request) => ({
      senders: [request],
      steps: routes.reachedBy(request.key, request.method, request.at.file).map(({ id, file }) => stepTo(id, file)),
    })),
};

function mayBeOfClient(file: ResolvedFile, { name, term }: Reference, hasClient: boolean): boolean {
  if (FETCHERS.has(name)) return true;
  if (!VERB.test(name) && !CLIENT_NAMES.has(name) && !TEST_CALLS.has(name)) return false;
  const from = file.libraryTypeOf(term);
  return hasClient || CLIENTS.test(from) || TEST_CALLS.get(name)?.test(from) === true;
}

/** Whether its first argument is written as a path. This is asked of every call, so it follows nothing. */
function passesPath({ facts: { terms } }: ResolvedFile, reference: Reference): boolean {
  const call = terms[reference.term];
  // A call with a function registers a route.
  const first = call?.[0] === 'call' && terms[call[2].at(-1)!]?.[0] !== 'function' ? terms[call[2][0]!] : undefined;
  const start = first?.[0] === 'concat' ? terms[first[1][0]!] : first;
  return start?.[0] === 'literal' && start[1] !== 'RegExp' && start[2].startsWith('/');
}

function requestsAt(site: CallSite, file: ResolvedFile): HttpRequest[] {
  const path = passesPath(file, site.statement) ? textOf(site.call.args[0]!) : undefined;
  const found = sendingsAt(site, path, 0).flatMap(({ url, base, method }): HttpRequest[] => {
    const written = textOf(url);
    if (isForeign(written) || isForeign(base) || !/\w/.test(written) || endsInParameter(url)) return [];
    const start = base.replace(/^\w+:\/\/[^/]*/, '');
    // What follows a path without a slash is its query.
    const key = (start ? joinPaths(start, written) : written).replace(new RegExp(`(?<=\\w)${UNKNOWN_TEXT}+$`), '');
    return [{ key, method, at: edgePlaceOf(file, site.statement) }];
  });
  // A wrapper may send its request again, as after it has renewed a token.
  return [...new Map(found.map((request) => [`${request.method} ${request.key}`, request])).values()];
}

/** What a call sends itself, or what the function that it calls sends to the path that it is given. */
function sendingsAt(site: CallSite, path: string | undefined, depth: number): Sending[] {
  const { call, scope } = site;
  const { callee, args } = call;
  if (!isCode(callee)) return sentByClient(site);
  const holdsPath = (value: Value): boolean => textOf(entryOf(value, 'url') ?? value).includes(path!);
  if (path === undefined || depth >= DEEPEST_WRAPPER || isRunning(callee, scope) || !args.some(holdsPath)) return [];
  const sendingsIn = (code: Code, run: Scope): Sending[] =>
    (Statements.of(code.file).callsByBody.get(bodyOf(code)) ?? []).flatMap((statement) =>
      readCall(statement, run, (inner) => [
        ...sendingsAt(inner, path, depth + 1),
        // `retry(() => fetch(url))`
        ...inner.call.args.flatMap((each) =>
          each.is === 'lambda' && each.closure === run.frame ? sendingsIn(each, scopeOfCall(each, undefined, run)) : [],
        ),
      ]),
    );
  return sendingsIn(callee, scopeOfCall(callee, call, scope)).filter(({ url }) => holdsPath(url));
}

function sentByClient({ call, name, owner }: CallSite): Sending[] {
  const { callee } = call;
  const byType = callee.written ? callee.written.origin()?.package : undefined;
  const from = [libraryNameOf(callee), byType ?? ''];
  const isSending = FETCHERS.has(name) || VERB.test(name) || name === 'request' || !owner || CLIENT_NAMES.has(name);
  const isClient = from.some((each) => (CLIENTS.test(each) && isSending) || TEST_CALLS.get(name)?.test(each));
  const isFetch = FETCHERS.has(name) && callee.written?.symbol() === undefined;
  const [given] = call.args;
  const [first, second] = given?.is === 'call' && calledName(given) === 'Request' ? given.args : call.args;
  if (!first || (!isClient && !isFetch)) return [];
  const method = VERB.exec(name)?.[1]?.toUpperCase() ?? methodIn(first.is === 'dictionary' ? first : second);
  return [{ url: entryOf(first, 'url') ?? first, base: isClient ? baseUrlOf(owner ?? callee) : '', method }];
}

/** Nothing, if the method is computed. */
function methodIn(options: Value | undefined): string | undefined {
  const method = entryOf(options, 'method');
  if (method && !isNone(method))
    return method.is === 'text' && method.text !== UNKNOWN_TEXT ? method.text.toUpperCase() : undefined;
  return !options || isNone(options) || options.is === 'dictionary' ? 'GET' : undefined;
}

/** Such a URL is that of a wrapper, whose callers send the requests. After a slash, a parameter is a segment. */
function endsInParameter(url: Value): boolean {
  const partsOf = (value: Value): Value[] =>
    value.is === 'text' && value.parts ? value.parts.flatMap(partsOf) : [value];
  const parts = partsOf(url).filter((part) => textOf(part) !== '');
  return parts.pop()?.parameterOf !== undefined && !/[/=?]$/.test(parts.map(textOf).join(''));
}

/** A URL with a host of its own leaves the repository, unless that host is this machine. */
function isForeign(url: string): boolean {
  const host = /^(?:\w+:)?\/\/([^/:]*)/.exec(url)?.[1];
  return host !== undefined && host !== 'localhost' && host !== '127.0.0.1' && host !== UNKNOWN_TEXT;
}

/** The `baseURL` that an instance of a client is made with. */
function baseUrlOf(client: Value): string {
  const options = client.is === 'call' ? client.args[0] : undefined;
  const base = entryOf(options, 'baseURL') ?? entryOf(options, 'prefixUrl');
  return base && !isNone(base) ? textOf(base) : '';
}
