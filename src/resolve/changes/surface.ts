import { isDeepStrictEqual } from 'node:util';
import { INCLUDED } from '../../model/facts.js';
import type { Declaration, FileFacts } from '../../model/facts.js';
import { keyOf } from '../../model/keys.js';
import type { ModuleTarget } from '../../model/links.js';
import { foldersAround } from '../../model/paths.js';
import { signatureParts, termParts } from '../../model/term-parts.js';
import type { TermVisitor } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import {
  anyModuleKey,
  CHILD_GROUPS,
  CONTENT,
  EXISTENCE,
  folderKey,
  GLOBS,
  groupName,
  MODULE_GRAPH,
  moduleKey,
} from '../core/keys.js';
import type { ChildGroup } from '../core/keys.js';
import type { SourceFile } from '../core/source.js';
import { declarationOffers, importOffers, spaceOffersOf } from './offers.js';

/**
 * The keys of all look-ups whose outcome an edit may have changed. An edit that only moves lines, or changes a
 * body that no declared or inferred type rests on, gives just the key of the file's content.
 */
export function changedKeys(
  before: SourceFile | undefined,
  after: SourceFile | undefined,
  isOfferedByUnchangedFile: (key: number) => boolean,
): number[] {
  const [old, current] = [surfaceOf(before), surfaceOf(after)];
  const changed = [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
  // One more file in a package does not change that the package exists.
  const spaces = new Set([before, after].flatMap((file) => (file ? spaceOffersOf(file) : [])));
  const path = (before ?? after)?.path ?? '';
  return [keyOf(path, CONTENT), ...changed.filter((key) => !spaces.has(key) || !isOfferedByUnchangedFile(key))];
}

/** The same for a change in what the specifiers of a file name. */
export function retargetedKeys(
  path: string,
  before: ReadonlyMap<string, ModuleTarget | undefined>,
  after: ReadonlyMap<string, ModuleTarget | undefined>,
): number[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((specifier) => !isDeepStrictEqual(before.get(specifier), after.get(specifier)))
    .flatMap((specifier) => [
      moduleKey(path, specifier),
      // A glob that comes or goes is a change of the file's surface.
      ...(before.has(specifier) && after.has(specifier) ? [MODULE_GRAPH] : []),
    ]);
}

/** For each key that can lead into the file, a text that describes all that is found there, free of positions. */
function surfaceOf(file: SourceFile | undefined): Map<number, string> {
  const surface = new Map<number, string>();
  if (!file) return surface;
  const { path, facts } = file;
  const add = (keys: readonly number[], description: string): void => {
    for (const key of keys) surface.set(key, (surface.get(key) ?? [file.space, facts.condition].join()) + description);
  };
  const keysOfName = (name: string, scope: DeclarationId): number[] => {
    const isAtTop = scope === NONE || facts.declarations[scope]!.kind === 'module';
    return isAtTop ? [keyOf(path, name), anyModuleKey(name)] : [keyOf(path, name)];
  };

  add([keyOf(path, EXISTENCE), ...foldersAround(path).map(folderKey), ...spaceOffersOf(file)], 'exists');
  for (const declaration of facts.declarations) {
    const keys = [...keysOfName(declaration.name, declaration.parent), ...declarationOffers(file, declaration)];
    if (declaration.kind === 'module') keys.push(MODULE_GRAPH);
    const parent = facts.declarations[declaration.parent];
    for (const group of Object.keys(CHILD_GROUPS) as ChildGroup[]) {
      if (parent && CHILD_GROUPS[group](declaration)) keys.push(keyOf(path, groupName(group, parent)));
    }
    add(
      keys,
      describe(facts, (visitor) => declarationParts(declaration, visitor)),
    );
  }
  for (const entry of [...facts.aliases, ...facts.globs.map((glob) => ({ ...glob, name: GLOBS }))]) {
    const { name } = entry;
    const description = describe(facts, ({ term, declaration }) => [
      { ...entry, line: 0, target: term(entry.target), scope: declaration(entry.scope) },
    ]);
    add([...keysOfName(name, entry.scope), ...importOffers(file, entry, name)], description);
    if (name === INCLUDED || (name === GLOBS && entry.reach !== 'inside')) add([MODULE_GRAPH], description);
  }
  if (facts.publicNames) add([keyOf(path, GLOBS)], JSON.stringify(facts.publicNames));
  return surface;
}

function declarationParts(declaration: Declaration, visitor: TermVisitor<unknown>): unknown[] {
  const { key, kind, flags, visibility, space, parent, type = NONE, initializer = NONE } = declaration;
  return [
    [key, kind, flags, visibility, space, visitor.declaration(parent)],
    [type, initializer, declaration.wraps ?? NONE].map(visitor.term),
    declaration.bases?.map(visitor.term),
    declaration.markers?.map(visitor.term),
    declaration.signatures?.map((signature) => signatureParts(signature, visitor)),
  ];
}

/** The given parts and every term that they reach, numbered in the order of discovery. */
function describe(facts: FileFacts, partsOf: (visitor: TermVisitor<unknown>) => unknown[]): string {
  const numbers = new Map<TermId, number>();
  const visitor: TermVisitor<unknown> = {
    term(id) {
      if (id !== NONE && !numbers.has(id)) numbers.set(id, numbers.size);
      return numbers.get(id);
    },
    declaration(id) {
      const chain: unknown[] = [];
      for (let next = facts.declarations[id]; next; next = facts.declarations[next.parent]) {
        chain.push(next.key, next.kind, next.space);
      }
      return chain;
    },
  };
  const parts = partsOf(visitor);
  // Iterating a Map also visits the entries that are added on the way.
  for (const id of numbers.keys()) parts.push(termParts(facts.terms[id]!, visitor));
  return JSON.stringify(parts);
}
