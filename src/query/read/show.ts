/** A declaration, with its source and how much it is used. */
import type { Graph, RouteMatch } from '../../model/graph.js';
import { handlerAmong, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { ancestorsOf, descendantsOf } from '../hierarchy.js';
import { outlineFile, outlineType } from './outline.js';
import type { OutlineEntry } from './outline.js';
import type { Found } from '../naming/resolve-symbol.js';
import { isDerived, usesOf } from '../trace/uses.js';
import type { Uses } from '../trace/uses.js';
import { pathInRoot } from '../paths.js';
import { textFileSymbol } from '../places.js';
import { requestWay } from '../way/request-way.js';
import type { RequestWay } from '../way/request-way.js';

export interface Excerpt {
  firstLine: number;
  lines: readonly string[];
}

export interface Declaration {
  symbol: CodeSymbol;
  /** Absent when it was not asked for, and for what has no code of its own: routes, config keys, variables of the environment. */
  source?: Excerpt;
  /** `source` is a range of lines that was asked for, and the symbol is the one around its start. */
  isRange?: boolean;
  /** For a type or file: what it holds. */
  members: OutlineEntry[];
  /** For a route that was named by a URL: what runs for that URL. */
  requests: RouteMatch[];
  /** For a route that was asked for with its body. */
  way?: RequestWay;
}

export interface Shown {
  found: Found;
  declarations: Declaration[];
  /** Absent for a file or a range of lines. */
  uses?: Uses;
  implementations: CodeSymbol[];
  /** The members that it overrides. */
  overridden: CodeSymbol[];
}

const LINE_RANGE = /^.+\.\w+[:#]L?(\d+)-L?(\d+)$/;

/** A text file that no parser reads, such as a template or a style sheet, or some of its lines. */
export function textFileNamed(graph: Graph, name: string): Found | undefined {
  const path = pathInRoot(graph.root, name.replace(/[:#]L?\d+(?:-L?\d+)?$/, ''));
  const files = graph.textFiles().filter((file) => !graph.file(file) && (file === path || file.endsWith(`/${path}`)));
  const file = files.length > 1 ? files.find((one) => one === path) : files[0];
  return file === undefined ? undefined : { status: 'found', name, symbols: [textFileSymbol(graph, file)], others: [] };
}

export function showSymbol(graph: Graph, found: Found, withBody: boolean): Shown {
  const { symbols } = found;
  const range = withBody ? rangeOf(graph, found) : undefined;
  if (range) return { found, declarations: [range], implementations: [], overridden: [] };
  const isMember = !symbols.some((symbol) => isTypeKind(symbol.kind));
  return {
    found,
    declarations: symbols.map((symbol) => ({
      symbol,
      source: withBody && hasSource(graph, symbol) ? excerptOf(graph, symbol) : undefined,
      members: contentsOf(graph, symbol),
      requests: found.routes?.filter((match) => match.route.id === symbol.id) ?? [],
      way: withBody && symbol.kind === 'route' ? requestWay(graph, symbol, false) : undefined,
    })),
    uses: symbols.some(({ kind }) => kind === 'file' || kind === 'test') ? undefined : usesOf(graph, symbols),
    implementations: descendantsOf(graph, symbols).map((relative) => relative.symbol),
    overridden: isMember ? ancestorsOf(graph, symbols).map((relative) => relative.symbol) : [],
  };
}

export function hasSource(graph: Graph, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'statement' || symbol.kind === 'template') return true;
  if (symbol.kind === 'file' && !graph.file(symbol.file)) return graph.textFiles().includes(symbol.file);
  const handler = symbol.kind === 'route' ? handlerAmong(symbol.steps) : undefined;
  // The lines of a route run to the end of its anonymous handler.
  const hasInlineHandler = handler?.symbol === undefined && handler?.file === symbol.file;
  return graph.file(symbol.file) !== undefined && (!isDerived(symbol) || hasInlineHandler);
}

export function excerptOf(graph: Graph, span: Pick<CodeSymbol, 'file' | 'startLine' | 'endLine'>): Excerpt {
  return { firstLine: span.startLine, lines: graph.lines(span.file).slice(span.startLine - 1, span.endLine) };
}

/** `src/store.ts:41-58` shows those very lines, unless they are just one declaration's. */
function rangeOf(graph: Graph, { name, symbols }: Found): Declaration | undefined {
  const [, first, last] = LINE_RANGE.exec(name) ?? [];
  const around = symbols[0]!;
  const span = { file: around.file, startLine: Number(first), endLine: Number(last) };
  const isWhole = around.startLine === span.startLine && around.endLine === span.endLine;
  if (!(span.startLine <= span.endLine) || isWhole) return undefined;
  if (!graph.file(around.file) && !hasSource(graph, around)) return undefined;
  return { symbol: around, source: excerptOf(graph, span), isRange: true, members: [], requests: [] };
}

function contentsOf(graph: Graph, symbol: CodeSymbol): OutlineEntry[] {
  const file = symbol.kind === 'file' ? graph.file(symbol.file) : undefined;
  if (file) return outlineFile(graph, file).entries;
  if (!isTypeKind(symbol.kind) && symbol.kind !== 'namespace' && symbol.kind !== 'module') return [];
  return outlineType(graph, symbol).entries.filter((entry) => !entry.inheritedFrom);
}
