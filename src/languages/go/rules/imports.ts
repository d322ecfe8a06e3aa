import { NAMED_BY_TARGET } from '../../../model/facts.js';
import type { Alias } from '../../../model/facts.js';
import { aliasValue } from '../../../resolve/core/evaluation.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { merged } from '../../../resolve/core/meaning.js';
import type { NameSearch } from '../../../resolve/core/profile.js';
import type { Known } from '../../../resolve/core/values.js';

/** An import without a name of its own is called what its package calls itself. */
export function inUnnamedImports({ file, name, wanted }: NameSearch): Known {
  const aliases = file.aliasesNamed(NAMED_BY_TARGET).filter((alias) => nameOfTarget(file, alias) === name);
  return aliases.length === 0 ? undefined : merged(aliases.map((alias) => aliasValue(file, alias, wanted)));
}

function nameOfTarget(file: FileView, alias: Alias): string | undefined {
  const term = file.term(alias.target);
  if (term?.[0] !== 'module') return undefined;
  const target = file.repository.moduleTarget(file, term[1]);
  return target.kind === 'space' ? target.name : guessedPackageName(term[1]);
}

/** What an import path that is not in the repository most likely calls itself: `gopkg.in/yaml.v3` is `yaml`. */
function guessedPackageName(specifier: string): string {
  const last = specifier
    .replace(/[/.]v\d+$/, '')
    .split('/')
    .at(-1)!;
  return last.replace(/^go-|[-.]go$/g, '').replaceAll('-', '');
}
