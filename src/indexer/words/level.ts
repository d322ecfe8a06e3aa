import type { SkippedFile } from '../../model/graph.js';
import { indexOfWord } from '../../model/words.js';
import type { Run } from '../graph/run.js';
import { testFor } from './filter.js';

/** The level of words: which files hold a word. Each file's filter rules most out, and the text decides for the rest. */
export class Words {
  constructor(private readonly run: Run) {}

  textFiles(): readonly string[] {
    this.require();
    return this.run.snapshot.texts.listed();
  }

  unsearched(): readonly SkippedFile[] {
    this.require();
    return this.run.snapshot.texts.unsearched();
  }

  /** With the git-ignored files that are imported, as far as they are not hidden. */
  holding(word: string): readonly string[] {
    this.require();
    return this.run.remember(`word ${word}`, () =>
      this.mayHold(word).filter((path) => indexOfWord(this.textOf(path), word) !== -1),
    );
  }

  containing(literal: string): readonly string[] {
    // Its first and last word may be parts of longer ones.
    const inner = literal.slice(literal.search(/\W|$/), literal.search(/\W\w*$/) + 1);
    this.require();
    return this.run.remember(`text ${literal}`, () =>
      this.mayHold(inner).filter((path) => this.textOf(path).includes(literal)),
    );
  }

  /** No filter helps here, so every source file that is not parsed is read. */
  matching(pattern: RegExp): readonly string[] {
    this.require();
    return this.run.remember(`pattern ${pattern}`, () =>
      [...this.run.snapshot.unparsed.keys()].filter((path) => pattern.test(this.textOf(path))),
    );
  }

  /** The files that hold all the words of a text, in any order, and a few more. */
  mayHold(words: string): string[] {
    this.require();
    const passes = testFor(words);
    const { paths, filters } = this.run.snapshot.texts.filters();
    return paths.filter((_, index) => passes(filters[index]!));
  }

  /** Leaves out what git ignores. */
  listed(paths: readonly string[]): readonly string[] {
    const { imported } = this.run.snapshot.store.state;
    return imported.length === 0 ? paths : paths.filter((path) => !imported.includes(path));
  }

  textOf(path: string): string {
    return this.run.snapshot.cache.textOf(path);
  }

  require(): void {
    const { snapshot, needs } = this.run;
    if (snapshot.texts.unread().length > 0) needs.stop(() => (needs.words = true));
  }
}
