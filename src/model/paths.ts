// Paths are relative to the root, with `/`. The root itself is the empty string.

export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf('/')));
}

export function baseName(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

export function isUnder(file: string, folder: string): boolean {
  return folder === '' || file === folder || (file.startsWith(folder) && file[folder.length] === '/');
}

/** The folders around a file, nearest first, down to the root. */
export function foldersAround(file: string): string[] {
  const folders = [folderOf(file)];
  while (folders.at(-1) !== '') folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** How many folders two paths have in common. */
export function sharedFolders(a: string, b: string): number {
  let folders = 0;
  for (let index = 0; index < a.length && a[index] === b[index]; index++) {
    if (a[index] === '/') folders++;
  }
  return folders;
}

export function withoutEnding(file: string): string {
  return file.replace(/\.\w+$/, '');
}
