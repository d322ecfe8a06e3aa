// Express, Fastify and Hono build their routes by calls on router objects. This records those calls, whatever the
// framework, since a function that is handed a router often does not say of which.
import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';
import { importsAny } from '../shared/packages.js';
import { argumentOf, argumentsOf } from './arguments.js';
import type { Argument } from './arguments.js';
import { exportsOf } from './exports.js';
import type { Exports } from './exports.js';
import { requiredFiles } from './required.js';
import type { Files } from './required.js';
import { calleeOf, mayBeRouter, ROUTER_METHODS, routerOf } from './router.js';
import type { Callee, Router } from './router.js';

export interface Place {
  file: string;
  line: number;
  col: number;
  conditional?: boolean;
  /** Only a loop makes it conditional. */
  isInLoop?: boolean;
}

/** `router.method(…args)` */
export type MethodCall = Place & {
  router: Router;
  method: string;
  /** What names the method, where a caller may give that. */
  key?: Argument;
  args: Argument[];
};

/** A call of a function or constructor that makes calls on routers, or may. */
export type Invocation = Place & { callee: Callee; args: Argument[] };

/** A call of what each of some files exports: `require('./routes/' + name)(app)`. */
export type Loading = Place & { loaded: Files; args: Argument[] };

export interface RouterFindings {
  /** In source order. */
  calls: (MethodCall | Invocation | Loading)[];
  /** The routers and paths that fields of classes hold, by the field's id. */
  fields: Record<string, Argument>;
  exports?: Exports;
}

/** Methods that need no path, so that their name is all that speaks for a router. */
const PATHLESS = new Set(['use', 'register', 'addHook', 'route', 'decorate', 'openapi']);

export const routerCalls: Observer<RouterFindings> = {
  name: 'routers',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    const references = file.calls;
    const own = references
      .filter(({ name, flags }) => ROUTER_METHODS.has(name) || flags & Use.Anonymous)
      .flatMap((reference) => methodCalls(file, reference));
    const hasRouters = own.length > 0 || importsAny(file, /express|fastify|hono/);
    const handing = references.filter((reference) => mayHandOver(file, reference, hasRouters));
    const calls = [...own, ...handing.flatMap((reference) => invocations(file, reference))];
    const fields = hasRouters ? fieldsOf(file) : {};
    const exports = hasRouters || calls.length > 0 ? exportsOf(file) : undefined;
    if (calls.length === 0) return Object.keys(fields).length > 0 || exports ? { calls, fields, exports } : undefined;
    addLocalInvocations(
      file,
      references.filter((reference) => !handing.includes(reference)),
      calls,
    );
    return { calls: calls.sort((a, b) => a.line - b.line || a.col - b.col), fields, exports };
  },
};

function methodCalls(file: ResolvedFile, reference: Reference): MethodCall[] {
  const receiver = methodOf(file.expression(reference.term))?.owner;
  if (!receiver || !mayBeRouter(receiver)) return [];
  const turns = file.eachTurn(reference, (call, isUnrolled): MethodCall[] => {
    const { owner, name, key } = methodOf(call)!;
    if (key && call.asCall()!.args.length < 2) return [];
    const isLikely = receiver.origin() || PATHLESS.has(name) || receiver.asCall() || startsWithPath(call);
    const router = ROUTER_METHODS.has(name) && isLikely ? routerOf(owner) : undefined;
    if (!router || (router.frameworkFile !== undefined && declaresTests(file))) return [];
    const args = argumentsOf(call);
    const place = placeOf(file, withinMaking(file, reference, router), isUnrolled);
    if (call.iteration?.isFiltered) place.conditional = true;
    return [{ ...place, router, method: name === 'del' ? 'delete' : name, key: key && argumentOf(key), args }];
  });
  return turns.flat();
}

/** The tests of a framework make thousands of routes, which serve nobody. */
function declaresTests({ facts }: ResolvedFile): boolean {
  return facts.declarations.some(({ kind }) => kind === 'test');
}

/** A branch that also holds the making of the router decides nothing about its routes. */
function withinMaking(file: ResolvedFile, reference: Reference, { id }: Router): Reference {
  if (!(reference.flags & Use.Branched)) return reference;
  const making = file.calls.find(({ term }) => id === `${file.path}@${term}`);
  return { ...reference, flags: reference.flags & ~(making?.flags ?? 0) };
}

