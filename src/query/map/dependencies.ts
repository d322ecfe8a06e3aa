/** Which file depends on which. `overview`, the diagrams and the viewer all draw on this. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isImport } from '../../model/links.js';
import { folderOf } from '../../model/paths.js';
import type { CodeSymbol, Edge, EdgeKind } from '../../model/symbols.js';
import { handlerAmong } from '../../model/symbols.js';
import { perRevision, sumBy } from '../collections.js';
import { conventionsOf, isSameFamily } from '../conventions.js';
import { isInheritance, MEMBER_KINDS } from '../hierarchy.js';
import { isDerived } from '../trace/uses.js';

export interface Dependency {
  from: string;
  to: string;
  /** How many places in the code it stands for. */
  weight: number;
  /**
   * - `import`: the one imports the other, or names what it may name without an import.
   * - `use`: it only gets at the other through something else, such as a re-export or the type of a value.
   * - `request`: it sends a request that the other handles.
   */
  by: 'import' | 'use' | 'request';
}

/** These follow from declarations, and are not written as a use. */
const UNWRITTEN: ReadonlySet<EdgeKind> = new Set(['overrides', 'declares', 'doc']);

/** Whether the edge only says that a type happens to fit an interface, of which its author may know nothing. */
export function isImplicitConformance(graph: Graph, edge: Edge): boolean {
  return isInheritance(edge) && edge.kind !== 'extends' && conventionsOf(graph, edge.file).implicitInterfaces === true;
}

/** Where the code that answers a route stands. The route itself may stand in a schema or a table. */
export function handlerFileOf({ steps, file }: CodeSymbol): string {
  return handlerAmong(steps)?.file ?? file;
}

function isWritten(graph: Graph, edge: Edge, target: CodeSymbol): boolean {
  if (UNWRITTEN.has(edge.kind) || isImplicitConformance(graph, edge) || edge.hop !== undefined) return false;
  // A variable of the environment or an event is placed at one of its uses, on which the others do not depend.
  if (isDerived(target)) return false;
  // A route has edges to all its middleware, which other files register.
  const from = graph.symbol(edge.from);
  return from?.kind !== 'route' || target.file === handlerFileOf(from);
}

interface Use {
  edge: Edge;
  target: CodeSymbol;
}

/** Tells the uses that the imports of a file account for. */
function importTest(graph: Graph, file: string, uses: readonly Use[]): (use: Use) => boolean {
  const imported = uses.flatMap(({ edge, target }) => (isImport(edge) && target.kind === 'file' ? [target.file] : []));
  const { imports } = conventionsOf(graph, file);
  if (imports === 'folder') {
    const folders = new Set([file, ...imported].map(folderOf));
    return ({ target }) => folders.has(folderOf(target.file));
  }
  const isInFamily = (target: CodeSymbol): boolean => isSameFamily(graph, target.file, file);
  if (imports === 'module' || imports === 'submodule') {
    const files = new Set(imported);
    const isGlobal = ({ edge, target }: Use): boolean =>
      edge.confidence === 'exact' &&
      target.parent === undefined &&
      !(target.flags & Flag.Exported) &&
      graph.modulesOf(target.file).size === 0;
    return (use) => files.has(use.target.file) || (isInFamily(use.target) && isGlobal(use));
  }
  return ({ edge, target }) =>
    isInFamily(target) &&
    (isImport(edge) || !MEMBER_KINDS.has(target.kind) || folderOf(target.file) === folderOf(file));
}

/** The import of a folder leads to each of its files. It says something of those only if nothing in them is named. */
function withoutRedundantImports(uses: readonly Use[]): Use[] {
  const named = new Set(uses.flatMap(({ edge, target }) => (isImport(edge) ? [] : [folderOf(target.file)])));
  return uses.filter(({ edge, target }) => !isImport(edge) || !named.has(folderOf(target.file)));
}

function find(graph: Graph, file: string): Dependency[] {
  const all = graph.quickEdgesIn(file).flatMap((edge): Use[] => {
    const target = edge.package === undefined ? graph.symbol(edge.to) : undefined;
    return target ? [{ edge, target }] : [];
  });
  const written = all.filter(({ edge, target }) => target.file !== file && isWritten(graph, edge, target));
  const isImported = importTest(graph, file, written);
  const uses = conventionsOf(graph, file).imports === 'folder' ? withoutRedundantImports(written) : written;
  const requests = all.filter(({ edge, target }) => edge.hop === 'request' && target.kind === 'route');
  const dependencies = [
    ...Array.from(
      groupBy(uses, ({ target }) => target.file),
      ([to, same]): Dependency => ({
        from: file,
        to,
        weight: same.length,
        by: same.some(isImported) ? 'import' : 'use',
      }),
    ),
    ...Array.from(
      groupBy(requests, ({ target }) => handlerFileOf(target)),
      ([to, same]): Dependency => ({ from: file, to, weight: same.length, by: 'request' }),
    ),
  ];
  return dependencies.filter(({ to }) => to !== file && graph.file(to));
}

const known = perRevision(() => new Map<string, Dependency[]>());

/** On each other file that this one uses. */
export function dependenciesOf(graph: Graph, file: string): readonly Dependency[] {
  const byFile = known(graph);
  if (!byFile.has(file)) byFile.set(file, find(graph, file));
  return byFile.get(file)!;
}

/** Between groups of files, such as folders. Uses add to the weight of an import, and make no dependency alone. */
export function dependenciesBetween(
  graph: Graph,
  files: Iterable<string>,
  groupOf: (file: string) => string | undefined,
): Dependency[] {
  const crossing = [...files].flatMap((file) =>
    dependenciesOf(graph, file).flatMap((one) => {
      const [from, to] = [groupOf(file), groupOf(one.to)];
      return from === undefined || to === undefined || from === to ? [] : [{ ...one, from, to }];
    }),
  );
  return [...groupBy(crossing, ({ from, to }) => `${from}\0${to}`).values()].flatMap((same) => {
    const first = same.find(({ by }) => by === 'import') ?? same.find(({ by }) => by === 'request');
    const counted = same.filter(({ by }) => (by === 'request') === (first?.by === 'request'));
    return first ? [{ ...first, weight: sumBy(counted, ({ weight }) => weight) }] : [];
  });
}
