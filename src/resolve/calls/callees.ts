import type { TermId } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import type { Found, Known } from '../core/values.js';
import { memberTerm } from '../members/members.js';
import { typeOf } from '../types/declared-values.js';
import { shortlist } from '../types/shortlist.js';

/** What a call calls. Of very many overloads, only those that its arguments may fit. */
export function calleeOf(file: FileView, callee: TermId, args: readonly TermId[]): Known {
  const value = file.profile.calls.callee(file, callee, args);
  if (value?.kind !== 'named' || !file.profile.overloads.haveBodies) return value;
  const isPositional = (id: TermId): boolean => file.term(id)?.[0] !== 'keyword' && file.term(id)?.[0] !== 'spread';
  const found = shortlist(value.found, () => (args.every(isPositional) ? args.map((id) => typeOf(file, id)) : []));
  return found === value.found ? value : { ...value, found };
}

/** For `callee`, where a field and a method may share a name: a call passes over the field. */
export function methodsFirst(file: FileView, id: TermId): Known {
  const value = evaluate(file, id);
  const term = file.term(id);
  const isCallable = ({ declared }: Found): boolean =>
    declared.isFunction || declared.isType || declared.data.kind === 'enumMember';
  if (value?.kind !== 'named' || value.found.some(isCallable)) return value;
  if (term?.[0] === 'member') return memberTerm(file, term, 'callable') ?? value;
  if (term?.[0] !== 'name') return value;
  const method = file.profile.names.lookUp({ file, name: term[1], wanted: 'callable', from: term[2], term: id });
  return method?.kind === 'named' ? method : value;
}
