import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../model/errors.js';
import type { Site } from '../model/links.js';
import { changedKeys, Resolver, retargetedKeys } from '../resolve/index.js';
import { storeFaultOf } from '../store/errors.js';
import { packSites } from '../store/sites-codec.js';
import type { Store } from '../store/store.js';
import { linkFile } from './derived.js';
import { changesContent } from './draft.js';
import type { Change } from './draft.js';
import { hasKey } from './key-index.js';
import type { Pace } from './pace.js';
import { packLinks } from './sites.js';
import { sourceFileOf } from './sources.js';
import type { Sources } from './sources.js';

/** A resolver keeps all that it has seen, and its results do not depend on what that is. */
const FILES_PER_RESOLVER = 4_000;
const FEWEST_FILES_PER_UPDATE = 200;
const NO_KEYS = new Int32Array(0);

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
  if (store.links.all.size === 0) return;

  const isOfferedByUnchangedFile = (key: number): boolean =>
    sources.filesOffering(key).some((path) => !rewritten.has(path));
  const dirty = new Set<number>();
  for (const change of affected) {
    for (const key of keysOfRetargeting(change)) dirty.add(key);
    if (!rewritten.has(change.path)) continue;
    const [before, after] = [change.before, change.after].map((record) => record && sourceFileOf(record, store));
    for (const key of changedKeys(before, after, isOfferedByUnchangedFile)) dirty.add(key);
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

function keysOfRetargeting({ path, before, after }: Change): number[] {
  const [old, now] = [before, after].map(
    (record) => new Map(record?.specifiers.map((specifier, index) => [specifier, record.targets[index]])),
  );
  return retargetedKeys(path, old!, now!);
}

export type LinkListener = (path: string, sites: readonly Site[]) => void;

/** Resolves the files that have no links, as far as time allows, and tells how many that were. */
export async function linkUnlinked(
  sources: Sources,
  store: Store,
  pace: Pace,
  listener?: LinkListener,
): Promise<number> {
  const paths = sources.paths.filter((path) => store.links.get(path) === undefined);
  let resolver: Resolver | undefined;
  for (const [index, path] of paths.entries()) {
    if (index >= FEWEST_FILES_PER_UPDATE && pace.isLate('resolving')) return index;
    if (resolver === undefined || index % FILES_PER_RESOLVER === 0) resolver = new Resolver(sources);
    try {
      const sites = link(path, resolver, sources, store);
      listener?.(path, sites);
    } catch (error) {
      if (storeFaultOf(error)) throw error;
      const problem = `its references could not be resolved (${messageOf(error)})`;
      store.links.put(
        path,
        { keys: NO_KEYS, lookups: NO_KEYS, unsettled: false, problem },
        packSites([], () => path),
      );
      resolver = undefined;
    }
    await pace.step('resolving', index + 1, paths.length);
    // The compiler stands still while its messages wait.
    if (listener) await nextTurn();
  }
  return paths.length;
}

function link(path: string, resolver: Resolver, sources: Sources, store: Store): Site[] {
  const file = sources.file(path)!;
  const { links, findings } = linkFile(resolver, file);
  const { keys, body } = packLinks(file, links.sites, sources.modulesOf(path));
  const unsettled = links.sites.some((site) => site.unsettled);
  store.links.put(path, { keys, lookups: links.lookups, unsettled, findings }, body);
  if (sources.isLeaf(path)) store.facts.release(sources.record(path)!.hash);
  return links.sites;
}
