import type { StoredSite } from '../store/records.js';
import type { AnswerBook, Answers } from './answer-book.js';
import { FileSites } from './file-sites.js';
import { siteKey } from './key-index.js';
import type { Revision } from './revision.js';
import { applyAnswer, needsCompiler } from './settle.js';

/** A file's sites with some answers applied, and those among them that still wait for one. */
interface Merged {
  revision: number;
  answers: Answers | undefined;
  sites: FileSites;
  waiting: FileSites;
}

const MOST_RECENT_FILES = 500;

/** Lives as long as the stored sites stay in their cache. */
const mergedSites = new WeakMap<FileSites, Merged>();

/** The sites with the compiler's answers applied. It notes which places one run of a question found unanswered. */
export class SettledSites {
  private readonly unanswered = new Map<string, Map<number, StoredSite>>();
  /** A question returns to the same files for each member of a hierarchy. */
  private readonly recent = new Map<string, Merged>();

  constructor(
    private readonly state: Revision,
    private readonly book: AnswerBook,
    private readonly stampOf: (path: string) => string,
  ) {}

  wanted(): Map<string, StoredSite[]> {
    return new Map(Array.from(this.unanswered, ([path, sites]) => [path, [...sites.values()]]));
  }

  /** The files in which the compiler names this symbol, or may yet. */
  mayName(id: string, name: string): string[] {
    return [...this.book.filesNaming(id), ...this.state.siteIndex().find(siteKey('unsettled', name))];
  }

  /** All sites of a file. `pick` chooses, among those without an answer, the ones that concern the question. */
  sitesOf(path: string, pick: (waiting: FileSites) => readonly StoredSite[]): FileSites {
    if (!this.state.store.links.get(path)?.unsettled) return this.state.cache.sitesOf(path);
    const { sites, waiting } = this.recent.get(path) ?? this.mergedOf(path);
    if (waiting.all.length === 0) return sites;
    for (const site of pick(waiting)) {
      if (!this.unanswered.has(path)) this.unanswered.set(path, new Map());
      this.unanswered.get(path)!.set(site.offset, site);
    }
    return sites;
  }

  private mergedOf(path: string): Merged {
    const stored = this.state.cache.sitesOf(path);
    const answers = this.book.answersOf(path, () => this.stampOf(path));
    let merged = mergedSites.get(stored);
    if (merged?.revision !== this.state.number || merged.answers !== answers) {
      mergedSites.set(stored, (merged = this.merge(stored, answers)));
    }
    if (this.recent.size === MOST_RECENT_FILES) this.recent.clear();
    this.recent.set(path, merged);
    return merged;
  }

  private merge(stored: FileSites, answers: Answers | undefined): Merged {
    const isDeclared = (name: string): boolean => this.state.declarers().has(name);
    const sites: StoredSite[] = [];
    const waiting: StoredSite[] = [];
    for (const site of stored.all) {
      // An answer to what a fresh index would not ask is left out too.
      const isAsked = needsCompiler(site, isDeclared);
      const answer = isAsked ? answers?.get(site.offset) : undefined;
      if (isAsked && answer === undefined) waiting.push(site);
      const settled = answer ? (applyAnswer(site, answer) as StoredSite | undefined) : site;
      if (settled) sites.push(settled);
    }
    const revision = this.state.number;
    return { revision, answers, sites: answers ? new FileSites(sites) : stored, waiting: new FileSites(waiting) };
  }
}
