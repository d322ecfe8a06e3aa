import { basename, join } from 'node:path';
import type { FileList } from '../files/listing.js';
import { statusThroughLinks } from '../files/stamp.js';
import { WatchedFiles } from '../files/watch.js';
import { COMPILED_FAMILY } from '../languages/index.js';
import type { IndexStatus } from '../model/graph.js';
import type { Store } from '../store/store.js';
import { AnswerBook } from './answer-book.js';
import { DependencyWatch } from './dependencies.js';
import { derive } from './derived.js';
import { FileCache } from './file-cache.js';
import { IndexGraph } from './graph.js';
import { NO_OVERLAY, Overlay } from './overlay.js';
import { Revision } from './revision.js';
import type { Settler, SettleSource } from './settle.js';
import { SettledSites } from './settled-sites.js';
import { TextFiles } from './words/text-files.js';

/** What the last look at the disk found. */
export interface Outlook {
  list: FileList;
  /** Changed files that were left to another process, which held the index for too long. */
  behind: number;
  notes: string[];
}

/** One run of a question: its graph, and the means to settle what it wanted. */
export interface Sitting {
  graph: IndexGraph;
  state: Revision;
  compiler?: CompilerWork | undefined;
}

export interface CompilerWork {
  settled: SettledSites;
  source: SettleSource;
  book: AnswerBook;
}

/** Makes graphs of one store, and keeps what they work out for as long as it holds. */
export class View {
  readonly book: AnswerBook;
  private readonly cache: FileCache;
  private readonly dependencies: DependencyWatch;
  private readonly texts: TextFiles;
  private textsOutlook: Outlook | undefined;
  private state: Revision | undefined;
  private overlay: { value: Overlay; watched: WatchedFiles } | undefined;
  private source: SettleSource | undefined;
  private revision: { answers: string } | undefined;
  private outlook: Outlook | undefined;

  constructor(
    private readonly root: string,
    readonly store: Store,
    private readonly settler: Settler | undefined,
  ) {
    this.cache = new FileCache(store);
    this.texts = new TextFiles(root);
    this.book = new AnswerBook(store);
    this.dependencies = new DependencyWatch(root);
  }

  /** Inside a transaction. */
  sit(outlook: Outlook): Sitting {
    const state = this.follow(outlook);
    // Answers count as a change: whatever was worked out from edges may be out of date.
    const answers = this.settler ? `${this.book.additions} ${this.store.answers.outsideChanges}` : '';
    if (this.revision?.answers !== answers) this.revision = { answers };
    const status = (): IndexStatus => this.statusOf(outlook);
    const compiler = this.compilerFor(state);
    const overlay = (): Overlay => (this.overlay ??= this.derive(state, status)).value;
    const graph = new IndexGraph({
      state,
      revision: this.revision,
      status,
      texts: () => this.currentTexts(),
      overlay,
      settled: compiler?.settled,
    });
    return { graph, state, compiler };
  }

  /** Inside an update: the files as it will leave them, for the compiler. Nothing is kept, since the update may fail. */
  preview(list: FileList): { state: Revision; source: SettleSource } {
    const state = new Revision(this.root, this.cache, list);
    return { state, source: settleSourceOf(state, this.dependencies.stampOf(state)) };
  }

  private currentTexts(): TextFiles {
    if (this.textsOutlook !== this.outlook) this.texts.follow(this.outlook!.list.files);
    this.textsOutlook = this.outlook;
    return this.texts;
  }

  private follow(outlook: Outlook): Revision {
    if (this.state?.number !== this.store.state.revision || this.state.list !== outlook.list) {
      this.state = new Revision(this.root, this.cache, outlook.list);
      this.overlay = this.source = this.revision = undefined;
    }
    if (this.outlook !== outlook) {
      this.outlook = outlook;
      if (this.overlay?.watched.haveChanged()) this.overlay = this.revision = undefined;
      const stamp = this.source?.dependencyStamp;
      if (stamp && stamp !== this.dependencies.stampOf(this.state)) this.source = this.revision = undefined;
    }
    return this.state;
  }

  private compilerFor(state: Revision): CompilerWork | undefined {
    const { settler, book } = this;
    if (settler === undefined || this.store.languages.get(COMPILED_FAMILY) === undefined) return undefined;
    const source = (this.source ??= settleSourceOf(state, this.dependencies.stampOf(state)));
    return { source, book, settled: new SettledSites(state, book, (path) => settler.stampOf(source, path)) };
  }

  private derive(state: Revision, status: () => IndexStatus): { value: Overlay; watched: WatchedFiles } {
    const watched = new WatchedFiles(this.root);
    const findings = new Map<string, unknown>();
    for (const path of state.sources.paths) {
      const found = this.store.links.get(path)?.findings;
      if (found !== undefined) findings.set(path, found);
    }
    const derived = derive({
      root: this.root,
      files: state.list.files,
      read: (path) => watched.read(path),
      probe: (path) => watched.probe(path),
      graph: new IndexGraph({
        state,
        revision: state,
        status,
        texts: () => this.currentTexts(),
        overlay: () => NO_OVERLAY,
      }),
      findings,
    });
    return { value: new Overlay(derived), watched };
  }

  private statusOf({ list, behind, notes }: Outlook): IndexStatus {
    const { store } = this;
    const skipped = [...list.skipped];
    for (const [path, { reason }] of store.skipped.all) if (reason !== undefined) skipped.push({ path, reason });
    const languageNotes = [...store.languages.all.values()].flatMap((language) => language.notes).sort();
    return {
      ...(store.file === undefined ? {} : { location: store.file }),
      skipped: skipped.sort((a, b) => (a.path < b.path ? -1 : 1)),
      pending: Math.max(behind, pendingFiles(store)),
      notes: [...notes, ...languageNotes],
    };
  }
}

export function pendingFiles(store: Store): number {
  return store.state.unparsed + store.files.all.size - store.links.all.size;
}

function settleSourceOf({ root, sources, packages, list }: Revision, dependencyStamp: string): SettleSource {
  const known = packages();
  return {
    root,
    paths: sources.records.filter(({ info }) => info.family === COMPILED_FAMILY).map(({ path }) => path),
    hashOf: (path) => sources.record(path)?.hash ?? '',
    isGlobal: (path) => sources.record(path)?.global ?? false,
    modulesOf: (path) => sources.modulesOf(path),
    textOf: (path) => sources.textOf(path),
    outlineOf: (path) => sources.outlineOf(path),
    packages: () => known,
    blockingManifests: () =>
      list.files.filter(
        (file) => basename(file) === 'package.json' && statusThroughLinks(join(root, file))?.isFile() === false,
      ),
    dependencyStamp,
  };
}
