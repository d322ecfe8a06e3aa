/** What is this repository, or this folder? */
import { Flag } from '../model/facts.js';
import type { Graph, IndexedFile } from '../model/graph.js';
import { groupBy } from '../model/groups.js';
import type { PackageInfo } from '../model/language.js';
import { folderOf, isUnder } from '../model/paths.js';
import { isCallableKind, isTypeKind } from '../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../model/symbols.js';
import { bestFirst, partition } from './collections.js';
import { conventionsOf } from './conventions.js';
import { linesOf } from './export/areas.js';
import { gapsOf } from './completeness/gaps.js';
import type { Gaps } from './completeness/gaps.js';
import { pathFilter } from './paths.js';
import { rankSymbols } from './rank.js';
import { isSample, standingOf, standingOfFile } from './standing.js';
import type { Standing } from './standing.js';
import { unparsedLanguages } from './unparsed.js';

export interface PackageSummary extends PackageInfo {
  files: number;
  /** Its dependencies within the repository. */
  uses: string[];
  /** It holds nothing but examples, benchmarks or tests. */
  isAside: boolean;
}

/** A folder of the repository's own code. */
export interface Layer {
  folder: string;
  files: number;
  /** The other layers that it uses, the most used first. */
  uses: string[];
}

export interface Overview {
  files: number;
  lines: number;
  languages: { language: string; files: number; lines: number }[];
  standings: Map<Standing, number>;
  /** The most central first. */
  packages: PackageSummary[];
  /** The most central first. */
  layers: Layer[];
  entries: string[];
  executables: string[];
  mains: CodeSymbol[];
  derived: { kind: SymbolKind; count: number }[];
  /** Best first. */
  central: CodeSymbol[];
  gaps: Gaps;
  unparsed: Record<string, number>;
}

/** A package that exports `./*` offers these too, and nobody enters by them. */
const TOOL_SETTINGS = /(?:^|\/)(?:\.[^/]+|[^/]+\.config\.\w+|gulpfile\.\w+)$/;
const ACCESSOR = /^(?:[gsGS]et|[iI]s|[hH]as)[A-Z_]/;
const SHORTEST_TELLING_ACCESSOR = 10;
const TEST_HELPERS = /test[-_]?(?:util|helper|support)/i;
const MOST_CENTRAL = 500;
/** So that one large class does not fill the list. */
const MOST_CENTRAL_PER_FILE = 4;

export function overviewOf(graph: Graph, path?: string): Overview {
  const isInside = pathFilter(graph, path);
  const files = graph.files().filter((file) => isInside(file.path));
  const packages = packagesOf(graph, files);
  const isOwnCode = (file: string) => isInside(file) && standingOfFile(graph, file) === 'source';
  const isEntry = (file: string) =>
    isOwnCode(file) && !TOOL_SETTINGS.test(file) && (path !== undefined || !isSample(file));
  const languages = Array.from(
    groupBy(files, (file) => file.language),
    ([language, group]) => ({
      language,
      files: group.length,
      lines: linesOf(group),
    }),
  );
  const standings = groupBy(files, (file) => standingOfFile(graph, file.path));
  return {
    files: files.length,
    lines: linesOf(files),
    languages: bestFirst(languages, (entry) => entry.lines),
    standings: new Map(Array.from(standings, ([standing, group]) => [standing, group.length])),
    packages,
    layers: layersOf(graph, files.map((file) => file.path).filter(isOwnCode)),
    entries: [
      ...new Set(packages.flatMap((one) => one.entries.filter(isEntry).map((entry) => entryPoint(graph, entry)))),
    ],
    executables: [...new Set(packages.flatMap((one) => one.executables))].filter(isEntry),
    mains: ['main', 'Main']
      .flatMap((name) => graph.symbolsNamed(name))
      .filter((one) => isMain(one) && isEntry(one.file)),
    derived: (['route', 'event', 'env'] as const)
      .map((kind) => ({ kind, count: graph.symbolsOfKind(kind).filter((one) => isOwnCode(one.file)).length }))
      .filter(({ count }) => count > 0),
    central: centralSymbols(graph, isInside, files.length),
    gaps: gapsOf(graph, isInside),
    unparsed: unparsedLanguages(graph, isInside),
  };
}

function entryPoint(graph: Graph, file: string): string {
  return conventionsOf(graph, file).imports === 'folder' ? `${folderOf(file) || '.'}/` : file;
}

function isMain(symbol: CodeSymbol): boolean {
  return isCallableKind(symbol.kind) && (symbol.parent === undefined || /\bstatic\b/.test(symbol.signature ?? ''));
}

