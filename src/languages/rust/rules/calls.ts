import { Flag } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { CALLED } from '../../../resolve/core/library.js';
import type { Meant } from '../../../resolve/core/profile.js';
import type { Found, Known } from '../../../resolve/core/values.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { blockSubject, overloadsOfFunction, typeOf } from '../../../resolve/types/declared-values.js';
import { shortlist } from '../../../resolve/types/shortlist.js';
import { parameterType } from '../../../resolve/types/signatures.js';
import { externalTypeName, traitOf } from './traits.js';

/** What a method of the standard library calls in its turn: the `method` of a block that implements `trait`. */
interface Relay {
  trait: string;
  method: string;
  /** Whose block it is. The result's type is the call's first type argument. */
  on: 'receiver' | 'result';
  /** The receiver becomes the argument, and so chooses among several blocks. */
  passesReceiver?: boolean;
}

const RELAYS = new Map<string, Relay>([
  ['to_string', { trait: 'Display', method: 'fmt', on: 'receiver' }],
  ['parse', { trait: 'FromStr', method: 'from_str', on: 'result' }],
  ['default', { trait: 'Default', method: 'default', on: 'result' }],
  ['into', { trait: 'From', method: 'from', on: 'result', passesReceiver: true }],
  ['try_into', { trait: 'TryFrom', method: 'try_from', on: 'result', passesReceiver: true }],
]);

/** A call that names a trait's or the library's method goes to the implementation that it runs. */
export function toImplementation(file: FileView, id: TermId, kind: EdgeKind, meant: Meant): Meant {
  const {
    value,
    targets: [target],
  } = meant;
  const isOwn = value?.kind === 'named' && !value.found[0]!.declared.file.isPrelude;
  const reached =
    (kind === 'call' && !isOwn ? relayedTo(file, id) : undefined) ?? libraryImplementationCalled(file, id, value);
  if (reached) return { targets: [reached], isExact: false, value };
  return target && value?.kind === 'named' ? { ...meant, targets: [implementationCalled(file, id, target)] } : meant;
}

/** The repository's method to which a method of the standard library only hands a call on. */
function relayedTo(asker: FileView, id: TermId): Declared | undefined {
  const call = asker.term(id);
  const callee = call?.[0] === 'call' ? asker.term(call[1]) : undefined;
  const relay = callee?.[0] === 'member' ? RELAYS.get(callee[2]) : undefined;
  if (!relay || call?.[0] !== 'call' || callee?.[0] !== 'member' || call[2].length > 0) return undefined;

  const receiver = typeOf(asker, callee[1]);
  const owner = relay.on === 'receiver' ? receiver : typeOf(asker, call[3]?.[0] ?? NONE);
  if (!receiver || owner?.kind !== 'instance') return undefined;
  const found = declaredMember(owner, relay.method, 'callable')?.found ?? [];
  const fitting = shortlist(found, () => (relay.passesReceiver ? [receiver] : [])).filter(
    (each) => implementsTrait(each.declared, relay.trait) && (!relay.passesReceiver || takes(each, receiver)),
  );
  // References are left out of types, so `From<&T>` cannot be told from `From<T>`.
  return fitting.length === 1 ? fitting[0]!.declared : undefined;
}

function implementsTrait({ parent, file }: Declared, trait: string): boolean {
  if (parent?.data.kind !== 'block' || parent.has(Flag.Inactive)) return false;
  return externalTypeName(typeOf(file, parent.data.bases?.[0] ?? NONE)) === trait;
}

function takes(method: Found, given: Known): boolean {
  const [overload] = overloadsOfFunction(method);
  return isSameType(overload && parameterType(overload, overload.signature.parameters[0]), given);
}

/** Type arguments count where both are known. */
function isSameType(wanted: Known, given: Known): boolean {
  if (wanted?.kind !== 'instance' || given?.kind !== 'instance') {
    const name = externalTypeName(wanted);
    return name !== undefined && name === externalTypeName(given);
  }
  const agrees = (argument: Known, index: number): boolean =>
    argument?.kind !== 'instance' || !given.args[index] || isSameType(argument, given.args[index]);
  return wanted.type === given.type && wanted.args.every(agrees);
}

/** `Trait::method(value)` goes to the value's own implementation, where its type is known. */
function implementationCalled(asker: FileView, id: TermId, method: Declared): Declared {
  const trait = method.parent;
  const call = asker.term(id);
  if (trait?.data.kind !== 'trait' || method.has(Flag.Static) || call?.[0] !== 'call') return method;
  const callee = asker.term(call[1]);
  if (callee?.[0] !== 'member' || typeOf(asker, callee[1])?.kind !== 'static') return method;
  const value = typeOf(asker, call[2][0] ?? NONE);
  const members = value?.kind === 'instance' ? declaredMember(value, method.data.name, 'callable') : undefined;
  return members?.found.find(({ declared }) => traitOf(declared) === trait)?.declared ?? method;
}

/** The same for a trait of a library, as in `Display::fmt(value, f)`. */
function libraryImplementationCalled(asker: FileView, id: TermId, callee: Known): Declared | undefined {
  const call = asker.term(id);
  if (callee?.kind !== 'external' || call?.[0] !== 'call') return undefined;
  const [trait, name] = callee.path.slice(-2);
  const value = name === undefined || callee.path.includes(CALLED) ? undefined : typeOf(asker, call[2][0] ?? NONE);
  const members = value?.kind === 'instance' ? declaredMember(value, name!, 'callable') : undefined;
  return members?.found.find(({ declared: { parent, file, data } }) => {
    const implemented = parent?.data.kind === 'block' ? typeOf(file, parent.data.bases?.[0] ?? NONE) : undefined;
    return !(data.flags & Flag.Static) && externalTypeName(implemented) === trait;
  })?.declared;
}

/**
 * Whether a method that a trait gives to a library's type seems to call itself. It then hands on to the type's own
 * method of that name, which is not seen.
 */
export function handsOnToLibrary(method: Declared, asker: FileView, from: DeclarationId): boolean {
  const { parent, file, id } = method;
  if (id !== from || file !== asker || parent?.data.kind !== 'block' || !parent.data.bases) return false;
  const subject = blockSubject(parent);
  if (subject?.kind !== 'instance') return externalTypeName(subject) !== undefined;
  return subject.type.file.isPrelude && subject.args.length === 0;
}
