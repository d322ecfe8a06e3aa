import type { Expression, Origin } from '../../resolve/index.js';
import type { PatternOptions } from '../shared/path-pattern.js';
import { booleanOf } from '../shared/values.js';

export type RouterOrigin = 'express' | 'express router' | 'fastify' | 'hono';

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

/** The same in a framework's own repository, by the end of the declaration's id. */
const OWN_MAKERS: readonly [RegExp, RouterOrigin][] = [
  [/(^|\/)lib\/express\.js#createApplication$/, 'express'],
  [/(^|\/)fastify\.js#fastify$/, 'fastify'],
  [/(^|\/)src\/(hono|preset\/\w+)\.ts#Hono$/, 'hono'],
];

export function routerOrigin({ package: name = '', path }: Origin): RouterOrigin | undefined {
  const steps = path.filter((step) => step !== 'default');
  const makers = Object.hasOwn(MAKERS, name) ? MAKERS[name] : name.startsWith('hono/') ? MAKERS.hono : undefined;
  const maker = steps.slice(0, -1).join('.');
  return steps.at(-1) === '()' && makers && Object.hasOwn(makers, maker) ? makers[maker] : undefined;
}

/** What a call makes, if the repository itself is the framework. `file` is where the framework declares that. */
export function ownMakerOf(call: Expression): { origin: RouterOrigin; file: string } | undefined {
  const callee = call.asCall()?.callee;
  // Express hands on the package `router` as its `Router`.
  if (callee?.origin()?.package === 'router') return { origin: 'express router', file: call.path };
  const maker = callee?.declaration();
  const origin = maker && OWN_MAKERS.find(([id]) => id.test(maker.id))?.[1];
  return origin && { origin, file: maker.in.path };
}

/** What the options of a new router say about last slashes and case. */
export function matchingOf(options: Expression | undefined): PatternOptions | undefined {
  const entries = options?.entries();
  if (!entries) return undefined;
  const option = (name: string): boolean | undefined =>
    booleanOf(entries.get(name) ?? entries.get('routerOptions')?.entries()?.get(name));
  const strictSlash = option('ignoreTrailingSlash') ? false : option('strict');
  const isCaseSensitive = option('caseSensitive');
  return {
    ...(strictSlash !== undefined && { strictSlash }),
    ...(isCaseSensitive !== undefined && { ignoreCase: !isCaseSensitive }),
  };
}
