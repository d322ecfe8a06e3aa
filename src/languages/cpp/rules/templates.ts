// Which function templates a call can mean, and the types that depend on a template's parameters.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import { argumentType, parameterFor } from '../../../resolve/calls/arguments.js';
import { inferTypes } from '../../../resolve/calls/inference.js';
import type { Declared } from '../../../resolve/core/file-view.js';
import { compose, pairTypes } from '../../../resolve/core/substitution.js';
import { isSame, preferring } from '../../../resolve/core/values.js';
import type { Arguments, Known, Overload, Value } from '../../../resolve/core/values.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { instanceOfDeclared, typeOf } from '../../../resolve/types/declared-values.js';
import { parameterType } from '../../../resolve/types/signatures.js';

/** `T::Item`, which is worked out once `T` is known. */
export function dependentType(subject: Value, name: string): Known {
  const owner = subject.kind === 'static' ? subject.instance : subject;
  if (owner.kind !== 'typeParameter') return undefined;
  return {
    kind: 'static',
    instance: { kind: 'typeParameter', declared: owner.declared, path: [...(owner.path ?? []), name] },
  };
}

export function isDependent(value: Known): boolean {
  if (value?.kind === 'static') return isDependent(value.instance);
  return value?.kind === 'instance'
    ? value.args.some(isDependent)
    : value?.kind === 'typeParameter' && value.path !== undefined;
}

/** For `types.nested`. */
export function nestedType(owner: Value, name: string): Known {
  const [found] = (owner.kind === 'instance' && declaredMember(owner, name, 'type')?.found) || [];
  return found && instanceOfDeclared(found, []);
}

/** For `narrow`: the specialization for the written arguments, or else the functions that these leave nothing open in. */
export function viableTemplates(all: readonly Overload[], args: Arguments): readonly Overload[] {
  const { typeArguments: items = [] } = args;
  const isSpecialized = ({ file, found }: Overload): boolean =>
    isSame(typeOf(file, found?.declared.data.initializer ?? NONE), { kind: 'tuple', items });
  if (items.length > 0 && !items.includes(undefined) && all.some(isSpecialized)) return all.filter(isSpecialized);
  const templates = items.length > 0 ? preferring(all, (each) => parametersOf(each).length > 0) : all;
  const viable = preferring(
    templates,
    (each) =>
      !parametersOf(each)
        .slice(items.length)
        .some((open) => open.has(Flag.Explicit)),
  );
  return viable.length > 1 ? viable.map((each) => withDeducedTypes(each, args)) : viable;
}

function parametersOf({ file, signature }: Overload): Declared[] {
  return (signature.typeParameters ?? []).map((id) => file.declared(id).touch());
}

/** What a parameter of the type `T::Item` takes is decided by the other arguments. */
function withDeducedTypes(overload: Overload, args: Arguments): Overload {
  const open = parametersOf(overload);
  const wanted =
    open.length > 0 ? args.terms.map((_, index) => parameterType(overload, parameterFor(overload, args, index))) : [];
  if (!wanted.some(isDependent)) return overload;
  const inference = { asker: args.file, open, types: new Map(pairTypes(open, args.typeArguments ?? [])) };
  wanted.forEach((type, index) => inferTypes(inference, type, argumentType(args, index)));
  return { ...overload, substitution: compose(overload.substitution, { types: inference.types, receiver: undefined }) };
}
