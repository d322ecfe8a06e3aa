/** Asks git, in every work tree under the root, which files differ between two states. */
import path from 'node:path';
import { runGit } from '../../files/git.js';
import { decodeText, splitLines } from '../../files/text.js';
import { languageById } from '../../languages/index.js';
import type { Conventions } from '../../model/conventions.js';
import { UsageError } from '../../model/errors.js';
import type { FileFacts, FileOutline } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isUnder } from '../../model/paths.js';
import type { Project, WorkOptions } from '../../model/project.js';
import { uniqueBy } from '../collections.js';
import { conventionsOf } from '../conventions.js';
import { changedEntries, readBlobs } from './git/entries.js';
import type { Entry } from './git/entries.js';
import { endsOf, submoduleEnds } from './git/revisions.js';
import type { RevisionRange } from './git/revisions.js';

export interface FileVersion {
  lines: readonly string[];
  outline: FileOutline;
  conventions: Conventions;
}

export function workingVersion(graph: Graph, file: string): FileVersion | undefined {
  const outline = graph.file(file) && graph.outlineOf(file);
  return outline && { outline, lines: graph.lines(file), conventions: conventionsOf(graph, file) };
}

export interface CommittedVersion extends FileVersion {
  family: string;
  outline: FileFacts;
}

export interface FileDiff {
  path: string;
  /** Absent when the file did not exist, or is no source file. */
  before?: CommittedVersion;
  /** The lines that a file had which is no source file, if it may hold statements. */
  formerLines?: readonly string[];
  /** `working` stands for the file as it is now. */
  after?: CommittedVersion | 'working';
  /** It existed at one end, and git cannot give its text. */
  isUnreadable?: boolean;
}

export interface Diff {
  files: FileDiff[];
  /** Work trees whose changes could not be read, and why. */
  unread: { folder: string; reason: string }[];
}

/** `range` is read in each clone by itself. A submodule is compared at the commits that its parent records. */
export async function readDiff(project: Project, range?: string, options?: WorkOptions): Promise<Diff> {
  const { root } = project;
  const { result: nested } = await project.ask((graph) => graph.nestedWorkTrees(), options);
  const own = await runGit(root, ['rev-parse', '--is-inside-work-tree']);
  if (!own.ok && nested.length === 0) {
    throw new UsageError(`Changes are read from git, which says: ${own.error.split('\n')[0]}. Give "symbols" instead.`);
  }
  const compared = new Map<string, RevisionRange>();
  const unread: Diff['unread'] = [];
  for (const folder of [...(own.ok ? [''] : []), ...nested]) {
    try {
      compared.set(folder, await endsIn(root, folder, compared, range?.trim()));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      unread.push({ folder, reason: error.message });
    }
  }
  if (compared.size === 0) throw new UsageError(unread[0]!.reason);
  const files: FileDiff[] = [];
  for (const [folder, ends] of compared) files.push(...(await diffsIn(project, folder, ends, options)));
  return { files: uniqueBy(files, (file) => file.path), unread };
}

async function endsIn(
  root: string,
  folder: string,
  compared: Map<string, RevisionRange>,
  range?: string,
): Promise<RevisionRange> {
  const absolute = path.join(root, folder);
  const [outer, outerEnds] = [...compared].findLast(([other]) => isUnder(folder, other)) ?? [];
  const recorded =
    outerEnds &&
    (await submoduleEnds(path.join(root, outer!), path.posix.relative(`/${outer}`, `/${folder}`), absolute, outerEnds));
  return recorded ?? endsOf(absolute, range);
}

async function diffsIn(
  project: Project,
  folder: string,
  ends: RevisionRange,
  options?: WorkOptions,
): Promise<FileDiff[]> {
  const absolute = path.join(project.root, folder);
  const all = (await changedEntries(absolute, ends)).map((entry) => ({
    ...entry,
    path: path.posix.join(folder, entry.path),
  }));
  if (all.length === 0) return [];
  const { result: entries } = await project.ask((graph) => all.filter((one) => !graph.excludes(one.path)), options);
  const idsOf = ({ oldBlob, newBlob }: Entry) => [oldBlob ?? [], newBlob ?? []].flat();
  const blobs = await readBlobs(absolute, entries.flatMap(idsOf));
  const versionOf = async (file: string, id: string | undefined): Promise<CommittedVersion | undefined> => {
    const bytes = blobs.get(id ?? '');
    const parsed = bytes && (await project.factsOf(file, bytes));
    if (!parsed) return undefined;
    const { conventions } = languageById(parsed.family);
    return { family: parsed.family, outline: parsed.facts, conventions, lines: splitLines(decodeText(bytes)) };
  };
  const diffs: FileDiff[] = [];
  for (const entry of entries) {
    options?.signal?.throwIfAborted();
    const former = entry.path.endsWith('.xml') ? blobs.get(entry.oldBlob ?? '') : undefined;
    diffs.push({
      path: entry.path,
      before: await versionOf(entry.path, entry.oldBlob),
      formerLines: former && splitLines(decodeText(former)),
      after: entry.isOnDisk ? 'working' : await versionOf(entry.path, entry.newBlob),
      isUnreadable: idsOf(entry).some((id) => !blobs.has(id)),
    });
  }
  return diffs;
}
