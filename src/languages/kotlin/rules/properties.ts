// What a name means where it is not called. Java's getters count as properties.
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { matchTypes } from '../../../resolve/calls/inference.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import type { MemberSearch, NameSearch } from '../../../resolve/core/profile.js';
import { substitute } from '../../../resolve/core/substitution.js';
import { firstKnown } from '../../../resolve/core/values.js';
import type { Found, Known, Named, Value } from '../../../resolve/core/values.js';
import { withoutLending } from '../../../resolve/members/members.js';
import { lexically } from '../../../resolve/names/scopes.js';
import { inRootSpace } from '../../../resolve/names/top-level.js';
import { passingCost } from '../../../resolve/overloads/cost.js';
import { force, overloadsOfFunction, typeOf } from '../../../resolve/types/declared-values.js';
import { resultOfOverload } from '../../../resolve/types/signatures.js';
import { known, levelsAround, levelsOn, receiversIn, receiverTypeOf, without } from './levels.js';

export function lookUp(search: NameSearch): Known {
  const { file, name, wanted, from } = search;
  const term = file.term(search.term);
  if (wanted !== 'data' || term?.[0] !== 'name') return lexically(search);
  const receivers = term[4] ?? NONE;
  if (name === 'this') return receiversIn(file, receivers).find(({ kind }) => kind !== 'static');
  if (name === 'it' && from === NONE && receivers !== NONE) return implicitParameter(file, receivers);
  const found = propertyAround(file, term);
  if (found) return valueOfProperty(file, found);
  const imported = lexically(search);
  return imported?.kind === 'named' ? inRootSpace(search) : imported;
}

export function findMember(search: MemberSearch, subject: Value): Known {
  if (search.wanted !== 'data') return withoutLending(search, subject);
  const found = propertyOn(search.asker, subject, search.name);
  return found?.kind === 'named' ? valueOfProperty(search.asker, found) : found;
}

/** The property, or else the getter, that a bare name reads. */
export function propertyAround(file: FileView, [, name, from, , receivers = NONE]: TermOf<'name'>): Named | undefined {
  return firstKnown(levelsAround({ file, name, wanted: 'data', receivers }, from), (level) => propertyIn(file, level));
}

/** The same for `subject.name`. */
export function propertyOn(file: FileView, subject: Known, name: string): Known {
  const receiver = known(file, subject);
  let unseen: Known;
  for (const level of receiver ? levelsOn({ file, name, wanted: 'data', receivers: NONE }, receiver) : []) {
    const found = propertyIn(file, level);
    if (found) return found;
    if (level?.kind !== 'named') unseen ??= level;
  }
  return unseen;
}

/** A method is in a level only as a getter. Of several extensions, that with the nearest receiver is meant. */
function propertyIn(asker: FileView, level: Known): Named | undefined {
  const left = without(level, (each) => each.data.kind === 'function' || (each.isFunction && each.has(Flag.Extension)));
  if (left?.kind !== 'named') return undefined;
  if (!left.found[0]!.declared.has(Flag.Extension)) return left;
  const cost = ({ declared, receiver }: Found): number => passingCost(asker, receiver, receiverTypeOf(declared));
  return { ...left, found: [left.found.reduce((best, next) => (cost(next) < cost(best) ? next : best))] };
}

/** A getter and a generic extension give their type in place of themselves, and `links.ts` finds them again. */
function valueOfProperty(asker: FileView, property: Named): Known {
  const found = property.found[0]!;
  const { declared, receiver } = found;
  if (declared.data.kind === 'method') return resultOfOverload(overloadsOfFunction(found)[0]!);
  const open = declared.has(Flag.Extension) ? declared.children('typeParameters') : [];
  if (open.length === 0) return property;
  const types = matchTypes(asker, open, receiverTypeOf(declared), receiver);
  return substitute(force(property), { types, receiver: undefined });
}

/** `pair` holds the parameter of the innermost lambda, and the `it` outside that. */
function implicitParameter(file: FileView, pair: TermId): Known {
  const term = file.term(pair);
  const [own = NONE, outer = NONE] = term?.[0] === 'tuple' ? term[1] : [];
  const parameter = file.term(own);
  const [wanted] = parameter?.[0] === 'expectedParameter' ? overloadsOf(file, typeOf(file, parameter[1])) : [];
  return typeOf(file, wanted?.signature.parameters.length === 0 ? outer : own);
}
