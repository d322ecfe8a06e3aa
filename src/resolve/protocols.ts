import { Flag } from '../model/facts.js';
import { DEREFERENCE } from '../model/profile.js';
import type { MemberChain } from '../model/profile.js';
import type { Protocol } from '../model/terms.js';
import { expectedParameter, resultOfOverload } from './calls.js';
import { force } from './declared-values.js';
import { typeOf } from './evaluate.js';
import { externalResult } from './externals.js';
import type { FileView } from './file-view.js';
import { directMember } from './members.js';
import { substitute } from './substitution.js';
import { combined, pointersOf, withPointers } from './values.js';
import type { Known, Value } from './values.js';

/** Awaiting what is no promise, and following what is no smart pointer, give the value itself. */
const TRANSPARENT: ReadonlySet<Protocol> = new Set(['awaited', 'pointee']);

const MOST_WRAPPERS = 4;
const SAMPLED_PROPERTIES = 16;

/** What a container or wrapper holds. */
export function unwrap(asker: FileView, value: Known, protocol: Protocol, wrappers = 0): Known {
  if (!value || wrappers > MOST_WRAPPERS) return undefined;
  if (pointersOf(value) > 0) return withPointers(value, -1);
  if (value.kind === 'union')
    return combined(
      'union',
      value.parts.map((part) => unwrap(asker, part, protocol, wrappers)),
    );
  if (value.kind === 'external') {
    if (value.rowsOf && (protocol === 'element' || protocol === 'indexed')) return value.rowsOf;
    return TRANSPARENT.has(protocol) && !value.typeArguments ? value : externalResult(value, false);
  }
  // Go ranges over a function, which hands each key and element to the function that it is given.
  if (
    value.kind === 'callable' &&
    asker.profile.protocols.key &&
    !TRANSPARENT.has(protocol) &&
    protocol !== 'indexed'
  ) {
    return expectedParameter(asker, expectedParameter(asker, value, 0), protocol === 'key' ? 0 : 1);
  }
  const { protocols, autoDereference } = asker.profile;
  const chain = (protocols[protocol] ?? []).find((names) => applies(asker, value, names));
  if (chain) {
    const inner = followChain(asker, value, chain, wrappers);
    return protocol === 'awaited' && asker.profile.hasCompiler ? unwrap(asker, inner, protocol, wrappers + 1) : inner;
  }
  if (protocol === 'awaited' && autoDereference) {
    return unwrap(asker, followChains(asker, value, autoDereference), protocol, wrappers + 1) ?? value;
  }
  if (TRANSPARENT.has(protocol)) return value;
  if (protocol === 'indexed' && value.kind === 'object') return anyPropertyOf(value);
  return autoDereference && unwrap(asker, followChains(asker, value, autoDereference), protocol, wrappers + 1);
}

/** Follows the first chain whose first member the value has. */
export function followChains(asker: FileView, value: Value, chains: readonly MemberChain[]): Known {
  const chain = chains.find((names) => applies(asker, value, names));
  return chain && followChain(asker, value, chain);
}

/** A position in a tuple, a numbered field, or any element of a list. */
export function positionIn(asker: FileView, value: Known, index: number): Known {
  if (value?.kind === 'tuple') return value.items.at(index);
  if (value?.kind === 'union')
    return combined(
      'union',
      value.parts.map((part) => positionIn(asker, part, index)),
    );
  if (value?.kind === 'external') return value;
  const field = value && (followChains(asker, value, [[String(index)]]) ?? deconstructed(asker, value, index));
  return field ?? unwrap(asker, value, 'element');
}

function deconstructed(asker: FileView, value: Value, index: number): Known {
  if (asker.profile.positionalFields && value.kind === 'instance') {
    const fields = value.type.children('all').filter((each) => each.data.kind === 'field' && !each.has(Flag.Static));
    return fields[index] && followChain(asker, value, [fields[index].data.name]);
  }
  const name = asker.profile.deconstructionMember;
  const method = name === undefined ? undefined : directMember({ asker, name, wanted: 'callable' }, value, value);
  return method?.kind === 'named' ? expectedParameter(asker, method, index) : undefined;
}

function applies(asker: FileView, value: Value, [name = '']: MemberChain): boolean {
  return directMember({ asker, name, wanted: 'any' }, value, value)?.kind === 'named';
}

function followChain(asker: FileView, start: Value, chain: MemberChain, wrappers = 0): Known {
  let value: Known = start;
  for (const name of chain) {
    if (name === DEREFERENCE) return unwrap(asker, value, 'pointee', wrappers + 1);
    const member: Known = value && directMember({ asker, name, wanted: 'any' }, value, value);
    const isMethod = member?.kind === 'named' && member.found[0]!.declared.isFunction;
    value = force(member);
    if (isMethod && value?.kind === 'callable') value = value.overloads[0] && resultOfOverload(value.overloads[0]);
  }
  return value?.kind === 'library' && value.typeName === undefined ? undefined : value;
}

function anyPropertyOf({ file, term, substitution }: Extract<Value, { kind: 'object' }>): Known {
  const object = file.term(term);
  const values = object?.[0] === 'object' ? object[2].slice(0, SAMPLED_PROPERTIES) : [];
  return substitute(
    combined(
      'union',
      values.map((value) => typeOf(file, value)),
    ),
    substitution,
  );
}
