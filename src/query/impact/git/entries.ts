/** The files of one work tree that differ between two states, and what they held. */
import path from 'node:path';
import { runGit } from '../../../files/git.js';
import { LIMITS } from '../../../files/limits.js';
import { statusOf } from '../../../files/stamp.js';
import { git } from './revisions.js';
import type { RevisionRange } from './revisions.js';

export interface Entry {
  path: string;
  oldBlob?: string;
  newBlob?: string;
  /** Its new version is the one in the work tree. */
  isOnDisk?: boolean;
}

const NO_BLOB = /^0+$/;

export async function changedEntries(folder: string, { base, head }: RevisionRange): Promise<Entry[]> {
  const ends = head === undefined ? [base] : [base, head];
  const raw = await git(folder, ['diff', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative', ...ends, '--']);
  const rows = raw.toString().matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g);
  const listed = Array.from(rows, ([, oldMode, newMode, oldBlob, newBlob, file]): Entry => {
    return { path: file!, oldBlob: blobOf(oldMode!, oldBlob!), newBlob: blobOf(newMode!, newBlob!) };
  });
  if (head !== undefined) return listed;
  const entries = new Map<string, Entry>();
  for (const entry of [...listed, ...(await unwatched(folder)), ...(await untracked(folder))]) {
    if (entries.has(entry.path)) continue;
    // Outside a sparse checkout, git has a new version that is not on disk.
    const isOnDisk = statusOf(path.join(folder, entry.path)) !== undefined;
    entries.set(entry.path, isOnDisk ? { path: entry.path, oldBlob: entry.oldBlob, isOnDisk } : entry);
  }
  return withoutUnchanged(folder, [...entries.values()]);
}

function blobOf(mode: string, blob: string): string | undefined {
  return mode.startsWith('100') && !NO_BLOB.test(blob) ? blob : undefined;
}

/** Git does not look at files marked assume-unchanged (lower case) or skip-worktree (`S`). A sparse checkout lacks the latter. */
async function unwatched(folder: string): Promise<Entry[]> {
  const index = (await git(folder, ['ls-files', '-v', '--stage', '-z'])).toString();
  const rows = [...index.matchAll(/(?:^|\0)([a-zS]) 100\d+ (\w+) 0\t([^\0]+)/g)];
  return rows.flatMap(([, mark, oldBlob, file]) =>
    mark!.toUpperCase() === 'S' && !statusOf(path.join(folder, file!)) ? [] : [{ path: file!, oldBlob }],
  );
}

/** A nested clone is listed as a folder, and is read by itself. */
async function untracked(folder: string): Promise<Entry[]> {
  const files = (await git(folder, ['ls-files', '--others', '--exclude-standard', '-z'])).toString().split('\0');
  return files.filter((file) => file !== '' && !file.endsWith('/')).map((file) => ({ path: file }));
}

/** Git lists a file that was only touched. It is unchanged if it hashes as before, with or without converted line ends. */
async function withoutUnchanged(folder: string, entries: readonly Entry[]): Promise<Entry[]> {
  const present = entries.filter(
    (entry) => entry.oldBlob && !entry.path.includes('\n') && statusOf(path.join(folder, entry.path))?.isFile(),
  );
  if (present.length === 0) return [...entries];
  const paths = present.map((entry) => `${folder}/${entry.path}\n`).join('');
  const hashes = await Promise.all(
    [[], ['--no-filters']].map(async (flags) => {
      const { stdout } = await runGit(folder, ['hash-object', ...flags, '--stdin-paths'], paths);
      return stdout.toString().split('\n');
    }),
  );
  const unchanged = new Set(present.filter(({ oldBlob }, index) => hashes.some((ids) => ids[index] === oldBlob)));
  return entries.filter((entry) => !unchanged.has(entry));
}

/** Leaves out those that a partial clone lacks, and those too large for the index. */
export async function readBlobs(folder: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const sizes = await runGit(folder, ['cat-file', '--batch-check'], `${[...new Set(ids)].join('\n')}\n`);
  const found = [...sizes.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm)];
  const wanted = found.filter(([, , size]) => Number(size) <= LIMITS.fileBytes);
  const output = await git(folder, ['cat-file', '--batch'], wanted.map(([, id]) => `${id}\n`).join(''));
  let position = 0;
  for (const [header, id, size] of wanted) {
    const start = position + header.length + 1;
    position = start + Number(size) + 1;
    blobs.set(id!, output.subarray(start, position - 1));
  }
  return blobs;
}
