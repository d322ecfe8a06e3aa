/** The directions of `trace` that are about files. */
import type { ImporterItem, ImportItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import { isUnder } from '../model/paths.js';
import type { CodeSymbol } from '../model/symbols.js';
import { gapsIn } from '../query/completeness/gaps.js';
import { completenessOfFolder, completenessOfImporters } from '../query/completeness/questions.js';
import { verdictOn } from '../query/completeness/verdict.js';
import type { Completeness } from '../query/completeness/verdict.js';
import { languageIn } from '../query/conventions.js';
import { symbolsById } from '../query/hierarchy.js';
import {
  attachNames,
  filesOf,
  filesUsing,
  importersOf,
  importersOfPackage,
  importsOf,
} from '../query/trace/imports.js';
import type { ImportPlace } from '../query/trace/imports.js';
import { folderNamed, modulesNamed } from '../query/naming/module-names.js';
import { foldersOf, pathInRoot } from '../query/paths.js';
import { comparePlaces, scopeFilter } from '../query/places.js';
import { renderImporters, renderImports, targetOf } from '../render/answers/imports.js';
import { gapNotes } from '../render/parts/notes.js';
import { headingOfAll } from '../render/parts/symbols.js';
import { withCompleteness } from './completeness.js';
import type { Draft } from './define.js';
import type { TraceArguments } from './trace-calls.js';

type Direction = 'importers' | 'imports';

const FEWEST_TOKENS_WITH_NAMES = 10;

export function traceImports(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  direction: Direction,
  args: TraceArguments,
  folder?: string,
): Draft<ImporterItem | ImportItem> {
  const heading = folder === undefined ? undefined : `${folder || '.'}/`;
  if (direction === 'imports') return importsDraft(graph, [...new Set(symbols.map(({ file }) => file))], args, heading);
  const places = importersOf(graph, symbols, args.depth);
  const importing = new Set(places.map((place) => place.file));
  const indirect = filesUsing(graph, symbols).filter((file) => !importing.has(file));
  return importersDraft(
    graph,
    heading ?? headingOfAll(symbols),
    places,
    indirect,
    folder === undefined ? completenessOfImporters(graph, symbols, args) : completenessOfFolder(graph, folder, args),
    args,
  );
}

/** For a name that is no symbol: a folder, a dependency, or a module by its last name. */
export function traceImportsOfPlace(
  graph: Graph,
  name: string,
  direction: Direction,
  args: TraceArguments,
): Draft<ImporterItem | ImportItem> | undefined {
  const folder = pathInRoot(graph.root, name);
  const home =
    folder !== undefined && foldersOf(graph).has(folder)
      ? folder
      : graph.packages().find((one) => one.name === name)?.folder;
  if (home !== undefined) return traceFolder(graph, home, direction, args);
  const places = direction === 'importers' ? importersOfPackage(graph, name) : [];
  if (places.length > 0) return importersDraft(graph, name, places, [], verdictOn(graph, { mentions: [] }, []), args);
  const named = folderNamed(graph, name);
  if (named !== undefined) return traceFolder(graph, named, direction, args);
  const modules = modulesNamed(graph, name);
  return modules.length === 1 ? traceImports(graph, symbolsById(graph, modules), direction, args) : undefined;
}

function traceFolder(
  graph: Graph,
  folder: string,
  direction: Direction,
  args: TraceArguments,
): Draft<ImporterItem | ImportItem> {
  const files = graph.filesWhere((path) => isUnder(path, folder)).map(({ path }) => path);
  return traceImports(graph, symbolsById(graph, files), direction, args, folder);
}

function importersDraft(
  graph: Graph,
  heading: string,
  all: readonly ImportPlace[],
  indirect: readonly string[],
  completeness: Completeness,
  args: TraceArguments,
): Draft<ImporterItem> {
  const isInScope = scopeFilter(graph, args);
  const places = all.filter(isInScope).sort(comparePlaces);
  const others = indirect.filter((file) => isInScope({ file }));
  attachNames(graph, places.slice(args.offset).slice(0, args.budget / FEWEST_TOKENS_WITH_NAMES));
  const leftOut = all.length - places.length;
  const draft: Draft<ImporterItem> = {
    render: (budget) =>
      renderImporters(heading === args.symbol ? '' : heading, places, others, completeness, budget, args.offset),
    items: places.map(({ file, line, col, depth, reexport, imported }) => ({
      file,
      line,
      col,
      depth,
      kind: reexport ? 'reexport' : 'import',
      to: imported,
    })),
    offset: args.offset,
    notes: leftOut > 0 ? [`${leftOut} more left out by path or tests.`] : [],
  };
  return withCompleteness(draft, completeness, places.length, places.length === 0);
}

function importsDraft(
  graph: Graph,
  files: readonly string[],
  args: TraceArguments,
  heading = files.join(', '),
): Draft<ImportItem> {
  const isInScope = scopeFilter(graph, args);
  const own = new Set(files);
  const modules = importsOf(graph, files, args.depth).filter(({ target }) => {
    const targets = filesOf(target);
    return targets.length === 0
      ? args.path === undefined
      : targets.some((file) => !own.has(file) && isInScope({ file }));
  });
  const isUnread = files.length > 0 && files.every((file) => languageIn(graph, file)?.isOutlined);
  return {
    render: (budget) =>
      isUnread
        ? `${heading}\nThe imports of an outlined language are not read. Its source shows them.`
        : renderImports(heading, modules, budget, args.offset),
    items: modules.map((one) => ({
      file: one.file,
      line: one.line,
      col: one.col,
      depth: one.depth,
      specifier: one.specifier,
      to: targetOf(one),
    })),
    offset: args.offset,
    notes: gapNotes(gapsIn(graph, files)),
  };
}
