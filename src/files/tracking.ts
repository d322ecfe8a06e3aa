import os from 'node:os';
import path from 'node:path';
import { runGit } from './git.js';
import { IgnoreRules } from './ignore-rules.js';
import { digestOf, readText } from './read.js';
import { stampHolds, stampOf, statusThroughLinks } from './stamp.js';
import type { Stamp } from './stamp.js';
import { findWorkTree } from './work-tree.js';
import type { WorkTree } from './work-tree.js';

const SUBMODULE_MODE = '160000';
const SKIP_WORKTREE = 'S';

/** What git has to say about a root: the files that it tracks, and the ignore rules that come from outside the root. */
export class Tracking {
  /** Tracked files, and the folders above them with a `/` at the end. */
  readonly tracked = new Set<string>();
  /** The folders of submodules, each with a `/` at the end. */
  readonly submodules = new Set<string>();
  /** By folder, the files and folders in it that a sparse checkout may have left out. */
  readonly sparse = new Map<string, Set<string>>();
  rules = new IgnoreRules();
  /** The root's path within the work tree, empty or ending in `/`. The rules speak of paths that start with it. */
  prefix = '';
  isRepository = false;
  /** Equal for two readings that say the same. */
  digest = '';

  private readonly sources = new Map<string, Stamp | 'absent'>();
  private workTree: WorkTree | undefined;

  private constructor(private readonly root: string) {}

  static async read(root: string): Promise<Tracking> {
    const tracking = new Tracking(root);
    tracking.workTree = findWorkTree(root);
    if (tracking.workTree) await tracking.load(tracking.workTree);
    return tracking;
  }

  isCurrent(): boolean {
    if (findWorkTree(this.root)?.gitFolder !== this.workTree?.gitFolder) return false;
    return [...this.sources].every(([file, stamp]) => {
      const status = statusThroughLinks(file);
      return stamp === 'absent' ? status === undefined : stampHolds(stamp, status);
    });
  }

  private async load({ top, gitFolder, commonFolder }: WorkTree): Promise<void> {
    const userFolder = path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'git');
    this.watch(path.join(gitFolder, 'index'));
    this.watch(path.join(commonFolder, 'config'));
    this.watch(path.join(userFolder, 'config'));
    this.watch(process.env.GIT_CONFIG_GLOBAL ?? path.join(os.homedir(), '.gitconfig'));
    const [listed, excludesFile, ignoreCase] = await Promise.all([
      runGit(this.root, ['ls-files', '-z', '-t', '--stage']),
      settingOf(this.root, 'core.excludesFile', 'path'),
      settingOf(this.root, 'core.ignoreCase', 'bool'),
    ]);

    const prefix = top === this.root ? '' : `${path.relative(top, this.root).split(path.sep).join('/')}/`;
    const ignoreFiles = [
      { folder: '', text: this.read(path.resolve(top, excludesFile ?? path.join(userFolder, 'ignore'))) },
      { folder: '', text: this.read(path.join(commonFolder, 'info', 'exclude')) },
      ...foldersAbove(prefix).map((folder) => ({ folder, text: this.read(path.join(top, folder, '.gitignore')) })),
    ];
    const empty = new IgnoreRules(ignoreCase === 'true');
    const rules = ignoreFiles.reduce((outer, { folder, text }) => outer.with(text, folder), empty);
    // A root that the repository around it ignores as a whole is no part of that repository.
    if (prefix !== '' && listed.stdout.length === 0 && rules.ignores(prefix)) return;

    this.rules = rules;
    this.prefix = prefix;
    this.isRepository = true;
    // Without the ids of the blobs, so that `git add` does not cost a new walk.
    const entries = listed.stdout.toString().replace(/ \w{40,} \d\t/g, '\t');
    this.digest = digestOf(entries) + digestOf(JSON.stringify([ignoreFiles, ignoreCase]));
    for (const entry of entries.split('\0')) this.track(entry);
  }

  /** An entry holds a status letter, a mode, a tab and a path. */
  private track(entry: string): void {
    const file = entry.slice(entry.indexOf('\t') + 1);
    for (let place = file; place !== '' && !this.tracked.has(place); place = parentOf(place)) this.tracked.add(place);
    if (entry.startsWith(SUBMODULE_MODE, 2)) this.submodules.add(`${file}/`);
    if (!entry.startsWith(SKIP_WORKTREE)) return;
    for (let place = file; place !== ''; place = parentOf(place)) {
      const siblings = this.sparse.get(parentOf(place));
      if (siblings) return void siblings.add(place);
      this.sparse.set(parentOf(place), new Set([place]));
    }
  }

  private read(file: string): string | undefined {
    this.watch(file);
    return readText(file);
  }

  private watch(file: string): void {
    const status = statusThroughLinks(file);
    this.sources.set(file, status ? stampOf(status) : 'absent');
  }
}

/** Git spells the value out: `yes`, `1` and a bare key become `true`, and `~` the home folder. */
async function settingOf(root: string, key: string, type: 'bool' | 'path'): Promise<string | undefined> {
  const { ok, stdout } = await runGit(root, ['config', '-z', `--type=${type}`, '--get', key]);
  return ok ? stdout.toString().slice(0, -1) : undefined;
}

/** For `a/b` and `a/b/`: `a/`. */
function parentOf(place: string): string {
  return place.length === 1 ? '' : place.slice(0, place.lastIndexOf('/', place.length - 2) + 1);
}

/** For `a/b/`: the empty string and `a/`. */
function foldersAbove(prefix: string): string[] {
  const parts = prefix.split('/').slice(0, -1);
  return parts.map((_, depth) =>
    parts
      .slice(0, depth)
      .map((part) => `${part}/`)
      .join(''),
  );
}
