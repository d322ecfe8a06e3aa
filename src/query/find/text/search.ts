/** The lines of any text file that hold a text, match a pattern, or could have printed a message. */
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import type { CodeSymbol } from '../../../model/symbols.js';
import { spansLine } from '../../../model/symbols.js';
import { isProse } from '../../completeness/occurrences.js';
import { comparePlaces, scopeFilter } from '../../places.js';
import type { Position, Scope } from '../../places.js';
import { categoryOfText } from '../../category.js';
import type { Category } from '../../category.js';
import { formatsOf } from './formats.js';
import { placesOfUrl } from './urls.js';

export interface TextLine extends Position {
  source: string;
}

/** In the order in which they are listed. A file that is named for the text is about it from end to end. */
const ASIDES = ['named', 'migration', 'translation', 'prose'] as const;
export type Aside = (typeof ASIDES)[number];

export interface TextHit extends TextLine {
  category: Category;
  /** The sort of its file, if that is read only on purpose. */
  aside?: Aside;
  /** The declaration that the line lies in, or documents. */
  symbol?: CodeSymbol;
}

export interface TextHits {
  match: 'literal' | 'pattern' | 'case' | 'format' | 'url';
  hits: TextHit[];
  /** How many files were not reached in time, and how many lines were too long for the pattern. */
  filesLeft: number;
  linesLeft: number;
}

export interface LineTest {
  /** Where the line matches; -1 if it does not. */
  indexIn(line: string): number;
  longestLine?: number;
}

const PATTERN = /^\/(.+)\/([gimsu]*)$/s;
const MIGRATION = /(?:^|[/_])migrat(?:e|ions?)\/|(?:^|\/)changelog[^/]*\.xml$/i;
/** A folder of languages holds code too, so the file or its folder must be named for a language. */
const TRANSLATION =
  /\.(?:pot?|xlf|xliff|arb)$|(?:^|\/)(?:lang|locales?|i18n|l10n|translations?|messages)\/(?:.*[/._])?[a-z]{2}(?:[-_]\w+)?(?:\/.+|\.\w+)$/;
const TIME_LIMIT_MS = 5000;

/** The source and the flags of a query that is written `/like this/`. */
export function patternIn(query: string): [source: string, flags: string] | undefined {
  const [, source, flags] = PATTERN.exec(query) ?? [];
  return source === undefined ? undefined : [source, flags!];
}

interface Options extends Scope {
  pattern?: LineTest;
  /** As a last resort, read every file for the text in another case. */
  anyCase?: boolean;
}

/** Tries each reading of the query, the most exact first, until one finds something. */
export function findText(graph: Graph, query: string, options: Options): TextHits {
  const isInScope = scopeFilter(graph, options);
  const counts = (file: string) => isInScope({ file, category: categoryOfText(graph, file) });
  const left = { filesLeft: 0, linesLeft: 0 };
  const scan = (files: readonly string[], test: LineTest) => linesMatching(graph, files.filter(counts), test, left);
  const { pattern, anyCase } = options;
  const lowered = query.toLowerCase();
  const isNamed = (file: string) => (pattern ? pattern.indexIn(file) !== -1 : file.toLowerCase().includes(lowered));
  const readings: Partial<Record<TextHits['match'], () => TextLine[]>> = pattern
    ? { pattern: () => scan(graph.textFiles(), pattern) }
    : {
        literal: () => scan(graph.filesWithText(query), { indexIn: (line) => line.indexOf(query) }),
        url: () => placesOfUrl(graph, query).filter(({ file }) => counts(file)),
        case: () => scan(anyCase ? graph.textFiles() : [], { indexIn: (line) => line.toLowerCase().indexOf(lowered) }),
        format: () => formatsOf(graph, query, counts),
      };
  for (const [match, read] of Object.entries(readings) as [TextHits['match'], () => TextLine[]][]) {
    const hits = read().map((found) => ({ ...found, category: categoryOfText(graph, found.file) }));
    const isRanked = match === 'format' || match === 'url';
    if (hits.length > 0) return { match, hits: isRanked ? hits : codeFirst(graph, hits, isNamed), ...left };
  }
  return { match: pattern ? 'pattern' : 'literal', hits: [], ...left };
}

function linesMatching(
  graph: Graph,
  files: readonly string[],
  { indexIn, longestLine = Infinity }: LineTest,
  left: Pick<TextHits, 'filesLeft' | 'linesLeft'>,
): TextLine[] {
  const found: TextLine[] = [];
  const deadline = performance.now() + (longestLine === Infinity ? Infinity : TIME_LIMIT_MS);
  for (const [done, file] of files.entries()) {
    for (const [index, source] of graph.lines(file).entries()) {
      if (performance.now() > deadline) {
        left.filesLeft = files.length - done;
        return found;
      }
      if (source.length > longestLine) left.linesLeft++;
      const at = source.length > longestLine ? -1 : indexIn(source);
      if (at !== -1) found.push({ file, line: index + 1, col: at + 1, source });
    }
  }
  return found;
}

/** Within each category: parsed code, then other files, then those set aside. */
function codeFirst(graph: Graph, hits: readonly TextHit[], isNamed: (file: string) => boolean): TextHit[] {
  return [...groupBy(hits, ({ file }) => file)]
    .flatMap(([file, inFile]) => {
      const aside = asideOf(file) ?? (isNamed(file) ? 'named' : undefined);
      const depth = aside && aside !== 'named' ? 1 + ASIDES.indexOf(aside) : Number(!graph.file(file));
      return inFile.map((hit) => ({ ...hit, aside, depth }));
    })
    .sort(comparePlaces);
}

function asideOf(file: string): Aside | undefined {
  if (TRANSLATION.test(file)) return 'translation';
  return MIGRATION.test(file) ? 'migration' : isProse(file) ? 'prose' : undefined;
}

export function attachSymbols(graph: Graph, hits: readonly TextHit[]): void {
  for (const hit of hits) {
    const { file, line, source } = hit;
    const symbols = graph.file(file) ? graph.symbolsIn(file, []) : [];
    const next = symbols.find(({ startLine }) => startLine > line);
    const words = source.replace(/^[\s/*#!]+|[\s/*]+$/g, '');
    const isItsDoc = words !== '' && words !== source.trim() && next?.doc?.includes(words);
    hit.symbol = isItsDoc ? next : symbols.findLast((symbol) => spansLine(symbol, line));
  }
}
