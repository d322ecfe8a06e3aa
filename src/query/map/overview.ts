/** What is this repository, or this folder? */
import type { Graph, IndexedFile } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { PackageInfo } from '../../model/language.js';
import { folderOf, foldersAround, isUnder } from '../../model/paths.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { centralSymbols } from './central.js';
import { bestFirst, sumBy } from '../collections.js';
import { conventionsOf } from '../conventions.js';
import { dependenciesBetween } from './dependencies.js';
import { linesOf } from '../export/areas.js';
import { gapsOf } from '../completeness/gaps.js';
import type { Gaps } from '../completeness/gaps.js';
import { pathFilter } from '../paths.js';
import { rankSymbols } from './rank.js';
import { isSample, categoryOfFile } from '../category.js';
import type { Category } from '../category.js';
import { unparsedLanguages } from './unparsed.js';

export interface PackageSummary extends PackageInfo {
  files: number;
  /** Its dependencies within the repository. */
  uses: string[];
  /** It holds nothing but examples, benchmarks or tests. */
  isAuxiliary: boolean;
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
  categories: Map<Category, number>;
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

export function overviewOf(graph: Graph, path?: string): Overview {
  const isInside = pathFilter(graph, path);
  const files = graph.files().filter((file) => isInside(file.path));
  const packages = packagesOf(graph, files);
  const isOwnCode = (file: string) => isInside(file) && categoryOfFile(graph, file) === 'source';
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
  const categories = groupBy(files, (file) => categoryOfFile(graph, file.path));
  return {
    files: files.length,
    lines: linesOf(files),
    languages: bestFirst(languages, (entry) => entry.lines),
    categories: new Map(Array.from(categories, ([category, group]) => [category, group.length])),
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
    central: centralSymbols(graph, isInside),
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
  const filesByPackage = groupBy(files, ({ path }) => foldersAround(path).find((one) => folders.has(one)) ?? '');
  const hasOwnCode = files.some((file) => !file.vendored);
  const summaries = all.flatMap((one) => {
    const own = filesByPackage.get(one.folder);
    const uses = one.dependencies.filter((name) => names.has(name) && name !== one.name);
    // A bundled library is no package of the repository, unless the question is about it.
    if (!own || (hasOwnCode && own.every((file) => file.vendored))) return [];
    const product = own.filter((file) => !file.test && !file.vendored && !isSample(file.path));
    const weight = sumBy(product, ({ path }) => scoreOfFile(path));
    return [{ summary: { ...one, files: own.length, uses, isAuxiliary: product.length === 0 }, weight }];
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
  const { scoreOfFile } = rankSymbols(graph);
  const imports = dependenciesBetween(graph, files, (file) => layerOf.get(file)).filter(
    ({ from, to, by }) => by === 'import' && !isUnder(from, to),
  );
  const importsOf = groupBy(
    bestFirst(imports, ({ weight }) => weight),
    ({ from }) => from,
  );
  const layers = Array.from(
    groupBy(files, (file) => layerOf.get(file)!),
    ([folder, group]) => {
      const weight = sumBy(group, (file) => scoreOfFile(file));
      const uses = (importsOf.get(folder) ?? []).map(({ to }) => to);
      return { layer: { folder, files: group.length, uses }, weight };
    },
  );
  return bestFirst(layers, ({ weight }) => weight).map(({ layer }) => layer);
}
