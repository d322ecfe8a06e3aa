import type { TermId } from '../../model/terms.js';
import type { Extraction } from './extraction.js';

/** Any of the objects that are made among these values, or else the first value that is known. */
export function anyOf(values: readonly TermId[], file: Extraction): TermId {
  const { facts } = file;
  const made = [...new Set(values.flatMap((value) => constructionsIn(value, file)))];
  return facts.combine('first', made.length > 1 ? [facts.combine('union', made), ...values] : [...values]);
}

/** `Disk()` or `stores.Disk()`. Other values often depend on the variable itself, which would leave a union unknown. */
function constructionsIn(id: TermId, file: Extraction): TermId[] {
  const { facts } = file;
  const term = facts.terms[id];
  if (term?.[0] === 'local') return constructionsIn(term[1], file);
  if (term?.[0] === 'first') return constructionsIn(term[1][0]!, file);
  if (term?.[0] === 'union') return term[1].flatMap((option) => constructionsIn(option, file));
  if (term?.[0] === 'new') return [id];
  const callee = term?.[0] === 'call' ? facts.terms[term[1]] : undefined;
  const name = callee?.[0] === 'name' ? callee[1] : callee?.[0] === 'member' ? callee[2] : '';
  return /^_*[A-Z]/.test(name) ? [id] : [];
}
