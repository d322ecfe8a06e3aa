import { isDeepStrictEqual } from 'node:util';
import { TRAITS } from '../../frameworks/index.js';
import { mainEntriesOf } from '../../model/language.js';
import type { Language, PackageInfo } from '../../model/language.js';
import { changedKeys, mainEntryKey, PACKAGES, retargetedKeys, traitKey } from '../../resolve/index.js';
import type { Store } from '../../store/store.js';
import { sourceFileOf } from '../facts/sources.js';
import type { Sources } from '../facts/sources.js';
import { hasKey } from '../links/key-index.js';
import { changesContent } from './draft.js';
import type { Change } from './draft.js';

/** Drops the links of the changed files, and of those that looked up something that the changes touch. */
export function dropAffectedLinks(changes: readonly Change[], sources: Sources, store: Store): void {
  const rewritten = new Set(changes.filter(changesContent).map(({ path }) => path));
  const affected = changes.filter(
    ({ path, before, after }) => rewritten.has(path) || !isDeepStrictEqual(before?.targets, after?.targets),
  );
  for (const { path } of affected) store.links.delete(path);
  for (const path of rewritten) store.answers.delete(path);
  // What went wrong with these left no record of what they looked up.
  for (const [path, { problem }] of store.links.all) if (problem !== undefined) store.links.delete(path);
  const linked = new Set(Array.from(store.links.all.keys(), (path) => sources.record(path)?.info.family));

  const isOfferedByUnchangedFile = (key: number): boolean =>
    sources.filesOffering(key).some((path) => !rewritten.has(path));
  const dirty = new Set<number>();
  for (const change of affected) {
    if (!linked.has((change.before ?? change.after)!.info.family)) continue;
    for (const key of keysOfRetargeting(change)) dirty.add(key);
    if (!rewritten.has(change.path)) continue;
    const [before, after] = [change.before, change.after].map((record) => record && sourceFileOf(record, store));
    for (const key of changedKeys(before, after, isOfferedByUnchangedFile)) dirty.add(key);
    for (const trait of before && after ? TRAITS : [])
      if (trait.test(before!.facts) !== trait.test(after!.facts)) dirty.add(traitKey(change.path, trait));
  }
  if (dirty.size === 0) return;
  const keys = [...dirty];
  for (const [path, { lookups }] of store.links.all) {
    const isAffected =
      keys.length * 4 < lookups.length
        ? keys.some((key) => hasKey(lookups, key))
        : lookups.some((key) => dirty.has(key));
    if (isAffected) store.links.delete(path);
  }
}

/** The same for packages that are about to replace those of a language. */
export function dropLinksOnPackages(packages: readonly PackageInfo[], { id }: Language, store: Store): void {
  const earlier = store.languages.get(id)?.packages ?? [];
  const [old, now] = [earlier, packages].map((all) => all.map((it) => [it.name, it.folder]));
  const names = new Set([...earlier, ...packages].map(({ name }) => name));
  const moved = [...names].filter(
    (name) => !isDeepStrictEqual(mainEntriesOf(name, earlier), mainEntriesOf(name, packages)),
  );
  const keys = [...(isDeepStrictEqual(old, now) ? [] : [PACKAGES]), ...moved.map(mainEntryKey)];
  if (keys.length === 0) return;
  for (const [path, { lookups }] of store.links.all)
    if (keys.some((key) => hasKey(lookups, key))) store.links.delete(path);
}

function keysOfRetargeting({ path, before, after }: Change): number[] {
  const [old, now] = [before, after].map(
    (record) => new Map(record?.specifiers.map((specifier, index) => [specifier, record.targets[index]])),
  );
  return retargetedKeys(path, old!, now!);
}
