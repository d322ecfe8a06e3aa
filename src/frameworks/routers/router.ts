import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, FunctionInfo, Origin } from '../../resolve/index.js';
import { argumentsOf } from './arguments.js';
import type { Argument } from './arguments.js';
import { givenOf, keyOfGiven } from '../shared/given.js';
import type { Given } from '../shared/given.js';

export const HTTP_METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all'];

export const ROUTER_METHODS: ReadonlySet<string> = new Set([
  ...HTTP_METHODS,
  'use',
  'route',
  'on',
  'param',
  'register',
  'addHook',
  'decorate',
  'openapi',
  'doc',
  'mount',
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
  hono: { Hono: 'hono', 'createFactory.().createApp': 'hono', 'Factory.().createApp': 'hono' },
  '@hono/zod-openapi': { OpenAPIHono: 'hono' },
};

const DEEPEST_FACTORY = 6;

export type RouterOrigin = 'express' | 'express router' | 'fastify' | 'hono';

/** A function or a constructor. The lines of a constructor are those of its class. */
export type Callee = Pick<FunctionInfo, 'id' | 'file' | 'lines'>;

/** For each function that is running, by its id: which of its runs this is. */
export type Runs = Readonly<Record<string, string>>;

/** A router object, as JSON. */
export interface Router {
  id: string;
  /** The file that makes or receives it. */
  file: string;
  /** Absent for a parameter without a type. */
  origin?: RouterOrigin;
  /** The call that made it, and the router as that function knows it. */
  factory?: { callee: Callee; args: Argument[]; router: Router };
  /** Set if a caller gives it. */
  given?: Given;
  /** It is the parameter of a function that fastify-plugin wraps. */
  isShared?: boolean;
  /** The class of the object whose field it is, and that class's supertypes. */
  heldBy?: string[];
  /** The runs in which it was handed on. */
  runs?: Runs;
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
  if (!mayBeRouter(expression) && !mayBeRouter(expression.followed())) return undefined;
  const links: { method: string; args: Expression[] }[] = [];
  const seen = new Set<string>();
  let written = expression;
  for (let end = written.followed(); !seen.has(`${end.path}@${end.id}`); end = written.followed()) {
    const call = end.asCall();
    const member = call?.callee.asMember();
    if (!member || !CHAINED.has(member.name) || end.symbol() !== undefined) break;
    seen.add(`${end.path}@${end.id}`);
    links.unshift({ method: member.name, args: call!.args });
    written = member.owner;
  }
  const router = startOf(written, depth);
  const heldBy = router && (written.asCall()?.callee ?? written).asMember()?.owner.ownTypes();
  return router && links.reduce(withLink, heldBy?.length ? { ...router, heldBy } : router);
}

function withLink(router: Router, { method, args }: { method: string; args: Expression[] }): Router {
  const path = args[0]?.text();
  if (method === 'basePath') return { ...router, basePath: (router.basePath ?? '') + (path ?? UNKNOWN_TEXT) };
  if (method === 'route' && args.length === 1 && !args[0]!.entries())
    return { ...router, chainPath: path ?? UNKNOWN_TEXT };
  return path !== undefined && HTTP_METHODS.includes(method) ? { ...router, chainPath: path } : router;
}

function startOf(written: Expression, depth: number): Router | undefined {
  const start = written.followed();
  const from = start.origin() ?? written.origin();
  const origin = from && routerOrigin(from);
  const call = start.asCall();
  const given = call ? undefined : givenOf(written);
  if (given) {
    const isHandedByLibrary = from?.path.at(-1)?.startsWith('<') ?? false;
    if (from && !origin && !isHandedByLibrary) return undefined;
    const isShared = from?.package === 'fastify-plugin' || undefined;
    return { id: keyOfGiven(given), file: start.path, origin, given, isShared };
  }
  const callee = call && depth < DEEPEST_FACTORY ? call.callee.asFunction() : undefined;
  const result = callee && call!.callee.returned();
  const router = result && routerOf(result, depth + 1);
  if (!callee || !(router?.origin ?? router?.given))
    return origin && { id: start.identity(), file: start.path, origin };
  const args = argumentsOf(start, depth + 1);
  // A function that gives back the router that it is given.
  const passed = router.given?.owner === callee.id && router.given.path.length === 0 && args[router.given.index];
  if (passed) return passed.is === 'router' ? passed.router : undefined;
  const { basePath } = router;
  return { id: start.identity(), file: start.path, origin: router.origin, factory: { callee, args, router }, basePath };
}

/** The function or constructor of the repository that a call runs. */
export function calleeOf(call: Expression): Callee | undefined {
  const callee = call.asCall()?.callee;
  const declared = callee?.declaration();
  if (declared?.data.kind === 'class') {
    const { startLine, endLine } = declared.data;
    return { id: `${declared.id}.constructor`, file: declared.in.path, lines: [startLine, endLine] };
  }
  const found = callee?.asFunction();
  return found && { id: found.id, file: found.file, lines: found.lines };
}

function routerOrigin({ package: name = '', path }: Origin): RouterOrigin | undefined {
  const steps = path.filter((step) => step !== 'default');
  const makers = Object.hasOwn(MAKERS, name) ? MAKERS[name] : name.startsWith('hono/') ? MAKERS.hono : undefined;
  const maker = steps.slice(0, -1).join('.');
  return steps.at(-1) === '()' && makers && Object.hasOwn(makers, maker) ? makers[maker] : undefined;
}
