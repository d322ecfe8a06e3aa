import type { Conventions } from '../../model/conventions.js';
import type { Graph } from '../../model/graph.js';
import { isImport } from '../../model/links.js';
import { folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';

export const conventions: Conventions = {
  importSyntax: { unnamed: /#.*|^\s*from\s+\S+|\bimport\b/g },
  folderFile: '__init__',
  imports: 'submodule',
  // What a module imports can be imported from it, but only a package's `__init__` means to offer it.
  isReexport: (file) => file.endsWith('__init__.py'),
  // Any module of a package can be imported, unless its name says that it is private.
  isOpenToUsers: (file, entry) =>
    entry.endsWith('/__init__.py') && isUnder(file, folderOf(entry)) && !/\/_(?!_init__)/.test(file),
  constructorNames: ['__init__', '__new__'],
  typeArguments: /\[[^[\]]*\]/g,
  duckTyping: true,
  isProtocol: ({ signature = '' }) => /[(,.] ?Protocol\b/.test(signature),
  inertDecorators:
    /^(?:(?:static|class|abstract)method|(?:cached_)?property|[gs]etter|overload|override|final|wraps|(?:lru_)?cache|(?:async)?contextmanager|deprecated)$/,
  inertBases: /^(?:ABC|Generic|Protocol)$/,
  lookupByName: /\b(?:getattr|methodcaller|import_string)\(|\b(?:globals|locals|vars)\(\w*\)|\b__dict__\b/,
  lookupOnItself: /\bgetattr\((?:\s*(?:self|cls)\b|$)/,
  fieldJoiner: '__',
  callsUnasked: methodsLike(/^__(?!init__|new__)\w+__$/),
  areTwins: areImportedAsOne,
};

/** One scope binds one name to both, as the branches of `if sys.platform` or `except ImportError` do. */
function areImportedAsOne(one: CodeSymbol, other: CodeSymbol, graph: Graph): boolean {
  const theirs = bindingsOf(graph, other);
  return [...bindingsOf(graph, one)].some((binding) => theirs.has(binding));
}

/** The scopes and names under which a symbol, the type around it or its whole module is imported. */
function bindingsOf(graph: Graph, symbol: CodeSymbol): Set<string> {
  let top = symbol;
  while (top.parent !== undefined) top = graph.symbol(top.parent)!;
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
