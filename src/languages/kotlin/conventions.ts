import type { Conventions } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';

/** These are called by syntax wherever they override one that is marked `operator`. */
const OPERATORS = /^(?:toString|equals|hashCode|compareTo|iterator|hasNext|next|contains|getValue|setValue|close)$/;

const isForPlatform = ({ signature = '' }: CodeSymbol): boolean => /^(?:\w+ )*(?:expect|actual) /.test(signature);

export const conventions: Conventions = {
  qualifiesBySpace: true,
  overriding: 'marked',
  callsUnasked: ({ kind, name, signature = '' }) =>
    (kind === 'method' && OPERATORS.test(name)) || /^(?:\w+ )*operator /.test(signature),
  areTwins: (one, other) => one.qualifiedName === other.qualifiedName && isForPlatform(one) && isForPlatform(other),
};
