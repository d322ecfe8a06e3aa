import type { Expression, FunctionInfo } from '../../resolve/index.js';
import type { RouteStep } from '../framework.js';

/** Wrappers such as `asyncHandler(catchErrors(handler))` are opened this deep. */
const DEEPEST_WRAPPER = 16;

const LONGEST_LABEL = 80;

export const ANONYMOUS = '(anonymous)';

export function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
}

/** Something that is registered to run, as JSON. */
export interface Handler {
  label: string;
  symbol?: string;
  /** The function itself, or the one that a wrapper is given. */
  function?: FunctionInfo;
  /** The functions that make or wrap it. */
  uses?: string[];
  /** A condition decides whether it is registered. */
  conditional?: boolean;
}

export function handlerOf(given: Expression): Handler {
  // In `{ handler: list }` the name of the property says less than its value.
  const expression = given.written().asMember() || given.written().term?.[0] === 'declared' ? given.written() : given;
  const uses: string[] = [];
  const found = functionIn(expression, uses, 0);
  const call = expression.asCall();
  // A local, like the variable of a loop, or `this.list.bind(this)` says less than the name of the function.
  const isIndirect = (expression.asMember()?.owner ?? expression).term?.[0] === 'local' || expression.label() === '…';
  const own = isIndirect ? found?.symbol : undefined;
  const named = own ?? expression.symbol() ?? expression.followed().symbol();
  const symbol = call && found ? found.symbol : (named ?? found?.symbol);
  const label = own?.slice(own.lastIndexOf('#') + 1) ?? expression.label();
  return {
    label: label === '…' ? ANONYMOUS : shortened(label),
    symbol,
    function: found,
    uses: uses.length > 0 ? [...new Set(uses)].filter((id) => id !== symbol) : undefined,
  };
}

function functionIn(expression: Expression, uses: string[], depth: number): FunctionInfo | undefined {
  const own = expression.asFunction();
  const end = expression.followed();
  const call = own || depth > DEEPEST_WRAPPER ? undefined : end.asCall();
  if (!call) return own;
  const bound = call.callee.asMember();
  if (bound?.name === 'bind') return functionIn(bound.owner, uses, depth + 1);
  const wrapper = end.symbol();
  if (wrapper !== undefined) uses.push(wrapper);
  // All of `fastify.auth([verifyToken, verifyKey])` take part.
  uses.push(
    ...call.args.flatMap((argument) => argument.items() ?? []).flatMap((item) => item.asFunction()?.symbol ?? []),
  );
  return call.args.map((argument) => functionIn(argument, uses, depth + 1)).findLast(Boolean);
}

/** The step that a handler makes, where it is registered. */
export function stepOf(
  role: string,
  handler: Handler,
  at: { file: string; line: number; conditional?: boolean },
): RouteStep {
  const { label, symbol, uses, function: code } = handler;
  const step: RouteStep = { role, label, file: at.file, line: at.line, symbol, uses };
  if (at.conditional || handler.conditional) step.conditional = true;
  if (code && code.symbol === undefined) step.inline = { file: code.file, lines: code.lines };
  else if (code?.symbol !== undefined && code.symbol !== symbol) step.uses = [...(uses ?? []), code.symbol];
  return step;
}
