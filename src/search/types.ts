import type { QueryForm } from '../model/api.js';

export const QUERY_FORMS: readonly QueryForm[] = ['pattern', 'selector', 'tree-sitter'];

/** Offsets in UTF-16 units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Position {
  line: number;
  col: number;
}

/** What a caller wants to know of each match beyond its place, first line and captures. */
export interface MatchDetail {
  /** The whole text of the match and of its captures, however long. */
  fullSource?: boolean;
  /** Its offsets in the file as saved, where a byte order mark and carriage returns count. */
  savedOffsets?: 'utf16' | 'bytes';
  /** Its syntax tree. */
  tree?: boolean;
  /** This many lines before and after its first line. */
  context?: number;
  /** Where the names stand that decide what it refers to. */
  names?: boolean;
}

export interface Match extends Span, Position {
  endLine: number;
  /** The first line of the matched code. */
  source: string;
  /** The line of the file on which it starts, trimmed, and cut down to its surroundings when long. */
  lineText: string;
  captures: Record<string, string>;
  fullSource?: string;
  savedOffsets?: Span;
  tree?: string;
  before?: string[];
  after?: string[];
  names?: [from: Position, to: Position][];
}

/** A file of which the search saw nothing, or only a part. */
export interface UnreadFile {
  file: string;
  reason: string;
  partly?: boolean;
}
