import { WHOLE_MODULE } from '../../model/facts.js';
import type { Alias } from '../../model/facts.js';
import { termsWithin } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Declared, FileView } from './file-view.js';
import { merged, narrowed } from './meaning.js';
import type { Wanted } from './meaning.js';
import { Cell } from './memo.js';
import type { Known } from './values.js';

/** What a term is. A name gives the declarations that it means. */
export function evaluate(file: FileView, id: TermId): Known {
  if (id === NONE) return undefined;
  const { memo, recursion } = file.repository;
  return memo.get((file.values[id] ??= new Cell()), () => recursion.compute(file, id));
}

/** The value that a CommonJS module is as a whole. */
export function wholeModule(file: FileView): Known {
  return merged(file.aliasesNamed(WHOLE_MODULE).map((alias) => evaluate(file, alias.target)));
}

/** An import that leads nowhere still hides the names further out. */
export function aliasValue(file: FileView, alias: Alias, wanted: Wanted): Known {
  const isOtherMeaning = alias.meaning === 'type' ? wanted === 'value' : alias.meaning === 'value' && wanted === 'type';
  if (isOtherMeaning) return undefined;
  return narrowed(evaluate(file, alias.target) ?? { kind: 'unbound', name: alias.name }, wanted);
}

/** The term that names what a reference is about: the callee of a call, the type of an annotation. */
export function nameTermOf(file: FileView, id: TermId): TermId {
  const term = file.term(id);
  const head = term?.[0] === 'call' || term?.[0] === 'new' ? term[1] : id;
  const inner = file.term(head);
  return inner?.[0] === 'instance' ? inner[1] : head;
}

export function mentionsDeclaration(file: FileView, term: TermId, declared: Declared): boolean {
  return [...termsWithin(file.facts.terms, [term])].some((id) => {
    const inner = file.term(id);
    return inner?.[0] === 'declared'
      ? inner[1].includes(declared.id)
      : inner?.[0] === 'name' && inner[1] === declared.data.name;
  });
}
