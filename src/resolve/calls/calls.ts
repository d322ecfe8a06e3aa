import { NONE } from '../../model/terms.js';
import type { TermId, TermOf } from '../../model/terms.js';
import type { Declared, FileView } from '../core/file-view.js';
import { externalResult, handedToCallback } from '../core/library.js';
import { pairTypes, substitute } from '../core/substitution.js';
import { NO_ARGS } from '../core/values.js';
import type { Arguments, Known, Overload } from '../core/values.js';
import { force, instanceOf, typeOf } from '../types/declared-values.js';
import { parameterType, resultOfOverload } from '../types/signatures.js';
import { parameterFor } from './arguments.js';
import { expectedParameter, overloadsOf } from './callables.js';
import { calleeOf } from './callees.js';
import { inferTypes, mentionsAny } from './inference.js';

type CallTerm = TermOf<'call'> | TermOf<'new'>;

/** The overload that a call means. */
export function chosenOverload(file: FileView, id: TermId, term: CallTerm): Overload | undefined {
  return file.repository.memo.getIn(file.choices, id, () => {
    const typeArguments = typeArgumentsOf(file, term);
    const overloads = overloadsOf(file, calleeOf(file, term[1], term[2]), typeArguments);
    const args = {
      file,
      callee: term[1],
      terms: term[2],
      typeArguments: term[0] === 'call' ? typeArguments : NO_ARGS,
      forms: term[4],
    };
    return overloads.length > 1 ? file.profile.overloads.choose(overloads, args) : overloads[0];
  });
}

export function resultOfCall(file: FileView, id: TermId, term: CallTerm): Known {
  const [tag, calleeTerm, args] = term;
  const callee = calleeOf(file, calleeTerm, term[2]);
  const overload = chosenOverload(file, id, term);
  if (overload && (tag === 'call' || overload.constructs || !overload.found)) {
    const result = resultOfOverload(overload);
    const isDisputed = overload.rivals?.some((rival) => !rival.file.isPrelude && areOtherTypes(result, rival));
    return isDisputed ? undefined : withInferredTypes(result, overload, file, term);
  }
  if (tag === 'new') return instanceOf(file, callee, typeArgumentsOf(file, term));
  const value = force(callee);
  if (value?.kind !== 'external') return undefined;
  return (
    file.profile.library.resultOf?.(file, value, args) ??
    externalResult(value, args.length > 0 || Boolean(term[3]?.length))
  );
}

function areOtherTypes(result: Known, rival: Overload): boolean {
  const theirs = resultOfOverload(rival);
  return result?.kind === 'instance' && theirs?.kind === 'instance' && result.type !== theirs.type;
}

/** The type that a call wants for the argument at an index. */
export function expectedArgument(file: FileView, call: TermId, argument: number): Known {
  const term = file.term(call);
  if (term?.[0] !== 'call' && term?.[0] !== 'new') return undefined;
  const overload = chosenOverload(file, call, term);
  const expected = overload && parameterType(overload, parameterFor(overload, { file, terms: term[2] }, argument));
  return expected && withInferredTypes(expected, overload, file, term);
}

export function callbackParameter(file: FileView, [, call, argument, parameter]: TermOf<'callbackParameter'>): Known {
  const term = file.term(call);
  if (term?.[0] !== 'call' && term?.[0] !== 'new') return undefined;
  const callee = force(calleeOf(file, term[1], term[2]));
  if (callee?.kind !== 'external') return expectedParameter(file, expectedArgument(file, call, argument), parameter);
  return handedToCallback(callee, argument, parameter);
}

function typeArgumentsOf(file: FileView, term: CallTerm): readonly Known[] {
  return term[3]?.map((argument) => typeOf(file, argument)) ?? NO_ARGS;
}

/** Fills in the type parameters that the call leaves open, from its type arguments and then from its arguments. */
function withInferredTypes(value: Known, overload: Overload, file: FileView, term: CallTerm): Known {
  const own = (overload.signature.typeParameters ?? []).map((id) => overload.file.declared(id));
  const open = [...own, ...unsetOwnerParameters(overload, term)];
  if (open.length === 0 || !mentionsAny(value, open)) return value;

  const types = new Map(overload.constructs ? undefined : pairTypes(own, typeArgumentsOf(file, term)));
  const inference = { asker: file, open, types };
  const args: Arguments = { file, terms: term[2] };
  if (overload.extended)
    inferTypes(inference, parameterType(overload, overload.signature.parameters[0]), overload.extended);
  for (let index = 0; index < args.terms.length && types.size < open.length; index++) {
    const expected = parameterType(overload, parameterFor(overload, args, index));
    if (args.terms[index] === NONE || !mentionsAny(expected, open)) continue;
    inferTypes(inference, expected, file.profile.calls.passedType(args, index, overload));
  }
  return substitute(value, { types, receiver: undefined });
}

/** In `new Box(x)` and `Box::new(x)` the arguments also decide the parameters of the type. */
function unsetOwnerParameters({ constructs, found, substitution }: Overload, term: CallTerm): readonly Declared[] {
  if (constructs)
    return constructs.kind === 'instance' && !term[3]?.length ? constructs.type.children('typeParameters') : [];
  const owner = found?.declared.parent;
  const isBare = found?.holder?.kind === 'instance' && found.holder.args.length === 0;
  return owner && isBare
    ? owner.children('typeParameters').filter((parameter) => !substitution?.types.has(parameter))
    : [];
}
