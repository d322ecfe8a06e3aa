import { calledMethod, NOTHING, text, textOf } from '../value.js';
import { referredValue } from '../variables.js';
import type { Idioms } from './index.js';

export const ruby: Idioms = {
  value(id, term, scope) {
    if (term[0] === 'literal') return term[1] === 'NilClass' && term[2] === 'nil' ? NOTHING : undefined;
    // A constant, and a method without a receiver, are found along lines that only the resolver knows.
    const isScoped = term[0] === 'member' && (term[3] === 'type' || term[3] === 'value');
    const value = isScoped ? referredValue(scope.file.referentOf(id), scope) : undefined;
    return value && { ...value, written: scope.file.expression(id) };
  },

  result(call) {
    const { owner, name } = calledMethod(call) ?? {};
    if (name === 'freeze' || name === 'dup') return owner;
    if (owner?.is !== 'text' && owner?.is !== 'constant') return undefined;
    if (name === 'to_sym') return { is: 'constant', text: owner.text };
    return name === 'to_s' ? text(textOf(owner)) : undefined;
  },
};
