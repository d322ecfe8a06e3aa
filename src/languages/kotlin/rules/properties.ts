// What a name means where it is not called. Java's getters count as properties.
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { matchTypes } from '../../../resolve/calls/inference.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import type { MemberSearch, NameSearch } from '../../../resolve/core/profile.js';
import { substitute } from '../../../resolve/core/substitution.js';
import { firstKnown } from '../../../resolve/core/values.js';
import type { Known, Named, Value } from '../../../resolve/core/values.js';
import { withoutLending } from '../../../resolve/members/members.js';
import { lexically } from '../../../resolve/names/scopes.js';
import { inRootSpace } from '../../../resolve/names/top-level.js';
import { passingCost } from '../../../resolve/overloads/cost.js';
import { force, overloadsOfFunction, typeOf } from '../../../resolve/types/declared-values.js';
import { resultOfOverload } from '../../../resolve/types/signatures.js';
import { known, levelsAround, levelsOn, receiversIn, receiverTypeOf, without } from './levels.js';
import { asValue } from './objects.js';

export function lookUp(search: NameSearch): Known {
  const { file, name, wanted, from } = search;
  if (wanted !== 'data') return lexically(search);
  const term = file.term(search.term);
  const receivers = (term?.[0] === 'name' ? term[4] : undefined) ?? NONE;
  if (name === 'this') return receiversIn(file, receivers).find(({ kind }) => kind !== 'static');
  if (name === 'it' && from === NONE) return implicitParameter(file, receivers);
  const found = firstKnown(levelsAround({ file, name, wanted, receivers }, from), nonFunctions);
  if (found) return valueOfProperty(file, found);
  const imported = lexically(search);
  return imported?.kind === 'named' ? inRootSpace(search) : imported;
}

export function findMember(search: MemberSearch, subject: Value): Known {
  if (search.wanted !== 'data') return withoutLending(search, subject);
  const found = propertyOn(search.asker, subject, search.name);
  return found?.kind === 'named' ? valueOfProperty(search.asker, found) : found;
}

/** The property, or else the getter, that `subject.name` reads. */
export function propertyOn(file: FileView, subject: Known, name: string): Known {
  const receiver = known(file, subject);
  let unseen: Known;
  for (const level of receiver ? levelsOn({ file, name, wanted: 'data', receivers: NONE }, receiver) : []) {
    const found = nonFunctions(level);
    if (found) return found;
    if (level?.kind !== 'named') unseen ??= level;
  }
  return unseen;
}

/** A getter stays, as the level holds it only if it was asked for as a property. */
export function nonFunctions(level: Known): Named | undefined {
  const left = without(
    level,
    (each) => each.data.kind === 'function' || (each.isFunction && each.data.signatures![0]!.parameters.length > 0),
  );
  return left?.kind === 'named' ? left : undefined;
}

/** A getter and a generic extension give their type in place of themselves, since it depends on the receiver. */
function valueOfProperty(asker: FileView, property: Named): Known {
  const [first] = property.found;
  if (first!.declared.data.kind === 'method') return resultOfOverload(overloadsOfFunction(first!)[0]!);
  if (first!.declared.data.kind !== 'getter') return property;
  const cost = ({ declared, receiver }: Named['found'][number]): number =>
    passingCost(asker, receiver, receiverTypeOf(declared));
  const best = property.found.reduce((leader, next) => (cost(next) < cost(leader) ? next : leader));
  const chosen: Named = { ...property, found: [best] };
  if (!best.declared.file.isPrelude) return chosen;
  const types = matchTypes(
    asker,
    best.declared.children('typeParameters'),
    receiverTypeOf(best.declared),
    asValue(best.receiver),
  );
  return substitute(force(chosen), { types, receiver: undefined });
}

/** `pair` holds the parameter of the innermost lambda, and the `it` outside that. */
function implicitParameter(file: FileView, pair: TermId): Known {
  const term = file.term(pair);
  const [own = NONE, outer = NONE] = term?.[0] === 'tuple' ? term[1] : [];
  const parameter = file.term(own);
  const [wanted] = parameter?.[0] === 'expectedParameter' ? overloadsOf(file, typeOf(file, parameter[1])) : [];
  return typeOf(file, wanted?.signature.parameters.length === 0 ? outer : own);
}
