import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, Origin } from '../../resolve/index.js';

export const HTTP_METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all'];

export const ROUTER_METHODS: ReadonlySet<string> = new Set([
  ...HTTP_METHODS,
  'use',
  'route',
  'on',
  'param',
  'register',
  'addHook',
]);

/** Methods that give back their router, or a view of it. */
const CHAINED: ReadonlySet<string> = new Set([
  ...ROUTER_METHODS,
  'basePath',
  'withTypeProvider',
  'set',
  'disable',
  'enable',
  'onError',
  'notFound',
  'decorate',
  'after',
]);

/** For each package, the names that make a router or are its type, and what that is a router of. */
const MAKERS: Readonly<Record<string, Readonly<Record<string, RouterOrigin>>>> = {
  express: {
    '': 'express',
    Express: 'express',
    Application: 'express',
    Router: 'express router',
    IRouter: 'express router',
  },
  'express-promise-router': { '': 'express router' },
  fastify: { '': 'fastify', fastify: 'fastify', Fastify: 'fastify', FastifyInstance: 'fastify' },
  hono: { Hono: 'hono' },
  '@hono/zod-openapi': { OpenAPIHono: 'hono' },
};

const DEEPEST_FACTORY = 4;

export type RouterOrigin = 'express' | 'express router' | 'fastify' | 'hono';

/** A router object, as JSON. */
export interface Router {
  id: string;
  /** The file that makes or receives it. */
  file: string;
  /** Absent for a parameter without a type. */
  origin?: RouterOrigin;
  /** Where the function that made it began it. */
  factory?: Router;
  /** Set if it is a parameter. `shared`: its function is wrapped by fastify-plugin. */
  parameter?: { index: number; shared?: boolean };
  /** What `basePath` put before all its paths. */
  basePath?: string;
  /** The path that the chain is at: of `route('/a')`, or of the route before. */
  chainPath?: string;
}

/** A quick test that spares following every `map.get` in a repository. */
export function mayBeRouter(expression: Expression): boolean {
  const origin = expression.origin();
  return origin ? /express|fastify|hono/.test(origin.package ?? '') : !expression.hasOwnType();
}

export function routerOf(expression: Expression, depth = 0): Router | undefined {
  const links: { method: string; args: Expression[] }[] = [];
  const seen = new Set<string>();
  let start = expression.followed();
  for (let call = start.asCall(); call && !seen.has(`${start.path}@${start.id}`); call = start.asCall()) {
    const member = call.callee.asMember();
    if (!member || !CHAINED.has(member.name)) break;
    seen.add(`${start.path}@${start.id}`);
    links.unshift({ method: member.name, args: call.args });
    start = member.owner.followed();
  }
  const router = startOf(start, depth);
  return router && links.reduce(withLink, router);
}

function withLink(router: Router, { method, args }: { method: string; args: Expression[] }): Router {
  const path = args[0]?.text();
  if (method === 'basePath') return { ...router, basePath: (router.basePath ?? '') + (path ?? UNKNOWN_TEXT) };
  if (method === 'route' && args.length === 1 && !args[0]!.entries())
    return { ...router, chainPath: path ?? UNKNOWN_TEXT };
  return path !== undefined && HTTP_METHODS.includes(method) ? { ...router, chainPath: path } : router;
}

function startOf(start: Expression, depth: number): Router | undefined {
  const written = start.origin();
  const origin = written && routerOrigin(written);
  const parameter = start.asParameter();
  if (parameter) {
    const shared = written?.package === 'fastify-plugin' || undefined;
    const isHandedByLibrary = written?.path.at(-1)?.startsWith('<') ?? false;
    if (written && !origin && !isHandedByLibrary) return undefined;
    return {
      id: `${parameter.owner}/${parameter.index}`,
      file: start.path,
      origin,
      parameter: { index: parameter.index, shared },
    };
  }
  const call = start.asCall();
  const result = call && depth < DEEPEST_FACTORY && mayBeRouter(start) ? call.callee.returned() : undefined;
  const factory = result && routerOf(result, depth + 1);
  if (factory?.origin)
    return { id: start.identity(), file: start.path, origin: factory.origin, factory, basePath: factory.basePath };
  return origin && { id: start.identity(), file: start.path, origin };
}

function routerOrigin({ package: name = '', path }: Origin): RouterOrigin | undefined {
  const steps = path.filter((step) => step !== 'default');
  const makers = Object.hasOwn(MAKERS, name) ? MAKERS[name] : name.startsWith('hono/') ? MAKERS.hono : undefined;
  const maker = steps.slice(0, -1).join('.');
  return steps.at(-1) === '()' && makers && Object.hasOwn(makers, maker) ? makers[maker] : undefined;
}
