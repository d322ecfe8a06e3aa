import { UNKNOWN_TEXT } from '../../resolve/index.js';
import {
  each,
  mayBePath,
  middleware,
  parameterHook,
  partsIn,
  pathsOf,
  requiredPaths,
  routes,
} from '../routes/by-calls/entries.js';
import type { Entry } from '../routes/by-calls/entries.js';
import { byCalls } from '../routes/by-calls/index.js';
import type { PathUse } from '../routes/by-calls/index.js';
import { CONSTRUCTOR } from '../routes/by-calls/kind.js';
import type { Registration } from '../routes/by-calls/kind.js';
import { parameterCountOf } from '../routes/handlers.js';
import { colonPattern } from '../routes/paths/colons.js';
import { PathPattern } from '../routes/paths/pattern.js';
import { entryOf, textOf, truthOf, UNKNOWN } from '../values/value.js';
import type { Value } from '../values/value.js';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'del', 'options', 'head', 'all', UNKNOWN_TEXT];

/** Express tells error handlers by their four parameters, and a handler that can pass on by its third. */
const [ERROR_HANDLER_PARAMETERS, PASSING_PARAMETERS] = [4, 3];

export const express = byCalls({
  name: 'express',
  language: 'typescript',
  packages: /^express(-promise-router|-serve-static-core)?(\.|$)/,
  makers: /^express(\.(Express|Application|I?Router)|-promise-router)?$/,
  applications: /^express(\.(Express|Application))?$/,
  calls: { ...each(METHODS, route), use, param: parameterHook, set: setting, enable: setting, [CONSTRUCTOR]: made },
  chained(router, method, { args }) {
    if (method === 'route') return { ...router, path: requiredPaths(args[0])[0] };
    const isSetting = method === 'get' && args.length === 1 && router.path === undefined;
    return !isSetting && (METHODS.includes(method) || /^(use|param|set|enable|disable)$/.test(method))
      ? router
      : undefined;
  },
  picks: 'first',
  pattern,
});

/** Each router matches its own part of a path by its own options. */
function pattern(path: string, { own, isMiddleware, matching, around }: PathUse): PathPattern {
  const syntax = { hasQuantifiers: !isMiddleware, wildcardNeedsSlash: true };
  const options = { prefix: isMiddleware, strictSlash: own !== '/' && matching?.strictSlash };
  const routers = [...around, { prefix: path, matching }];
  if (routers.every((each) => each.matching?.ignoreCase !== false))
    return colonPattern(path, { ...syntax, ...options, ignoreCase: true });
  const ends = [0, ...around.map(({ prefix }) => prefix.replace(/\/$/, '').length), path.length];
  const parts = routers.flatMap((each, index) =>
    colonPattern(path.slice(ends[index], ends[index + 1]), syntax).parts.map((part) => ({
      ...part,
      anyCase: each.matching?.ignoreCase !== false,
    })),
  );
  return new PathPattern(parts, options);
}

function setting({ method, call: { args } }: Registration<Entry>): Entry[] {
  const [name, isOn] = [textOf(args[0] ?? UNKNOWN), method === 'enable' || truthOf(args[1]) === true];
  if (name === 'strict routing') return [{ is: 'options', matching: { strictSlash: isOn } }];
  return name === 'case sensitive routing' ? [{ is: 'options', matching: { ignoreCase: !isOn } }] : [];
}

function made({ call }: Registration<Entry>): Entry[] {
  const isCaseSensitive = truthOf(entryOf(call.args[0], 'caseSensitive')) ?? false;
  return [
    {
      is: 'options',
      matching: { strictSlash: truthOf(entryOf(call.args[0], 'strict')), ignoreCase: !isCaseSensitive },
    },
  ];
}

function route(registration: Registration<Entry>): Entry[] {
  const { method, router, call } = registration;
  const paths = router.path === undefined ? requiredPaths(call.args[0]) : [router.path];
  const handlers = partsIn(call.args.slice(router.path === undefined ? 1 : 0), registration).filter(isOnTheWay);
  const takesNext = (parameterCountOf(handlers.at(-1) ?? UNKNOWN) ?? Infinity) >= PASSING_PARAMETERS;
  // A function that takes `next`, for all methods or for a wildcard, is the usual way to guard paths.
  return routes(registration, [method === 'del' ? 'delete' : method], paths, handlers).map((entry) => ({
    ...entry,
    passesOn: !takesNext ? undefined : method === 'all' || entry.path.includes('*') ? 'overlap' : 'twin',
  }));
}

function use(registration: Registration<Entry>): Entry[] {
  const { call, at, routerId } = registration;
  const [first = UNKNOWN, ...rest] = call.args;
  const isComputed = mayBePath(first) && routerId(partsIn(rest, registration).at(-1)) !== undefined;
  const paths = isComputed ? requiredPaths(first) : pathsOf(first);
  const parts = partsIn(paths ? rest : call.args, registration).filter(isOnTheWay);
  return (paths ?? ['']).flatMap((path) =>
    parts.flatMap((part): Entry[] => {
      const router = routerId(part);
      if (router === undefined) return middleware(registration, [part], 'later', path);
      return [
        { is: 'mount', at: { ...at, conditional: at.conditional ?? part.conditional }, path, router, isOpen: true },
      ];
    }),
  );
}

function isOnTheWay(handler: Value): boolean {
  return parameterCountOf(handler) !== ERROR_HANDLER_PARAMETERS;
}
