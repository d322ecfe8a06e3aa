import { Flag } from '../../model/facts.js';
import { NONE, RECEIVER } from '../../model/terms.js';
import { wholeModule } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { builtin } from '../core/library.js';
import type { CallRules } from '../core/profile.js';
import { substitutionOf } from '../core/substitution.js';
import { firstKnown, NO_ARGS, nonEmpty } from '../core/values.js';
import type { Instance, Known, Overload, Value } from '../core/values.js';
import { blocksOf } from '../types/blocks.js';
import { declaredMember } from '../types/declared-members.js';
import { boundOf, force, instanceOf, overloadsOfFunction, selfOf } from '../types/declared-values.js';
import { ancestorsOfInstance } from '../types/hierarchy.js';
import { partsOf } from '../types/parts.js';
import { openParameters, parameterType } from '../types/signatures.js';

/** The ways in which a value can be called. For a type, those are its constructors. */
export function overloadsOf(asker: FileView, callee: Known, typeArgs: readonly Known[] = NO_ARGS): readonly Overload[] {
  if (callee?.kind === 'named') {
    const functions = callee.found.filter(({ declared }) => declared.isFunction);
    // An annotation on a function constant says more than the function that fills it.
    const annotated = functions[0]?.declared.data.type === undefined ? undefined : force(callee);
    if (functions.length > 0) return nonEmpty(overloadsOf(asker, annotated)) ?? functions.flatMap(overloadsOfFunction);
    if (callee.found.every(({ declared }) => declared.isType)) {
      const isAlias = callee.found[0]!.declared.data.kind === 'type';
      return constructorsOf(asker, instanceOf(asker, callee, typeArgs), isAlias ? undefined : typeArgs.length > 0);
    }
  }
  const value = boundOf(force(callee));
  switch (value?.kind) {
    case 'callable':
      return value.overloads;
    case 'static':
      return constructorsOf(asker, value.instance);
    case 'instance':
      return value.type.file.profile.calls.signaturesOf(value, asker);
    case 'module': {
      const whole = wholeModule(value.file);
      return whole?.kind === 'module' ? [] : overloadsOf(asker, whole, typeArgs);
    }
    case 'union':
    case 'intersection': {
      // The `static` part of a function with properties only holds those.
      const parts = value.parts.filter(
        (part) => !(part.kind === 'static' && part.instance.kind === 'instance' && !part.instance.type.isType),
      );
      return firstKnown(parts, (part) => nonEmpty(overloadsOf(asker, part, typeArgs))) ?? [];
    }
    default:
      return [];
  }
}

/** The constructors of the nearest type in the line that has any, or else one without parameters. */
function constructorsOf(
  asker: FileView,
  made: Known,
  hasTypeArgs = made?.kind === 'instance' && made.args.length > 0,
): Overload[] {
  if (!made) return [];
  const bound = boundOf(made);
  const implicit = {
    file: asker,
    signature: { parameters: [], returns: NONE },
    substitution: undefined,
    constructs: made,
  };
  if (bound?.kind !== 'instance') return [implicit];
  // Without type arguments the type's own parameters stand in, for the call's arguments to decide.
  const self = hasTypeArgs ? undefined : selfOf(bound.type);
  const subject = self?.kind === 'instance' ? self : bound;
  const constructs: Value = made === bound ? subject : made;
  const ofType = (holder: Known): Overload[] | undefined =>
    holder?.kind === 'instance'
      ? nonEmpty(ownConstructors(holder.type).flatMap((declared) => overloadsOfFunction({ declared, holder })))
      : undefined;
  const inherits = asker.profile.construction.target === 'type';
  const overloads = ofType(subject) ?? (inherits ? firstKnown(ancestorsOfInstance(subject), ofType) : undefined);
  return overloads?.map((overload) => ({ ...overload, constructs })) ?? [{ ...implicit, constructs }];
}

export function ownConstructors(type: Declared): Declared[] {
  const owners = [...partsOf(type), ...blocksOf(type)];
  return owners
    .flatMap((owner) => owner.children('constructors'))
    .filter((constructor) => !constructor.has(Flag.Static));
}

/** The call signatures of the nearest type in an instance's line that has any. */
export function declaredSignatures(subject: Instance): readonly Overload[] {
  const line = [subject, ...ancestorsOfInstance(subject)];
  const declared = firstKnown(line, (holder) => {
    if (holder?.kind === 'callable') return holder.overloads;
    if (holder?.kind !== 'instance') return undefined;
    const overloads = partsOf(holder.type).flatMap((part) =>
      (part.touch().data.signatures ?? []).map((signature) => ({
        file: part.file,
        signature,
        substitution: substitutionOf(part, holder.args, subject),
      })),
    );
    return nonEmpty(overloads);
  });
  return declared ?? [];
}

/** For `signaturesOf`: calling an instance runs its member of this name. */
export function calledThrough(name: string): CallRules['signaturesOf'] {
  return (subject) =>
    declaredMember(subject, name, 'any')?.found.flatMap(overloadsOfFunction) ?? declaredSignatures(subject);
}

/** For `signaturesOf`: an interface is called like its one abstract method, apart from those of the root type. */
export function singleMethodInterfaces(subject: Instance): readonly Overload[] {
  const declared = declaredSignatures(subject);
  if (declared.length > 0 || subject.type.data.kind !== 'interface') return declared;
  const line = [subject, ...ancestorsOfInstance(subject)];
  return firstKnown(line, (holder) => (holder?.kind === 'instance' ? soleAbstractMethod(holder) : undefined)) ?? [];
}

function soleAbstractMethod(holder: Instance): Overload[] | undefined {
  const methods = holder.type.children('all').filter((child) => child.isFunction && child.has(Flag.Abstract));
  const root = builtin(holder.type.file, holder.type.file.profile.types.root ?? '');
  const own = methods.filter(
    ({ data }) => root?.kind !== 'instance' || root.type.childrenNamed(data.name).length === 0,
  );
  if (own.length === 0) return undefined;
  return own.length === 1 ? overloadsOfFunction({ declared: own[0]!, holder }) : [];
}

/** The type of a parameter of a function that is written where `expected` is wanted. */
export function expectedParameter(asker: FileView, expected: Known, index: number): Known {
  const [overload] = overloadsOf(asker, expected);
  if (!overload || overload.constructs) return undefined;
  if (index === RECEIVER) return parameterType(overload, { type: overload.signature.receiver ?? NONE });
  const parameters = openParameters(overload);
  return parameterType(overload, parameters[index] ?? parameters.find((parameter) => parameter.variadic));
}
