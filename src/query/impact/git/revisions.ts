/** Turns what the user wrote into object ids. From there on, none of it reaches git. */
import { runGit } from '../../../files/git.js';
import { Failure, UsageError } from '../../../model/errors.js';
import { nearest } from '../../naming/nearest.js';

/** Without `head`, the files as they are now. */
export interface RevisionRange {
  base: string;
  head?: string;
}

const RANGE = /^(.*?)(\.\.\.?)(.*)$/s;
const DEEPEN = 'This clone is shallow: "git fetch --deepen=N" gets N more commits.';

export async function git(folder: string, args: readonly string[], input?: string): Promise<Buffer> {
  const { ok, stdout, error } = await runGit(folder, args, input);
  if (!ok) throw new Failure(`git ${args[0]} failed: ${error.split('\n')[0]}`);
  return stdout;
}

/**
 * Without `range`, the uncommitted changes. `A` compares the working tree with A, `A..B` B with A, `A...B` B with where
 * it left A, and `A^!` is that one commit.
 */
export async function endsOf(folder: string, range: string | undefined): Promise<RevisionRange> {
  if (range === undefined) return { base: (await commitOf(folder, 'HEAD')) ?? (await emptyTree(folder)) };
  if (range.endsWith('^!')) {
    const head = await requiredCommit(folder, range.slice(0, -2));
    return { base: await parentOf(folder, head), head };
  }
  const [, left, dots, right] = RANGE.exec(range) ?? [];
  if (dots === undefined) return { base: await requiredCommit(folder, range) };
  const [base, head] = [await requiredCommit(folder, left || 'HEAD'), await requiredCommit(folder, right || 'HEAD')];
  if (dots === '..') return { base, head };
  const fork = await runGit(folder, ['merge-base', base, head]);
  if (fork.ok) return { base: fork.stdout.toString().trim(), head };
  const advice = (await isShallow(folder)) ? DEEPEN : 'Use two dots to compare them.';
  throw new UsageError(`The ends of "${range}" have no common ancestor here. ${advice}`);
}

/** The commits that a repository records for its submodule at both ends; nothing if `path` is no submodule. */
export async function submoduleEnds(
  outer: string,
  path: string,
  inner: string,
  ends: RevisionRange,
): Promise<RevisionRange | undefined> {
  const recorded = async (args: string[]) => {
    const { stdout } = await runGit(outer, [...args, '--', `:(literal)${path}`]);
    return /^160000 (?:commit )?(\w+)/.exec(stdout.toString())?.[1];
  };
  const base = await recorded(['ls-tree', ends.base]);
  const head = await recorded(ends.head ? ['ls-tree', ends.head] : ['ls-files', '--stage']);
  const isRegistered = base ?? head ?? (await recorded(['ls-files', '--stage']));
  if (!isRegistered) return undefined;
  const treeAt = (commit?: string) => (commit ? requiredCommit(inner, commit) : emptyTree(inner));
  return { base: await treeAt(base), head: ends.head && (await treeAt(head)) };
}

/** To git the oldest commit of a shallow clone looks like a first one. Its own text tells them apart. */
async function parentOf(folder: string, commit: string): Promise<string> {
  const [header] = (await git(folder, ['cat-file', 'commit', commit])).toString().split('\n\n', 1);
  const written = /^parent (\w+)$/m.exec(header!)?.[1];
  const parent = written ? await commitOf(folder, written) : await emptyTree(folder);
  if (parent) return parent;
  throw new UsageError(`The parent of ${commit.slice(0, 7)} is not here, so its changes are not known. ${DEEPEN}`);
}

async function emptyTree(folder: string): Promise<string> {
  return (await git(folder, ['hash-object', '-t', 'tree', '--stdin'], '')).toString().trim();
}

async function isShallow(folder: string): Promise<boolean> {
  return (await runGit(folder, ['rev-parse', '--is-shallow-repository'])).stdout.toString().trim() === 'true';
}

async function commitOf(folder: string, revision: string): Promise<string | undefined> {
  if (revision.startsWith('-')) return undefined;
  const { ok, stdout } = await runGit(folder, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
  const id = stdout.toString().trim();
  return ok && /^[0-9a-f]{40,64}$/.test(id) ? id : undefined;
}

async function requiredCommit(folder: string, revision: string): Promise<string> {
  const commit = await commitOf(folder, revision);
  if (commit !== undefined) return commit;
  const { stdout } = await runGit(folder, ['rev-parse', '--symbolic', '--branches', '--tags', '--remotes']);
  const near = nearest(revision, ['HEAD', ...stdout.toString().split('\n').filter(Boolean)], 3);
  const hint = near.length > 0 ? ` Nearest: ${near.join(', ')}.` : '';
  const advice = (await isShallow(folder)) ? DEEPEN : 'Give one such as HEAD~1, or a range such as main...HEAD.';
  throw new UsageError(`"${revision}" is not a git revision.${hint} ${advice}`);
}
