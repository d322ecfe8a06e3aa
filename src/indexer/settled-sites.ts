import type { StoredSite } from '../store/records.js';
import type { AnswerBook } from './answer-book.js';
import { siteKey } from './key-index.js';
import type { Revision } from './revision.js';
import { applyAnswer, needsCompiler } from './settle.js';
import { isHierarchy } from './sites.js';

/** The sites with the compiler's answers applied. It notes which places one run of a question found unanswered. */
export class SettledSites {
  private readonly unanswered = new Map<string, Map<number, StoredSite>>();
  private readonly merged = new WeakMap<readonly StoredSite[], { sites: StoredSite[]; waiting: StoredSite[] }>();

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

  sitesOf(path: string, concerns: (site: StoredSite) => boolean): readonly StoredSite[] {
    const stored = this.state.cache.sitesOf(path);
    if (!this.state.store.links.get(path)?.unsettled) return stored;
    if (!this.merged.has(stored)) this.merged.set(stored, this.merge(path, stored));
    const { sites, waiting } = this.merged.get(stored)!;
    for (const site of waiting) {
      if (!concerns(site)) continue;
      if (!this.unanswered.has(path)) this.unanswered.set(path, new Map());
      this.unanswered.get(path)!.set(site.offset, site);
    }
    return sites;
  }

  private merge(path: string, stored: readonly StoredSite[]): { sites: StoredSite[]; waiting: StoredSite[] } {
    const answers = this.book.answersOf(path, () => this.stampOf(path));
    const isDeclared = (name: string): boolean => this.state.declarers().has(name);
    const sites: StoredSite[] = [];
    const waiting: StoredSite[] = [];
    for (const site of stored) {
      // An answer to what a fresh index would not ask is left out too.
      const isAsked = !isHierarchy(site.kind) && needsCompiler(site, isDeclared);
      const answer = isAsked ? answers?.get(site.offset) : undefined;
      if (isAsked && answer === undefined) waiting.push(site);
      const settled = answer ? (applyAnswer(site, answer) as StoredSite | undefined) : site;
      if (settled) sites.push(settled);
    }
    return { sites, waiting };
  }
}
