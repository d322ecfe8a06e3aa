import { Flag, hasFlag } from '../../../model/facts.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { evaluate } from '../evaluate.js';
import { anyInstance } from '../members.js';
import type { Scope } from '../scope.js';
import { declarationOf } from '../value.js';
import type { Value } from '../value.js';
import { referredValue } from '../variables.js';
import type { Idioms } from './index.js';

export const csharp: Idioms = {
  value(id, term, scope) {
    const { file } = scope;
    if (term[0] === 'member') return extensionMethod(id, term, scope);
    // A `using` names no types, so a dependency's type is known only by how it is written.
    const type = term[0] === 'instance' ? file.referentOf(term[1]) : undefined;
    if (type?.is === 'external') return anyInstance({ is: 'external', name: type.name }, id, scope);
    // Of the two names that an attribute may have, one is the repository's.
    const chosen = term[0] === 'first' ? file.referentOf(id) : undefined;
    const isClass = chosen?.is === 'declaration' && chosen.file.facts.declarations[chosen.id]!.kind === 'class';
    return isClass ? referredValue(chosen, scope) : undefined;
  },
};

function extensionMethod(id: TermId, [, owner, name, meaning]: TermOf<'member'>, scope: Scope): Value | undefined {
  if (meaning !== 'value') return undefined;
  // What a dependency's method gives has no known type, so the resolver finds nothing on it.
  const method = referredValue(scope.file.referentOf(id) ?? scope.file.extensionReferent(name), scope);
  const isExtension = method?.is === 'function' && hasFlag(declarationOf(method), Flag.Extension);
  return isExtension ? { ...method, self: evaluate(owner, scope) } : undefined;
}
