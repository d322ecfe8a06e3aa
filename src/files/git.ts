import { execFile } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';

interface GitResult {
  ok: boolean;
  stdout: Buffer;
  /** Why it failed: what git said, or that it is not installed. */
  error: string;
}

const TIMEOUT_MS = 60_000;
const LARGEST_OUTPUT = 512 * 1024 * 1024;

type Setting = [key: string, value: string];

/** A repository's configuration can name programs, and some reading commands write the index. */
const HARMLESS_SETTINGS: Setting[] = [
  ['core.fsmonitor', 'false'],
  ['core.hooksPath', os.devNull],
  ['core.quotePath', 'false'],
  ['diff.autoRefreshIndex', 'false'],
  ['log.showSignature', 'false'],
  ['protocol.allow', 'never'],
];

const DIFF_FLAGS = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules'];
const DIFFING_COMMANDS = new Set(['diff', 'diff-index', 'diff-files', 'diff-tree', 'log', 'show']);
const COMMANDS_WITHOUT_FILTERS = new Set(['config', 'ls-files', 'ls-tree', 'merge-base', 'rev-parse', 'rev-list']);

/** Set inside a git hook, where they would point every command at the hook's repository. */
const REDIRECTING_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|EXTERNAL_DIFF|CONFIG_PARAMETERS)$/;

/**
 * Runs a reading git command, `args[0]`, so that it starts no program that the repository names, writes nothing and
 * fetches nothing. It never rejects. The caller must keep text from users from being read as an option.
 */
export async function runGit(root: string, args: readonly string[], input?: string): Promise<GitResult> {
  const [command = '', ...rest] = args;
  const filters = COMMANDS_WITHOUT_FILTERS.has(command) ? [] : await disabledFilters(root);
  const flags = DIFFING_COMMANDS.has(command) ? DIFF_FLAGS : [];
  return spawnGit(root, [command, ...flags, ...rest], filters, input);
}

async function disabledFilters(root: string): Promise<Setting[]> {
  const { stdout } = await spawnGit(root, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], []);
  const keys = stdout.toString().split('\0').filter(Boolean);
  return keys.map((key) => [key, key.endsWith('.required') ? 'false' : '']);
}

function spawnGit(root: string, args: string[], settings: Setting[], input?: string): Promise<GitResult> {
  const fixed = HARMLESS_SETTINGS.flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const options = {
    // Windows looks for a program in the current folder first.
    cwd: path.dirname(process.execPath),
    env: environmentWith(settings),
    encoding: 'buffer',
    maxBuffer: LARGEST_OUTPUT,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  } as const;
  return new Promise((resolve) => {
    try {
      const child = execFile('git', ['-C', root, '--no-pager', ...fixed, ...args], options, (error, stdout, stderr) => {
        const reason = error?.code === 'ENOENT' ? 'git is not installed' : stderr.toString().trim() || error?.message;
        resolve({ ok: error === null, stdout, error: error ? (reason ?? '') : '' });
      });
      child.stdin?.on('error', () => {}).end(input);
    } catch (error) {
      resolve({ ok: false, stdout: Buffer.alloc(0), error: String(error) });
    }
  });
}

/** Settings go through the environment because `-c` cannot express a key that holds `=`. */
function environmentWith(settings: Setting[]): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTING_VARIABLES.test(name)));
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of settings) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return {
    ...env,
    GIT_CONFIG_COUNT: String(count),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}
