/** Asks git which files differ between two states, and what they held. */
import { runGit } from '../../files/git.js';
import { Failure, UsageError } from '../../model/errors.js';
import type { FileOutline } from '../../model/facts.js';
import type { Project } from '../../model/project.js';
import { nearest } from '../nearest.js';

export interface FileVersion {
  lines: readonly string[];
  outline: FileOutline;
}

export interface FileDiff {
  path: string;
  /** Absent when the file did not exist, or is no source file. */
  before?: FileVersion;
  /** `working` stands for the file as it is now. */
  after?: FileVersion | 'working';
}

interface Entry {
  path: string;
  oldBlob?: string;
  newBlob?: string;
  /** It is a plain file at both ends, with the same mode. */
  isKept?: boolean;
}

const NO_BLOB = /^0+$/;
/** The indexer would not read a larger file either. */
const LARGEST_BLOB = 5_000_000;
const RANGE = /^(.*?)(\.\.\.?)(.*)$/s;

/**
 * Without `range`, the uncommitted changes, new files included. `A` compares the working tree with A, `A..B` B with A,
 * `A...B` B with where it left A, and `A^!` is that one commit.
 */
export async function readDiff(project: Project, range?: string): Promise<FileDiff[]> {
  const { root } = project;
  const repository = await runGit(root, ['rev-parse', '--is-inside-work-tree']);
  if (!repository.ok) {
    const reason = repository.error.split('\n')[0];
    throw new UsageError(`Changes are read from git, which says: ${reason}. Give "symbols" instead.`);
  }
  const [base, head] = await endsOf(root, range?.trim());
  const entries = await changedEntries(root, base, head);
  const blobs = await readBlobs(
    root,
    entries.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat()),
  );
  const versionOf = async (path: string, blob: string | undefined): Promise<FileVersion | undefined> => {
    const text = blob === undefined ? undefined : blobs.get(blob);
    const outline = text === undefined ? undefined : (await project.factsOf(path, Buffer.from(text)))?.facts;
    return outline && { outline, lines: text!.split(/\r?\n/) };
  };
  const diffs: FileDiff[] = [];
  for (const { path, oldBlob, newBlob } of entries) {
    const before = await versionOf(path, oldBlob);
    diffs.push({ path, before, after: head === undefined ? 'working' : await versionOf(path, newBlob) });
  }
  return diffs;
}

async function git(root: string, args: readonly string[], input?: string): Promise<Buffer> {
  const { ok, stdout, error } = await runGit(root, args, input);
  if (!ok) throw new Failure(`git ${args[0]} failed: ${error.split('\n')[0]}`);
  return stdout;
}

/** Object ids: from here on, nothing that the user wrote reaches git. */
async function endsOf(root: string, range: string | undefined): Promise<[base: string, head?: string]> {
  const emptyTree = async () => (await git(root, ['hash-object', '-t', 'tree', '--stdin'], '')).toString().trim();
  if (range === undefined) return [(await commitOf(root, 'HEAD')) ?? (await emptyTree())];
  if (range.endsWith('^!')) {
    const commit = await requiredCommit(root, range.slice(0, -2));
    return [(await commitOf(root, `${commit}^`)) ?? (await emptyTree()), commit];
  }
  const [, left, dots, right] = RANGE.exec(range) ?? [];
  if (dots === undefined) return [await requiredCommit(root, range)];
  const [base, head] = [await requiredCommit(root, left || 'HEAD'), await requiredCommit(root, right || 'HEAD')];
  if (dots === '..') return [base, head];
  const fork = await runGit(root, ['merge-base', base, head]);
  if (!fork.ok)
    throw new UsageError(`The ends of "${range}" have no common ancestor here. Use two dots to compare them.`);
  return [fork.stdout.toString().trim(), head];
}

