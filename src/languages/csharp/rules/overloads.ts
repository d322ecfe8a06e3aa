import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { parameterFor } from '../../../resolve/calls/arguments.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { mentionsAny } from '../../../resolve/calls/inference.js';
import { mentionsDeclaration } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { isBuiltin } from '../../../resolve/core/library.js';
import type { OverloadRules } from '../../../resolve/core/profile.js';
import { preferring } from '../../../resolve/core/values.js';
import type { Arguments, Known, Overload } from '../../../resolve/core/values.js';
import type { Candidate } from '../../../resolve/overloads/candidates.js';
import { bestInheritedFit } from '../../../resolve/overloads/choice.js';
import { Cost, passingCost } from '../../../resolve/overloads/cost.js';
import { haveSameParameters, parameterType, resultOfOverload } from '../../../resolve/types/signatures.js';

export const overloads: OverloadRules = bestInheritedFit({
  narrow: (counted, args) =>
    passedAlike(
      args.typeArguments?.length ? counted : preferring(counted, (overload) => canInfer(overload, args)),
      args,
    ),
  unify: sharedType,
  firstPhase: inNearestType,
  // Passing by value is better than by `in`.
  tieBreak: ({ found }) => found?.declared.data.signature?.match(/[(,] ?in /g)?.length ?? 0,
});

/** `ref` and `out` are written in the call too. A method group has no arguments to show them. */
function passedAlike(overloads: readonly Overload[], { file, terms, forms }: Arguments): readonly Overload[] {
  if (file.term(terms[0] ?? NONE)?.[0] === 'spread') return overloads;
  return preferring(overloads, ({ signature, file: home }) => home.isPrelude || signature.forms === forms);
}

/** Each type parameter must come from an argument, and a lambda without types gives only its result. */
function canInfer(overload: Overload, args: Arguments): boolean {
  const { file, signature, extended } = overload;
  if (!signature.typeParameters || args.file.term(args.terms[0] ?? NONE)?.[0] === 'spread') return true;
  const gives = (index: number, wanted: Declared): boolean => {
    const parameter = parameterFor(overload, args, index);
    if (!parameter || !mentionsDeclaration(file, parameter.type, wanted)) return false;
    const [delegate] = isUntypedLambda(args, index) ? overloadsOf(args.file, parameterType(overload, parameter)) : [];
    const result = delegate && resultOfOverload(delegate);
    return result?.kind !== 'instance' || mentionsAny(result, [wanted]);
  };
  return signature.typeParameters.every(
    (id) =>
      (extended && mentionsDeclaration(file, signature.parameters[0]!.type, file.declared(id))) ||
      args.terms.some((_term, index) => gives(index, file.declared(id))),
  );
}

function isUntypedLambda({ file, terms }: Arguments, index: number): boolean {
  const term = file.term(terms[index]!);
  if (term?.[0] === 'pending') return term[1] > 0;
  return term?.[0] === 'function' && term[1].parameters[0]?.type === NONE;
}

/**
 * Where one type parameter takes several arguments, it becomes the type of the one that all others fit, or else fails:
 * taking the first then rules the overload out.
 */
function sharedType(asker: FileView, { signature, file }: Overload, type: Known, given: readonly Known[]): Known {
  if (given.length < 2 || type?.kind !== 'typeParameter') return undefined;
  if (type.declared.file !== file || !signature.typeParameters?.includes(type.declared.id)) return undefined;
  const typed = given
    .filter((each) => each?.kind === 'instance' && !isBuiltin(each, asker.profile.types.null))
    .map((each) => ({ ...each!, literal: undefined }));
  return typed.find((wide) => typed.every((each) => passingCost(asker, each, wide) <= Cost.Boxing)) ?? typed[0];
}

/** A method that fits hides those of base types. An override counts where the method was first declared. */
function inNearestType(candidates: readonly Candidate[]): readonly Candidate[] {
  const ownerOf = ({ overload }: Candidate): Declared | undefined =>
    overload.found?.holder?.kind === 'instance' ? overload.found.holder.type : undefined;
  const isOverride = (candidate: Candidate): boolean => candidate.overload.found?.declared.has(Flag.Override) ?? false;
  const original = candidates.find((candidate) => !isOverride(candidate));
  const owner = original && ownerOf(original);
  if (!owner || owner.file.isPrelude || owner.data.kind === 'interface') return candidates;
  const kept = candidates.filter((candidate) => ownerOf(candidate) === owner);
  const overridesKept = (candidate: Candidate): boolean =>
    isOverride(candidate) && kept.some(({ overload }) => haveSameParameters(overload, candidate.overload));
  return candidates.filter((candidate) => kept.includes(candidate) || overridesKept(candidate));
}
