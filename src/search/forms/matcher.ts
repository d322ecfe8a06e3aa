import type { Span } from '../types.js';

/** One match, while its syntax tree is alive. */
export interface Hit extends Span {
  captures: Record<string, string>;
  /** The stretches of text in which a name decides what the match refers to. */
  decidingSpans(): Span[];
  printTree(): string;
}

/** Why a text could not be read to its end. With `partly`, the rest of it was searched. */
export interface SyntaxProblem {
  offset: number;
  partly: boolean;
}

/** A query that was compiled for one grammar. */
export interface Matcher {
  /** The query did not parse cleanly. This is the error to give if it then matches nothing. */
  doubt?: string;
  /** False only where the text cannot hold a match. Far cheaper than parsing. */
  mayMatch(text: string): boolean;
  scan(text: string, onHit: (hit: Hit) => void): SyntaxProblem | undefined;
  /** Frees what the garbage collector does not. */
  dispose?(): void;
}
