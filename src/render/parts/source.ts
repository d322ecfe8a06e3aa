import type { CodeSymbol } from '../../model/symbols.js';
import type { Excerpt } from '../../query/read/show.js';
import { mostThatFit } from '../budget.js';
import { clip, count, lines } from '../text.js';

const LONGEST_LINE = 400;

/** Numbered lines without their common indentation. Empty lines are left out, as their numbers show. */
export function numberedLines({ firstLine, lines: text }: Excerpt): string[] {
  // Directives such as `#if` stand at the margin, whatever is around them.
  const indentation = text.reduce(
    (least, line) => (line.trim() && !line.startsWith('#') ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return text.map(
    (line, index) =>
      line.trim() &&
      `${firstLine + index} ${clip(line.slice(Math.min(indentation, line.search(/\S/))).trimEnd(), LONGEST_LINE)}`,
  );
}

/** As many lines as fit, and the range to `show` for the rest. */
export function fitSource(file: string, excerpt: Excerpt, budget: number): string {
  const rows = numberedLines(excerpt);
  const lastLine = excerpt.firstLine + rows.length - 1;
  return mostThatFit(budget, rows.length, (shown) =>
    lines(
      rows.slice(0, shown),
      shown < rows.length &&
        `… ${count(rows.length - shown, 'more line')}: show ${file}:${excerpt.firstLine + shown}-${lastLine}`,
    ),
  );
}

/** A docstring is a part of the source, and need not be given twice. */
export function holdsDoc({ doc = '' }: CodeSymbol, { lines: text }: Excerpt): boolean {
  const opening = doc.trim().split('\n', 1)[0]!.trim();
  return opening !== '' && text.slice(1, 60).some((line) => line.includes(opening));
}

/** The indexes of a Python docstring's lines between its first paragraph and its end. */
export function docstringDetails({ lines: text }: Excerpt, { file, doc }: CodeSymbol): Set<number> {
  const isQuoted = (line: string) => /"""|'''/.test(line);
  const start = doc && /\.pyi?$/.test(file) ? text.findIndex(isQuoted) : -1;
  if (start < 0 || /(["']{3}).*\1/.test(text[start]!)) return new Set();
  const end = text.findIndex((line, index) => index > start && isQuoted(line));
  const gap = text.findIndex((line, index) => index > start + Number(text[start]!.trim().length <= 4) && !line.trim());
  return new Set(gap < 0 ? [] : Array.from({ length: Math.max(0, end - gap) }, (_, step) => gap + step));
}
