// What Go's routers share: the names of methods, and handlers that wrap one another.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { each, requiredPaths, routes } from '../../routes/by-calls/entries.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import type { Registration } from '../../routes/by-calls/kind.js';
import { handlerStep, objectStep } from '../../routes/handlers.js';
import { markedIf } from '../../routes/views.js';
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
  return flattened([methods]).map((part) => /^net\/http\.Method(\w+)$/.exec(libraryNameOf(part))?.[1] ?? textOf(part));
}

/** A route for `Static(path, folder)` and its like. */
export function staticFiles(registration: Registration<Entry>, below: string): Entry[] {
  const { call, method } = registration;
  const handler: Value = { is: 'unknown', holder: { name: `${method}(${labelOf(call.args[1] ?? UNKNOWN)})` } };
  const path = requiredPaths(call.args[0])[0]!;
  return routes(registration, ['GET'], [below ? path.replace(/\/?$/, below) : path], [handler]);
}

/** `Handle(pattern, handler)`. A router that is the handler sees the whole URL, unless something strips its start. */
export function handle(registration: Registration<Entry>): Entry[] {
  const { call, at } = registration;
  const target = unwrap(call.args[1], registration);
  const pattern = splitPattern(call.args[0]);
  if (target.router !== undefined)
    return [
      {
        is: 'mount',
        at,
        path: target.stripped,
        host: pattern.host,
        router: target.router,
        steps: target.wrappers,
        replacesPrefix: true,
      },
    ];
  return [{ is: 'route', at, ...pattern, steps: stepsOf(target, registration) }];
}

/** `[METHOD ][host]/path`. */
function splitPattern(pattern: Value | undefined): { method: string; host?: string; path: string } {
  const [, method = ANY_METHOD, path = ''] = /^(?:(\S+)\s+)?(.*)$/s.exec(requiredPaths(pattern)[0]!)!;
  const host = path.startsWith(UNKNOWN_TEXT) ? undefined : /^[^/]+/.exec(path)?.[0];
  return { method, host, path: path.slice(host?.length) };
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
  // A branch may put something else in a router's place, or wrap it once more.
  const choices = (handler.choices ?? []).map((part) => unwrap(part, registration)).filter(({ router }) => router);
  if (choices.length > 0) return merged(choices);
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
  const wrappers = [...chainOf(call.callee), ...others].map((part) => handlerStep('middleware', part, at));
  return { ...inner, wrappers: [...wrappers, ...inner.wrappers] };
}

function merged([first, ...others]: readonly Unwrapped[]): Unwrapped {
  const isSure = ({ label }: RouteStep): boolean =>
    others.every(({ wrappers }) => wrappers.some((part) => part.label === label));
  return { ...first!, wrappers: first!.wrappers.flatMap((step) => markedIf(!isSure(step), [step])) };
}

/** The position of the handler among the arguments of a call, if it has one. */
function wrappedArgument({ callee, args }: Call, { routerId }: Registration<Entry>): number {
  if (callee.is === 'class') return -1;
  if (isCode(callee)) {
    const types = (signatureOf(callee)?.parameters ?? []).map(({ type }) => callee.file.libraryTypeOf(type));
    return types.findLastIndex((type, index) => index < args.length && /^net\/http\.Handler(Func)?$/.test(type));
  }
  const isHandler = (part: Value): boolean =>
    isCode(part) ||
    routerId(part) !== undefined ||
    (part.is === 'call' && part.callee.is !== 'class' && part.args.some(isHandler));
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

/** The functions of `net/http`, and the methods of its `Server`, that serve a router inside whatever wraps it there. */
export const SERVING = each(['ListenAndServe', 'ListenAndServeTLS', 'Serve', 'ServeTLS'], (registration) => {
  const { method, call, at, router: server } = registration;
  const handler = server.call.keywords.get('Handler') ?? call.args[method === 'ListenAndServeTLS' ? 3 : 1];
  const { router, wrappers: steps } = unwrap(handler, registration);
  const entry = { is: 'middleware', at, steps, reach: 'around', on: router } as const;
  return router !== undefined && steps.length > 0 ? [entry] : [];
});

/** `http.StripPrefix(prefix, router)` tells the prefix even where a router of another framework mounts it. */
export function stripPrefix(registration: Registration<Entry>): (Entry & { on: string })[] {
  const { router, stripped } = unwrap(registration.call.args[1], registration);
  const prefix = textOf(registration.call.args[0] ?? UNKNOWN).replace(/\/$/, '') + stripped;
  return router === undefined ? [] : [{ is: 'options', prefix, on: router }];
}
