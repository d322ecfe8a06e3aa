// A function that is stored in a field or variable overrides it: a call through the pointer may run that function.
import { Flag } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import type { TermId } from '../../../model/terms.js';
import { overloadsOf } from '../../../resolve/calls/callables.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { isTarget } from '../../../resolve/core/meaning.js';
import type { Meant } from '../../../resolve/core/profile.js';
import { named } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { definitionOf } from '../../../resolve/links/prototypes.js';
import { typeOf } from '../../../resolve/types/declared-values.js';

/** For `links.redirect`. */
export function withStoredFunctions(file: FileView, id: TermId, kind: EdgeKind, meant: Meant): Meant {
  const term = kind === 'overrides' ? file.term(id) : undefined;
  if (term?.[0] !== 'binary') return meant;
  const functions = declarationsIn(evaluate(file, term[3])).filter((each) => each.isFunction);
  const holder = functions.length > 0 ? holderAt(file, term[2]) : undefined;
  if (!holder) return meant;
  // Casts hide a mismatch. But where only its place in a list tells the field, a mismatch shows a miscount.
  const count = overloadsOf(file, named([holder]))[0]?.signature.parameters.length;
  const isNamed = file.term(term[2])?.[0] !== 'position' && count !== undefined && functions.length === 1;
  const stored = isNamed
    ? functions[0]
    : functions.find(({ data }) => data.signatures![0]!.parameters.length === count);
  const subject = stored && definitionOf(stored, file);
  return subject && isTarget(subject) ? { ...meant, targets: [definitionOf(holder, file)], subject } : meant;
}

function holderAt(file: FileView, id: TermId): Declared | undefined {
  const term = file.term(id);
  if (term?.[0] === 'position') return fieldsOf(typeOf(file, term[1]))[term[2]];
  return declarationsIn(evaluate(file, id)).find(({ data }) => data.kind === 'field' || data.kind === 'variable');
}

/** In the order in which a braced list fills them and a structured binding takes them. */
export function fieldsOf(value: Known): Declared[] {
  if (value?.kind !== 'instance') return [];
  return value.type.children('all').filter((each) => each.data.kind === 'field' && !each.has(Flag.Static));
}

function declarationsIn(value: Known): Declared[] {
  return value?.kind === 'named' && value.link !== 'indirect' ? value.found.map(({ declared }) => declared) : [];
}
