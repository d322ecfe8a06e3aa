import type { DeclarationId, TermId } from '../../model/terms.js';
import { aliasValue } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { merged } from '../core/meaning.js';
import type { NameSearch } from '../core/profile.js';
import type { Known } from '../core/values.js';
import { moduleOf, searchGlobs } from './modules.js';

export function throughAliases({ file, name, wanted, term }: NameSearch, scope: DeclarationId): Known {
  if (file.facts.aliases.length === 0) return undefined;
  const usable = file
    .aliasesNamed(name)
    .filter((alias) => alias.scope === scope && alias.reach !== 'outside' && pathHead(file, alias.target) !== term);
  return usable.length === 0 ? undefined : merged(usable.map((alias) => aliasValue(file, alias, wanted)));
}

export function throughGlobs(search: NameSearch, scope: DeclarationId): Known {
  const { file, name, wanted, term } = search;
  let globs = file.globs().filter((glob) => glob.scope === scope && glob.reach !== 'outside');
  const own = globs.findIndex((glob) => pathHead(file, glob.target) === term);
  if (own >= 0) {
    // The start of a glob's own path can only come from the globs above it.
    const root = rootModule(search);
    if (root || file.profile.names.roots === 'spaces') return root;
    globs = globs.slice(0, own);
  }
  return globs.length === 0 ? undefined : searchGlobs(file, scope, globs, name, wanted);
}

export function rootModule({ file, name, wanted }: NameSearch): Known {
  if (file.profile.names.roots !== 'modules' || wanted === 'value') return undefined;
  return moduleOf(file, name);
}

/** Whether a term is the first name of an import's path, which that import cannot give its meaning. */
export function startsImport(file: FileView, term: TermId): boolean {
  const { aliases, globs } = file.facts;
  return (file.importHeads ??= new Set([...aliases, ...globs].map(({ target }) => pathHead(file, target)))).has(term);
}

/** The first name of a path such as `a::b::c`. */
export function pathHead(file: FileView, path: TermId): TermId {
  let head = path;
  for (let term = file.term(head); term?.[0] === 'member' || term?.[0] === 'instance'; term = file.term(head)) {
    head = term[1];
  }
  return head;
}
