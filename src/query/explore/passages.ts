/** What full-text search over bodies, strings, comments and paths makes of a question. */
import type { Graph, Passage } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { Question } from './question.js';

const MOST_PASSAGES = 100;
/** The code may say it in other words, which only the names are matched against. */
const LEAST_SUPPORT = 0.3;

export class Passages {
  /** The file of the best passage first. Scores are relative to that passage's. */
  private readonly byFile: Map<string, Passage[]>;

  constructor(graph: Graph, { words }: Question) {
    const found = graph.searchPassages([...words.values()], MOST_PASSAGES);
    const relative = found.map((passage) => ({ ...passage, score: passage.score / found[0]!.score }));
    this.byFile = groupBy(relative, ({ file }) => file);
  }

  files(): string[] {
    return [...this.byFile.keys()];
  }

  /** How far the text in and around a symbol speaks for it. */
  supportFor(symbol: CodeSymbol): number {
    const ofFile = this.byFile.get(symbol.file)?.[0]?.score ?? 0;
    return LEAST_SUPPORT + (this.scoreOf(symbol) + ofFile) / 2;
  }

  /** That of the best passage that holds a part of it. */
  scoreOf({ file, startLine, endLine }: CodeSymbol): number {
    const holds = (passage: Passage): boolean => passage.startLine <= endLine && startLine <= passage.endLine;
    return this.byFile.get(file)?.find(holds)?.score ?? 0;
  }
}
