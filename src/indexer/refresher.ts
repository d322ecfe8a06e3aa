import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProjectOptions } from '../model/project.js';
import { indexFileOf } from '../store/cache-folder.js';
import { StoreKeeper } from '../store/keeper.js';
import type { Store } from '../store/store.js';
import { ModuleLinker } from './modules.js';
import { Pace } from './pace.js';
import { ParsePool } from './parse-pool.js';
import { needsUpdate, Sweeper } from './sweep.js';
import { Update } from './update.js';
import type { Equipment, UpdateCounts } from './update.js';
import { pendingFiles } from './view.js';
import type { Outlook } from './view.js';

/** One look at the disk, and the update that it called for. */
export interface Round extends Outlook {
  store: Store;
  counts: UpdateCounts;
  files: number;
  /** Nothing was left for later. */
  isComplete: boolean;
}

const NO_COUNTS: UpdateCounts = { added: 0, changed: 0, removed: 0, parsed: 0, resolved: 0 };

/** Takes turns at the store, and keeps that equal to the files. */
export class Refresher {
  readonly pace = new Pace();
  readonly pool = new ParsePool();
  private readonly keeper: StoreKeeper;
  private readonly sweeper: Sweeper;
  private readonly equipment: Equipment;
  private queue: Promise<unknown> = Promise.resolve();
  private upcoming: Promise<Round> | undefined;

  constructor(root: string, options: ProjectOptions, beforeFirstLinks: Equipment['beforeFirstLinks']) {
    const file = indexFileOf(root, options);
    this.keeper = new StoreKeeper(file, root);
    this.sweeper = new Sweeper(root, { ...options, hiddenFolder: path.dirname(file) });
    const { pool, pace } = this;
    this.equipment = { root, pool, pace, listing: this.sweeper.listing, modules: new ModuleLinker(), beforeFirstLinks };
  }

  /** Runs `work` when no other is running. */
  inTurn<Result>(work: (store: Store) => Result | Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => {
      this.pace.throwIfClosed();
      return this.keeper.use(work);
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** A round that begins after this call. All who ask before it begins share it. */
  nextRound(): Promise<Round> {
    this.upcoming ??= this.queue
      .then(() => nextTurn())
      .then(() => {
        this.upcoming = undefined;
        return this.inTurn((store) => this.round(store));
      });
    return this.upcoming;
  }

  /** Looks at the disk, and updates the store. Only in turn. */
  async round(store: Store): Promise<Round> {
    store.read(() => {});
    if (store.state.revision === 0) this.pool.warmUp();
    let differences = await this.sweeper.compare(store);
    let counts = NO_COUNTS;
    let behind = 0;
    if (needsUpdate(differences, store)) {
      const update = async (): Promise<void> => {
        if (differences.version !== store.version) differences = await this.sweeper.compare(store);
        if (needsUpdate(differences, store)) counts = await new Update(store, differences, this.equipment).run();
      };
      this.pace.report({ phase: 'scanning', done: 0, total: differences.suspects.length });
      const wrote = await store.write(update, () => this.pace.isLate('waiting'));
      if (!wrote) behind = Math.max(1, differences.suspects.length + differences.removed.length);
    }
    const notes = this.keeper.note === undefined ? [] : [this.keeper.note];
    const isComplete = behind === 0 && pendingFiles(store) === 0;
    return { store, list: differences.list, behind, notes, counts, files: store.files.all.size, isComplete };
  }

  async close(): Promise<void> {
    this.pace.isClosed = true;
    this.pool.stop();
    await this.queue;
    this.pool.stop();
    this.keeper.close();
    await this.sweeper.close();
  }
}
