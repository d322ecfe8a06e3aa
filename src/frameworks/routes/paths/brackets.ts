import { PathPattern } from './pattern.js';
import type { PathPart, PatternOptions } from './pattern.js';

const PIECE = /(\[\[?)(\.\.\.)?([^[\]=]*)(?:=(\w+))?\]\]?|[^[]+|\[/g;

export interface BracketOptions extends PatternOptions {
  /** `[...rest]` matches no segment too, as `[[...rest]]` does. */
  restMayBeEmpty?: boolean;
  /** The regular expression for the matcher in `[id=matcher]`. */
  accepts?(matcher: string): string | undefined;
}

/** Reads paths that are names of files: `/blog/[slug]`, `/[[lang]]/about`, `/docs/[...path]`, `/@[user]`. */
export function bracketPattern(path: string, options: BracketOptions = {}): PathPattern {
  const parts = path.split('/').flatMap((segment, index): PathPart[] => {
    const slash: PathPart = { kind: 'text', text: index === 0 ? '' : '/' };
    const pieces = [...segment.matchAll(PIECE)].map((piece) => partOf(piece, options));
    const [only] = pieces;
    // A segment that is left out takes its slash with it.
    return pieces.length === 1 && only?.kind === 'optional'
      ? [{ kind: 'optional', parts: [slash, ...only.parts] }]
      : [slash, ...pieces];
  });
  return new PathPattern(parts, options);
}

function partOf([text, opening, dots, name = '', matcher]: RegExpMatchArray, options: BracketOptions): PathPart {
  if (opening === undefined) return { kind: 'text', text };
  const accepts = matcher === undefined ? undefined : options.accepts?.(matcher);
  const value: PathPart =
    dots && !accepts ? { kind: 'rest', name, nonEmpty: true } : { kind: 'parameter', name, accepts };
  return opening === '[[' || (dots && options.restMayBeEmpty) ? { kind: 'optional', parts: [value] } : value;
}

/** `(admin)` groups files, and is no part of the URL. */
export function isGroup(segment: string): boolean {
  return /^\(.*\)$/.test(segment);
}
