import type { TermId } from '../../../model/terms.js';
import { idOfCode } from '../../values/calls.js';
import { evaluate } from '../../values/evaluate.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { declarationOf, flattened, labelOf, lastName, libraryNameOf } from '../../values/value.js';
import type { Call, Definition, Value } from '../../values/value.js';

/** Annotations that are made of others are opened this deep. */
const DEEPEST_COMPOSITION = 16;

/** A decorator, annotation or attribute, with what its arguments stand for. */
export interface Annotation {
  /** Its last name, however the file has renamed it. */
  name: string;
  call: Call;
  /** It is the repository's own, and not the framework's. */
  isOwn: boolean;
  /** The repository's annotation that is made of it. */
  usedBy?: Annotation;
}

export interface AnnotationSigns {
  /** The dotted names of the framework's annotations. One that a file gets through a wildcard import has only its last name. */
  annotations: RegExp;
  /** The names of those that stand for their arguments. */
  composers?: RegExp;
}

/** The annotations of a class or function from the top down, and those that the repository's own are made of. */
export function annotationsOn(definition: Definition, signs: AnnotationSigns, scope: Scope): Annotation[] {
  return annotationsOf(declarationOf(definition).markers, definition, signs, scope);
}

/** The same for some markers that are written in a definition, such as those of a parameter. */
export function annotationsOf(
  markers: readonly TermId[] | undefined,
  { file, closure }: Definition,
  signs: AnnotationSigns,
  scope: Scope,
  around: readonly Definition[] = [],
): Annotation[] {
  const isAround = (type: Definition): boolean => around.some((each) => idOfCode(each) === idOfCode(type));
  const opened = (value: Value): Annotation[] => {
    const call = value.is === 'call' ? value : value.via;
    if (!call || around.length > DEEPEST_COMPOSITION) return [];
    const { callee } = call;
    const name = libraryNameOf(callee);
    if (signs.composers?.test(name)) return flattened(call.args).flatMap(opened);
    if (signs.annotations.test(name)) return [{ name: lastName(name), call, isOwn: false }];
    const inside =
      callee.is === 'class' && !isAround(callee)
        ? annotationsOf(declarationOf(callee).markers, callee, signs, scope, [...around, callee])
        : [];
    const own = { name: lastName(labelOf(callee)), call, isOwn: true };
    return [own, ...inside.map((each) => ({ ...each, usedBy: own }))];
  };
  return (markers ?? []).flatMap((marker) => opened(evaluate(marker, scopeIn(file, closure, scope))));
}

/** The first of the framework's annotations that has one of these names. */
export function annotationNamed(annotations: readonly Annotation[], names: RegExp): Annotation | undefined {
  return annotations.find(({ name, isOwn }) => !isOwn && names.test(name));
}
