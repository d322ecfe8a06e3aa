/** The short forms of a list: where its entries lie, and how many there are in each place. */
import { groupBy } from '../../model/groups.js';
import { baseName, folderOf } from '../../model/paths.js';
import { bestFirst, compareText, sumBy } from '../../query/collections.js';
import { count } from '../text.js';

export interface InFile {
  file: string;
}

export function countFiles(entries: readonly InFile[]): number {
  return new Set(entries.map((entry) => entry.file)).size;
}

/** One row for each folder, so that its path is not repeated: `src/api/ orders.ts (3), users.ts`. */
export function fileRows<Entry extends InFile>(
  entries: readonly Entry[],
  detail: (inFile: Entry[]) => string = (inFile) => (inFile.length > 1 ? ` (${inFile.length})` : ''),
): string[] {
  const files = groupBy(entries, (entry) => entry.file);
  return Array.from(groupBy(files.keys(), folderOf), ([folder, paths]) => {
    if (folder === '' || paths.length === 1) return paths.map((path) => path + detail(files.get(path)!)).join(', ');
    return `${folder}/ ${paths.map((path) => baseName(path) + detail(files.get(path)!)).join(', ')}`;
  });
}

/** Counts by folder in at most `mostRows` rows, as deep as that allows. */
export function folderRows(entries: readonly InFile[], mostRows: number): string[] {
  const files = [...groupBy(entries, (entry) => entry.file).values()];
  const rows = [{ folder: '', files, isRemainder: false }];
  const sizeOf = (some: readonly InFile[][]) => sumBy(some, (inFile) => inFile.length);
  // Each step moves the largest subfolder that is left anywhere to a row of its own.
  while (rows.length < mostRows) {
    const candidates = rows.flatMap((row) => {
      row.folder = row.isRemainder ? row.folder : commonFolder(row.files);
      const children = groupBy(row.files, ([first]) => childFolder(row.folder, first!.file));
      children.delete(row.folder);
      return Array.from(children, ([folder, inside]) => ({ row, folder, inside }));
    });
    const [largest] = bestFirst(candidates, ({ inside }) => sizeOf(inside));
    if (!largest) break;
    const { row, folder, inside } = largest;
    const moved = new Set(inside);
    Object.assign(row, { files: row.files.filter((inFile) => !moved.has(inFile)), isRemainder: true });
    rows.splice(rows.indexOf(row), row.files.length === 0 ? 1 : 0, { folder, files: inside, isRemainder: false });
  }
  const label = (row: (typeof rows)[number]) => {
    if (row.files.length === 1) return row.files[0]![0]!.file;
    const folder = commonFolder(row.files);
    return row.isRemainder && folder === row.folder ? `elsewhere${folder && ` in ${folder}/`}` : `${folder || '.'}/`;
  };
  return rows
    .sort((a, b) => compareText(orderOf(a.folder), orderOf(b.folder)))
    .map((row) => {
      const size = sizeOf(row.files);
      const inFiles = row.files.length > 1 && size > row.files.length ? ` in ${count(row.files.length, 'file')}` : '';
      return `${label(row)} ${size}${inFiles}`;
    });
}

/** A folder comes after those inside it. */
function orderOf(folder: string): string {
  return folder === '' ? '\uffff' : `${folder}/\uffff`;
}

function childFolder(parent: string, file: string): string {
  const end = file.indexOf('/', parent.length + 1);
  return end < 0 ? parent : file.slice(0, end);
}

function commonFolder(files: readonly InFile[][]): string {
  let folder = folderOf(files[0]?.[0]?.file ?? '');
  for (const [first] of files) {
    while (folder !== '' && !first!.file.startsWith(`${folder}/`)) folder = folderOf(folder);
  }
  return folder;
}
