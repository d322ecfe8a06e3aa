import type { Graph, UnresolvedUse } from '../model/graph.js';
import type { CodeSymbol, Confidence, Edge, EdgeKind, Hop } from '../model/symbols.js';
import { compareText } from './collections.js';
import { pathFilter } from './paths.js';
import { isSample, categoryOf, categoryOfFile, CATEGORIES } from './category.js';
import type { Category } from './category.js';

export interface Position {
  file: string;
  line: number;
  col: number;
}

/** One place in the code where a name is used. */
export interface Place extends Position {
  /** The identifier as written. */
  name: string;
  kind: EdgeKind;
  confidence: Confidence;
  /** The symbol around the place. */
  from: CodeSymbol;
  category: Category;
  /** The id of what the name means; absent when that is not known. */
  to?: string;
  /** Set where the call crosses a channel. */
  hop?: Hop;
  /** The line's text, where it was asked for. */
  source?: string;
}

/** The `path` and `tests` arguments of a question. */
export interface Scope {
  path?: string;
  /** False leaves tests out. */
  tests?: boolean;
}

export function placeOfEdge(graph: Graph, edge: Edge | UnresolvedUse): Place {
  const { file, line, col, name, kind } = edge;
  const from = graph.symbol(edge.from) ?? fileSymbol(file);
  const category = categoryOf(graph, from);
  if (!('to' in edge)) return { file, line, col, name, kind, confidence: 'possible', from, category };
  const { confidence, to, hop } = edge;
  return { file, line, col, name, kind, confidence, from, category, to, ...(hop && { hop }) };
}

/** Configuration files have edges and no symbol of their own. */
function fileSymbol(file: string): CodeSymbol {
  return { id: file, name: file, qualifiedName: file, kind: 'file', file, line: 1, startLine: 1, endLine: 1, flags: 0 };
}

/** A text file that no parser reads, from its first line to its last. */
export function textFileSymbol(graph: Graph, file: string): CodeSymbol {
  return { ...fileSymbol(file), endLine: graph.lines(file).length };
}

export function placeKey({ file, line, col }: Position): string {
  return `${file}:${line}:${col}`;
}

export function lineKey({ file, line }: Pick<Place, 'file' | 'line'>): string {
  return `${file}:${line}`;
}

type Sortable = Pick<Place, 'file' | 'line' | 'category'> & { depth?: number; col?: number };

/** The repository's own code first and tests last; within each, the nearest first, examples last, then by position. */
export function comparePlaces(a: Sortable, b: Sortable): number {
  return (
    CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) ||
    (a.depth ?? 0) - (b.depth ?? 0) ||
    compareFiles(a.file, b.file) ||
    a.line - b.line ||
    (a.col ?? 0) - (b.col ?? 0)
  );
}

function compareFiles(a: string, b: string): number {
  return a === b ? 0 : Number(isSample(a)) - Number(isSample(b)) || compareText(a, b);
}

export function scopeFilter(graph: Graph, scope: Scope): (entry: { file: string; category?: Category }) => boolean {
  const isInPath = pathFilter(graph, scope.path);
  return ({ file, category }) =>
    isInPath(file) && (scope.tests !== false || (category ?? categoryOfFile(graph, file)) !== 'test');
}

/** Only indexed code has source to show: a `.env` file has none. */
export function attachSource(graph: Graph, places: readonly Place[]): void {
  for (const place of places) {
    if (graph.file(place.file)) place.source = sourceAt(graph.lines(place.file), place);
  }
}

const MOST_ARGUMENT_LINES = 8;

/** The line, and for a call whose arguments run on, those lines too: `save(` alone does not say how it is called. */
function sourceAt(lines: readonly string[], { line, col, kind }: Place): string | undefined {
  const first = lines[line - 1];
  if (kind !== 'call' || first === undefined || !/(?:[(,]|[(,]\s*\{)\s*$/.test(first)) return first;
  const isOpen = (text: string) => text.slice(col).split('(').length > text.slice(col).split(')').length;
  let text = first.trimEnd();
  for (const next of lines.slice(line, line + MOST_ARGUMENT_LINES)) {
    if (!isOpen(text)) break;
    if (!/^\s*(?:\/\/|# )/.test(next)) text += `${text.endsWith('(') ? '' : ' '}${next.trim()}`;
  }
  return text.replace(/,? \)/g, ')') + (isOpen(text) ? ' …' : '');
}
