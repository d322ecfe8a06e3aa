import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import type { Framework } from '../framework.js';
import { flattened, handlersIn, optionsOf, pathsOf } from '../routers/arguments.js';
import type { Argument } from '../routers/arguments.js';
import { servingOfLayers } from '../routers/layers.js';
import type { Layer } from '../routers/layers.js';
import { routerCalls } from '../routers/observer.js';
import type { MethodCall, RouterFindings } from '../routers/observer.js';
import { RouterProgram } from '../routers/program.js';
import { HTTP_METHODS } from '../routers/router.js';
import type { Router } from '../routers/router.js';
import { colonPattern } from '../shared/colon-paths.js';
import { stepOf } from '../shared/handlers.js';
import { joinPaths } from '../shared/path-pattern.js';

type Registration = Omit<Layer, 'pattern'>;

const OPENAPI_DOCUMENT: Argument = { is: 'handler', handler: { label: 'the OpenAPI document' }, isCode: true };

export const hono: Framework<RouterFindings> = {
  observer: routerCalls,
  assemble(findings, { graph }) {
    const program = RouterProgram.of(findings, graph);
    const apps = program.roots('hono').map((app) => {
      // The options of the outermost application decide for all that it takes in.
      const layers = layersOf(program, app, app.given ? UNKNOWN_TEXT : '', []).map((layer) => ({
        ...layer,
        pattern: colonPattern(layer.path, { strictSlash: true, ...app.matching }),
      }));
      return { framework: 'hono', file: app.file, ...servingOfLayers(layers) };
    });
    return { apps };
  },
};

function layersOf(
  program: RouterProgram,
  app: Router,
  prefix: string,
  above: readonly string[],
  conditional?: boolean,
): Registration[] {
  if (above.includes(app.id)) return [];
  return program.callsOn(app).flatMap((written) => {
    const call = conditional ? { ...written, conditional } : written;
    const base = joinPaths(prefix, call.router.basePath ?? '');
    const [first, second] = call.args;
    if (call.method === 'route') {
      const path = joinPaths(base, pathsOf(first, true)?.[0] ?? '');
      return flattened([second]).flatMap((part) =>
        part.is === 'router'
          ? layersOf(program, part.router, path, [...above, app.id], call.conditional ?? part.conditional)
          : [],
      );
    }
    if (call.method === 'on') {
      return (pathsOf(first, false) ?? []).flatMap((method) =>
        registered(call, method.toUpperCase(), base, call.args.slice(1)),
      );
    }
    if (call.method === 'openapi') return described(call, base);
    if (call.method === 'doc') return registered(call, 'GET', base, [...call.args.slice(0, 1), OPENAPI_DOCUMENT]);
    if (call.method === 'mount') {
      const below: Argument = { is: 'text', text: joinPaths(pathsOf(first, true)?.[0] ?? '', '*') };
      return registered(call, ANY_METHOD, base, [below, ...call.args.slice(1, 2)]);
    }
    if (call.method === 'use') return registered(call, ANY_METHOD, base, call.args);
    return HTTP_METHODS.includes(call.method) ? registered(call, call.method.toUpperCase(), base, call.args) : [];
  });
}

/** `app.openapi(createRoute({ method, path, middleware }), handler)`, where parameters are written `{id}`. */
function described(call: MethodCall, base: string): Registration[] {
  const { method, path, middleware } = optionsOf(call.args[0]);
  const text = (pathsOf(path, true)?.[0] ?? UNKNOWN_TEXT).replace(/\{(\w+)\}/g, ':$1');
  const args = [{ is: 'text', text } as const, middleware, call.args[1]].filter((each) => each !== undefined);
  return (pathsOf(method, false) ?? []).flatMap((each) => registered(call, each.toUpperCase(), base, args));
}

function registered(call: MethodCall, method: string, base: string, args: readonly Argument[]): Registration[] {
  const isUse = call.method === 'use';
  const written = pathsOf(args[0], !isUse && args.length > 1 && call.router.chainPath === undefined);
  const handlers = handlersIn(written ? args.slice(1) : args);
  const last = handlers.at(-1);
  if (!last) return [];
  return (written ?? [isUse ? '*' : (call.router.chainPath ?? '/')]).map((own) => {
    const path = joinPaths(base, own);
    // Any method can register middleware: that is what takes `next`, or is made by a call for a wildcard.
    const takesNext = last.function ? last.function.parameterCount > 1 : path.endsWith('*') && method === ANY_METHOD;
    const kind = isUse ? 'middleware' : takesNext ? 'either' : last.function ? 'route' : 'first';
    const steps = handlers.map((handler) => stepOf(handler === last ? 'handler' : 'middleware', handler, call));
    return { method, path, file: call.file, line: call.line, steps, kind };
  });
}
