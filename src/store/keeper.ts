import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { statusOf } from '../files/stamp.js';
import { Failure, messageOf } from '../model/errors.js';
import { createIndexFile, pruneCache, removeIndexFile } from './cache-folder.js';
import { storeFaultOf } from './errors.js';
import { Store } from './store.js';

const MOST_REBUILDS = 2;
const MOST_BUSY_RETRIES = 15;
const BUSY_PAUSE_MS = 30;

/** Keeps a usable store at hand: it replaces a damaged file, and moves to memory when the cache folder fails. */
export class StoreKeeper {
  /** Why the index is only in memory. */
  note: string | undefined;
  private store: Store | undefined;
  private inode: number | undefined;

  constructor(
    private readonly file: string,
    private readonly root: string,
  ) {}

  /** After a fault of the index, `work` runs again on a new store, which may be empty. One call at a time. */
  async use<Result>(work: (store: Store) => Result | Promise<Result>): Promise<Result> {
    let rebuilds = 0;
    let busyRetries = 0;
    for (;;) {
      try {
        return await work(this.current());
      } catch (error) {
        const fault = storeFaultOf(error);
        if (fault === undefined) throw error;
        if (this.note !== undefined) throw new Failure(`The index failed: ${messageOf(error)}`, { cause: error });
        this.close();
        if (fault === 'busy' && busyRetries++ < MOST_BUSY_RETRIES) await delay(BUSY_PAUSE_MS * Math.random());
        else if (fault === 'damaged' && rebuilds++ < MOST_REBUILDS) this.removeDamagedFile();
        else this.moveToMemory(error);
      }
    }
  }

  /** Rids the cache of the bytes of excluded files. The root's other indexes may hold them too, and can be made again. */
  async scrub(store: Store): Promise<void> {
    this.prune(true);
    await store.scrub();
  }

  close(): void {
    const { store } = this;
    this.store = undefined;
    store?.close();
  }

  private current(): Store {
    // `trigpoint clean`, or a process that found the file damaged, may have taken it away.
    if (this.store?.file !== undefined && statusOf(this.file)?.ino !== this.inode) this.close();
    if (this.store === undefined) {
      this.store = this.note === undefined && this.providesFile() ? new Store(this.file) : new Store();
      this.store.prepare();
    }
    return this.store;
  }

  private providesFile(): boolean {
    try {
      createIndexFile(this.file, this.root);
      this.inode = statusOf(this.file)?.ino;
      this.prune();
      return true;
    } catch (error) {
      this.moveToMemory(error);
      return false;
    }
  }

  private prune(allOthers = false): void {
    try {
      pruneCache(this.file, allOthers ? Infinity : (statusOf(join(this.root, '.trigpointignore'))?.mtimeMs ?? 0));
    } catch {
      // Windows refuses to remove an index that is open elsewhere. The next start tries again.
    }
  }

  private removeDamagedFile(): void {
    try {
      // Another process may have replaced it already.
      if (statusOf(this.file)?.ino === this.inode) removeIndexFile(this.file);
    } catch (error) {
      this.moveToMemory(error);
    }
  }

  private moveToMemory(cause: unknown): void {
    this.note =
      `The cache folder cannot be used (${messageOf(cause)}), so the index is kept in memory and rebuilt at each ` +
      'start. Set TRIGPOINT_CACHE to a writable folder with free space.';
  }
}
