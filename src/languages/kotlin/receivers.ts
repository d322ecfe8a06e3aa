// A bare name may be a member of any receiver around it: a class, an extension's receiver, or that of a lambda. Which
// it is takes types to tell, so each name carries them as a list: a `tuple` of the innermost and the rest.
import { NONE } from '../../model/terms.js';
import type { Meaning, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';
import type { Node } from '../shared/syntax-tree.js';

/** The lists are bound like locals, under names that no local can have. A nested class sees only the static ones. */
export const RECEIVERS = '<receivers>';
export const STATIC_RECEIVERS = '<static receivers>';

export function listAt(list: string, offset: number, file: Extraction): TermId {
  return file.localAt(list, offset) ?? NONE;
}

export function prepend(item: TermId, rest: TermId, file: Extraction): TermId {
  return item === NONE ? rest : file.facts.term(['tuple', [item, rest]]);
}

/** Makes a value the innermost receiver in a scope, from an offset on. `this@label` names it too. */
export function addReceiver(
  scope: Region,
  from: number,
  label: string | undefined,
  value: () => TermId,
  file: Extraction,
): void {
  file.bindName(RECEIVERS, () => prepend(value(), listAt(RECEIVERS, from - 1, file), file), from, scope);
  if (label !== undefined) file.bindName(`this@${label}`, value, from, scope);
}

const names = perFile(() => new Map<string, TermId>());

/** The term of a name that is no local. */
export function bareName(name: string, at: Node, meaning: Meaning, file: Extraction): TermId {
  const [scope, receivers] = [file.ownerAt(at), listAt(RECEIVERS, at.startIndex, file)];
  if (receivers === NONE) return file.facts.name(name, scope, meaning);
  const key = `${name} ${scope} ${meaning} ${receivers}`;
  let term = names(file).get(key);
  if (term === undefined) names(file).set(key, (term = file.facts.term(['name', name, scope, meaning, receivers])));
  return term;
}

/** A member that is called. It may be an extension that one of the receivers declares. */
export function calledMember(owner: TermId, name: string, at: Node, file: Extraction): TermId {
  return file.facts.term(['member', owner, name, 'value', listAt(RECEIVERS, at.startIndex, file)]);
}
