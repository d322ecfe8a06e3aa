// Express, Fastify and Hono build their routes by calls on router objects. This records those calls, whatever the
// framework, since a function that is handed a router often does not say of which.
import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';
import { argumentOf } from './arguments.js';
import type { Argument } from './arguments.js';
import { mayBeRouter, ROUTER_METHODS, routerOf } from './router.js';
import type { Router } from './router.js';

export interface Place {
  file: string;
  line: number;
  conditional?: boolean;
}

export type RouterCall =
  /** `router.method(…args)` */
  | (Place & { router: Router; method: string; args: Argument[] })
  /** `setUp(router)`: the parameter with the id `parameter` stands for the router. */
  | (Place & { router: Router; parameter: string });

/** Methods that need no path, so that their name is all that speaks for a router. */
const PATHLESS = new Set(['use', 'register', 'addHook', 'route']);

export const routerCalls: Observer<RouterCall[]> = {
  name: 'routers',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    const calls: RouterCall[] = [];
    for (const reference of file.facts.references) {
      if (reference.kind === 'call' && ROUTER_METHODS.has(reference.name)) calls.push(...methodCalls(file, reference));
    }
    const handsOn =
      calls.length > 0 || file.facts.imports.some(({ specifier }) => /express|fastify|hono/.test(specifier));
    if (!handsOn) return undefined;
    const all = [...calls, ...file.facts.references.flatMap((reference) => handovers(file, reference))];
    return all.length > 0 ? all.sort((a, b) => a.line - b.line) : undefined;
  },
};

function methodCalls(file: ResolvedFile, reference: Reference): RouterCall[] {
  const receiver = file.expression(reference.term).asCall()?.callee.asMember()?.owner;
  if (!receiver || !mayBeRouter(receiver)) return [];
  return file
    .eachTurn(reference, (expression, isUnrolled): RouterCall[] => {
      const { callee, args } = expression.asCall()!;
      if (!receiver.origin() && !PATHLESS.has(reference.name) && !startsWithPath(args) && !receiver.asCall()) return [];
      const router = routerOf(callee.asMember()!.owner);
      if (!router) return [];
      return [
        {
          ...placeOf(file, reference, isUnrolled),
          router,
          method: reference.name,
          args: args.map((each) => argumentOf(each)),
        },
      ];
    })
    .flat();
}

function startsWithPath(args: readonly Expression[]): boolean {
  return args.length > 1 && /^[/*]/.test((args[0]!.items()?.[0] ?? args[0]!).text() ?? '');
}

function handovers(file: ResolvedFile, reference: Reference): RouterCall[] {
  if (reference.kind !== 'call' || ROUTER_METHODS.has(reference.name)) return [];
  const call = file.expression(reference.term).asCall();
  return (call?.args ?? []).flatMap((argument, index) => {
    const tag = argument.term?.[0];
    const router =
      (tag === 'local' || tag === 'declared' || tag === 'member') && mayBeRouter(argument)
        ? routerOf(argument)
        : undefined;
    const callee = router && (router.origin || router.parameter?.index === 0) ? call!.callee.asFunction() : undefined;
    return callee ? [{ ...placeOf(file, reference, false), router: router!, parameter: `${callee.id}/${index}` }] : [];
  });
}

/** A loop over a table that is written out always runs. */
function placeOf(file: ResolvedFile, { line, flags }: Reference, isUnrolled: boolean): Place {
  return flags & Use.Conditional && !isUnrolled
    ? { file: file.path, line, conditional: true }
    : { file: file.path, line };
}
