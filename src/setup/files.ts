import { isUtf8 } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../model/errors.js';
import { Uneditable } from './formats/edit.js';

/** Where a write would land, through links, whether or not the file exists yet. */
export function destinationOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || file === path.dirname(file)) return file;
    const folder = destinationOf(path.dirname(file));
    const isDanglingLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDanglingLink
      ? destinationOf(path.resolve(folder, fs.readlinkSync(file)))
      : path.join(folder, path.basename(file));
  }
}

export function isFile(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isFile();
}

/** Undefined for a file that does not exist. */
export function readText(file: string): string | undefined {
  let bytes: Buffer;
  try {
    if (!fs.statSync(file).isFile()) throw new Error('not a regular file');
    bytes = fs.readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new Uneditable(`it cannot be read (${messageOf(error)})`);
  }
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Uneditable('it is not UTF-8 text');
  return bytes.toString();
}

/** The folders that a write would have to make, the deepest first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return fs.existsSync(folder) || folder === file ? [] : [folder, ...missingFolders(folder)];
}

/** A reader sees the old text or the new, whenever the process dies. A file keeps its permissions and its owner. */
export function writeAtomically(file: string, text: string, newMode = 0o666): void {
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  // A rename would replace even a file that is protected against writing.
  if (existing) fs.accessSync(file, fs.constants.W_OK);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const draft = `${file}.${randomBytes(6).toString('hex')}.tmp`;
  try {
    fs.writeFileSync(draft, text, { flag: 'wx', mode: existing?.mode ?? newMode, flush: true });
    if (existing && process.getuid?.() === 0) fs.chownSync(draft, existing.uid, existing.gid);
    if (existing) fs.chmodSync(draft, existing.mode);
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export function removeIfEmpty(folder: string): void {
  if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}
