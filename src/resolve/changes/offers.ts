import { Flag, hasFlag, isRegistered } from '../../model/facts.js';
import type { Alias, Declaration, Glob } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import { GLOBS, registryKey, spaceKey, spaceMemberKey } from '../core/keys.js';
import type { OutlinedFile } from '../core/source.js';
import { spaceOfScope, spacesAround } from '../core/spaces.js';

/** The keys under which other files can find something in this one without importing it. They may repeat. */
export function offersOf(file: OutlinedFile): number[] {
  const { declarations, aliases, globs } = file.facts;
  const keys = spaceOffersOf(file);
  for (const declaration of declarations) keys.push(...declarationOffers(file, declaration));
  for (const alias of aliases) keys.push(...importOffers(file, alias, alias.name));
  for (const glob of globs) keys.push(...importOffers(file, glob, GLOBS));
  return keys;
}

/** All keys that `offersOf` may give for a file that offers no more than these names. */
export function possibleOffers(
  { path, language, space }: Omit<OutlinedFile, 'facts'>,
  names: readonly string[],
): number[] {
  const keys = names.flatMap((name) => language.profile.names.offers?.({ path, language }, name) ?? []);
  for (const name of names.filter(isRegistered)) keys.push(registryKey(language, 'registered', name));
  for (const name of names) keys.push(...(language.profile.conformance.possibleOffers?.(language, name) ?? []));
  if (space === undefined) return keys;
  for (const name of names) keys.push(spaceMemberKey(language, space, name), registryKey(language, 'extension', name));
  return [...keys, ...spacesAround(space).map((each) => spaceKey(language, each))];
}

/** The keys that say that the file's spaces, and those around them, exist. */
export function spaceOffersOf(file: OutlinedFile): number[] {
  const spaces = new Set(file.space ? [file.space] : []);
  for (const { space } of file.facts.declarations) if (space) spaces.add(space);
  return [...spaces].flatMap(spacesAround).map((space) => spaceKey(file.language, space));
}

export function declarationOffers(file: OutlinedFile, declaration: Declaration): number[] {
  const { language } = file;
  const { name, kind } = declaration;
  if (kind === 'block') return [registryKey(language, 'block', name)];
  const keys: number[] = [];
  const space = spaceOfScope(file, declaration.parent);
  if (space !== undefined && declaration.space === undefined && !hasFlag(declaration, Flag.FileLocal)) {
    keys.push(spaceMemberKey(language, space, name));
  }
  if (hasFlag(declaration, Flag.Extension)) keys.push(registryKey(language, 'extension', name));
  return [...keys, ...(language.profile.conformance.offers?.(file, declaration) ?? [])];
}

export function importOffers(file: OutlinedFile, { reach, scope }: Alias | Glob, name: string): number[] {
  if (isRegistered(name)) return [registryKey(file.language, 'registered', name)];
  if (reach === 'project') return [registryKey(file.language, 'project')];
  const space = reach === 'inside' ? undefined : spaceOfScope(file, scope);
  if (space !== undefined) return [spaceMemberKey(file.language, space, name)];
  return (scope === NONE && file.language.profile.names.offers?.(file, name)) || [];
}
