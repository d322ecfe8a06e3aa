import path from 'node:path';
import { folderOf } from '../../model/paths.js';

export function joinPath(...parts: string[]): string {
  const joined = path.posix.join(...parts).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

/** The folders around a file, nearest first, down to the root. */
export function foldersAround(file: string): string[] {
  const folders = [folderOf(file)];
  while (folders.at(-1) !== '') folders.push(folderOf(folders.at(-1)!));
  return folders;
}
