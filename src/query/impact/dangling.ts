/** The uses that lost their declaration. */
import type { Graph } from '../../model/graph.js';
import { baseName, folderOf } from '../../model/paths.js';
import type { Edge } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { MEMBER_KINDS } from '../hierarchy.js';
import { filesOf, importsOf } from '../imports.js';
import { attachSource, comparePlaces, placeKey, placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import type { Change } from './changes.js';

/** Unresolved uses of the names that are gone, in files that could see them. */
export function danglingUses(graph: Graph, gone: readonly Change[]): Place[] {
  const sight = new Map<string, (file: string) => boolean>();
  const places = gone.flatMap((change) => {
    if (change.symbol || change.kind === 'test') return [];
    if (change.kind === 'file') return brokenImports(graph, change.file);
    if (!sight.has(change.file)) sight.set(change.file, couldSee(graph, change.file));
    const isMember = MEMBER_KINDS.has(change.kind);
    const unresolved = graph
      .unresolvedNamed(change.name)
      .filter(
        (use) =>
          (use.outcome === 'unbound' && !isMember && isNear(graph, use.file, change)) ||
          sight.get(change.file)!(use.file),
      );
    return [...unresolved, ...(isMember ? [] : takenForDependency(graph, change))].map((use) =>
      placeOfEdge(graph, use),
    );
  });
  const dangling = uniqueBy(places, placeKey).sort(comparePlaces);
  attachSource(graph, dangling);
  return dangling;
}

/** Once a Java type is gone, an import of it looks like one from a library that has the name of its package. */
function takenForDependency(graph: Graph, { file: home, name }: Change): Edge[] {
  const isHome = (packageName = '') => `/${folderOf(home)}`.endsWith(`/${packageName.replaceAll('.', '/')}`);
  const importsHome = (file: string) =>
    [...graph.modulesOf(file).values()].some((target) => target.kind === 'package' && isHome(target.name));
  const files = home.endsWith('.java') ? graph.files().filter(({ family }) => family === 'java') : [];
  return files
    .flatMap(({ path }) => (importsHome(path) ? graph.quickEdgesIn(path) : []))
    .filter((edge) => edge.name === name && isHome(edge.package));
}

/** A bare name reaches across files without an import only outside JavaScript and Python. */
function isNear(graph: Graph, file: string, { file: home, name }: Change): boolean {
  if (endingOf(file) !== endingOf(home) && graph.file(file)?.family !== graph.file(home)?.family) return false;
  const family = graph.file(file)?.family;
  return (
    (family !== 'typescript' && family !== 'python') ||
    (graph.outlineOf(file)?.aliases.some((alias) => alias.name === name) ?? false)
  );
}

function endingOf(file: string): string {
  return file.slice(file.lastIndexOf('.'));
}

/** Whether a file is the given one, shares its package, or comes to it by imports. */
function couldSee(graph: Graph, home: string): (file: string) => boolean {
  const family = graph.file(home)?.family;
  return (start) => {
    const startFamily = graph.file(start)?.family;
    if (family === undefined ? endingOf(start) !== endingOf(home) : startFamily !== family) return false;
    if (startFamily === 'csharp' || startFamily === 'rust') return true;
    if ((startFamily === 'go' || startFamily === 'java') && folderOf(start) === folderOf(home)) return true;
    const reached = new Set([start]);
    for (const file of reached) {
      if (file === home) return true;
      for (const [specifier, target] of graph.modulesOf(file)) {
        if (family === undefined && target.kind === 'missing' && names(specifier, home)) return true;
        for (const next of filesOf(target)) reached.add(next);
      }
    }
    return false;
  };
}

/** Whether a specifier that finds nothing ends in the name of a file, or of the folder that the file stands for. */
function names(specifier: string, file: string): boolean {
  const stem = baseName(file).replace(/\.\w+$/, '');
  const moduleName = ['index', '__init__', 'mod'].includes(stem) ? baseName(folderOf(file)) : stem;
  const written = specifier.replace(/\.(?:[cm]?[jt]sx?|vue|svelte|h|hpp)$/, '').replace(/\/index$/, '');
  return written.endsWith(moduleName) && !/[\w-]$/.test(written.slice(0, -moduleName.length));
}

function brokenImports(graph: Graph, deleted: string): Place[] {
  const isBroken = (specifier: string, kind: string | undefined) => kind === 'missing' && names(specifier, deleted);
  const importers = graph
    .files()
    .filter(({ path }) => [...graph.modulesOf(path)].some(([specifier, { kind }]) => isBroken(specifier, kind)));
  return importsOf(
    graph,
    importers.map(({ path }) => path),
  )
    .filter(({ specifier, target }) => isBroken(specifier, target?.kind))
    .map(({ file, line, col, specifier: name }) =>
      placeOfEdge(graph, { kind: 'import', from: file, name, file, line, col, flags: 0, outcome: 'unbound' }),
    );
}
