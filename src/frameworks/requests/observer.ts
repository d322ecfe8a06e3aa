import type { Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer, Request } from '../framework.js';
import { joinPaths } from '../shared/path-pattern.js';
import { textOf } from '../shared/values.js';

const FETCHERS = new Set(['fetch', '$fetch', 'useFetch', 'useLazyFetch']);
const VERB = /^(get|post|put|patch|delete|head|options)(?:Form)?$/;
/** What an instance of a client is mostly called, where it is called itself. */
const CLIENT_NAMES = new Set(['axios', 'api', 'client', 'http', 'instance', 'axiosInstance']);
const CLIENTS =
  /^(axios|ky|ofetch|node-fetch|cross-fetch|undici|got|superagent|supertest|@angular\/common|@nestjs\/axios)$/;

/** Tests send requests straight to an application: `app.request('/a')`, `app.inject({ url })`. */
const TEST_CALLS = new Map([
  ['request', 'hono'],
  ['inject', 'fastify'],
]);

/** A function of the repository that sends a request to the path that it is given first. */
interface Sender {
  id: string;
  /** What it puts before the path. */
  base: string;
  /** Absent where its caller may choose. */
  method?: string;
}

export interface RequestFindings {
  requests: Request[];
  senders: Sender[];
  /** Calls that pass a path to a function of the repository, which may be a sender. */
  passed: (Request & { callee: string })[];
}

/** What a call says of its request. */
interface Sending {
  url: Expression;
  base: string;
  method: string | undefined;
}

export const requestCalls: Observer<RequestFindings> = {
  name: 'requests',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    const found: RequestFindings = { requests: [], senders: [], passed: [] };
    for (const reference of file.calls) {
      const isPassing = startsWithPath(file, reference);
      // A function that hands its path to a sender beside it is one too.
      const mayForward = found.senders.some(({ id }) => id.endsWith(reference.name));
      if (isPassing || mayForward || mayBeRequest(reference)) readCall(file, reference, isPassing, found);
    }
    return Object.values(found).some((list) => list.length > 0) ? found : undefined;
  },
};

function mayBeRequest({ name }: Reference): boolean {
  return FETCHERS.has(name) || VERB.test(name) || CLIENT_NAMES.has(name) || TEST_CALLS.has(name);
}

/** Whether its first argument is written as a path. This is asked of every call, so it follows nothing. */
function startsWithPath({ facts: { terms } }: ResolvedFile, reference: Reference): boolean {
  const call = terms[reference.term];
  // A call with a function registers a route.
  const first = call?.[0] === 'call' && terms[call[2].at(-1)!]?.[0] !== 'function' ? terms[call[2][0]!] : undefined;
  const start = first?.[0] === 'concat' ? terms[first[1][0]!] : first;
  return start?.[0] === 'literal' && start[1] !== 'RegExp' && start[2].startsWith('/');
}

function readCall(file: ResolvedFile, reference: Reference, isPassing: boolean, found: RequestFindings): void {
  const { name, line, col, flags } = reference;
  const call = file.expression(reference.term);
  // An instance of a client is a symbol too, and no function.
  const callee = call.asCall()?.callee.asFunction() ? call.symbol() : undefined;
  const sender = found.senders.find(({ id }) => id === callee);
  const isOwn = callee !== undefined;
  const sending = isOwn ? sentThrough(call, sender) : sentByClient(call, name);
  const url = sending && urlOf(sending.url);
  if (!sending || isForeign(url ?? '') || isForeign(sending.base)) return;
  const { method } = sending;
  const at = { from: file.symbolAt(reference.from), name, file: file.path, line, col, flags };
  const base = sending.base.replace(/^\w+:\/\/[^/]*/, '');
  const ownBase = !isOwn || sender ? baseBeforeParameter(sending.url, at.from) : undefined;
  if (ownBase !== undefined)
    found.senders.push({ id: at.from, base: base + ownBase, method: fixedMethod(call, sender, method) });
  else if (url === undefined || !/\w/.test(url)) return;
  else if (!isOwn) found.requests.push({ method, url: withoutQuery(base ? joinPaths(base, url) : url), at });
  else if (isPassing) found.passed.push({ callee, method, url: withoutQuery(url), at });
}

function sentByClient(expression: Expression, name: string): Sending | undefined {
  const call = expression.asCall();
  if (!call?.args[0]) return undefined;
  const from = (call.callee.origin() ?? injectedBy(call.callee)?.origin())?.package ?? '';
  const isSending =
    FETCHERS.has(name) || VERB.test(name) || name === 'request' || !call.callee.asMember() || CLIENT_NAMES.has(name);
  const isClient = (CLIENTS.test(from) && isSending) || TEST_CALLS.get(name) === from;
  if (!isClient && !(FETCHERS.has(name) && expression.symbol() === undefined)) return undefined;
  const request = call.args[0].followed().asCall();
  const [first, second] = request?.callee.label() === 'Request' ? request.args : call.args;
  if (!first) return undefined;
  const method = VERB.exec(name)?.[1]?.toUpperCase() ?? methodIn(first.entries() ? first : second);
  return { url: first.entries()?.get('url') ?? first, base: isClient ? baseUrlOf(call.callee) : '', method };
}

/** The `HttpClient` of `http.get`, where `http = inject(HttpClient)`. */
function injectedBy(callee: Expression): Expression | undefined {
  const made = callee.asMember()?.owner.followed().asCall();
  return made?.callee.label().endsWith('inject') ? made.args[0] : undefined;
}

function sentThrough(call: Expression, sender: Sender | undefined): Sending | undefined {
  const [url, options] = call.asCall()?.args ?? [];
  return url && { url, base: sender?.base ?? '', method: sender?.method ?? methodIn(options) };
}

/** Nothing, if the method is computed. */
function methodIn(options: Expression | undefined): string | undefined {
  const entries = options?.entries();
  if (entries?.has('method')) return entries.get('method')!.text()?.toUpperCase();
  return options && !entries ? undefined : 'GET';
}

/** The method of a sender, unless options that it spreads may replace that. */
function fixedMethod(call: Expression, through: Sender | undefined, method: string | undefined): string | undefined {
  const options = call.asCall()!.args.at(-1)!.followed().term;
  const isOpen = options?.[0] === 'object' && options[1].includes('') && method === 'GET';
  return through?.method ?? (isOpen ? undefined : method);
}

/** For a URL that ends in the first parameter of the function `owner`, what stands before that. */
function baseBeforeParameter(url: Expression, owner: string): string | undefined {
  const end = url.followed();
  const { term } = end;
  const ids = term?.[0] === 'concat' ? term[1] : term?.[0] === 'binary' ? [term[2], term[3]] : [end.id];
  const parts = ids.map((id) => end.at(id)).filter((part) => part.text() !== '');
  const parameter = parts.pop()?.followed().asParameter();
  const base = parts.map((part) => part.text() ?? UNKNOWN_TEXT).join('');
  // After a slash, the parameter is a segment of the path.
  return parameter?.owner === owner && parameter.index === 0 && !/[/=?]$/.test(base) ? base : undefined;
}

/** What follows a path without a slash is its query. */
function withoutQuery(url: string): string {
  return url.replace(new RegExp(`(?<=\\w)${UNKNOWN_TEXT}+$`), '');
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

/** The `baseURL` of the instance in `api.get(…)` or `api(…)`. */
function baseUrlOf(callee: Expression): string {
  const made = callee.followed().asCall() ?? callee.asMember()?.owner.followed().asCall();
  const options = made?.args[0]?.entries();
  return textOf(options?.get('baseURL') ?? options?.get('prefixUrl')) ?? '';
}
