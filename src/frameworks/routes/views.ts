import { ANY_METHOD } from '../framework.js';
import type { RouteStep } from '../framework.js';
import { evaluate } from '../values/evaluate.js';
import { ownMember } from '../values/members.js';
import { scopeIn } from '../values/scope.js';
import type { Scope } from '../values/scope.js';
import { argumentOf, calledMethod, declarationOf, itemsOf, labelOf } from '../values/value.js';
import type { Call, Definition, Place, Value } from '../values/value.js';
import type { Registration } from './by-calls/kind.js';
import { ANONYMOUS, extentOf, shortened } from './handlers.js';

/** Decorators that put nothing between a request and its view. */
const INERT = /^(staticmethod|classmethod)$|^(functools|typing|abc|drf_spectacular|drf_yasg|flasgger)\./;

/** The methods of a class that a framework calls on it, or on its objects. */
const ENTRY_POINTS =
  '__init__ __call__ dispatch process_request process_view process_response has_permission has_object_permission authenticate allow_request'.split(
    ' ',
  );

/** A decorator of a view, or a call that wraps one. */
export interface Wrapper {
  value: Value;
  at: Place;
}

export function symbolOf(value: Value): string | undefined {
  if (value.via) return symbolOf(value.via);
  if (value.is === 'function' || value.is === 'class') return value.file.symbolAt(value.id);
  if (value.is === 'member') return symbolOf(value.owner);
  const own = value.is === 'call' && value.callee.is !== 'member' ? symbolOf(value.callee) : undefined;
  return own ?? value.holder?.symbol ?? (value.is === 'call' ? symbolOf(value.callee) : undefined);
}

/** The step that a function, class or object makes, where it is registered. */
export function stepOf(role: string, value: Value, at: Place, scope: Scope): RouteStep {
  const written = labelOf(value);
  const inline = value.is === 'lambda' ? extentOf(value) : undefined;
  const label = written === '…' ? (inline ? ANONYMOUS : '(unknown)') : shortened(written);
  const step: RouteStep = { role, label, file: at.file, line: at.line, symbol: symbolOf(value), inline };
  const parts = value.is === 'function' ? [value] : ENTRY_POINTS.flatMap((name) => ownMember(value, name, scope) ?? []);
  const uses = parts.flatMap((part) => (part.is === 'function' ? [part.file.symbolAt(part.id)] : []));
  if (uses.some((id) => id !== step.symbol)) step.uses = uses;
  if (at.conditional || value.conditional) step.conditional = true;
  return step;
}

export function markedIf(conditional: boolean | undefined, steps: readonly RouteStep[]): RouteStep[] {
  return steps.map((step) => (conditional ? { ...step, conditional } : step));
}

/** The decorators of a function or class, the outermost first. */
export function decoratorsOf(definition: Value, scope: Scope): Wrapper[] {
  if (definition.is !== 'function' && definition.is !== 'class') return [];
  const { file, closure } = definition;
  const { markers = [], startLine } = declarationOf(definition);
  let line = startLine - 1;
  const all = markers.map((marker): Wrapper => {
    const value = evaluate(marker, scopeIn(file, closure, scope));
    const call = value.via ?? value;
    line = call.is === 'call' && call.file === file.path && call.line > line ? call.line : line + 1;
    return { value, at: { file: file.path, line } };
  });
  return all.filter(({ value }) => {
    const called = value.is === 'call' ? value.callee : value;
    return !(called.is === 'external' && INERT.test(called.name));
  });
}

/** The decorators that a router's view has when it is registered. One above that of the route comes too late. */
export function decoratorsWithin(
  view: Value,
  { at, scope, routerId }: Pick<Registration, 'at' | 'scope' | 'routerId'>,
): Wrapper[] {
  const all = decoratorsOf(view, scope);
  const own = all.findIndex((each) => each.at.file === at.file && each.at.line === at.line);
  return all.slice(own + 1).filter(({ value }) => !isOfRouter(value, routerId));
}

/** Whether a decorator is a router's method, which registers or describes the view. */
export function isOfRouter(decorator: Value, routerId: Registration['routerId']): boolean {
  const method = decorator.is === 'call' ? calledMethod(decorator) : decorator.is === 'member' ? decorator : undefined;
  return routerId(method?.owner) !== undefined;
}

/** Opens `login_required(cache_page(60)(view))` into the view and its wrappers, the outermost first. */
export function unwrapped(value: Value): { view: Value; wrappers: Wrapper[] } {
  const call = value.via ?? value;
  const inner = call.is === 'call' && !isAsView(call) ? call.args[0] : undefined;
  if (call.is !== 'call' || !inner || !mayBeView(inner)) return { view: value, wrappers: [] };
  const { view, wrappers } = unwrapped(inner);
  const isPartial = call.callee.is === 'external' && INERT.test(call.callee.name);
  return { view, wrappers: isPartial ? wrappers : [{ value: call.callee, at: placeOf(call) }, ...wrappers] };
}

/** For `Class.as_view(…)`: the class and the call. */
export function classViewOf(view: Value): { type: Value; call: Call } | undefined {
  const call = [view, view.via].find((each): each is Call => each?.is === 'call' && isAsView(each));
  return call && { type: calledMethod(call)!.owner, call };
}

export function guardSteps(wrappers: readonly Wrapper[], scope: Scope): RouteStep[] {
  return wrappers.map(({ value, at }) => stepOf('guard', value, at, scope));
}

export function placeOf(value: Call | Definition): Place {
  return value.is === 'call'
    ? { file: value.file, line: value.line }
    : { file: value.file.path, line: declarationOf(value).line };
}

/** The HTTP methods in a list. If they cannot be known, it may be any. */
export function methodsIn(list: Value | undefined): string[] | undefined {
  const items = itemsOf(list);
  if (items.length === 0) return undefined;
  const names = items.flatMap((item) =>
    item.is === 'text' ? [item.text] : item.is === 'external' ? (/HTTPMethod\.(\w+)/.exec(item.name)?.[1] ?? []) : [],
  );
  return names.length === items.length ? [...new Set(names.map((name) => name.toUpperCase()))] : [ANY_METHOD];
}

/** The `methods=` of a call. If `**options` may hold them, they may be any. */
export function listedMethods(call: Call): string[] | undefined {
  return methodsIn(argumentOf(call, 'methods')) ?? (call.isOpen ? [ANY_METHOD] : undefined);
}

function isAsView(call: Call): boolean {
  return calledMethod(call)?.name === 'as_view';
}

function mayBeView(value: Value): boolean {
  if (value.is === 'function' || classViewOf(value)) return true;
  return value.is === 'external' ? /views?\./.test(value.name) : unwrapped(value).view !== value;
}
