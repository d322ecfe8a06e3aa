import type { Parameter } from '../../../model/terms.js';
import type { RouteStep } from '../../framework.js';
import { evaluate } from '../../values/evaluate.js';
import { ownMember } from '../../values/members.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { markedIf, placeOf, stepOf } from '../../routes/views.js';
import { argumentOf, calledName, declarationOf, itemsOf } from '../../values/value.js';
import type { Call, Place, Value } from '../../values/value.js';

const DEPENDS = /^fastapi\.(\w+\.)?(Depends|Security)$/;

const DEEPEST_DEPENDENCY = 8;

/** The guards of a `dependencies=` list. What is in it and cannot be known is a guard too. */
export function listedGuards(list: Value | undefined, at: Place, scope: Scope): RouteStep[] {
  return itemsOf(list).flatMap((item) =>
    isDepends(item)
      ? markedIf(item.conditional, guardsOf(item, undefined, scope, 0))
      : [stepOf('guard', item, at, scope)],
  );
}

/** The guards that the parameters of a function, a class or a callable object ask for, in running order. */
export function parameterGuards(callable: Value, scope: Scope, depth = 0): RouteStep[] {
  const code =
    callable.is === 'function'
      ? callable
      : ownMember(callable, callable.is === 'class' ? '__init__' : '__call__', scope);
  if (code?.is !== 'function' || depth > DEEPEST_DEPENDENCY) return [];
  const around = scopeIn(code.file, code.closure, scope);
  const parameters = declarationOf(code).signatures?.at(-1)?.parameters ?? [];
  return distinctGuards(parameters.flatMap((parameter) => guardsOfParameter(parameter, around, depth)));
}

/** FastAPI runs a dependency once for each request, however many ask for it. */
export function distinctGuards(steps: readonly RouteStep[]): RouteStep[] {
  const isSame = (a: RouteStep, b: RouteStep): boolean =>
    a.role === 'guard' && b.role === 'guard' && a.label === b.label && a.symbol === b.symbol;
  return steps.filter(
    (step, index) =>
      !steps.slice(0, index).some((earlier) => isSame(earlier, step) && (!earlier.conditional || step.conditional)),
  );
}

function guardsOfParameter({ type, markers = [], fallback }: Parameter, scope: Scope, depth: number): RouteStep[] {
  let annotation = evaluate(type, scope);
  const marks = [...markers, fallback].map((marker) => evaluate(marker, scope));
  while (annotation.is === 'call' && calledName(annotation) === 'Annotated') {
    marks.unshift(...annotation.args.slice(1));
    annotation = annotation.args[0]!;
  }
  const depends = marks.findLast(isDepends);
  return depends ? guardsOf(depends, annotation.is === 'call' ? annotation.callee : undefined, scope, depth) : [];
}

/** A dependency runs after its own. `Depends()` stands for the class of its parameter. */
function guardsOf(depends: Call, type: Value | undefined, scope: Scope, depth: number): RouteStep[] {
  const dependency = argumentOf(depends, 'dependency', 0) ?? type;
  if (!dependency) return [];
  return [...parameterGuards(dependency, scope, depth + 1), stepOf('guard', dependency, placeOf(depends), scope)];
}

function isDepends(value: Value): value is Call {
  return DEPENDS.test(calledName(value));
}
