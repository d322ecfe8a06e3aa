import { LRUCache } from 'lru-cache';
import type { FileList } from '../../files/listing.js';
import { COMPILED_FAMILY } from '../../languages/index.js';
import type { Store } from '../../store/store.js';
import { Sources } from '../facts/sources.js';
import { AnswerCache } from '../settled/answers.js';
import { CompilerSources } from '../settled/source.js';
import { SettledSites } from '../settled/sites.js';
import type { Assembled } from '../whole/level.js';
import { TextTables } from '../words/tables.js';
import { FileCache } from './file-cache.js';
import { Run } from './run.js';
import type { RunOptions } from './run.js';
import { Snapshot } from './snapshot.js';

const MOST_REMEMBERED = 30_000;

/** What the last look at the disk found. */
export interface SweepResult {
  list: FileList;
  /** Changed files that were left to another process, which held the index for too long. */
  behind: number;
  isBlocked: boolean;
  notes: string[];
}

/** One store in memory: starts runs on it, and keeps what they work out for as long as it holds. */
export class View {
  readonly answerCache: AnswerCache;
  readonly compilerSources: CompilerSources;
  /** Results that hold until a file changes, however much more is parsed and linked meanwhile. */
  readonly memo = new LRUCache<string, { result: unknown }>({ maxSize: MOST_REMEMBERED, sizeCalculation: () => 1 });
  overlay: Assembled | undefined;
  /** What a graph gives as its `contents` and its `revision`. */
  keys = { contents: {}, revision: {} };
  private readonly cache: FileCache;
  private current: Snapshot | undefined;
  private seen = { edition: '', files: -1, read: -1, levels: '', answers: '', look: {}, misses: { misses: 0 } };

  constructor(
    readonly root: string,
    readonly store: Store,
    public look: SweepResult,
  ) {
    this.cache = new FileCache(root, store);
    this.answerCache = new AnswerCache(store);
    this.compilerSources = new CompilerSources(root, store);
  }

  /** Inside a transaction. */
  snapshot(): Snapshot {
    const { store, seen, look } = this;
    const edition = `${store.state.edition} ${look.list.digest}`;
    const levels = `${edition} ${store.files.changes} ${store.languages.changes} ${store.links.changes} ${store.texts.all.size}`;
    if (this.current && seen.levels === levels) return this.current;
    const kept = seen.files === store.files.changes && seen.edition === edition ? this.current?.sources : undefined;
    const texts = seen.read === store.texts.all.size && seen.edition === edition ? this.current?.texts : undefined;
    this.current = new Snapshot(this.cache, kept ?? new Sources(store), texts ?? new TextTables(store, look.list));
    if (seen.edition !== edition || this.current.isLinked()) this.memo.clear();
    Object.assign(seen, { edition, levels, files: store.files.changes, read: store.texts.all.size });
    this.overlay = undefined;
    this.keys = { contents: {}, revision: {} };
    return this.current;
  }

  /** Inside a read transaction. */
  newRun(options: RunOptions): Run {
    const snapshot = this.snapshot();
    const { seen, look } = this;
    if (seen.look !== look) {
      this.compilerSources.doubt();
      if (this.overlay?.watched.haveChanged()) this.overlay = undefined;
      if (this.overlay === undefined) this.keys = { contents: {}, revision: {} };
    }
    // What a question has cached from a run that lacked something is wrong.
    if (seen.misses.misses > 0) this.keys = { contents: {}, revision: {} };
    const run = new Run(this, snapshot, options);
    // Answers count as a change: whatever was worked out from edges may be out of date.
    const answers = `${this.answerCache.additions} ${this.store.answers.changes} ${run.settled?.source.dependencyStamp}`;
    if (seen.answers !== answers) this.keys = { ...this.keys, revision: {} };
    Object.assign(seen, { look, answers, misses: run.needs });
    return run;
  }

  settledSites(run: Run): SettledSites | undefined {
    if (this.store.languages.get(COMPILED_FAMILY) === undefined) return undefined;
    return new SettledSites(
      run,
      this.answerCache,
      this.compilerSources.of(run.snapshot),
      this.compilerSources.dependencies,
    );
  }
}
