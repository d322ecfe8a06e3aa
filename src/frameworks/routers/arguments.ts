import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression } from '../../resolve/index.js';
import { handlerOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { calledExport } from '../shared/packages.js';
import { joinedPath } from '../shared/joined-path.js';
import { isAbsent, isList, listed, regExpOf, writtenChoices } from '../shared/values.js';
import { givenOf } from '../shared/given.js';
import type { Given } from '../shared/given.js';
import { requiredFiles } from './required.js';
import type { Files } from './required.js';
import { routerOf } from './router.js';
import type { Router } from './router.js';

const DEEPEST = 5;

/** Options that say neither where a route is nor what runs, and can be large. */
const BULKY_OPTIONS = /^(schema|request|responses|config|openapi|swagger)$/;

/** Hono's helpers that stand for the handlers that they are given, and from which argument on those may be skipped. */
const COMBINERS = new Map([
  ['createHandlers', Infinity],
  ['every', Infinity],
  ['some', 1],
  ['except', 0],
]);

/** An argument of a call on a router, as JSON. */
export type Argument = { conditional?: boolean } &
  /** `expression`: its source, if it is a regular expression. */
  (
    | { is: 'text'; text: string; expression?: string }
    /** What each of these files exports. */
    | { is: 'loaded'; files: Files }
    /** A string with parts that a caller gives. */
    | { is: 'joined'; parts: Argument[] }
    | { is: 'list'; items: Argument[] }
    | { is: 'options'; entries: Record<string, Argument> }
    | { is: 'router'; router: Router }
    /** An object of these classes, its own first. */
    | { is: 'instance'; types: string[] }
    /** `otherwise` is what is known without the caller, and `preset` the parameter's default. */
    | { is: 'given'; given: Given; otherwise: Argument; preset?: string }
    /** `package`: where it, or its wrapper, comes from. `isCode`: it is known not to be a path.
     * `router`: what it is, should this parameter without a type be one. `made`: the function that its factory returns. */
    | { is: 'handler'; handler: Handler; package?: string; isCode: boolean; router?: Router; made?: string }
  );

/** The arguments of a call. Unlike `asCall`, this keeps every branch of `...(isOn ? [a] : [])`. */
export function argumentsOf(call: Expression, depth = 0): Argument[] {
  const { term } = call;
  if (depth > DEEPEST || (term?.[0] !== 'call' && term?.[0] !== 'new')) return [];
  return term[2].flatMap((id) => {
    const argument = argumentOf(call.at(id), depth);
    return call.at(id).term?.[0] === 'spread' ? flattened([argument]) : [argument];
  });
}

export function argumentOf(written: Expression, depth = 0): Argument {
  if (written.term?.[0] === 'spread') return argumentOf(written.at(written.term[1]), depth);
  if (isAbsent(written)) return { is: 'list', items: [] };
  const known =
    textArgument(written, depth) ??
    (depth < DEEPEST ? compoundArgument(written, depth + 1) : undefined) ??
    codeArgument(written.defaultExport(), depth);
  const given = givenOf(written);
  // The field of a given object may be another than its declared type says.
  const isOpen = known.is === 'handler' ? !known.handler.function : given !== undefined && given.path.length > 0;
  if (!given || !isOpen) return known;
  const parameter = written.followed();
  const preset = parameter.term?.[0] === 'local' ? parameter.at(parameter.term[1]).text() : undefined;
  return { is: 'given', given, otherwise: known, preset };
}

function textArgument(written: Expression, depth: number): Argument | undefined {
  const end = written.followed();
  const { term } = end;
  const text =
    written.text() ?? joinedPath(end) ?? pathOfRegExp(end) ?? (term?.[0] === 'literal' ? term[2] : undefined);
  const ids = term?.[0] === 'concat' ? term[1] : term?.[0] === 'binary' ? [term[2], term[3]] : [];
  const isOpen = (text ?? UNKNOWN_TEXT).includes(UNKNOWN_TEXT) && depth < DEEPEST && !written.choices();
  const parts = isOpen ? ids.map((id) => argumentOf(end.at(id), depth + 1)) : [];
  if (parts.some((part) => part.is === 'given' || part.is === 'joined')) return { is: 'joined', parts };
  return text === undefined ? undefined : { is: 'text', text, expression: regExpOf(end)?.source };
}

function compoundArgument(written: Expression, depth: number): Argument | undefined {
  const list = (items: { item: Expression; conditional?: boolean }[]): Argument => ({
    is: 'list',
    items: items.map(({ item, conditional }) => ({ ...argumentOf(item, depth), conditional })),
  });
  const choices = writtenChoices(written);
  if (choices && !written.entries())
    return list(choices.map((item) => ({ item, conditional: choices.length > 1 || undefined })));
  const end = written.followed();
  if (isList(end)) return list(listed(written));
  const helper = calledExport(end, /^@?hono(\/|$)/) ?? '';
  const args = end.asCall()?.args ?? [];
  if (COMBINERS.has(helper)) {
    const parts = args.map((item, index) => ({ item, conditional: index >= COMBINERS.get(helper)! || undefined }));
    return list(helper === 'except' ? parts.slice(1) : parts);
  }
  // Modules may hold each other, so one counts only as an argument of its own.
  if (depth > 1 && end.term?.[0] === 'module') return undefined;
  const entries = (helper === 'createRoute' ? args[0] : written)?.entries();
  const kept = entries && [...entries].filter(([name]) => !BULKY_OPTIONS.test(name));
  return (
    kept && {
      is: 'options',
      entries: Object.fromEntries(kept.map(([name, value]) => [name, argumentOf(value, depth)])),
    }
  );
}

function codeArgument(expression: Expression, depth: number): Argument {
  const router = routerOf(expression, depth);
  if (router?.origin) return { is: 'router', router };
  const files = requiredFiles(expression);
  if (files) return { is: 'loaded', files };
  const end = expression.followed();
  const types = end.term?.[0] === 'new' ? end.ownTypes() : [];
  if (types.length > 0) return { is: 'instance', types };
  const handler = handlerOf(expression);
  const origin = end.origin();
  const isCode =
    handler.function !== undefined ||
    end.asCall() !== undefined ||
    (origin !== undefined && !/^(node:)?process$/.test(origin.package ?? ''));
  const result = end.asCall()?.callee.returned();
  const made = result && handlerOf(result).function?.id;
  return { is: 'handler', handler, package: (origin ?? result?.origin())?.package, isCode, router, made };
}

/** A regular expression, as a path with one group. */
function pathOfRegExp(expression: Expression): string | undefined {
  const source = regExpOf(expression)?.source.replaceAll('\\/', '/');
  if (source === undefined) return undefined;
  const start = source.startsWith('^') ? source.replace(/^\^\/?/, '') : `.*${source.replace(/^\//, '')}`;
  return `/(${start.endsWith('$') ? start.slice(0, -1) : start.replace(/(\.\*)?$/, '.*')})`;
}

/** The paths that a first argument gives, or nothing if it is no path. One that is computed is unknown. */
export function pathsOf(argument: Argument | undefined, mayBeComputed: boolean): string[] | undefined {
  if (argument?.is === 'text') return [argument.text];
  if (argument?.is === 'handler') return mayBeComputed && !argument.isCode ? [UNKNOWN_TEXT] : undefined;
  const paths = argument?.is === 'list' ? argument.items.flatMap((item) => pathsOf(item, false) ?? []) : [];
  return paths.length > 0 ? paths : undefined;
}

export function flattened(args: readonly (Argument | undefined)[]): Argument[] {
  return args.flatMap((argument) => {
    if (argument?.is !== 'list') return argument ?? [];
    return flattened(argument.items).map((item) => (argument.conditional ? { ...item, conditional: true } : item));
  });
}

export function handlersIn(args: readonly (Argument | undefined)[]): Handler[] {
  return flattened(args).flatMap((argument) =>
    argument.is === 'handler' ? [{ ...argument.handler, conditional: argument.conditional }] : [],
  );
}

export type Options = Readonly<Record<string, Argument | undefined>>;

export function optionsOf(argument: Argument | undefined): Options {
  return argument?.is === 'options' ? argument.entries : {};
}
