/** Declarations of which a platform or build configuration picks one. A link names one of them, and stands for all. */
import { Flag } from '../model/facts.js';
import type { Graph } from '../model/graph.js';
import { folderOf } from '../model/paths.js';
import type { CodeSymbol, Edge } from '../model/symbols.js';
import { ownerOf } from './hierarchy.js';

/** The declarations that take this one's place in other builds, beyond those that `partsOf` gives. */
export function twinsOf(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const family = graph.file(symbol.file)?.family;
  if (family === undefined || symbol.kind === 'file' || symbol.kind === 'test') return [];
  const namesakes = graph
    .symbolsNamed(symbol.name)
    .filter((other) => other.id !== symbol.id && other.kind === symbol.kind && plainKey(other) === plainKey(symbol));
  const isTwin = (other: CodeSymbol): boolean => {
    if (other.file === symbol.file) return isAlternative(graph, symbol) && isAlternative(graph, other);
    if (graph.file(other.file)?.family !== family) return false;
    return ACROSS_FILES[family]?.(graph, symbol, other) ?? false;
  };
  return namesakes.filter(isTwin);
}

/** A use cannot reach the twin if it is built only together with the declaration that it names. */
export function mayReachTwin(edge: Edge, named: CodeSymbol, twin: CodeSymbol): boolean {
  const { file } = edge;
  if (named.file === twin.file) return true;
  if (file === named.file || isImport(edge)) return false;
  // `poll_linux.go` and `poll_windows.go` differ in a suffix, which `net_linux.go` shares with the first.
  const [stem, suffix] = stemAndSuffix(named.file);
  const isTwinsStem = stemAndSuffix(twin.file)[0] === stem || twin.file.replace(/\.\w+$/, '') === stem;
  return !(suffix !== undefined && isTwinsStem && stemAndSuffix(file)[1] === suffix);
}

function stemAndSuffix(path: string): [stem: string, suffix?: string] {
  const [, stem, suffix] = /^(.*?)(?:_(?!test\.)([^_/.]+))?(?:_test)?\.\w+$/.exec(path) ?? [];
  return [stem ?? path, suffix];
}

/** The id without its file, and without the numbers that tell twins apart. */
function plainKey({ id, file }: CodeSymbol): string {
  return id.slice(file.length).replace(/~\d+/g, '');
}

function isAlternative(graph: Graph, symbol: CodeSymbol): boolean {
  let around: CodeSymbol | undefined = symbol;
  while (around && !(around.flags & Flag.Alternative)) around = ownerOf(graph, around);
  return around !== undefined;
}

type TwinTest = (graph: Graph, one: CodeSymbol, other: CodeSymbol) => boolean;

const ACROSS_FILES: Readonly<Record<string, TwinTest>> = {
  go: areInOnePackage,
  rust: areInSwitchedModules,
  python: areImportedAsOne,
};

/** A package that declares a name twice compiles only if its files are never built together. */
function areInOnePackage(graph: Graph, one: CodeSymbol, other: CodeSymbol): boolean {
  if (folderOf(one.file) !== folderOf(other.file)) return false;
  return graph.outlineOf(one.file)?.space === graph.outlineOf(other.file)?.space;
}

/** `#[cfg(unix)] mod unix;` beside `#[cfg(windows)] mod windows;`. Features add to each other, and make no twins. */
function areInSwitchedModules(graph: Graph, one: CodeSymbol, other: CodeSymbol): boolean {
  const theirs = switchedModulesAround(graph, other.file);
  return switchedModulesAround(graph, one.file).some((ours) =>
    theirs.some(
      (module) => module.file === ours.file && module.id !== ours.id && (module.flags | ours.flags) & Flag.Inactive,
    ),
  );
}

/** The `mod` declarations under `#[cfg]` that lead to a file. */
function switchedModulesAround(graph: Graph, path: string): CodeSymbol[] {
  const files = new Set([path]);
  const switched: CodeSymbol[] = [];
  for (const file of files) {
    const content = graph.symbol(file);
    for (const edge of content ? graph.edgesTo(content) : []) {
      const module = graph.symbolsIn(edge.file, []).find(({ kind, line }) => kind === 'module' && line === edge.line);
      if (module) files.add(module.file);
      if (module?.decorators?.some((attribute) => attribute.startsWith('cfg('))) switched.push(module);
    }
  }
  return switched;
}

/** One scope binds one name to both, as the branches of `if sys.platform` or `except ImportError` do. */
function areImportedAsOne(graph: Graph, one: CodeSymbol, other: CodeSymbol): boolean {
  const theirs = bindingsOf(graph, other);
  return [...bindingsOf(graph, one)].some((binding) => theirs.has(binding));
}

/** The scopes and names under which a symbol, the type around it or its whole module is imported. */
function bindingsOf(graph: Graph, symbol: CodeSymbol): Set<string> {
  let top = symbol;
  for (let owner = ownerOf(graph, top); owner; owner = ownerOf(graph, top)) top = owner;
  const importsOf = (imported?: CodeSymbol) => (imported ? graph.edgesTo(imported) : []).filter(isImport);
  const takesSymbols = ({ file, line }: Edge) =>
    graph.importsIn(file).some((edge) => edge.line === line && edge.to.includes('#'));
  const wholeModules = importsOf(graph.symbol(top.file)).filter((edge) => !takesSymbols(edge));
  return new Set(
    [...importsOf(top), ...wholeModules].flatMap(({ file, line }) => {
      const { aliases = [], globs = [] } = graph.outlineOf(file) ?? {};
      // Only the module's own level allows `import *`, so one that is indented stands in a branch.
      const stars = /^\s/.test(graph.lines(file)[line - 1] ?? '') ? globs.map((glob) => ({ ...glob, name: '*' })) : [];
      return [...aliases, ...stars].flatMap((bound) =>
        bound.line === line ? `${file} ${bound.scope} ${bound.name}` : [],
      );
    }),
  );
}

function isImport({ kind }: Edge): boolean {
  return kind === 'import' || kind === 'reexport';
}
