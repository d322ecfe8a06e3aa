/** The repository as packages, folders and files, with the dependencies between them. */
import type { Graph, IndexedFile } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf, isUnder } from '../../model/paths.js';
import { bestFirst, perRevision, sumBy } from '../collections.js';
import { dependenciesBetween } from '../map/dependencies.js';
import { rankSymbols } from '../map/rank.js';
import { categoryOfFile } from '../category.js';
import { testHelpersOf } from '../map/test-helpers.js';
import { mergeLinks, type Arrow } from './arrows.js';

export interface Area {
  path: string;
  kind: 'package' | 'folder' | 'file';
  /** The path below the folder that was asked about; or a package's name, if that shows which folder it is. */
  name: string;
  files: readonly IndexedFile[];
  /** The sum of its symbols' ranks. */
  rank: number;
}

interface AreaMap {
  /** The best-ranked first. */
  areas: Area[];
  links: Arrow[];
}

/** A folder that holds more than this share of the code says nothing until it is opened. */
const DOMINANT_SHARE = 0.6;
/** So does one with this share that holds little but folders, like `libs`. */
const GROUP_SHARE = 0.2;
/** A folder with more files of its own than this would only be a tangle when it is opened. */
const MOST_LOOSE_FILES = 12;
/** Once an opened folder shows so many others, none of them is opened in turn. */
const ENOUGH_FOLDERS = 5;
/** Packages with a smaller share of the rank each, such as dozens of examples, stay in their folder. */
const NOTABLE_SHARE = 0.015;

export const packageNames = perRevision(
  (graph): ReadonlyMap<string, string> => new Map(graph.packages().map(({ folder, name }) => [folder, name])),
);

export function linesOf(files: readonly IndexedFile[]): number {
  return sumBy(files, (file) => file.lines);
}

function areaOf(graph: Graph, path: string, files: readonly IndexedFile[], base: string): Area {
  const { scoreOfFile } = rankSymbols(graph);
  const packageName = packageNames(graph).get(path);
  const isNamedAlike = packageName !== undefined && (path === '' || baseName(packageName) === baseName(path));
  return {
    path,
    kind: packageName !== undefined ? 'package' : graph.file(path) ? 'file' : 'folder',
    name: (isNamedAlike && packageName) || path.slice(base === '' ? 0 : base.length + 1) || '.',
    files,
    rank: sumBy(files, (file) => scoreOfFile(file.path)),
  };
}

/** The entry of `folder` that leads to `file`. */
export function entryToward(folder: string, file: string): string {
  const slash = file.indexOf('/', folder === '' ? 0 : folder.length + 1);
  return slash < 0 ? file : file.slice(0, slash);
}

/** A folder that holds just one entry is passed over, unless it is a package. */
function entriesOf(graph: Graph, folder: string, files: readonly IndexedFile[], base: string): Area[] {
  return [...groupBy(files, (file) => entryToward(folder, file.path))].map(([path, inside]) => {
    const isPlainFolder = !graph.file(path) && !packageNames(graph).has(path);
    const entries = isPlainFolder ? entriesOf(graph, path, inside, base) : [];
    return entries.length === 1 ? entries[0]! : areaOf(graph, path, inside, base);
  });
}

function withLinks(graph: Graph, areas: readonly Area[]): AreaMap {
  const areaOfFile = new Map(areas.flatMap((area) => area.files.map((file) => [file.path, area.path])));
  const links = dependenciesBetween(graph, areaOfFile.keys(), (file) => areaOfFile.get(file)).map(
    ({ from, to, weight, by }): Arrow => ({ from, to, weight, label: by === 'request' ? by : undefined }),
  );
  const named = groupBy(areas, ({ name }) => name);
  const distinct = areas.map((area) => (named.get(area.name)!.length > 1 ? { ...area, name: area.path || '.' } : area));
  return { areas: bestFirst(distinct, (area) => area.rank), links };
}

export function isForTests(graph: Graph, { path, test }: IndexedFile): boolean {
  return test || testHelpersOf(graph).has(path);
}

/** Without `tests`, test files count only where there is nothing else. */
export function filesUnder(graph: Graph, folder: string, tests = false): IndexedFile[] {
  const all = graph.files().filter((file) => isUnder(file.path, folder));
  const chosen = all.filter((file) => tests || !isForTests(graph, file));
  return chosen.length > 0 ? chosen : all;
}

/**
 * What a folder holds. Those in `opened` are shown by their parts. At the top of a repository or a package, so are folders
 * of packages, and a folder such as `src` that has most of the code.
 */
export function areaMap(graph: Graph, folder: string, options: { tests?: boolean; opened?: string[] } = {}): AreaMap {
  const files = filesUnder(graph, folder, options.tests);
  const ownLines = (some: readonly IndexedFile[]): number =>
    linesOf(some.filter(({ path }) => categoryOfFile(graph, path) === 'source'));
  const totalLines = ownLines(files);
  const dominant = totalLines * DOMINANT_SHARE;
  const holdsCode = (path: string): boolean => files.some((file) => !file.test && isUnder(file.path, path));
  const packages = [...packageNames(graph).keys()].filter(
    (path) => path !== folder && isUnder(path, folder) && holdsCode(path),
  );
  const totalRank = areaOf(graph, folder, files, '').rank;
  const opens = ({ kind, path, files: inside, rank }: Area, mayOpen: boolean): boolean => {
    if (kind === 'file') return false;
    if (options.opened?.includes(path)) return true;
    const loose = inside.filter((file) => folderOf(file.path) === path);
    const isTangle = loose.length > MOST_LOOSE_FILES && 2 * linesOf(loose) > linesOf(inside);
    if (!mayOpen || isTangle) return false;
    if (kind === 'package') return packages.length === 1 && ownLines(inside) > dominant;
    if (loose.length <= 1 && ownLines(inside) > totalLines * GROUP_SHARE) return true;
    const held = packages.filter((each) => folderOf(each) === path);
    const isOfPackages =
      2 * inside.filter((file) => held.some((each) => isUnder(file.path, each))).length > inside.length;
    return ownLines(inside) > dominant || (isOfPackages && rank / held.length >= totalRank * NOTABLE_SHARE);
  };
  const isTop = folder === '' || packageNames(graph).has(folder);
  const partsOf = (path: string, inside: readonly IndexedFile[]): Area[] => {
    const entries = entriesOf(graph, path, inside, folder);
    const isInformative = path !== folder && entries.filter(({ kind }) => kind === 'folder').length >= ENOUGH_FOLDERS;
    return entries.flatMap((area) => (opens(area, isTop && !isInformative) ? partsOf(area.path, area.files) : [area]));
  };
  return withLinks(graph, partsOf(folder, files));
}

/** The packages that hold code, linked by that code and by their manifests. */
export function packageMap(graph: Graph, tests = false): AreaMap {
  const names = packageNames(graph);
  const packageOf = (path: string): string => (path === '' || names.has(path) ? path : packageOf(folderOf(path)));
  const groups = [...groupBy(filesUnder(graph, '', tests), (file) => packageOf(file.path))];
  const { areas, links } = withLinks(
    graph,
    groups.flatMap(([path, files]) => (names.has(path) ? [areaOf(graph, path, files, '')] : [])),
  );
  const declared = graph
    .packages()
    .flatMap(({ folder, dependencies }) =>
      areas
        .filter((area) => dependencies.includes(names.get(area.path)!))
        .map((area) => ({ from: folder, to: area.path, weight: 0 })),
    );
  return { areas, links: mergeLinks([...links, ...declared]) };
}
