import os from 'node:os';
import path from 'node:path';
import { runGit } from './git.js';
import { IgnoreRules } from './ignore-rules.js';
import { digestOf, readText } from './read.js';
import { stampHolds, stampOf, statusThroughLinks } from './stamp.js';
import type { Stamp } from './stamp.js';
import { findWorkTree } from './work-tree.js';
import type { WorkTree } from './work-tree.js';

/** What git has to say about a root: the files that it tracks, and the ignore rules that come from outside the root. */
export class Tracking {
  /** Tracked files, and the folders above them with a `/` at the end. */
  readonly tracked = new Set<string>();
  rules = new IgnoreRules();
  /** The root's path within the work tree, empty or ending in `/`. The rules speak of paths that start with it. */
  prefix = '';
  isRepository = false;
  /** Equal for two readings that say the same. */
  digest = '';

  private readonly sources = new Map<string, Stamp | 'absent'>();
  private workTree: WorkTree | undefined;

  private constructor(private readonly root: string) {}

  static async read(root: string, includeSubmodules: boolean): Promise<Tracking> {
    const tracking = new Tracking(root);
    tracking.workTree = findWorkTree(root);
    if (tracking.workTree) await tracking.load(tracking.workTree, includeSubmodules);
    return tracking;
  }

  isCurrent(): boolean {
    if (findWorkTree(this.root)?.gitFolder !== this.workTree?.gitFolder) return false;
    return [...this.sources].every(([file, stamp]) => {
      const status = statusThroughLinks(file);
      return stamp === 'absent' ? status === undefined : stampHolds(stamp, status);
    });
  }

  private async load({ top, gitFolder, commonFolder }: WorkTree, includeSubmodules: boolean): Promise<void> {
    const userFolder = path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'git');
    this.watch(path.join(gitFolder, 'index'));
    this.watch(path.join(commonFolder, 'config'));
    this.watch(path.join(userFolder, 'config'));
    this.watch(process.env.GIT_CONFIG_GLOBAL ?? path.join(os.homedir(), '.gitconfig'));
    const [listed, settings] = await Promise.all([
      runGit(this.root, ['ls-files', '-z', '--cached', ...(includeSubmodules ? ['--recurse-submodules'] : [])]),
      readSettings(this.root),
    ]);

    const excludesFile = settings.get('core.excludesfile')?.replace(/^~(?=\/)/, os.homedir());
    const prefix = top === this.root ? '' : `${path.relative(top, this.root).split(path.sep).join('/')}/`;
    const ignoreFiles = [
      { folder: '', text: this.read(path.resolve(top, excludesFile ?? path.join(userFolder, 'ignore'))) },
      { folder: '', text: this.read(path.join(commonFolder, 'info', 'exclude')) },
      ...foldersAbove(prefix).map((folder) => ({ folder, text: this.read(path.join(top, folder, '.gitignore')) })),
    ];
    const empty = new IgnoreRules(settings.get('core.ignorecase') === 'true');
    const rules = ignoreFiles.reduce((outer, { folder, text }) => outer.with(text, folder), empty);
    // A root that the repository around it ignores as a whole is no part of that repository.
    if (prefix !== '' && listed.stdout.length === 0 && rules.ignores(prefix)) return;

    this.rules = rules;
    this.prefix = prefix;
    this.isRepository = true;
    this.digest = digestOf(listed.stdout) + digestOf(JSON.stringify([ignoreFiles, [...settings]]));
    for (const file of listed.stdout.toString().split('\0')) this.track(file);
  }

  private track(file: string): void {
    for (let entry = file; entry !== '' && !this.tracked.has(entry);) {
      this.tracked.add(entry);
      entry = entry.slice(0, entry.lastIndexOf('/', entry.length - 2) + 1);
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

async function readSettings(root: string): Promise<Map<string, string>> {
  const { stdout } = await runGit(root, ['config', '-z', '--get-regexp', '^core\\.(excludesfile|ignorecase)$']);
  const entries = stdout.toString().split('\0').filter(Boolean);
  return new Map(entries.map((entry) => entry.split('\n', 2) as [string, string]));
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
