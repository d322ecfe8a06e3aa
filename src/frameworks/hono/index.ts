import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import type { Framework } from '../framework.js';
import { handlersIn, pathsOf } from '../routers/arguments.js';
import type { Argument } from '../routers/arguments.js';
import { routesOfLayers } from '../routers/layers.js';
import type { Layer } from '../routers/layers.js';
import { routerCalls } from '../routers/observer.js';
import type { RouterCall } from '../routers/observer.js';
import { RouterProgram } from '../routers/program.js';
import type { MethodCall } from '../routers/program.js';
import { HTTP_METHODS } from '../routers/router.js';
import type { Router } from '../routers/router.js';
import { colonPattern } from '../shared/colon-paths.js';
import { stepOf } from '../shared/handlers.js';
import { joinPaths } from '../shared/path-pattern.js';

export const hono: Framework<RouterCall[]> = {
  observer: routerCalls,
  assemble(findings) {
    const program = new RouterProgram(findings);
    const apps = program.roots('hono').map((app) => {
      const layers = layersOf(program, app, app.parameter ? UNKNOWN_TEXT : '', []);
      return { framework: 'hono', file: app.file, routes: routesOfLayers(layers) };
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
): Layer[] {
  if (above.includes(app.id)) return [];
  return program.callsOn(app).flatMap((written) => {
    const call = conditional ? { ...written, conditional } : written;
    const base = joinPaths(prefix, call.router.basePath ?? '');
    const [first, second] = call.args;
    if (call.method === 'route') {
      const path = joinPaths(base, pathsOf(first, true)?.[0] ?? '');
      return second?.is === 'router'
        ? layersOf(program, second.router, path, [...above, app.id], call.conditional)
        : [];
    }
    if (call.method === 'on') {
      return (pathsOf(first, false) ?? []).flatMap((method) =>
        registered(call, method.toUpperCase(), base, call.args.slice(1)),
      );
    }
    if (call.method === 'use') return registered(call, ANY_METHOD, base, call.args);
    return HTTP_METHODS.includes(call.method) ? registered(call, call.method.toUpperCase(), base, call.args) : [];
  });
}

function registered(call: MethodCall, method: string, base: string, args: readonly Argument[]): Layer[] {
  const isUse = call.method === 'use';
  const written = pathsOf(args[0], !isUse && args.length > 1 && call.router.chainPath === undefined);
  const handlers = handlersIn(written ? args.slice(1) : args);
  const last = handlers.at(-1);
  if (!last) return [];
  return (written ?? [isUse ? '*' : (call.router.chainPath ?? '/')]).map((own) => {
    const path = joinPaths(base, own);
    // Any method can register middleware: that is what takes `next`, or is made by a call for a wildcard.
    const takesNext = last.function ? last.function.parameterCount > 1 : path.endsWith('*') && method === ANY_METHOD;
    const kind = isUse ? 'middleware' : takesNext ? 'either' : 'route';
    const steps = handlers.map((handler) => stepOf(handler === last ? 'handler' : 'middleware', handler, call));
    return {
      method,
      path,
      pattern: colonPattern(path, { strictSlash: true }),
      file: call.file,
      line: call.line,
      steps,
      kind,
    };
  });
}
