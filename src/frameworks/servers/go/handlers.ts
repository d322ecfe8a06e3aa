// What Go's routers share: the names of methods, and handlers that wrap one another.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { requiredPaths, routes } from '../../routes/by-calls/entries.js';
import type { Entry, Reader } from '../../routes/by-calls/entries.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { handlerStep, objectStep } from '../../routes/handlers.js';
import { returnedBy } from '../../values/calls.js';
import {
  calledName,
  flattened,
  isCode,
  labelOf,
  libraryNameOf,
  signatureOf,
  textOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Call, Value } from '../../values/value.js';

/** Texts, or constants such as `http.MethodGet`. */
export function httpMethodsOf(methods: Value | undefined): string[] {
  return flattened([methods]).map((each) => /^net\/http\.Method(\w+)$/.exec(libraryNameOf(each))?.[1] ?? textOf(each));
}

/** A route for `Static(path, folder)` and its like. */
export function staticFiles(registration: Registration<Entry>, below: string): Entry[] {
  const { call, method } = registration;
  const handler: Value = { is: 'unknown', holder: { name: `${method}(${labelOf(call.args[1] ?? UNKNOWN)})` } };
  const path = requiredPaths(call.args[0])[0]!;
  return routes(registration, ['GET'], [below ? path.replace(/\/?$/, below) : path], [handler]);
}

/** `[METHOD ][host]/path`. */
export function splitPattern(pattern: Value | undefined): { method: string; path: string } {
  const [, method = ANY_METHOD, path = ''] = /^(?:(\S+)\s+)?(.*)$/s.exec(requiredPaths(pattern)[0]!)!;
  return { method, path: path.startsWith(UNKNOWN_TEXT) ? path : path.replace(/^[^/]*/, '') };
}

/** An `http.Handler`, taken apart. */
export interface Unwrapped {
  handler: Value;
  /** Its id, if the handler is a router. */
  router: string | undefined;
  /** The outermost first. */
  wrappers: RouteStep[];
  /** What `http.StripPrefix` takes off the URL on the way. */
  stripped: string;
}

export function unwrap(value: Value | undefined, registration: Registration<Entry>): Unwrapped {
  const { at, scope, routerId } = registration;
  const handler = value ?? UNKNOWN;
  const itself: Unwrapped = { handler, router: routerId(handler), wrappers: [], stripped: '' };
  const call = handler.via ?? (handler.is === 'call' && itself.router === undefined ? handler : undefined);
  if (!call) return itself;
  if (calledName(call) === 'net/http.StripPrefix') {
    const inner = unwrap(call.args[1], registration);
    return { ...inner, stripped: textOf(call.args[0] ?? UNKNOWN) + inner.stripped };
  }
  const index = wrappedArgument(call, registration);
  if (index < 0) {
    // `routes()` may end in `return logged(mux)`.
    const made = handler.via && unwrap(returnedBy(call.callee, scope, call), registration);
    return made?.router === undefined ? itself : made;
  }
  const inner = unwrap(call.args[index], registration);
  const others = flattened(call.args.toSpliced(index, 1)).filter(isCode);
  const wrappers = [...chainOf(call.callee), ...others].map((each) => handlerStep('middleware', each, at));
  return { ...inner, wrappers: [...wrappers, ...inner.wrappers] };
}

/** The position of the handler among the arguments of a call, if it has one. */
function wrappedArgument({ callee, args }: Call, { routerId }: Registration<Entry>): number {
  if (callee.is === 'class') return -1;
  if (isCode(callee)) {
    const types = (signatureOf(callee)?.parameters ?? []).map(({ type }) => callee.file.libraryTypeOf(type));
    return types.findLastIndex((type, index) => index < args.length && /^net\/http\.Handler(Func)?$/.test(type));
  }
  const isHandler = (each: Value): boolean =>
    isCode(each) ||
    routerId(each) !== undefined ||
    (each.is === 'call' && each.callee.is !== 'class' && each.args.some(isHandler));
  return args.findLastIndex(isHandler);
}

/** The middleware of `alice.New(a, b).Append(c).Then`, or else the function itself. */
function chainOf(callee: Value): Value[] {
  if (!/^github\.com\/(justinas\/alice|go-chi\/chi\S*\.Chain)\b/.test(libraryNameOf(callee))) return [callee];
  const chain = callee.is === 'member' ? callee.owner : undefined;
  return chain?.is === 'call' ? [...chainOf(chain.callee), ...flattened(chain.args)] : [];
}

export function stepsOf({ handler, wrappers }: Unwrapped, { at, scope }: Registration<Entry>): RouteStep[] {
  const isObject = handler.is === 'call' && handler.callee.is === 'class';
  const last = isObject
    ? objectStep('handler', handler, ['ServeHTTP'], at, scope)
    : handlerStep('handler', handler, at);
  return [...wrappers, last];
}

function serving(handlerOf: (call: Call) => Value | undefined): Reader {
  return (registration) => {
    const { router, wrappers: steps } = unwrap(handlerOf(registration.call), registration);
    const entry = { is: 'middleware', at: registration.at, steps, reach: 'around', on: router } as const;
    return router !== undefined && steps.length > 0 ? [entry] : [];
  };
}

/** The functions of `net/http` that serve a router, inside whatever wraps it there. */
export const SERVING: Readonly<Record<string, Reader>> = {
  ListenAndServe: serving(({ args }) => args[1]),
  ListenAndServeTLS: serving(({ args }) => args[3]),
  Serve: serving(({ args }) => args[1]),
  Server: serving(({ keywords }) => keywords.get('Handler')),
};