/** What `app.get(…)`, `app[method](…)` or `app[method.toLowerCase()](…)` calls. */
function methodOf(call: Expression): { owner: Expression; name: string; key?: Expression } | undefined {
  const callee = call.asCall()?.callee;
  const term = callee?.term;
  if (term?.[0] !== 'unwrap' || term[3] === undefined) return callee?.asMember();
  const written = call.at(term[3]);
  const lowered = written.followed().asCall()?.callee.asMember();
  const key = lowered?.name === 'toLowerCase' ? lowered.owner : written;
  const name = key.text()?.toLowerCase() ?? UNKNOWN_TEXT;
  return { owner: call.at(term[1]), name, key: name === UNKNOWN_TEXT ? key : undefined };
}

function startsWithPath(call: Expression): boolean {
  const [first, second] = call.asCall()!.args;
  const start = first && (first.items()?.[0] ?? first);
  return (
    second !== undefined && (/^\0*[/*]/.test(start!.text() ?? '') || start!.followed().asParameter() !== undefined)
  );
}

/** Whether a call is given a router, alone or in an object, or is like `new App([new Users(), new Orders()])`. */
function mayHandOver(file: ResolvedFile, { name, term, flags }: Reference, hasRouters: boolean): boolean {
  if (!hasRouters && !(flags & Use.New)) return false;
  const args = ROUTER_METHODS.has(name) && !file.expression(term).symbol() ? [] : file.expression(term).asCall()?.args;
  return (args ?? []).some((argument) => {
    const written = argument.term;
    if (written?.[0] === 'array') return written[1].some((id) => mayHoldRouter(argument.at(id)));
    const values = written?.[0] === 'object' ? [...argument.entries()!.values()] : [argument];
    return hasRouters && values.some(isRouter);
  });
}

function mayHoldRouter(item: Expression): boolean {
  return item.term?.[0] === 'new' && /(Route[rs]?|Controller)$/.test(item.asCall()!.callee.label());
}

function isRouter(value: Expression): boolean {
  const router = routerOf(value);
  return router?.origin !== undefined || (router?.given?.index === 0 && router.given.path.length === 0);
}

/** The function may be another in each turn of a loop: `modules.forEach((register) => register(app))`. */
function invocations(file: ResolvedFile, reference: Reference): (Invocation | Loading)[] {
  const turns = file.eachTurn(reference, (call, isUnrolled): (Invocation | Loading)[] => {
    const callee = calleeOf(call);
    const loaded = callee ? undefined : requiredFiles(call.asCall()!.callee);
    const place = placeOf(file, reference, isUnrolled);
    if (callee) return [{ ...place, callee, args: argumentsOf(call) }];
    return loaded ? [{ ...place, loaded, args: argumentsOf(call) }] : [];
  });
  return turns.flat();
}

/** The calls of the file's own functions decide in which order those register, and with what. */
function addLocalInvocations(
  file: ResolvedFile,
  references: readonly Reference[],
  calls: RouterFindings['calls'],
): void {
  const names = new Set(file.facts.declarations.map(({ name }) => name));
  const waiting = new Map(
    references.flatMap((reference) => {
      const callee = names.has(reference.name) ? calleeOf(file.expression(reference.term)) : undefined;
      return callee?.file === file.path ? [[reference, callee.lines] as const] : [];
    }),
  );
  // Iterating an array also visits the calls that are added on the way.
  for (const { line } of calls) {
    for (const [reference, [first, last]] of waiting) {
      if (line < first || line > last) continue;
      waiting.delete(reference);
      calls.push(...invocations(file, reference));
    }
  }
}

function fieldsOf(file: ResolvedFile): RouterFindings['fields'] {
  const { declarations } = file.facts;
  const entries = declarations.flatMap(({ kind, parent, initializer, type }, id) => {
    if ((kind !== 'field' && kind !== 'property') || declarations[parent]?.kind !== 'class') return [];
    const value = file.expression(initializer ?? type);
    return value.text()?.startsWith('/') || routerOf(value)?.origin ? [[file.symbolAt(id), argumentOf(value)]] : [];
  });
  return Object.fromEntries(entries);
}

function placeOf(file: ResolvedFile, { line, col, flags }: Reference, isUnrolled: boolean): Place {
  // A loop over a table that is written out always runs.
  const conditional = (flags & (isUnrolled ? Use.Branched : Use.Branched | Use.Conditional)) !== 0;
  return {
    file: file.path,
    line,
    col,
    conditional: conditional || undefined,
    isInLoop: (conditional && !(flags & Use.Branched)) || undefined,
  };
}
