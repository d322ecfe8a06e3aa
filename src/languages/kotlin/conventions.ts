import type { Conventions } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { jvmConventions } from '../shared/jvm/conventions.js';

/** These are called by syntax wherever they override one that is marked `operator`. */
const OPERATORS = /^(?:toString|equals|hashCode|compareTo|iterator|hasNext|next|contains|getValue|setValue|close)$/;

const isForPlatform = ({ signature = '' }: CodeSymbol): boolean => /^(?:\w+ )*(?:expect|actual) /.test(signature);

export const conventions: Conventions = {
  ...jvmConventions,
  namedUnder,
  overriding: 'marked',
  callsUnasked: ({ kind, name, signature = '' }) =>
    (kind === 'method' && OPERATORS.test(name)) || /^(?:\w+ )*operator /.test(signature),
  areTwins: (one, other) => one.qualifiedName === other.qualifiedName && isForPlatform(one) && isForPlatform(other),
};

/** `Parcel.label` is an extension of `Parcel`, or a member of its companion, whose id says so. */
function namedUnder({ id, file, flags, signature = '' }: CodeSymbol): string | undefined {
  if (!(flags & Flag.Extension)) return /^([\w.]+)\.\w/.exec(id.slice(file.length + 1))?.[1];
  return /\b(?:fun|va[lr]) (?:<[^(]*?> )?([\w.]+?)(?:\.Companion)?(?:<[^(]*>)?\??\.\w+(?:[(:\s]|$)/.exec(
    signature,
  )?.[1];
}
