import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression } from '../../resolve/index.js';
import { handlerOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { mayBeRouter, routerOf } from './router.js';
import type { Router } from './router.js';

const DEEPEST = 3;

/** The options of a route or plugin that say where it is or what runs. Schemas and the like are left out. */
const OPTIONS = /^(method|url|path|prefix|handler|dir|options|dirNameRoutePrefix|on[A-Z]\w+|pre[A-Z]\w+)$/;

/** An argument of a call on a router, as JSON. */
export type Argument =
  | { is: 'text'; text: string }
  | { is: 'list'; items: Argument[] }
  | { is: 'options'; entries: Record<string, Argument> }
  | { is: 'router'; router: Router }
  /** `package`: where it, or its wrapper, comes from. `isCode`: it is known not to be a path. */
  | { is: 'handler'; handler: Handler; package?: string; isCode: boolean };

export function argumentOf(written: Expression, depth = 0): Argument {
  const text = written.text() ?? folderOf(written);
  if (text !== undefined) return { is: 'text', text };
  const items = depth < DEEPEST ? written.items() : undefined;
  if (items) return { is: 'list', items: items.map((item) => argumentOf(item, depth + 1)) };
  const entries = depth < DEEPEST ? written.entries() : undefined;
  if (entries) {
    const kept = [...entries].filter(([name]) => OPTIONS.test(name));
    return {
      is: 'options',
      entries: Object.fromEntries(kept.map(([name, value]) => [name, argumentOf(value, depth + 1)])),
    };
  }
  const expression = written.defaultExport();
  const router = mayBeRouter(expression.followed()) ? routerOf(expression) : undefined;
  if (router?.origin) return { is: 'router', router };
  const handler = handlerOf(expression);
  const end = expression.followed();
  if (end.term?.[0] === 'literal') return { is: 'text', text: end.term[1] === 'RegExp' ? UNKNOWN_TEXT : end.term[2] };
  const origin = end.origin();
  const isCode =
    handler.function !== undefined ||
    end.asCall() !== undefined ||
    (origin !== undefined && !/^(node:)?process$/.test(origin.package ?? ''));
  return { is: 'handler', handler, package: origin?.package, isCode };
}

/** `join(__dirname, 'routes')` gives `./routes`. */
function folderOf(expression: Expression): string | undefined {
  const call = expression.followed().asCall();
  if (!call || !/^(node:)?path$/.test(call.callee.origin()?.package ?? '')) return undefined;
  return ['.', ...call.args.slice(1).map((part) => part.text() ?? UNKNOWN_TEXT)].join('/');
}

/** The paths that a first argument gives, or nothing if it is no path. One that is computed is unknown. */
export function pathsOf(argument: Argument | undefined, mayBeComputed: boolean): string[] | undefined {
  if (argument?.is === 'text') return [argument.text];
  if (argument?.is === 'handler') return mayBeComputed && !argument.isCode ? [UNKNOWN_TEXT] : undefined;
  const paths = argument?.is === 'list' ? argument.items.flatMap((item) => pathsOf(item, false) ?? []) : [];
  return paths.length > 0 ? paths : undefined;
}

export function flattened(args: readonly (Argument | undefined)[]): Argument[] {
  return args.flatMap((argument) => (argument?.is === 'list' ? flattened(argument.items) : (argument ?? [])));
}

export function handlersIn(args: readonly (Argument | undefined)[]): Handler[] {
  return flattened(args).flatMap((argument) => (argument.is === 'handler' ? [argument.handler] : []));
}
