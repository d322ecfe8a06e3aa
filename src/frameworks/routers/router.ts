import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, FunctionInfo } from '../../resolve/index.js';
import { argumentsOf } from './arguments.js';
import type { Argument } from './arguments.js';
import { givenOf, keyOfGiven } from '../shared/given.js';
import type { Given } from '../shared/given.js';
import type { PatternOptions } from '../shared/path-pattern.js';
import { matchingOf, ownMakerOf, routerOrigin } from './makers.js';
import type { RouterOrigin } from './makers.js';

/** The last stands for one that is computed: `app[method](…)`. */
export const HTTP_METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all', UNKNOWN_TEXT];

export const ROUTER_METHODS: ReadonlySet<string> = new Set([
  ...HTTP_METHODS,
  'del',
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

const DEEPEST_FACTORY = 6;
const LONGEST_CHAIN = 50;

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
  /** Set where the repository seems to be the framework: the file that declares its maker. */
  frameworkFile?: string;
  /** The call that made it, and the router as that function knows it. */
  factory?: { callee: Callee; args: Argument[]; router: Router };
  /** Set if a caller gives it. */
  given?: Given;
  /** The class of the object whose field it is, and that class's supertypes. */
  heldBy?: string[];
  /** The runs in which it was handed on. */
  runs?: Runs;
  /** How its options say that paths are matched. */
  matching?: PatternOptions;
  /** What `basePath` put before all its paths. */
  basePath?: string;
  /** The path that the chain is at: of `route('/a')`, or of the route before. */
  chainPath?: string;
}

/** A quick test that spares following every `map.get` in a repository. */
export function mayBeRouter(expression: Expression): boolean {
  const origin = expression.origin();
  if (origin) return /express|fastify|hono|^router$/.test(origin.package ?? '');
  if (!expression.hasOwnType()) return true;
  // A module has a type of its own, whatever it exports.
  const end = expression.followed();
  if (!end.hasOwnType()) return mayBeRouter(end);
  return isOwnRouter(end);
}

/** Whether it is a router of the framework that the repository itself is, or a chain of calls on one. */
function isOwnRouter(end: Expression, depth = 0): boolean {
  const member = end.asCall()?.callee.asMember();
  if (!member || !CHAINED.has(member.name)) return ownMakerOf(end) !== undefined;
  return depth < LONGEST_CHAIN && isOwnRouter(member.owner.followed(), depth + 1);
}

export function routerOf(expression: Expression, depth = 0): Router | undefined {
  if (!mayBeRouter(expression)) return undefined;
  const links: { method: string; args: Expression[] }[] = [];
  const seen = new Set<string>();
  let written = expression;
  for (let end = written.followed(); !seen.has(`${end.path}@${end.id}`); end = written.followed()) {
    const call = end.asCall();
    const member = call?.callee.asMember();
    if (!member || !CHAINED.has(member.name) || (end.symbol() !== undefined && !isOwnRouter(end))) break;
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
  const own = origin ? undefined : ownMakerOf(start);
  const made = (): Router => ({ id: start.identity(), file: start.path, matching: matchingOf(call?.args[0]) });
  if (own) return { ...made(), origin: own.origin, frameworkFile: own.file };
  const given = call ? undefined : givenOf(written);
  if (given) {
    const isHandedByLibrary = from?.path.at(-1)?.startsWith('<') ?? false;
    if (from && !origin && !isHandedByLibrary) return undefined;
    return { id: keyOfGiven(given), file: start.path, origin, given };
  }
  const callee = call && depth < DEEPEST_FACTORY ? call.callee.asFunction() : undefined;
  const result = callee && call!.callee.returned();
  const router = result && routerOf(result, depth + 1);
  if (!callee || !(router?.origin ?? router?.given)) return origin && { ...made(), origin };
  const args = argumentsOf(start, depth + 1);
  // A function that gives back the router that it is given.
  const passed = router.given?.owner === callee.id && router.given.path.length === 0 && args[router.given.index];
  if (passed) return passed.is === 'router' ? passed.router : undefined;
  const { basePath, matching, frameworkFile } = router;
  const factory = { callee, args, router };
  return { id: start.identity(), file: start.path, origin: router.origin, factory, basePath, matching, frameworkFile };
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
