import { isSymbol } from '../../model/facts.js';
import type { RouteStep } from '../framework.js';
import { ownMember } from '../values/members.js';
import type { Scope } from '../values/scope.js';
import { declarationOf, isCode, labelOf, lambdaTermOf, lastName, signatureOf } from '../values/value.js';
import type { Code, Place, Value } from '../values/value.js';
import { symbolOf } from './views.js';

/** Wrappers such as `asyncHandler(catchErrors(handler))` are opened this deep. */
const DEEPEST_WRAPPER = 16;

const LONGEST_LABEL = 80;

export const ANONYMOUS = '(anonymous)';

export function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
}

/** The step for something that is registered to run. A function inside a wrapper counts, and the wrapper takes part. */
export function handlerStep(role: string, value: Value, at: Place): RouteStep {
  const helpers: string[] = [];
  const code = wrappedCode(value, helpers, 0);
  const own = code && symbolOfCode(code);
  const { written } = value;
  const symbol = code && written?.asCall() ? own : (written?.symbol() ?? own ?? helpers[0] ?? symbolOf(value));
  const name = value.holder?.name ?? (!written && value.is === 'function' ? declarationOf(value).key : labelOf(value));
  const label = name === '…' ? ANONYMOUS : shortened(name);
  const uses = [...new Set([...helpers, ...(own === undefined ? [] : [own])])].filter((id) => id !== symbol);
  const step: RouteStep = { role, label, file: at.file, line: at.line, symbol };
  if (uses.length > 0) step.uses = uses;
  if (code && own === undefined) step.inline = extentOf(code);
  if (at.conditional || value.conditional) step.conditional = true;
  return step;
}

/** The function that is run for a handler: the one that it wraps, or else itself, whatever has made it. */
export function codeOfHandler(value: Value): Code | undefined {
  return wrappedCode(value, [], 0) ?? (isCode(value) ? value : undefined);
}

/** The repository's functions that a handler is wrapped in, as in `withAuth(handler)`. */
export function wrappersOf(value: Value): string[] {
  const helpers: string[] = [];
  return wrappedCode(value, helpers, 0) ? [...new Set(helpers)] : [];
}

/** Like JavaScript's `length`, it counts up to the first parameter with a default. */
export function parameterCountOf(handler: Value): number | undefined {
  const code = codeOfHandler(handler);
  const parameters = code && signatureOf(code)?.parameters;
  const end = parameters?.findIndex(({ fallback }) => fallback !== undefined) ?? -1;
  return end < 0 ? parameters?.length : end;
}

export function extentOf(code: Code): RouteStep['inline'] {
  if (code.is === 'lambda') return { file: code.file.path, lines: lambdaTermOf(code)[2]! };
  const { startLine, endLine } = declarationOf(code);
  return { file: code.file.path, lines: [startLine, endLine] };
}

function symbolOfCode(code: Code): string | undefined {
  return code.is !== 'lambda' && isSymbol(declarationOf(code)) ? code.file.symbolAt(code.id) : undefined;
}

/** `helpers` gathers the functions that make or wrap it. */
function wrappedCode(value: Value, helpers: string[], depth: number): Code | undefined {
  const call = value.via ?? (value.is === 'call' ? value : undefined);
  if (!call || depth > DEEPEST_WRAPPER) return !call && isCode(value) ? value : undefined;
  const { callee, args } = call;
  const wrapper = callee.written?.symbol() ?? (isCode(callee) ? symbolOfCode(callee) : undefined);
  if (wrapper !== undefined) helpers.push(wrapper);
  // All of `fastify.auth([verifyToken, verifyKey])` take part.
  const listed = args.flatMap((argument) => (argument.is === 'list' ? argument.items : []));
  helpers.push(...listed.flatMap((item) => (isCode(item) && !item.via && symbolOfCode(item)) || []));
  return args.map((argument) => wrappedCode(argument, helpers, depth + 1)).findLast(Boolean);
}

/** The step for a class or an object, of which the framework calls the methods with these names. */
export function objectStep(role: string, value: Value, methods: readonly string[], at: Place, scope: Scope): RouteStep {
  const type = value.is === 'call' ? value.callee : value;
  const step = handlerStep(role, value, at);
  if (type.is === 'external') return { ...step, label: lastName(type.name) };
  if (type.is !== 'class') return step;
  const called = methods.map((name) => ownMember(type, name, scope));
  const uses = called.flatMap((method) => (isCode(method) && symbolOfCode(method)) || []);
  return { ...step, label: declarationOf(type).name, symbol: type.file.symbolAt(type.id), uses, inline: undefined };
}
