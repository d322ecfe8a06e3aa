import path from 'node:path';
import { Listing } from '../files/listing.js';
import type { FileList, ListingOptions } from '../files/listing.js';
import { hasNoEnding } from '../files/shebang.js';
import { stampHolds, statusOf } from '../files/stamp.js';
import type { Metadata } from '../files/stamp.js';
import { StatusReader } from '../files/status-reader.js';
import { WatchedFiles } from '../files/watch.js';
import { languageOf } from '../languages/index.js';
import type { WatchRecord } from '../store/records.js';
import type { Store } from '../store/store.js';

/** How the disk differs from one version of the index, as far as metadata tells. */
export interface Differences {
  version: number;
  list: FileList;
  listChanged: boolean;
  /** Source files that are new, or whose stamp no longer holds. */
  suspects: string[];
  removed: string[];
  /** Languages for which a file that their module rules read has changed. */
  reconfigured: Set<string>;
}

export function needsUpdate(differences: Differences, store: Store): boolean {
  const { listChanged, suspects, removed, reconfigured } = differences;
  const isUnfinished = store.state.unparsed > 0 || store.links.all.size < store.files.all.size;
  return listChanged || isUnfinished || suspects.length + removed.length + reconfigured.size > 0;
}

/** The check that comes before every answer. */
export class Sweeper {
  readonly listing: Listing;
  private sources: { list: FileList; paths: string[] } | undefined;
  private readonly statuses = new StatusReader();
  private readonly watched = new WeakMap<WatchRecord, WatchedFiles>();

  constructor(
    private readonly root: string,
    options: ListingOptions,
  ) {
    this.listing = new Listing(root, options);
  }

  async compare(store: Store): Promise<Differences> {
    this.statuses.begin();
    const list = await this.listing.current();
    const paths = this.sourcesIn(list);
    const suspects: string[] = [];
    let known = 0;
    const check = (file: string, statusOfFile: () => Metadata | undefined): void => {
      const record = store.files.get(file) ?? store.skipped.get(file);
      if (record !== undefined) known++;
      if (record === undefined || !stampHolds(record.stamp, statusOfFile())) suspects.push(file);
    };
    paths.forEach((file, index) => check(file, () => this.statuses.statusAt(index)));
    const listChanged = list.digest !== store.state.listDigest;
    const imported = this.importedFiles(store, listChanged ? paths : []);
    for (const file of imported) check(file, () => statusOf(path.join(this.root, file)));

    let removed: string[] = [];
    if (known < store.files.all.size + store.skipped.all.size) {
      const present = new Set([...paths, ...imported]);
      removed = [...store.files.all.keys(), ...store.skipped.all.keys()].filter((file) => !present.has(file));
    }
    return { version: store.version, list, listChanged, suspects, removed, reconfigured: this.reconfigured(store) };
  }

  close(): Promise<void> {
    return this.statuses.close();
  }

  private importedFiles(store: Store, listed: readonly string[]): string[] {
    if (store.state.imported.length === 0) return [];
    const counted = new Set(listed);
    return store.state.imported.filter((file) => !counted.has(file) && this.listing.admits(file));
  }

  private sourcesIn(list: FileList): string[] {
    if (this.sources?.list !== list) {
      const paths = list.files.filter((file) => languageOf(file) !== undefined || hasNoEnding(file));
      const base = path.join(this.root, path.sep);
      this.sources = { list, paths };
      this.statuses.follow(paths.map((file) => base + file));
    }
    return this.sources.paths;
  }

  private reconfigured(store: Store): Set<string> {
    const languages = new Set<string>();
    for (const [language, record] of store.watches.all) {
      if (!this.watched.has(record)) this.watched.set(record, new WatchedFiles(this.root, record.sightings));
      if (this.watched.get(record)!.haveChanged()) languages.add(language);
    }
    return languages;
  }
}
