import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD } from '../framework.js';
import type { Framework, RouteStep } from '../framework.js';
import { flattened, handlersIn, pathsOf } from '../routers/arguments.js';
import { servingOfLayers } from '../routers/layers.js';
import type { Layer } from '../routers/layers.js';
import { routerCalls } from '../routers/observer.js';
import type { MethodCall, RouterFindings } from '../routers/observer.js';
import { RouterProgram } from '../routers/program.js';
import { HTTP_METHODS } from '../routers/router.js';
import type { Router } from '../routers/router.js';
import { colonPattern } from '../shared/colon-paths.js';
import { stepOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { joinPaths } from '../shared/path-pattern.js';

/** Express tells error handlers by their four parameters. */
const ERROR_HANDLER_PARAMETERS = 4;

interface Mount {
  program: RouterProgram;
  prefix: string;
  conditional: boolean;
  above: readonly string[];
}

export const express: Framework<RouterFindings> = {
  observer: routerCalls,
  assemble(findings, { graph }) {
    const program = RouterProgram.of(findings, graph);
    const apps = program.roots('express', 'express router').map((router) => {
      const prefix = router.origin === 'express' ? '' : UNKNOWN_TEXT;
      const layers = layersOf(router, { program, prefix, conditional: false, above: [] });
      return { framework: 'express', file: router.file, ...servingOfLayers(layers) };
    });
    return { apps };
  },
};

function layersOf(router: Router, mount: Mount): Layer[] {
  if (mount.above.includes(router.id)) return [];
  const inside = { ...mount, above: [...mount.above, router.id] };
  const calls = mount.program
    .callsOn(router)
    .map((call) => (mount.conditional ? { ...call, conditional: true } : call));
  const parameterHooks = calls.filter(({ method }) => method === 'param');
  return calls.flatMap((call) => {
    if (call.method === 'use') return used(call, inside);
    return HTTP_METHODS.includes(call.method) ? routed(call, inside, parameterHooks) : [];
  });
}

function used(call: MethodCall, mount: Mount): Layer[] {
  const paths = pathsOf(call.args[0], call.args.length > 1 && flattened(call.args).at(-1)?.is === 'router');
  const parts = flattened(paths ? call.args.slice(1) : call.args);
  return (paths ?? ['']).flatMap((own) => {
    const path = joinPaths(mount.prefix, own);
    return parts.flatMap((part): Layer[] => {
      if (part.is === 'router')
        return layersOf(part.router, {
          ...mount,
          prefix: path,
          conditional: call.conditional ?? part.conditional ?? false,
        });
      if (part.is !== 'handler' || isErrorHandler(part.handler)) return [];
      const pattern = colonPattern(path, { prefix: true, ignoreCase: true });
      const steps = [stepOf('middleware', { ...part.handler, conditional: part.conditional }, call)];
      return [{ method: ANY_METHOD, path, pattern, file: call.file, line: call.line, steps, kind: 'middleware' }];
    });
  });
}

function routed(call: MethodCall, mount: Mount, parameterHooks: readonly MethodCall[]): Layer[] {
  const { chainPath } = call.router;
  const written = pathsOf(call.args[0], chainPath === undefined && call.args.length > 1);
  const handlers = handlersIn(written ? call.args.slice(1) : call.args).filter((each) => !isErrorHandler(each));
  const last = handlers.at(-1);
  // `app.get('env')` reads a setting.
  if (!last) return [];
  const method = call.method.toUpperCase();
  const takesNext = (last.function?.parameterCount ?? 3) >= 3;
  return (written ?? (chainPath === undefined ? [] : [chainPath])).map((own) => {
    const path = joinPaths(mount.prefix, own);
    // A function that takes `next`, for all methods or for a wildcard, is the usual way to guard paths.
    const kind = !takesNext ? 'route' : method === ANY_METHOD || own.includes('*') ? 'either' : 'first';
    const steps = handlers.map((handler) => stepOf(handler === last ? 'handler' : 'middleware', handler, call));
    const pattern = colonPattern(path, {
      ignoreCase: true,
      ...(own !== '/' && call.router.matching),
      hasQuantifiers: true,
    });
    return {
      method,
      path,
      pattern,
      file: call.file,
      line: call.line,
      steps: [...hooksFor(own, parameterHooks), ...steps],
      kind,
    };
  });
}

function isErrorHandler(handler: Handler): boolean {
  return handler.function?.parameterCount === ERROR_HANDLER_PARAMETERS;
}

/** `router.param('id', load)` runs before the routes of that router that have an `:id`. */
function hooksFor(path: string, hooks: readonly MethodCall[]): RouteStep[] {
  return [...path.matchAll(/:(\w+)/g)].flatMap(([, name]) =>
    hooks
      .filter((hook) => pathsOf(hook.args[0], false)?.includes(name!))
      .flatMap((hook) => handlersIn(hook.args).map((handler) => stepOf('middleware', handler, hook))),
  );
}