function packagesOf(graph: Graph, files: readonly IndexedFile[]): PackageSummary[] {
  const all = graph.packages();
  const { scoreOfFile } = rankSymbols(graph);
  const names = new Set(all.map((one) => one.name));
  const folders = new Set(all.map((one) => one.folder));
  const filesByPackage = groupBy(files, (file) => {
    let folder = folderOf(file.path);
    while (folder !== '' && !folders.has(folder)) folder = folderOf(folder);
    return folder;
  });
  const summaries = all.flatMap((one) => {
    const own = filesByPackage.get(one.folder);
    const uses = one.dependencies.filter((name) => names.has(name) && name !== one.name);
    if (!own) return [];
    const product = own.filter((file) => !file.test && !file.vendored && !isSample(file.path));
    const weight = product.reduce((sum, { path }) => sum + scoreOfFile(path), 0);
    return [{ summary: { ...one, files: own.length, uses, isAside: product.length === 0 }, weight }];
  });
  return bestFirst(summaries, ({ weight }) => weight).map(({ summary }) => summary);
}

/** Splits the files by folder, going down into any folder that holds most of them. Examples count only by themselves. */
function layersOf(graph: Graph, files: readonly string[]): Layer[] {
  const layerOf = new Map<string, string>();
  const product = files.filter((file) => !isSample(file));
  const counted = new Set(product.length > 0 ? product : files);
  const holdsMost = (group: readonly string[]) => group.filter((file) => counted.has(file)).length > counted.size * 0.4;
  const split = (parent: string, inside: readonly string[]) => {
    const childOf = (file: string) => file.slice(0, Math.max(file.indexOf('/', parent.length + 1), parent.length));
    for (const [folder, group] of groupBy(inside, childOf)) {
      if (folder !== parent && holdsMost(group)) split(folder, group);
      else for (const file of group) layerOf.set(file, folder);
    }
  };
  split('', files);
  const { fileLinks, scoreOfFile } = rankSymbols(graph);
  const layers = Array.from(
    groupBy(files, (file) => layerOf.get(file)!),
    ([folder, group]) => {
      const counts = new Map<string, number>();
      for (const [target, edges] of group.flatMap((file) => [...(fileLinks.get(file) ?? [])])) {
        const layer = layerOf.get(target);
        if (layer !== undefined && !isUnder(folder, layer)) counts.set(layer, (counts.get(layer) ?? 0) + edges);
      }
      const weight = group.reduce((sum, file) => sum + scoreOfFile(file), 0);
      const uses = bestFirst(counts.keys(), (layer) => counts.get(layer)!);
      return { layer: { folder, files: group.length, uses }, weight };
    },
  );
  return bestFirst(layers, ({ weight }) => weight).map(({ layer }) => layer);
}

function centralSymbols(graph: Graph, isInside: (file: string) => boolean, fileCount: number): CodeSymbol[] {
  const isWorthNaming = ({ kind, parent }: CodeSymbol) =>
    isTypeKind(kind) || kind === 'function' || kind === 'method' || kind === 'macro' || (isValue(kind) && !parent);
  let ranked = rankSymbols(graph).symbols.filter((symbol) => isInside(symbol.file));
  // Test files are not ranked, so a folder of them is ordered by how much each symbol is used.
  if (ranked.length === 0) {
    const symbols = graph.files().flatMap(({ path }) => (isInside(path) ? graph.symbolsIn(path) : []));
    ranked = bestFirst(symbols.filter(isWorthNaming), (symbol) => graph.quickUseCount(symbol));
  }
  const candidates = typesAndFunctionsInTurn(ranked.filter(isWorthNaming).slice(0, MOST_CENTRAL));
  const perFile = Math.max(MOST_CENTRAL_PER_FILE, 40 / fileCount);
  const ofFile = groupBy(candidates, (symbol) => symbol.file);
  const isAmongFirst = (symbol: CodeSymbol) => ofFile.get(symbol.file)!.indexOf(symbol) < perFile;
  return bestFirst(
    candidates,
    (symbol) => Number(isAmongFirst(symbol) && isTelling(symbol)) + (standingOf(graph, symbol) === 'source' ? 2 : 0),
  );
}

/** Accessors, marker macros, a file's own values and test helpers are much used, and say nothing of what is done. */
function isTelling({ kind, name, file, flags, signature = '', line, endLine }: CodeSymbol): boolean {
  if (kind === 'macro' && signature.startsWith('#define') && !signature.includes(`${name}(`)) return false;
  if (isValue(kind) && !(flags & Flag.Exported)) return false;
  const isAccessor = kind === 'method' && ACCESSOR.test(name) && endLine - line < SHORTEST_TELLING_ACCESSOR;
  return !isAccessor && !TEST_HELPERS.test(file);
}

/** Rank flows into types, which would otherwise hide what the code does. */
function typesAndFunctionsInTurn(ranked: readonly CodeSymbol[]): CodeSymbol[] {
  const turns = partition(ranked, ({ kind }) => !isCallableKind(kind)).flatMap((sort) =>
    sort.map((symbol, turn) => ({ symbol, turn })),
  );
  return turns.sort((a, b) => a.turn - b.turn).map(({ symbol }) => symbol);
}

function isValue(kind: SymbolKind): boolean {
  return kind === 'constant' || kind === 'variable';
}
