/** Which files import which. */
import type { Import } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { ModuleTarget } from '../../model/links.js';
import { isImport } from '../../model/links.js';
import { folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { conventionsOf, standsForFolder } from '../conventions.js';
import { symbolsById } from '../hierarchy.js';
import type { Position } from '../places.js';
import { categoryOfFile } from '../category.js';
import type { Category } from '../category.js';

/** One import statement. */
export interface ImportPlace extends Position {
  category: Category;
  depth: number;
  reexport: boolean;
  /** A file, a symbol's id, or a package. */
  imported: string;
  /** What it takes from an imported file by name, where that was asked for. */
  names?: string[];
}

export interface ImportedModule extends Import {
  /** The importing file. */
  file: string;
  depth: number;
  target: ModuleTarget | undefined;
}

function placeOfImport(graph: Graph, { file, line, col, kind }: Edge, imported: string, depth: number): ImportPlace {
  return { file, line, col, category: categoryOfFile(graph, file), depth, reexport: kind === 'reexport', imported };
}

function topLevelOf(graph: Graph, file: string): CodeSymbol[] {
  const isOpen = (id: string | undefined) => id === undefined || graph.symbol(id)?.kind === 'namespace';
  return graph.symbolsIn(file).filter((symbol) => isOpen(symbol.parent) && symbol.kind !== 'test');
}

function importEdgesOf(graph: Graph, symbol: CodeSymbol): Edge[] {
  const { imports } = conventionsOf(graph, symbol.file);
  const bySymbols = symbol.kind === 'file' && imports !== 'module' && imports !== 'submodule';
  const named = [symbol, ...(bySymbols ? topLevelOf(graph, symbol.file) : [])];
  return named.flatMap((one) => graph.edgesTo(one).filter(isImport));
}

/** The imports of files or symbols, one for each importing file; beyond depth 1, the imports of those files. */
export function importersOf(graph: Graph, symbols: readonly CodeSymbol[], maxDepth = 1): ImportPlace[] {
  const seen = new Set(symbols.flatMap((symbol) => (symbol.kind === 'file' ? [symbol.file] : [])));
  const places: ImportPlace[] = [];
  let imported = symbols;
  for (let depth = 1; depth <= maxDepth && imported.length > 0; depth++) {
    const found = imported.flatMap((symbol) =>
      importEdgesOf(graph, symbol).map((edge) => placeOfImport(graph, edge, symbol.id, depth)),
    );
    const fresh = uniqueBy(found, (place) => place.file).filter((place) => !seen.has(place.file));
    for (const place of fresh) {
      seen.add(place.file);
      places.push(place);
    }
    imported = symbolsById(
      graph,
      fresh.map((place) => place.file),
    );
  }
  return places;
}

export function attachNames(graph: Graph, places: readonly ImportPlace[]): void {
  for (const place of places) {
    const isTaken = (edge: Edge) => isImport(edge) && edge.to.startsWith(`${place.imported}#`);
    const edges = place.depth === 1 && graph.file(place.file) ? graph.quickEdgesIn(place.file).filter(isTaken) : [];
    place.names = [...new Set(edges.map(({ name }) => name))];
  }
}

/** The files that use top-level symbols, whether by an import, through a re-export, or from the same package. */
export function filesUsing(graph: Graph, symbols: readonly CodeSymbol[]): string[] {
  const own = new Set(symbols.map((symbol) => symbol.file));
  const used = symbols.flatMap((symbol) => (symbol.kind === 'file' ? topLevelOf(graph, symbol.file) : [symbol]));
  const files = new Set(used.flatMap((symbol) => graph.edgesTo(symbol).map((edge) => edge.file)));
  return [...files].filter((file) => !own.has(file)).sort();
}

/** The imports of a dependency, by its name or by a specifier as written. */
export function importersOfPackage(graph: Graph, name: string): ImportPlace[] {
  return graph.files().flatMap(({ path }) => {
    const isWanted = ([specifier, target]: [string, ModuleTarget | undefined]) =>
      target?.kind !== 'file' &&
      (specifier === name || specifier === `node:${name}` || (target?.kind === 'package' && target.name === name));
    if (!importsByPath(graph, path) && ![...graph.modulesOf(path)].some(isWanted)) return [];
    return importsOf(graph, [path])
      .filter(({ specifier, target }) => isWanted([specifier, target]))
      .map(({ file, line, col, form }) => {
        const category = categoryOfFile(graph, file);
        return { file, line, col, category, depth: 1, reexport: form === 'reexport', imported: name };
      });
  });
}

/** What files import, in source order; beyond depth 1, what the imported files import in turn. */
export function importsOf(graph: Graph, files: readonly string[], maxDepth = 1): ImportedModule[] {
  const depths = new Map(files.map((file) => [file, 1]));
  const modules: ImportedModule[] = [];
  for (const [file, depth] of depths) {
    for (const written of modulesIn(graph, file)) {
      const target = withFilesUsed(graph, file, written);
      modules.push({ ...written, target, file, depth });
      for (const next of depth < maxDepth ? filesOf(target) : []) {
        if (!depths.has(next)) depths.set(next, depth + 1);
      }
    }
  }
  return modules;
}

type WrittenImport = Omit<ImportedModule, 'file' | 'depth'>;

/** An import by path has no specifier: only its edges say where it leads. */
function importsByPath(graph: Graph, file: string): boolean {
  return conventionsOf(graph, file).imports === 'path';
}

/** For an outline. A namespace is shown as it is written, which spares finding the files that are in it. */
export function writtenImportsOf(graph: Graph, file: string): ImportedModule[] {
  const asWritten = (one: Import): WrittenImport => ({
    ...one,
    target: { kind: 'space', key: one.specifier, name: one.specifier, files: [] },
  });
  const isByNamespace = conventionsOf(graph, file).imports === 'namespace';
  const written = isByNamespace ? importStatementsIn(graph, file).map(asWritten) : modulesIn(graph, file);
  return written.map((one) => ({ ...one, file, depth: 1 }));
}

function importStatementsIn(graph: Graph, file: string): Import[] {
  return (graph.outlineOf(file)?.imports ?? []).filter(({ form }) => form !== 'implied');
}

function modulesIn(graph: Graph, file: string): WrittenImport[] {
  const targets = graph.modulesOf(file);
  const written = importStatementsIn(graph, file).map((one) => ({ ...one, target: targets.get(one.specifier) }));
  if (conventionsOf(graph, file).imports === 'submodule') return withSubmodules(graph, file, written);
  if (!importsByPath(graph, file)) return written;
  const used = graph.importsIn(file).flatMap((edge) => moduleOfEdge(graph, edge));
  const keyOf = ({ form, specifier, target }: WrittenImport) => `${form} ${filesOf(target)[0] ?? specifier}`;
  return uniqueBy([...written, ...used], keyOf).sort((a, b) => a.line - b.line);
}

/** `from package import module` names a file that no specifier does. */
function withSubmodules(graph: Graph, file: string, written: readonly WrittenImport[]): WrittenImport[] {
  const named = new Set(written.flatMap(({ target }) => filesOf(target)));
  const isOuterPackage = (to: string) => standsForFolder(to) && [...named].some((one) => isUnder(one, folderOf(to)));
  const edges = graph
    .importsIn(file)
    .filter((edge) => graph.file(edge.to) && !named.has(edge.to) && !isOuterPackage(edge.to));
  const submodules = uniqueBy(edges, ({ to }) => to).flatMap((edge) => moduleOfEdge(graph, edge));
  return [...written, ...submodules].sort((a, b) => a.line - b.line);
}

/** A C# `using` leads to those files of its namespace that the importer uses. */
function withFilesUsed(graph: Graph, file: string, { line, target }: WrittenImport): ModuleTarget | undefined {
  if (target?.kind !== 'space' || target.files.length > 0) return target;
  const edges = graph.quickEdgesIn(file).filter((edge) => isImport(edge) && edge.line === line);
  return { ...target, files: [...new Set(edges.flatMap(({ to }) => graph.symbol(to)?.file ?? []))] };
}

function moduleOfEdge(graph: Graph, { kind, file, line, col, to, package: name }: Edge): WrittenImport[] {
  const place = { line, col, form: kind === 'reexport' ? 'reexport' : 'static' } as const;
  if (name !== undefined) return [{ ...place, specifier: name, target: { kind: 'package', name, installed: false } }];
  const path = graph.symbol(to)?.file;
  return path === undefined || path === file ? [] : [{ ...place, specifier: path, target: { kind: 'file', path } }];
}

export function filesOf(target: ModuleTarget | undefined): string[] {
  if (target?.kind === 'file') return [target.path, ...(target.twins ?? [])];
  return target?.kind === 'space' ? target.files : [];
}
