import type { Protocol } from '../../model/terms.js';
import type { FileView } from '../core/file-view.js';
import { externalResult } from '../core/library.js';
import type { MemberChain } from '../core/profile.js';
import { substitute } from '../core/substitution.js';
import { combined, firstKnown, pointersOf, withPointers } from '../core/values.js';
import type { Known, Value } from '../core/values.js';
import { force, typeOf } from '../types/declared-values.js';
import { resultOfOverload } from '../types/signatures.js';
import { directMember } from './members.js';

/** The step of a chain that goes to what a pointer or an iterator points to. */
export const DEREFERENCE = '*';

/** Awaiting what is no promise, and following what is no smart pointer, give the value itself. */
const TRANSPARENT: ReadonlySet<Protocol> = new Set(['awaited', 'pointee']);

const MOST_WRAPPERS = 4;

/** What a container or wrapper holds. */
export function unwrap(asker: FileView, value: Known, protocol: Protocol, wrappers = 0): Known {
  if (!value || wrappers > MOST_WRAPPERS) return undefined;
  if (pointersOf(value) > 0) return withPointers(value, -1);
  if (value.kind === 'union')
    return combined(
      'union',
      value.parts.map((part) => unwrap(asker, part, protocol, wrappers)),
    );
  return asker.profile.containers.unwrap(asker, value, protocol, wrappers);
}

/** Follows the language's chain of members for the protocol. */
export function byProtocol(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  if (value.kind === 'external') {
    if (value.holds && (protocol === 'element' || protocol === 'indexed')) return value.holds;
    return TRANSPARENT.has(protocol) && !value.typeArguments ? value : externalResult(value, false);
  }
  const chain = chainFor(asker, value, protocol);
  if (chain) return followChain(asker, value, chain, wrappers);
  if (TRANSPARENT.has(protocol)) return value;
  return protocol === 'indexed' && value.kind === 'object' ? anyPropertyOf(value) : undefined;
}

export function chainFor(asker: FileView, value: Value, protocol: Protocol): MemberChain | undefined {
  return asker.profile.containers.protocols[protocol]?.find((names) => applies(asker, value, names));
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
  const field =
    value &&
    (followChains(asker, value, [[String(index)]]) ?? asker.profile.containers.positionIn?.(asker, value, index));
  return field ?? unwrap(asker, value, 'element');
}

function applies(asker: FileView, value: Value, [name = '']: MemberChain): boolean {
  return directMember({ asker, name, wanted: 'any' }, value, value)?.kind === 'named';
}

export function followChain(asker: FileView, start: Value, chain: MemberChain, wrappers = 0): Known {
  let value: Known = start;
  for (const name of chain) {
    if (name === DEREFERENCE) return unwrap(asker, value, 'pointee', wrappers + 1);
    const member: Known = value && directMember({ asker, name, wanted: 'any' }, value, value);
    const isMethod = member?.kind === 'named' && member.found[0]!.declared.isFunction;
    value = force(member);
    if (isMethod && value?.kind === 'callable') value = firstKnown(value.overloads, resultOfOverload);
  }
  return value?.kind === 'library' && value.typeName === undefined ? undefined : value;
}

function anyPropertyOf({ file, term, substitution }: Extract<Value, { kind: 'object' }>): Known {
  const object = file.term(term);
  const values = object?.[0] === 'object' ? object[2] : [];
  return substitute(
    combined(
      'union',
      values.map((value) => typeOf(file, value)),
    ),
    substitution,
  );
}
