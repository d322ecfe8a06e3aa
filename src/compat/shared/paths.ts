import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { realPathOf } from '../../files/read.js';
import { pathInRoot } from '../../query/paths.js';
import type { ServiceSettings } from '../tool-set.js';

/** Like `pathInRoot`, for a path that may reach the root through a symbolic link, and may no longer exist. */
export function relativePath(root: string, written: string): string | undefined {
  const absolute = path.resolve(root, written);
  const realFolder = realPathOf(path.dirname(absolute)) ?? path.dirname(absolute);
  return (
    pathInRoot(root, written) ??
    pathInRoot(root, realPathOf(absolute) ?? path.join(realFolder, path.basename(absolute)))
  );
}

export function stringFlag({ flags }: ServiceSettings, name: string): string | undefined {
  const value = flags[name];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/**
 * The nearest folder with a `tsconfig.json`, where the TypeScript servers put their root. It counts only for a set that
 * is served alone, and only when no root is named in one of Trigpoint's own ways.
 */
export function nearestTsconfigFolder({ flags, folder, env }: ServiceSettings): string | undefined {
  if (folder !== undefined || env.TRIGPOINT_ROOT || env.CLAUDE_PROJECT_DIR || String(flags.tools).includes(','))
    return undefined;
  const home = realPathOf(os.homedir());
  for (let here = realPathOf('.') ?? '/'; here !== home && here !== path.dirname(here); here = path.dirname(here)) {
    if (fs.existsSync(path.join(here, 'tsconfig.json'))) return here;
    if (fs.existsSync(path.join(here, '.git'))) break;
  }
  return undefined;
}
