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
