import { applyAnswer, needsCompiler } from '../../compiler/answers.js';
import { ImportGraph } from '../../compiler/import-graph.js';
import type { SettleSource } from '../../compiler/source.js';
import { stampOf } from '../../compiler/stamps.js';
import { COMPILED_FAMILY } from '../../languages/index.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { StoredSite } from '../../store/records.js';
import type { Run } from '../graph/run.js';
import { FileSites } from '../links/file-sites.js';
import { siteKey } from '../links/key-index.js';
import type { Found } from '../links/level.js';
import type { AnswerCache, Answers } from './answers.js';
import type { DependencyWatch } from './dependencies.js';

/** A file's sites with some answers applied, and those among them that still wait for one. */
interface Merged {
  source: SettleSource;
  answers: Answers | undefined;
  sites: FileSites;
  waiting: FileSites;
}

/** Lives as long as the resolver's sites stay in their cache. */
const mergedSites = new WeakMap<FileSites, Merged>();

/** The settled level: applies the compiler's answers, and notes which places one run of a question found unanswered. */
export class SettledSites {
  /** The files with a place for the compiler, as far as this run came. */
  readonly files = new Set<string>();
  private readonly unanswered = new Map<string, Map<number, StoredSite>>();
  /** A question returns to the same files for each member of a hierarchy. */
  private readonly checked = new WeakSet<FileSites>();
  private readonly askedNames = new Set<string>();

  constructor(
    private readonly run: Run,
    readonly answerCache: AnswerCache,
    readonly source: SettleSource,
    readonly dependencies: DependencyWatch,
  ) {}

  get unansweredCount(): number {
    return [...this.unanswered.values()].reduce((sum, sites) => sum + sites.size, 0);
  }

  wanted(): Map<string, StoredSite[]> {
    return new Map(Array.from(this.unanswered, ([path, sites]) => [path, [...sites.values()]]));
  }

  /** Calls for what must be parsed before the compiler is asked: the globals, and all that the files import. */
  requireImports(): void {
    const { snapshot, needs } = this.run;
    if (this.files.size === 0 || snapshot.unparsed.size === 0) return;
    const graph = ImportGraph.of(this.source);
    const imported = [...graph.closureOf([...graph.globals, ...this.files])].flatMap((path) =>
      snapshot.sources.record(path)!.targets.flatMap((target) => (target.kind === 'file' ? target.path : [])),
    );
    this.run.words.require();
    const files = [...snapshot.unsketched(COMPILED_FAMILY), ...graph.borrowedEntries, ...imported];
    if (!this.run.facts.require(files)) needs.withImports = true;
  }

  /** Adds the linked files in which the compiler names this symbol, and asks for the places where it may yet. */
  widen(found: readonly Found[], { id, name }: CodeSymbol): readonly Found[] {
    const { cache, siteIndex } = this.run.snapshot;
    if (!this.askedNames.has(name)) {
      this.askedNames.add(name);
      for (const path of siteIndex().find(siteKey('unsettled', name))) {
        this.apply(path, cache.sitesOf(path), (waiting) => waiting.named(name));
      }
    }
    const paths = new Set([...found.map(([path]) => path), ...this.answerCache.filesNaming(id)]);
    return paths.size === found.length ? found : [...paths].sort().map((path) => [path, cache.sitesOf(path)]);
  }

  /** `pick` chooses, among the sites without an answer, the ones that concern the question. */
  apply(path: string, resolved: FileSites, pick: (waiting: FileSites) => readonly StoredSite[]): FileSites {
    if (!resolved.isUnsettled()) return resolved;
    // The run is to be repeated anyway, so the stored answers are not worth checking.
    if (this.run.needs.misses > 0 && !this.run.needs.isLast) {
      if (pick(resolved).some((site) => needsCompiler(site, () => true))) this.files.add(path);
      return resolved;
    }
    const { sites, waiting } = this.mergedOf(path, resolved);
    for (const site of waiting.all.length === 0 ? [] : pick(waiting)) {
      this.files.add(path);
      if (!this.unanswered.has(path)) this.unanswered.set(path, new Map());
      this.unanswered.get(path)!.set(site.offset, site);
    }
    return sites;
  }

  private mergedOf(path: string, resolved: FileSites): Merged {
    let merged = mergedSites.get(resolved);
    if (merged && this.checked.has(resolved)) return merged;
    const answers = this.answerCache.answersOf(path, () => stampOf(this.source, path));
    if (merged?.source !== this.source || merged.answers !== answers) {
      mergedSites.set(resolved, (merged = this.merge(resolved, answers)));
    }
    this.checked.add(resolved);
    return merged;
  }

  private merge(resolved: FileSites, answers: Answers | undefined): Merged {
    const { snapshot } = this.run;
    const mayBeDeclared = (name: string): boolean => snapshot.unparsed.size > 0 || snapshot.declarers().has(name);
    const sites: StoredSite[] = [];
    const waiting: StoredSite[] = [];
    for (const site of resolved.all) {
      // An answer to what a fresh index would not ask is left out too.
      const isAsked = needsCompiler(site, mayBeDeclared);
      const answer = isAsked ? answers?.get(site.offset) : undefined;
      if (isAsked && answer === undefined) waiting.push(site);
      const settled = answer ? (applyAnswer(site, answer) as StoredSite | undefined) : site;
      if (settled) sites.push(settled);
    }
    const { source } = this;
    return { source, answers, sites: answers ? new FileSites(sites) : resolved, waiting: new FileSites(waiting) };
  }
}
