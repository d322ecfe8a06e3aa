// Which model a Django query is about.
import type { TermId } from '../../model/terms.js';
import type { Referent, ResolvedFile } from '../../resolve/index.js';
import { isModel } from './django-models.js';

/** Methods whose result is no query. */
const ENDS_QUERY = /^a?(?:get|first|last|earliest|latest|create|\w+_or_create|aggregate|in_bulk)$/;
const LONGEST_CHAIN = 40;

/** The id of a model, and where a query starts at one of its rows, the relation: `keeper.dogs.filter(…)`. */
export type Rows = [model: string, relation?: string];

/** What a term is made of by `|`, `&` or a condition, or what a local holds. */
export function operandsOf(id: TermId, { facts: { terms } }: ResolvedFile): readonly TermId[] {
  const term = terms[id];
  if (term?.[0] === 'first' || term?.[0] === 'union') return term[1];
  if (term?.[0] === 'local') return [term[2] ?? term[1]];
  const callee = term?.[0] === 'call' ? terms[term[1]] : undefined;
  return term?.[0] === 'call' && callee?.[0] === 'member' && callee[2].startsWith('__') ? [callee[1], ...term[2]] : [];
}

/** What a manager or a query set selects from, if all the ways to it agree. */
export function rowsOf(start: TermId, file: ResolvedFile): Rows | undefined {
  const { terms } = file.facts;
  const found = new Map<string, Rows>();
  const chain = new Set([start]);
  for (const id of chain) {
    if (chain.size > LONGEST_CHAIN) return undefined;
    const term = terms[id];
    const callee = term?.[0] === 'call' ? terms[term[1]] : undefined;
    const isNarrowed = callee?.[0] === 'member' && !ENDS_QUERY.test(callee[2]);
    for (const before of isNarrowed ? [callee[1]] : operandsOf(id, file)) chain.add(before);
    const rows = rowsAt(id, file);
    if (rows) found.set(rows.join(), rows);
  }
  return found.size === 1 ? [...found.values()][0] : undefined;
}

/** For `Dog.objects`, `keeper.dogs` and the annotation `QuerySet[Dog]`. */
function rowsAt(id: TermId, file: ResolvedFile): Rows | undefined {
  const term = file.facts.terms[id];
  if (term?.[0] === 'member')
    return rowsOfModel(file.referentOf(term[1])) ?? rowsOfModel(file.typeReferent(term[1]), term[2]);
  const isAnnotated = term?.[0] === 'instance' && term[2].length > 0 && file.libraryTypeOf(id).endsWith('.QuerySet');
  return isAnnotated ? rowsOfModel(file.typeReferent(term[2][0]!)) : undefined;
}

export function rowsOfModel(type: Referent | undefined, relation?: string): Rows | undefined {
  if (type?.is !== 'declaration' || !isModel(type.file, type.id)) return undefined;
  const id = type.file.symbolAt(type.id);
  return relation === undefined || relation === 'objects' ? [id] : [id, relation];
}
