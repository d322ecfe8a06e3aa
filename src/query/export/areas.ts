/** The repository as packages, folders and files, with the dependencies between them. */
import type { Graph, IndexedFile } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { folderOf, isUnder } from '../../model/paths.js';
import { bestFirst, perRevision } from '../collections.js';
import { rankSymbols } from '../rank.js';
import { linksOfFile, mergeLinks, type Link } from './links.js';

export interface Area {
  path: string;
  kind: 'package' | 'folder' | 'file';
  /** A package's name, or the path below the folder that was asked about. */
  name: string;
  files: readonly IndexedFile[];
  /** The sum of its symbols' ranks. */
  rank: number;
}

export interface AreaMap {
  /** The best-ranked first. */
  areas: Area[];
  links: Link[];
}

/** A folder that holds more than this share of the code says nothing until it is opened. */
const DOMINANT_SHARE = 0.6;
/** So does one with this share that holds only folders, like `libs`. */
const GROUP_SHARE = 0.2;
/** Packages with a smaller share of the rank each, such as dozens of examples, stay in their folder. */
const NOTABLE_SHARE = 0.015;

export const fileRanks = perRevision((graph): ReadonlyMap<string, number> => {
  const { symbols, scoreOf } = rankSymbols(graph);
  const ranks = new Map<string, number>();
  for (const { id, file } of symbols) ranks.set(file, (ranks.get(file) ?? 0) + scoreOf(id));
  return ranks;
});

export const packageNames = perRevision(
  (graph): ReadonlyMap<string, string> => new Map(graph.packages().map(({ folder, name }) => [folder, name])),
);

export function linesOf(files: readonly IndexedFile[]): number {
  return files.reduce((sum, file) => sum + file.lines, 0);
}

function areaOf(graph: Graph, path: string, files: readonly IndexedFile[], base: string): Area {
  const ranks = fileRanks(graph);
  const packageName = packageNames(graph).get(path);
  return {
    path,
    kind: packageName !== undefined ? 'package' : graph.file(path) ? 'file' : 'folder',
    name: packageName || path.slice(base === '' ? 0 : base.length + 1) || '.',
    files,
    rank: files.reduce((sum, file) => sum + (ranks.get(file.path) ?? 0), 0),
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
  const links = [...areaOfFile].flatMap(([file, from]) =>
    linksOfFile(graph, file).flatMap((link) => {
      const to = areaOfFile.get(link.to);
      return to === undefined ? [] : [{ from, to, weight: link.weight }];
    }),
  );
  return { areas: bestFirst(areas, (area) => area.rank), links: mergeLinks(links) };
}

/** Without `tests`, test files count only where there is nothing else. */
export function filesUnder(graph: Graph, folder: string, tests = false): IndexedFile[] {
  const all = graph.files().filter((file) => isUnder(file.path, folder));
  const chosen = all.filter((file) => tests || !file.test);
  return chosen.length > 0 ? chosen : all;
}

/** What a folder holds. Folders of packages, a folder with most of the code, and those in `opened` are shown by their parts. */
export function areaMap(graph: Graph, folder: string, options: { tests?: boolean; opened?: string[] } = {}): AreaMap {
  const files = filesUnder(graph, folder, options.tests);
  const ownLines = (some: readonly IndexedFile[]): number => linesOf(some.filter((file) => !file.test));
  const totalLines = ownLines(files);
  const dominant = totalLines * DOMINANT_SHARE;
  const holdsCode = (path: string): boolean => files.some((file) => !file.test && isUnder(file.path, path));
  const packages = [...packageNames(graph).keys()].filter(
    (path) => path !== folder && isUnder(path, folder) && holdsCode(path),
  );
  const totalRank = areaOf(graph, folder, files, '').rank;
  const opens = ({ kind, path, files: inside, rank }: Area): boolean => {
    if (kind === 'file') return false;
    if (options.opened?.includes(path)) return true;
    if (kind === 'package') return packages.length === 1 && ownLines(inside) > dominant;
    const isGroup = inside.every((file) => folderOf(file.path) !== path);
    if (isGroup && ownLines(inside) > totalLines * GROUP_SHARE) return true;
    const held = packages.filter((each) => folderOf(each) === path).length;
    return ownLines(inside) > dominant || (held > 0 && rank / held >= totalRank * NOTABLE_SHARE);
  };
  const partsOf = (path: string, inside: readonly IndexedFile[]): Area[] =>
    entriesOf(graph, path, inside, folder).flatMap((area) => (opens(area) ? partsOf(area.path, area.files) : [area]));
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
        .filter((area) => dependencies.includes(area.name))
        .map((area) => ({ from: folder, to: area.path, weight: 0 })),
    );
  return { areas, links: mergeLinks([...links, ...declared]) };
}
