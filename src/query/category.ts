import { isGeneratedPath, isVendoredPath } from '../files/marks.js';
import { Flag } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import type { CodeSymbol } from '../model/symbols.js';
import { bestFirst } from './collections.js';

/** Whose code a file is, in the order in which answers list it. */
export const CATEGORIES = ['source', 'generated', 'vendored', 'test'] as const;

export type Category = (typeof CATEGORIES)[number];

export function categoryOfFile(graph: Graph, path: string): Category {
  const file = graph.file(path);
  return file?.test ? 'test' : file?.vendored ? 'vendored' : file?.generated ? 'generated' : 'source';
}

const TEST_PATH = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|testdata)\/|[._-](?:test|spec)s?\.\w+$|(?:Test|Spec)s?\.\w+$/;

/** Of any text file. Where no language says what a test is, the path does. */
export function categoryOfText(graph: Graph, path: string): Category {
  if (graph.file(path)) return categoryOfFile(graph, path);
  if (TEST_PATH.test(path)) return 'test';
  return isVendoredPath(path) ? 'vendored' : isGeneratedPath(path) ? 'generated' : 'source';
}

/** Tests may stand in a source file, as they do in Rust. */
export function categoryOf(graph: Graph, symbol: CodeSymbol): Category {
  return enclosingTest(graph, symbol) ? 'test' : categoryOfFile(graph, symbol.file);
}

/** The test that a symbol is or lies in. */
export function enclosingTest(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  if (symbol.kind === 'test' || symbol.flags & Flag.Test) return symbol;
  const parent = symbol.parent === undefined ? undefined : graph.symbol(symbol.parent);
  return parent && enclosingTest(graph, parent);
}

/** How likely a symbol is to be the one that a reader means, among namesakes. Between 0 and about 20. */
export function prominence(graph: Graph, symbol: CodeSymbol): number {
  const ownCode = categoryOf(graph, symbol) === 'source' ? 10 : 0;
  // A config key is no rival of code, and that of a package none of the root's.
  if (symbol.kind === 'config') return ownCode / 2 + 1 / symbol.file.split('/').length;
  const reach = symbol.flags & Flag.Local ? 0 : symbol.flags & Flag.Exported ? 3 : 2;
  return ownCode + reach + Math.log1p(graph.quickUseCount(symbol));
}

export function byProminence(graph: Graph, symbols: Iterable<CodeSymbol>): CodeSymbol[] {
  return bestFirst(symbols, (symbol) => prominence(graph, symbol));
}

/** Code that shows or measures the product, and is no part of it. */
export function isSample(path: string): boolean {
  return /^(?:(?!src\/)[^/]+\/)*(?:examples?|samples?|bench(?:es|marks?)?|docs?|documentation|demos?|playground|fuzz)\//.test(
    path,
  );
}
