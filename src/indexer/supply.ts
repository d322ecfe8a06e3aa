import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FileList } from '../files/listing.js';
import type { ProjectOptions } from '../model/project.js';
import { indexFileOf } from '../store/cache-folder.js';
import { StoreKeeper } from '../store/keeper.js';
import type { Store } from '../store/store.js';
import type { Run, RunOptions } from './graph/run.js';
import { View } from './graph/view.js';
import { Linker } from './links/supply.js';
import type { Order } from './needs.js';
import { Pool } from './pool.js';
import type { Scheduler, Slice, Waiter } from './scheduler.js';
import { ModuleLinker } from './update/modules.js';
import { needsUpdate, noDifferences, Sweeper } from './update/sweep.js';
import type { Differences } from './update/sweep.js';
import { Update } from './update/update.js';
import type { Wanted } from './update/update.js';
import { fillFullText } from './whole/full-text.js';

/** The index of one root: keeps what the store holds true to the files, and adds to it on order. */
export class Index {
  readonly pool = new Pool();
  /** All that this process has done so far. */
  readonly counts = { added: 0, changed: 0, removed: 0, parsed: 0, resolved: 0 };
  private readonly keeper: StoreKeeper;
  private readonly sweeper: Sweeper;
  private readonly modules = new ModuleLinker();
  private readonly linker = new Linker(this.pool);
  private view: View | undefined;
  private upcoming: Promise<void> | undefined;

  constructor(
    private readonly root: string,
    options: ProjectOptions,
    private readonly scheduler: Scheduler,
  ) {
    const file = indexFileOf(root, options);
    this.keeper = new StoreKeeper(file, root);
    this.sweeper = new Sweeper(root, { ...options, hiddenFolder: path.dirname(file) });
  }

  /** Another process held the index for too long, so changes to the files are not in it. */
  get isBehind(): boolean {
    return (this.view?.look.behind ?? 0) > 0;
  }

  get notes(): string[] {
    return this.keeper.note === undefined ? [] : [this.keeper.note];
  }

  /** Takes in every write that finished before this call. All who ask before it begins share one look at the disk. */
  freshen(): Promise<void> {
    this.upcoming ??= nextTurn().then(() =>
      this.inTurn(async (store) => {
        this.upcoming = undefined;
        await this.look(store);
      }),
    );
    return this.upcoming;
  }

  /** Runs `reader` on one consistent state. */
  read<Result>(reader: (run: Run) => Result, options: RunOptions = {}): Promise<Result> {
    return this.inTurn(async (store) => {
      const view = await this.viewOf(store);
      return store.read(() => reader(view.newRun(options)));
    });
  }

  /** Works on an order for one slice of time, or less: the caller finds out what is still missing. */
  supply(order: Order, waiter: Waiter): Promise<void> {
    return this.inTurn(async (store) => {
      const view = await this.viewOf(store);
      const slice = this.scheduler.slice(waiter);
      if (waiter.options.signal?.aborted) return;
      view.look.isBlocked = !(await store.write(() => this.work(order, view, slice), slice.givesUp));
      await this.scrub(store);
    });
  }

  /** Runs `work` when no other is running. After a fault of the index it runs again, on a new one. */
  inTurn<Result>(work: (store: Store) => Result | Promise<Result>): Promise<Result> {
    return this.scheduler.inTurn(() => this.keeper.use(work));
  }

  async close(): Promise<void> {
    const ended = this.scheduler.close();
    this.pool.stop();
    await ended;
    this.pool.stop();
    this.keeper.close();
    await this.sweeper.close();
  }

  /** Each level is committed before the next is begun, since helpers that link read the facts from the file. */
  private async work(order: Order, view: View, slice: Slice): Promise<void> {
    const { store, look } = view;
    // Another process has seen other files than this one.
    if (store.state.listDigest !== look.list.digest) {
      const differences = await this.sweeper.compare(store);
      look.list = differences.list;
      return this.update(store, differences, {}, slice);
    }
    const snapshot = view.snapshot();
    const families = new Set(order.links);
    const facts = [...(order.facts ?? []), ...[...families].flatMap((family) => snapshot.unparsedOf(family))];
    const rules = [...(order.rules ?? []), ...[...families].flatMap((family) => snapshot.withoutRules(family))];
    const words = order.words ? snapshot.texts.unread() : [];
    if (facts.length + words.length + rules.length + store.state.unfinished.length > 0) {
      return this.update(store, noDifferences(store, look.list), { ...order, facts, rules, read: words }, slice);
    }
    const unlinked = snapshot.unlinked().flatMap(({ path: file, info }) => (families.has(info.family) ? file : []));
    if (unlinked.length > 0) this.counts.resolved += await this.linker.link(unlinked, snapshot.sources, store, slice);
    else if (order.fullText) await fillFullText(order.fullText, snapshot, slice);
  }

  /** A store that was found damaged or gone has been replaced by an empty one. */
  private async viewOf(store: Store): Promise<View> {
    if (this.view?.store !== store) await this.look(store);
    return this.view!;
  }

  private async look(store: Store): Promise<void> {
    store.read(() => {});
    // Nearly every question on a new index needs a parser.
    if (store.files.all.size === 0) this.pool.warmUp();
    const slice = this.scheduler.slice();
    let differences = await this.sweeper.compare(store);
    let behind = 0;
    if (needsUpdate(differences)) {
      await slice.step('scanning', 0, differences.suspects.length);
      const update = async (): Promise<void> => {
        if (differences.version !== store.version) differences = await this.sweeper.compare(store);
        if (needsUpdate(differences)) await this.update(store, differences, {}, slice);
      };
      const wrote = await store.write(update, slice.givesUp);
      if (!wrote) behind = Math.max(1, differences.suspects.length + differences.removed.length);
    }
    await this.scrub(store);
    this.setLook(store, differences.list, behind);
  }

  private setLook(store: Store, list: FileList, behind: number): void {
    const look = { list, behind, isBlocked: behind > 0, notes: this.notes };
    if (this.view?.store === store) this.view.look = look;
    else this.view = new View(this.root, store, look);
  }

  private async update(store: Store, differences: Differences, wanted: Wanted, slice: Slice): Promise<void> {
    const { root, pool, modules, sweeper } = this;
    const context = { root, store, pool, slice, modules, listing: sweeper.listing };
    const counts = await new Update(context, differences, wanted).run();
    for (const name of Object.keys(counts) as (keyof typeof counts)[]) this.counts[name] += counts[name];
  }

  private async scrub(store: Store): Promise<void> {
    if (store.state.holdsExcludedText) await this.keeper.scrub(store);
  }
}
