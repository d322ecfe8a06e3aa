import { Flag } from '../model/facts.js';
import { NONE } from '../model/terms.js';
import type { TermId } from '../model/terms.js';
import { parameterType } from './arguments.js';
import { overloadsOfFunction } from './declared-values.js';
import { typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';
import { declaredMember } from './members.js';
import { shortlist } from './shortlist.js';
import { externalTypeName } from './traits.js';
import type { Found, Known } from './values.js';

/** The repository's method to which a method of the standard library only hands a call on (see `Profile.relays`). */
export function relayedTo(asker: FileView, id: TermId): Declared | undefined {
  const { relays } = asker.profile;
  const call = relays && asker.term(id);
  const callee = call?.[0] === 'call' ? asker.term(call[1]) : undefined;
  const relay = callee?.[0] === 'member' ? relays?.get(callee[2]) : undefined;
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
