import type { FullTextName } from '../store/full-text-table.js';

/** Ends a run of a question that cannot go on without what it has just asked for. */
export class UnmetNeed extends Error {
  override name = 'UnmetNeed';
}

/** What is to be added to the index. Each level includes those below it that it rests on. */
export interface Order {
  words?: boolean;
  /** Files to parse. */
  facts?: Iterable<string>;
  /** Those files' imports too, however indirect. */
  withImports?: boolean;
  /** The ids of languages whose module rules are needed. From then on, each file that is parsed gets its targets. */
  rules?: readonly string[];
  /** The families to parse and link in full. */
  links?: Iterable<string>;
  /** A full-text index to fill. */
  fullText?: FullTextName | undefined;
}

/**
 * What one run of a question found missing. A read that lacks a file notes that and goes on as if there were no such file,
 * so that one run gathers much. Its result is then thrown away, and the question is asked again.
 */
export class Needs implements Order {
  words = false;
  withImports = false;
  rules: readonly string[] = [];
  fullText: FullTextName | undefined;
  readonly facts = new Set<string>();
  readonly links = new Set<string>();
  /** Grows with every read that lacked something. What was worked out while it grew must not be kept. */
  misses = 0;

  /** In the last run nothing more can be supplied, so the question is never stopped. */
  constructor(readonly isLast: boolean) {}

  file(path: string): void {
    this.misses++;
    this.facts.add(path);
  }

  /**
   * For what steers the rest of a question, or costs much: `note` says what is needed, and the run ends. A run that has
   * lacked something already may have come here by mistake, so it ends without the note.
   */
  stop(note: () => void): void {
    if (this.misses === 0) note();
    this.misses++;
    if (!this.isLast) throw new UnmetNeed();
  }
}
