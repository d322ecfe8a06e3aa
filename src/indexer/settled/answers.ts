import { LRUCache } from 'lru-cache';
import { sortedKeys } from '../../model/keys.js';
import { packText, unpackText } from '../../store/bytes.js';
import type { AnswersRecord } from '../../store/records.js';
import type { Store } from '../../store/store.js';
import { KeyIndex, siteKey } from '../links/key-index.js';
import type { Answer } from '../../compiler/answers.js';

const MOST_ANSWERS = 300_000;

export type Answers = ReadonlyMap<number, Answer>;

/** The compiler's answers by file and offset: those in the store, and those that wait to be written to it. */
export class AnswerCache {
  /** Grows with every new answer of this process. */
  additions = 0;
  private readonly unsaved = new Map<string, { head: AnswersRecord; answers: Answers }>();
  private readonly decoded = new LRUCache<string, { head: AnswersRecord; answers: Answers }>({
    maxSize: MOST_ANSWERS,
    sizeCalculation: ({ answers }) => answers.size + 2,
  });
  private index: { version: number; additions: number; keys: KeyIndex } | undefined;

  constructor(readonly store: Store) {}

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** `stamp` is asked for only where there are answers to check. */
  answersOf(path: string, stamp: () => string): Answers | undefined {
    const unsaved = this.unsaved.get(path);
    if (unsaved && unsaved.head.stamp === stamp()) return unsaved.answers;
    const head = this.store.answers.get(path);
    if (head === undefined || head.stamp !== stamp()) return undefined;
    let entry = this.decoded.get(path);
    if (entry?.head !== head) {
      const answers = JSON.parse(unpackText(this.store.answers.body(path))) as Answer[];
      this.decoded.set(path, (entry = { head, answers: byOffset(answers) }));
    }
    return entry.answers;
  }

  /** The files with an answer that names this symbol, whether it still holds or not. */
  filesNaming(id: string): readonly string[] {
    const { version } = this.store;
    if (this.index?.version !== version || this.index.additions !== this.additions) {
      const heads = [
        ...this.store.answers.all,
        ...Array.from(this.unsaved, ([path, { head }]) => [path, head] as const),
      ];
      const keys = new KeyIndex(
        heads.map(([path]) => path),
        heads.map(([, head]) => head.keys),
      );
      this.index = { version, additions: this.additions, keys };
    }
    return this.index.keys.find(siteKey('target', id));
  }

  add(path: string, stamp: string, added: readonly Answer[]): void {
    const all = [...(this.answersOf(path, () => stamp)?.values() ?? []), ...added];
    const targets = new Set(all.flatMap((answer) => answer.targets));
    const keys = sortedKeys(Array.from(targets, (target) => siteKey('target', target)));
    this.unsaved.set(path, { head: { stamp, keys }, answers: byOffset(all) });
    this.additions++;
  }

  /** Inside a write transaction. */
  save(): void {
    for (const [path, entry] of this.unsaved) {
      if (this.store.files.get(path) === undefined) continue;
      this.store.answers.put(path, entry.head, packText(JSON.stringify([...entry.answers.values()])));
      this.decoded.set(path, entry);
    }
    this.unsaved.clear();
  }
}

function byOffset(answers: readonly Answer[]): Answers {
  return new Map(answers.map((answer) => [answer.offset, answer]));
}
