import type { Graph, IndexStatus } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { Facts } from '../facts/level.js';
import { Links } from '../links/level.js';
import { Needs } from '../needs.js';
import type { SettledSites } from '../settled/sites.js';
import { Whole } from '../whole/level.js';
import { Words } from '../words/level.js';
import { IndexGraph } from './graph.js';
import type { Snapshot } from './snapshot.js';
import { fileSymbol } from './symbols.js';
import type { View } from './view.js';

/** The time to link one file is the unit of work. Parsing one takes about this many. */
const WORK_TO_PARSE = 3;
/** With no more than this left to do, the whole costs about as much as finding out what is needed. */
const LITTLE_WORK = 300;
/** A question that has spent this long on runs that were thrown away, for each unit left, is better off with the whole. */
const LAZY_MS = { least: 2_000, perUnit: 0.3, perRun: 10 };

export interface RunOptions {
  /** Nothing more will be supplied. */
  isLast?: boolean;
  /** The cost of the question's earlier runs. */
  spent?: number;
  usesCompiler?: boolean;
}

/** One run of a question on one state of the index, inside a read transaction: the levels, and what they lacked. */
export class Run {
  readonly needs: Needs;
  readonly words = new Words(this);
  readonly facts = new Facts(this);
  readonly links = new Links(this);
  readonly whole = new Whole(this);
  /** Absent where the compiler's answers are left out. */
  readonly settled: SettledSites | undefined;
  private readonly provisional = new Map<string, unknown>();
  private readonly started = workTime();

  constructor(
    readonly view: View,
    readonly snapshot: Snapshot,
    private readonly options: RunOptions,
  ) {
    this.needs = new Needs(options.isLast ?? false);
    this.settled = options.usesCompiler ? view.settledSites(this) : undefined;
  }

  /** The graph for the question. */
  start(): Graph {
    const { needs, snapshot } = this;
    const little = Number(process.env.TRIGPOINT_LITTLE_WORK ?? LITTLE_WORK);
    if (!needs.isLast && this.workLeft() <= little) this.requireLinks();
    if (snapshot.store.state.unfinished.length > 0) needs.stop(() => {});
    return new IndexGraph(this, true);
  }

  /** In milliseconds of the processor, since the clock says little on a busy machine. */
  cost(): number {
    return workTime() - this.started + LAZY_MS.perRun;
  }

  /** Keeps a result until a file changes, or for this run alone if something was missing for it. */
  remember<Result>(key: string, compute: () => Result): Result {
    const { needs, provisional } = this;
    const known = this.view.memo.get(key);
    if (known) return known.result as Result;
    const { misses } = needs;
    if (provisional.has(key)) needs.misses++;
    else provisional.set(key, compute());
    const result = provisional.get(key) as Result;
    if (needs.misses === misses) {
      this.view.memo.set(key, { result });
      provisional.delete(key);
    }
    return result;
  }

  /** Calls for one family, or for all, to be linked in full. */
  requireLinks(family?: string): void {
    const { needs, snapshot } = this;
    if (!snapshot.isLinked(family)) needs.stop(() => this.orderLinks(family));
  }

  /** Whether there is time to resolve something on the spot. */
  mayResolve(): boolean {
    const { needs, snapshot, options } = this;
    if (snapshot.isLinked()) return true;
    const allowed = LAZY_MS.least + (needs.isLast ? 0 : this.workLeft() * LAZY_MS.perUnit);
    const spent = this.cost() + (needs.isLast ? 0 : (options.spent ?? 0));
    if (spent < allowed) return true;
    this.orderLinks();
    needs.stop(() => {});
    return false;
  }

  /** A symbol that a file declares, or a file's own, by its id. */
  codeSymbol(id: string): CodeSymbol | undefined {
    // A path may hold a `#` too.
    for (let end = id.indexOf('#'); end !== -1; end = id.indexOf('#', end + 1)) {
      const record = this.facts.record(id.slice(0, end));
      const symbol = record && this.snapshot.cache.symbolsOf(record).byId.get(id);
      if (symbol) return symbol;
    }
    const file = this.facts.record(id);
    return file && fileSymbol(file);
  }

  status(): IndexStatus {
    const { store } = this.snapshot;
    const languageNotes = [...store.languages.all.values()].flatMap((language) => language.notes).sort();
    return {
      ...(store.file === undefined ? {} : { location: store.file }),
      skipped: this.snapshot.texts.skipped(),
      cutShort: this.view.overlay?.overlay.derived.cutShort ?? [],
      pending: this.needs.isLast && this.needs.misses > 0 ? this.pending() : this.view.look.behind,
      notes: [...this.view.look.notes, ...languageNotes],
    };
  }

  /** For an answer that could wait no longer. */
  lateNote(): string {
    const cause = this.view.look.isBlocked ? 'Another process is still indexing' : 'Indexing is still under way';
    return `${cause}: ${this.pending()} files are missing from this answer or out of date in it. Ask again.`;
  }

  private pending(): number {
    const { unparsed, unlinked, texts } = this.snapshot;
    return Math.max(this.view.look.behind, unparsed.size + unlinked().length, texts.unread().length);
  }

  private workLeft(): number {
    return this.snapshot.unparsed.size * (WORK_TO_PARSE + 1) + this.snapshot.unlinked().length;
  }

  private orderLinks(family?: string): void {
    for (const each of family === undefined ? this.snapshot.unfinishedFamilies() : [family]) this.needs.links.add(each);
  }
}

function workTime(): number {
  return process.cpuUsage().user / 1000;
}
