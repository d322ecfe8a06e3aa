import type { Declared, FileView } from '../core/file-view.js';
import { builtin, isBuiltin } from '../core/library.js';
import { combined, pointersOf, withPointers } from '../core/values.js';
import type { Instance, Known, Value } from '../core/values.js';
import { unwrap } from '../members/containers.js';
import { directMember } from '../members/members.js';
import { boundOf, force } from '../types/declared-values.js';
import { viewedAs } from '../types/hierarchy.js';
import { openParameters, parameterType, resultOfOverload } from '../types/signatures.js';
import { overloadsOf } from './callables.js';

/** Types are compared this deep, as they may contain themselves. */
const DEEPEST = 5;

/** Only small object types say what a type parameter is, such as `{ type: T }`. */
const MOST_COMPARED_MEMBERS = 12;

export interface Inference {
  asker: FileView;
  /** The type parameters to find, and what is found so far. The first finding for each stands. */
  open: readonly Declared[];
  types: Map<Declared, Value>;
}

/** Whether a type may hold one of these parameters. Functions and objects are not opened to find out. */
export function mentionsAny(value: Known, parameters: readonly Declared[]): boolean {
  const some = (values: readonly Known[]): boolean => values.some((inner) => mentionsAny(inner, parameters));
  switch (value?.kind) {
    case 'typeParameter':
      return parameters.includes(value.declared);
    case 'instance':
      return some(value.args);
    case 'static':
      return mentionsAny(value.instance, parameters);
    case 'receiver':
      return mentionsAny(value.self, parameters);
    case 'tuple':
      return some(value.items);
    case 'union':
    case 'intersection':
      return some(value.parts);
    default:
      return value?.kind === 'callable' || value?.kind === 'object';
  }
}

export function matchTypes(
  asker: FileView,
  open: readonly Declared[],
  pattern: Known,
  actual: Known,
): Map<Declared, Value> {
  const types = new Map<Declared, Value>();
  inferTypes({ asker, open, types }, pattern, actual);
  return types;
}

/** Finds what the open type parameters in `expected` must be for `actual` to fit it. */
export function inferTypes(inference: Inference, expected: Known, actual: Known, depth = 0): void {
  if (!expected || !actual || depth > DEEPEST || actual.kind === 'pending' || actual.kind === 'unbound') return;
  const infer = (inner: Known, given: Known): void => inferTypes(inference, inner, given, depth + 1);
  switch (expected.kind) {
    case 'typeParameter':
      if (expected.path) return;
      return inferParameter(inference, expected.declared, withPointers(actual, -pointersOf(expected))!, depth);
    case 'static':
      return infer(expected.instance, actual.kind === 'static' ? actual.instance : undefined);
    case 'tuple':
      return expected.items.forEach((item, index) =>
        infer(item, actual.kind === 'tuple' ? actual.items[index] : undefined),
      );
    case 'union':
    case 'intersection': {
      // In `T | Promise<T>`, a promise must give what it holds, and not itself.
      const isBare = (part: Value): number => Number(part.kind === 'typeParameter');
      return expected.parts
        .toSorted((a, b) => isBare(a) - isBare(b))
        .forEach((part) => inferTypes(inference, part, actual, depth));
    }
    case 'instance':
      return inferFromInstance(inference, expected, actual, depth);
    case 'callable':
      return inferFromFunction(inference, expected, actual, depth);
    case 'object':
      return inferFromMembers(inference, expected, actual, depth);
  }
}

function inferParameter(inference: Inference, parameter: Declared, actual: Value, depth: number): void {
  const { open, types } = inference;
  if (!open.includes(parameter) || types.has(parameter)) return;
  if (actual.kind === 'library' && actual.typeName === undefined) return;
  if (isBuiltin(actual, inference.asker.profile.types.null)) return;
  types.set(
    parameter,
    actual.kind === 'instance' && actual.literal !== undefined ? { ...actual, literal: undefined } : actual,
  );
  // A bound can tie parameters together: `F: Fn() -> R`, `S ~[]E`.
  if (types.size < open.length) {
    const bound = boundOf({ kind: 'typeParameter', declared: parameter });
    if (mentionsAny(bound, open)) inferTypes(inference, bound, actual, depth + 1);
  }
}

function inferFromInstance(inference: Inference, expected: Instance, actual: Value, depth: number): void {
  const { asker } = inference;
  if (expected.args.length === 0) return;
  const given =
    actual.kind === 'tuple'
      ? builtin(asker, asker.profile.types.array, [combined('union', actual.items)])
      : boundOf(actual);
  if (given?.kind === 'union' || given?.kind === 'intersection') {
    return given.parts.forEach((part) => inferTypes(inference, expected, part, depth + 1));
  }
  if (given?.kind === 'callable' || given?.kind === 'static')
    return inferFromFunction(inference, expected, given, depth);
  const seen = given?.kind === 'instance' ? viewedAs(given, expected.type) : undefined;
  if (!seen && isBuiltin(expected, asker.profile.types.iterable)) {
    inferTypes(inference, expected.args[0], unwrap(asker, given, 'element'), depth + 1);
  }
  seen?.args.forEach((argument, index) => inferTypes(inference, expected.args[index], argument, depth + 1));
}

function inferFromFunction(inference: Inference, expected: Value, actual: Value, depth: number): void {
  const [wanted] = overloadsOf(inference.asker, expected);
  const [given] = wanted ? overloadsOf(inference.asker, actual) : [];
  if (!wanted || !given) return;
  const result = resultOfOverload(wanted);
  if (mentionsAny(result, inference.open)) inferTypes(inference, result, resultOfOverload(given), depth + 1);
  if (given.constructs || inference.types.size === inference.open.length) return;
  openParameters(wanted).forEach((parameter, index) => {
    inferTypes(
      inference,
      parameterType(wanted, parameter),
      parameterType(given, openParameters(given)[index]),
      depth + 1,
    );
  });
}

function inferFromMembers(
  inference: Inference,
  expected: Extract<Value, { kind: 'object' }>,
  actual: Value,
  depth: number,
): void {
  const term = expected.file.term(expected.term);
  if (term?.[0] !== 'object' || term[1].length > MOST_COMPARED_MEMBERS || depth > 1) return;
  for (const name of term[1]) {
    const search = { asker: inference.asker, name, wanted: 'any' } as const;
    const member = force(directMember(search, expected, expected));
    if (mentionsAny(member, inference.open))
      inferTypes(inference, member, force(directMember(search, actual, actual)), depth + 2);
  }
}
