import { Flag, isSymbol, OWN_PROJECT } from '../../model/facts.js';
import type { ModuleTarget } from '../../model/links.js';
import { sharedFolders } from '../../model/paths.js';
import type { Meaning } from '../../model/terms.js';
import type { Declared, FileView } from './file-view.js';
import type { Known, Named } from './values.js';

/** What a look-up is after. `callable` passes over fields, where they may share a method's name. */
export type Wanted = Meaning | 'callable';

export function fits(declared: Declared, wanted: Wanted): boolean {
  const { kind } = declared.data;
  // A test's title is not a name that code can use.
  if (kind === 'test') return false;
  switch (wanted) {
    case 'any':
      return true;
    case 'type':
      return declared.isType || kind === 'namespace' || kind === 'module' || kind === 'typeParameter';
    case 'generic':
      return declared.isType && declared.children('typeParameters').length > 0;
    case 'value':
      return kind !== 'interface' && kind !== 'type' && kind !== 'module' && kind !== 'typeParameter';
    case 'onValue':
      return fits(declared, 'value') && !(declared.isFunction && declared.has(Flag.Static));
    case 'data':
      return kind !== 'method';
    case 'callable':
      return declared.isFunction || declared.isType;
  }
}

export function fitting(declarations: readonly Declared[], wanted: Wanted): readonly Declared[] {
  return declarations.length === 0 ? declarations : declarations.filter((each) => fits(each, wanted));
}

/** What an alias leads to, cut down to what is wanted. */
export function narrowed(value: Known, wanted: Wanted): Known {
  if (value?.kind !== 'named' || value.found.every(({ declared }) => fits(declared, wanted))) return value;
  const found = value.found.filter(({ declared }) => fits(declared, wanted));
  return found.length > 0 ? { ...value, found } : undefined;
}

/** Whether a module's own declarations of a name are all for another configuration, so that an import comes first. */
export function isFallback(own: Known): boolean {
  return own?.kind === 'named' && own.found.every(({ declared }) => declared.has(Flag.Inactive));
}

/** What several imports of one name give together: all their declarations, or else the first thing known. */
export function merged(values: readonly Known[]): Known {
  const names = values.filter((value): value is Named => value?.kind === 'named');
  if (names.length > 1) return { ...names[0]!, found: names.flatMap((value) => value.found) };
  return names[0] ?? values.find((value) => value && value.kind !== 'unbound') ?? values.find(Boolean);
}

const OUT_OF_SIGHT = 1000;

function ownProjectOf(file: FileView): Extract<ModuleTarget, { kind: 'folder' }> | undefined {
  if (!file.facts.imports.some(({ specifier }) => specifier === OWN_PROJECT)) return undefined;
  const target = file.repository.moduleTarget(file, OWN_PROJECT);
  return target.kind === 'folder' ? target : undefined;
}

/** Puts first the namesakes from the asking file, then those of projects that it sees, then those nearest by path. */
export function nearestFirst(value: Known, asker: FileView): Known {
  if (value?.kind !== 'named' || value.found.every(({ declared }) => declared.file === value.found[0]!.declared.file)) {
    return value;
  }
  const { penalty, areBuiltApart } = asker.profile.names;
  const seen = ownProjectOf(asker)?.sees;
  const closeness = ({ file, data }: Declared): number => {
    if (file === asker) return Infinity;
    if (areBuiltApart?.(asker, file)) return -OUT_OF_SIGHT;
    if (seen && !file.isPrelude && !seen.includes(ownProjectOf(file)?.path ?? ''))
      return sharedFolders(file.path, asker.path) - OUT_OF_SIGHT;
    const platform = penalty?.(file.path) ?? 0;
    const isForAsker = platform !== 0 && platform === penalty?.(asker.path);
    const isLeftOut = penalty !== undefined && (data.flags & Flag.Inactive) !== 0;
    return sharedFolders(file.path, asker.path) * 10 + (isForAsker ? 1 : -platform - (isLeftOut ? 0.5 : 0));
  };
  const ranked = value.found.map((found) => ({ found, rank: closeness(found.declared) }));
  ranked.sort((a, b) => (a.rank === b.rank ? 0 : b.rank - a.rank));
  return { ...value, found: ranked.map(({ found }) => found) };
}

/** Of the namesakes that were found, those that a file sees, the nearest first. */
export function asSeenFrom(file: FileView, value: Known): Known {
  if (value?.kind !== 'named') return value;
  const { visibility } = file.profile.names;
  const seen = (): Known => nearestFirst(visibility ? visibility.narrow(value, file) : value, file);
  return value.link === 'exact' ? file.repository.memo.getFor(value.found, file, seen) : seen();
}

/** Whether a declaration is worth an edge to the repository. */
export function isTarget(declared: Declared): boolean {
  return !declared.file.isPrelude && isSymbol(declared.data);
}
