import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export type Files = Record<string, string | Uint8Array>;

/** A git repository and a cache folder in a scratch place. */
export class ScratchRepository {
  readonly scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-')));
  readonly root = path.join(this.scratch, 'repo');
  readonly cacheFolder = path.join(this.scratch, 'cache');
  /** The environment for a process that works on it. */
  readonly env = { ...process.env, TRIGPOINT_CACHE: this.cacheFolder, TRIGPOINT_ROOT: '', CLAUDE_PROJECT_DIR: '' };

  constructor(files: Files, { git = true } = {}) {
    fs.mkdirSync(this.root);
    this.write(files);
    if (git) this.git('init', '-q', '-b', 'main');
  }

  path(file: string) {
    return path.join(this.root, file);
  }

  write(files: Files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), content);
    }
  }

  git(...args: string[]) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' });
  }

  commit(message = 'Change') {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
  }

  dispose() {
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A scratch repository that lasts as long as the running test. */
export function repository(files: Files, options?: { git?: boolean }) {
  const made = new ScratchRepository(files, options);
  onTestFinished(() => made.dispose());
  return made;
}
