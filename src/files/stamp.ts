import fs from 'node:fs';

/** The metadata by which a file or folder is known to be unchanged. `null` vouches for nothing. */
export type Stamp = readonly [size: number, modified: number, changed: number, inode: number] | null;

export type Metadata = Pick<fs.Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>;

/** How long after a write a second one may leave the same times: a kernel tick, or two seconds on the coarsest disks. */
const FINE_CLOCK_MS = 40;
const COARSE_CLOCK_MS = 2_100;

const QUIETLY = { throwIfNoEntry: false } as const;

/** Does not follow a link. What cannot be reached counts as absent. */
export function statusOf(absolute: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(absolute, QUIETLY);
  } catch {
    return undefined;
  }
}

export function statusThroughLinks(absolute: string): fs.Stats | undefined {
  try {
    return fs.statSync(absolute, QUIETLY);
  } catch {
    return undefined;
  }
}

/** Take it before reading the content that it vouches for. */
export function stampOf(status: fs.Stats): Stamp {
  const now = Date.now();
  const resolution = status.mtimeMs % 10 === 0 && status.ctimeMs % 10 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS;
  const isRecent = Math.abs(now - status.ctimeMs) < resolution || Math.abs(now - status.mtimeMs) < resolution;
  return isRecent ? null : [status.size, status.mtimeMs, status.ctimeMs, status.ino];
}

export function stampHolds(stamp: Stamp, status: Metadata | undefined): boolean {
  if (stamp === null || status === undefined) return false;
  return (
    stamp[0] === status.size && stamp[1] === status.mtimeMs && stamp[2] === status.ctimeMs && stamp[3] === status.ino
  );
}