async function commitOf(root: string, revision: string): Promise<string | undefined> {
  if (revision.startsWith('-')) return undefined;
  const { ok, stdout } = await runGit(root, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
  const id = stdout.toString().trim();
  return ok && /^[0-9a-f]{40,64}$/.test(id) ? id : undefined;
}

async function requiredCommit(root: string, revision: string): Promise<string> {
  const commit = await commitOf(root, revision);
  if (commit !== undefined) return commit;
  const { stdout } = await runGit(root, ['rev-parse', '--symbolic', '--branches', '--tags', '--remotes']);
  const near = nearest(revision, ['HEAD', ...stdout.toString().split('\n').filter(Boolean)], 3);
  const hint = near.length > 0 ? ` Nearest: ${near.join(', ')}.` : '';
  throw new UsageError(
    `"${revision}" is not a git revision.${hint} Give one such as HEAD~1, or a range such as main...HEAD.`,
  );
}

async function changedEntries(root: string, base: string, head: string | undefined): Promise<Entry[]> {
  const ends = head === undefined ? [base] : [base, head];
  const raw = await git(root, ['diff', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative', ...ends, '--']);
  const entries = new Map<string, Entry>();
  for (const [, oldMode, newMode, oldBlob, newBlob, path] of raw
    .toString()
    .matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)) {
    const blobOf = (mode: string, blob: string) => (mode.startsWith('100') && !NO_BLOB.test(blob) ? blob : undefined);
    entries.set(path!, {
      path: path!,
      oldBlob: blobOf(oldMode!, oldBlob!),
      newBlob: head && blobOf(newMode!, newBlob!),
      isKept: oldMode === newMode && oldMode!.startsWith('100'),
    });
  }
  if (head !== undefined) return [...entries.values()];
  const untracked = (await git(root, ['ls-files', '--others', '--exclude-standard', '-z'])).toString().split('\0');
  const added = untracked.filter((path) => path !== '' && !entries.has(path)).map((path) => ({ path }));
  return [...(await withoutMerelyTouched(root, base, [...entries.values()])), ...added];
}

/** `--raw` goes by timestamps, and lists a file that was only touched. `--numstat` compares contents. */
async function withoutMerelyTouched(root: string, base: string, entries: Entry[]): Promise<Entry[]> {
  if (entries.length === 0) return entries;
  const counts = await git(root, ['diff', '--numstat', '-z', '--no-renames', '--relative', base, '--']);
  const rows = counts.toString().matchAll(/([\d-]+)\t[\d-]+\t([^\0]+)\0/g);
  const isBinary = new Map(Array.from(rows, ([, added, path]) => [path!, added === '-']));
  const listed = entries.filter(({ path }) => isBinary.has(path));
  const same = await sameAsBefore(
    root,
    listed.filter(({ path }) => isBinary.get(path)),
  );
  return listed.filter((entry) => !same.includes(entry));
}

/** `--numstat` does not compare binary files. */
async function sameAsBefore(root: string, entries: readonly Entry[]): Promise<Entry[]> {
  const kept = entries.filter(({ path, isKept }) => isKept && !path.includes('\n'));
  if (kept.length === 0) return [];
  const paths = kept.map(({ path }) => `${root}/${path}\n`).join('');
  const ids = (await runGit(root, ['hash-object', '--no-filters', '--stdin-paths'], paths)).stdout
    .toString()
    .split('\n');
  return kept.filter(({ oldBlob }, index) => oldBlob === ids[index]);
}

async function readBlobs(root: string, ids: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (ids.length === 0) return texts;
  const sizes = (await git(root, ['cat-file', '--batch-check'], `${[...new Set(ids)].join('\n')}\n`)).toString();
  const wanted = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= LARGEST_BLOB);
  const output = await git(root, ['cat-file', '--batch'], wanted.map(([, id]) => `${id}\n`).join(''));
  let position = 0;
  for (const [header, id, size] of wanted) {
    const start = position + header.length + 1;
    position = start + Number(size) + 1;
    texts.set(id!, output.toString('utf8', start, position - 1).replace(/^\uFEFF/, ''));
  }
  return texts;
}
