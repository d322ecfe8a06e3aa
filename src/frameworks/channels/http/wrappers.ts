// The application's own functions around a client. They are run with each caller's path or object, so that each caller
// reaches its own route.
import { argumentsKey, codeOfBody, idOfCode, mayFollow, scopeOfCall } from '../../values/calls.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCall } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { bodyOf } from '../../values/statements.js';
import { entryOf, isCode, textOf, variantsOf } from '../../values/value.js';
import type { Call, Code, Value } from '../../values/value.js';
import { sentByClient, VERB } from './clients.js';
import type { Sending } from './clients.js';
import { sendingCallsIn } from './relevance.js';
import { pathsOf } from './urls.js';

/** The path in `api.get(routes.user(id))`, which only its value shows to be one. */
export function namedPathOf({ name, call: { args } }: CallSite): Value | undefined {
  return VERB.test(name) && args[0] && textsOf(args[0]).some((each) => each.includes('/')) ? args[0] : undefined;
}

/** What the called function sends to the path that it is given. */
export function sentToPath(site: CallSite, argument: Value): Sending[] {
  const paths = textsOf(argument);
  const holdsPath = (value: Value): boolean => textsOf(value).some((each) => paths.some((path) => each.includes(path)));
  return sentBy(site, ({ args }) => args.some(holdsPath)).filter(({ url }) => holdsPath(url));
}

/** What a method sends because of the object that it is called on: one of a subclass, or one made with a path. */
export function sentByObject(site: CallSite): Sending[] {
  const { call, scope } = site;
  const { callee } = call;
  if (callee.is !== 'function' || callee.self?.is !== 'call') return [];
  const { self } = callee;
  const alone = codeOfBody(callee.id, scopeIn(callee.file, undefined, scope));
  if (classOf(self) === classOf(alone.self) && argumentsKey(self) === '') return [];
  return sentBeyond(site, callee, () => sentInside(alone, call, scope));
}

/** What a function sends because of the arguments that it is given, or of the defaults that it is left with. */
export function sentByArguments(site: CallSite): Sending[] {
  const { callee } = site.call;
  return isCode(callee) ? sentBeyond(site, callee, () => sentInside(callee, undefined, site.scope)) : [];
}

/** What a function always sends is its own request, and not that of its caller. */
function sentBeyond({ call, scope }: CallSite, callee: Code, sentAlways: () => Sending[]): Sending[] {
  const sent = sentInside(callee, call, scope);
  const always = new Set(sent.length > 0 ? sentAlways().flatMap(pathsOf) : []);
  return sent.filter((each) => !pathsOf(each).every((path) => always.has(path)));
}

/** It follows the calls on the same object, and those that are handed a path. */
function sentInside(code: Code, call: Call | undefined, scope: Scope): Sending[] {
  const own = classOf(code.self);
  const isFollowed = ({ callee, args }: Call): boolean =>
    (own !== undefined && isCode(callee) && classOf(callee.self) === own) ||
    args.some((each) => textsOf(each).some((text) => text.includes('/')));
  return sentIn(code, scopeOfCall(code, call, scope), isFollowed);
}

function classOf(object: Value | undefined): string | undefined {
  return object?.is === 'call' && object.callee.is === 'class' ? idOfCode(object.callee) : undefined;
}

function textsOf(url: Value): string[] {
  return variantsOf(entryOf(url, 'url') ?? url).map((parts) => parts.map(textOf).join(''));
}

function sentBy(site: CallSite, isFollowed: (call: Call) => boolean): Sending[] {
  const { call, scope } = site;
  // A dependency's wrapper, as in `retry(send)(url)`, passes the call on.
  const callee = call.callee.is === 'call' ? call.callee.args.find(isCode) : call.callee;
  const sent = sentByClient(site);
  if (!isCode(callee) || (sent.length > 0 && !isCode(call.callee))) return sent;
  const isOpen = isFollowed(call) && mayFollow(callee, scope);
  // The code behind a client's interface may add a base URL.
  const inside = isOpen ? sentIn(callee, scopeOfCall(callee, call, scope), isFollowed) : [];
  return inside.length > 0 ? inside : sent;
}

function sentIn(code: Code, run: Scope, isFollowed: (call: Call) => boolean): Sending[] {
  // `retry(() => fetch(url))`
  const sentInLambda = (each: Value): Sending[] =>
    each.is === 'lambda' && each.closure === run.frame
      ? sentIn(each, scopeOfCall(each, undefined, run), isFollowed)
      : [];
  return sendingCallsIn(code.file, bodyOf(code), run.reading).flatMap((statement) =>
    readCall(statement, run, (inner) => [...sentBy(inner, isFollowed), ...inner.call.args.flatMap(sentInLambda)]),
  );
}
