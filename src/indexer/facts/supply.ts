import type { Language } from '../../model/language.js';
import { siblingIndexFiles } from '../../store/cache-folder.js';
import { SiblingFacts } from '../../store/facts-table.js';
import type { Store } from '../../store/store.js';
import { hashOfJob } from './parse-job.js';
import type { ParseJob, Refusal } from './parse-job.js';
import type { Pool } from '../pool.js';

/** Gets facts into the store by the cheapest way: they are there already, in another worktree's index, or parsed. */
export class FactsSupply {
  private siblings: SiblingFacts | undefined;
  private readonly underWay = new Map<string, Promise<Refusal | undefined>>();

  constructor(
    private readonly store: Store,
    private readonly pool: Pool,
  ) {}

  /** How many files had to be parsed. */
  get parsed(): number {
    return this.underWay.size;
  }

  async provide(hash: string, job: ParseJob): Promise<Refusal | undefined> {
    if (this.isAtHand(hash)) return undefined;
    if (!this.underWay.has(hash)) this.underWay.set(hash, this.parse(hash, job));
    return this.underWay.get(hash);
  }

  /** The hash of the facts of a language's prelude. */
  async providePrelude(language: Language): Promise<string | Refusal> {
    const { dialect, text } = language.prelude;
    const job = { language: language.id, dialect, bytes: new TextEncoder().encode(text) };
    const hash = hashOfJob(job);
    return this.isAtHand(hash) ? hash : ((await this.parse(hash, job)) ?? hash);
  }

  close(): void {
    this.siblings?.close();
  }

  private isAtHand(hash: string): boolean {
    if (this.store.facts.has(hash)) return true;
    this.siblings ??= new SiblingFacts(this.store.file === undefined ? [] : siblingIndexFiles(this.store.file));
    const facts = this.siblings.borrow(hash);
    if (facts) this.store.facts.put(hash, facts);
    return facts !== undefined;
  }

  private async parse(hash: string, job: ParseJob): Promise<Refusal | undefined> {
    const result = await this.pool.parse(job);
    if ('refusal' in result) return result;
    this.store.facts.put(hash, result.facts);
    return undefined;
  }
}
