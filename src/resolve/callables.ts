import { Flag } from '../model/facts.js';
import { NONE } from '../model/terms.js';
import { blocksOf } from './blocks.js';
import { boundOf, force, instanceOf, overloadsOfFunction, selfOf } from './declared-values.js';
import type { Declared, FileView } from './file-view.js';
import { ancestorsOfInstance, partsOf } from './hierarchy.js';
import { declaredMember } from './members.js';
import { wholeModule } from './modules.js';
import { followChains } from './protocols.js';
import { substitutionOf } from './substitution.js';
import { firstKnown, NO_ARGS } from './values.js';
import type { Instance, Known, Overload, Value } from './values.js';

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
      return nonEmpty(callSignaturesOf(value)) ?? wrappedSignatures(asker, value);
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
  const inherits = asker.profile.constructs === 'type';
  const overloads = ofType(subject) ?? (inherits ? firstKnown(ancestorsOfInstance(subject), ofType) : undefined);
  return overloads?.map((overload) => ({ ...overload, constructs })) ?? [{ ...implicit, constructs }];
}

export function ownConstructors(type: Declared): Declared[] {
  const owners = [...partsOf(type), ...blocksOf(type)];
  return owners
    .flatMap((owner) => owner.children('constructors'))
    .filter((constructor) => !constructor.has(Flag.Static));
}

/** How an instance can be called: by its type's own signatures, a special member, or its one abstract method. */
function callSignaturesOf(subject: Instance): readonly Overload[] {
  const { callMember, functionalInterfaces } = subject.type.file.profile;
  const member = callMember === undefined ? undefined : declaredMember(subject, callMember, 'any');
  if (member) return member.found.flatMap(overloadsOfFunction);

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
  if (declared || !functionalInterfaces || subject.type.data.kind !== 'interface') return declared ?? [];
  return firstKnown(line, (holder) => (holder?.kind === 'instance' ? soleAbstractMethod(holder) : undefined)) ?? [];
}

/** A `Box<dyn Fn()>` is called like what it holds. */
function wrappedSignatures(asker: FileView, wrapper: Instance): readonly Overload[] {
  const { autoDereference } = asker.profile;
  const held =
    autoDereference && wrapper.type.file.isPrelude ? followChains(asker, wrapper, autoDereference) : undefined;
  return held?.kind === 'instance' || held?.kind === 'typeParameter' ? [] : overloadsOf(asker, held);
}

function soleAbstractMethod(holder: Instance): Overload[] | undefined {
  const methods = holder.type.children('all').filter((child) => child.isFunction && child.has(Flag.Abstract));
  const own = methods.filter(({ data }) => data.name !== 'equals' && data.name !== 'toString');
  if (own.length === 0) return undefined;
  return own.length === 1 ? overloadsOfFunction({ declared: own[0]!, holder }) : [];
}

function nonEmpty<List extends readonly unknown[]>(list: List): List | undefined {
  return list.length > 0 ? list : undefined;
}
