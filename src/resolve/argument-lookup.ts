import type { TermId } from '../model/terms.js';
import { evaluateCallee, typeOf } from './evaluate.js';
import type { Declared, FileView } from './file-view.js';
import { narrowToIncluded } from './includes.js';
import { merged } from './meaning.js';
import { shortlist } from './shortlist.js';
import { spaceMember } from './spaces.js';
import { weakened } from './values.js';
import type { Known } from './values.js';

/** What a call calls. Of very many overloads, only those that its arguments may fit. */
export function calleeOf(file: FileView, callee: TermId, args: readonly TermId[]): Known {
  const value = lookUpCallee(file, callee, args);
  if (value?.kind !== 'named' || file.profile.overloads === 'none') return value;
  const isPositional = (id: TermId): boolean => file.term(id)?.[0] !== 'keyword' && file.term(id)?.[0] !== 'spread';
  const found = shortlist(value.found, () => (args.every(isPositional) ? args.map((id) => typeOf(file, id)) : []));
  return found === value.found ? value : { ...value, found };
}

/** In C++, a bare name that means nothing nearer is also looked for beside its arguments' types. */
function lookUpCallee(file: FileView, callee: TermId, args: readonly TermId[]): Known {
  const value = evaluateCallee(file, callee);
  const term = file.term(callee);
  if (!file.profile.argumentLookup || term?.[0] !== 'name') return value;
  const isOwn = value?.kind === 'named' && !value.found[0]!.declared.file.isPrelude;
  if (isOwn) return value;
  const spaces = new Set(args.flatMap((argument) => spacesOf(typeOf(file, argument))));
  const found = merged(
    [...spaces].map((space) => narrowToIncluded(spaceMember(file, space, term[1], 'callable'), file)),
  );
  return found?.kind === 'named' ? weakened(found, 'inferred') : value;
}

function spacesOf(value: Known): string[] {
  if (value?.kind !== 'instance') return [];
  const own = value.type.file.isPrelude ? undefined : spaceAround(value.type);
  return [...(own ? [own] : []), ...value.args.flatMap(spacesOf)];
}

function spaceAround({ data, parent }: Declared): string | undefined {
  return data.space ?? (parent && spaceAround(parent));
}
