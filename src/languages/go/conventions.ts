import type { Conventions } from '../../model/conventions.js';
import type { Graph } from '../../model/graph.js';
import { folderOf } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';
import { libraryMethods } from './library-methods.js';
import { areBuiltApart } from './platforms.js';

const isWellKnownMethod = methodsLike(
  /^(?:ServeHTTP|String|Error|Unwrap|Read|Write|WriteHeader|Close|Len|Less|Swap|Scan|(?:M|Unm)arshal\w+)$/,
);

export const conventions: Conventions = {
  importSyntax: { unnamed: /\/\/.*|\bimport\b/g, opening: /^\s*import\s*\(\s*$/ },
  imports: 'folder',
  overriding: 'marked',
  implicitInterfaces: true,
  mayLend: (base, name) => /^\p{Lu}/u.test(name) && !Object.hasOwn(libraryMethods, base.replace('#', '.')),
  lookupByName: /\bMethodByName\(/,
  callsUnasked: (symbol) => symbol.name === 'init' || isWellKnownMethod(symbol),
  areTwins: areInOnePackage,
  areBuiltApart,
};

/** A package that declares a name twice compiles only if its files are never built together. */
function areInOnePackage(one: CodeSymbol, other: CodeSymbol, graph: Graph): boolean {
  if (folderOf(one.file) !== folderOf(other.file)) return false;
  return graph.outlineOf(one.file)?.space === graph.outlineOf(other.file)?.space;
}
