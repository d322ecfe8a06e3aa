import path from 'node:path';
import { digestOf, isInside, readTextInside, realPathOf } from './read.js';
import { stampHolds, stampOf, statusThroughLinks } from './stamp.js';
import type { Stamp } from './stamp.js';

type Presence = 'file' | 'folder' | 'absent';

/** What was seen at a path: whether something is there, a file's content, or where the links on its way lead. */
type Observation = Presence | { stamp: Stamp; digest: string } | { realPath: string };

export type Observations = [path: string, seen: Observation][];

/** Reads files inside the root, and can tell later whether anything that it read or looked for has changed. */
export class WatchedFiles {
  private readonly seen: Map<string, Observation>;
  private hasNews = false;

  constructor(
    private readonly root: string,
    earlier: Observations = [],
  ) {
    this.seen = new Map(earlier);
  }

  read(file: string): string | undefined {
    if (this.probe(file) !== 'file') return undefined;
    const status = statusThroughLinks(this.absolute(file));
    const text = readTextInside(this.root, file);
    // The first observation stays: whoever read it may still rely on it.
    const known = this.seen.get(file);
    if (typeof known !== 'object' || !('digest' in known)) {
      this.note(file, { stamp: status ? stampOf(status) : null, digest: digestOf(text ?? '\0') });
    }
    return text;
  }

  probe(file: string): 'file' | 'folder' | undefined {
    const presence = this.presenceOf(file);
    return presence === 'absent' ? undefined : presence;
  }

  /** The file inside the root that this path stands for, if a link on its way leads there. */
  followLinks(file: string): string | undefined {
    if (this.probe(file) !== 'file') return undefined;
    const realPath = realPathOf(this.absolute(file));
    if (realPath === undefined || realPath === this.absolute(file)) return undefined;
    if (this.seen.get(file) === 'file') this.note(file, { realPath });
    return isInside(this.root, realPath) ? path.relative(this.root, realPath).replaceAll(path.sep, '/') : undefined;
  }

  haveChanged(): boolean {
    for (const [file, observation] of this.seen) {
      if (!this.stillHolds(file, observation)) return true;
    }
    return false;
  }

  /** All observations, if there are new ones since the last call. */
  takeNews(): Observations | undefined {
    if (!this.hasNews) return undefined;
    this.hasNews = false;
    return [...this.seen];
  }

  private presenceOf(file: string): Presence {
    const known = this.seen.get(file);
    if (known !== undefined) return typeof known === 'object' ? 'file' : known;
    if (file.includes('\0') || !isInside(this.root, this.absolute(file))) return 'absent';
    // One absent folder stands for all that is looked for below it.
    const folder = path.posix.dirname(file);
    if (folder !== '.' && folder !== file && this.presenceOf(folder) !== 'folder') return 'absent';
    const presence = this.lookAt(file);
    this.note(file, presence);
    return presence;
  }

  private stillHolds(file: string, observation: Observation): boolean {
    if (typeof observation !== 'object') return this.lookAt(file) === observation;
    if ('realPath' in observation) return realPathOf(this.absolute(file)) === observation.realPath;
    const status = statusThroughLinks(this.absolute(file));
    if (stampHolds(observation.stamp, status)) return true;
    if (status === undefined || status.isDirectory()) return false;
    const stamp = stampOf(status);
    if (digestOf(readTextInside(this.root, file) ?? '\0') !== observation.digest) return false;
    this.seen.set(file, { stamp, digest: observation.digest });
    return true;
  }

  private lookAt(file: string): Presence {
    const status = statusThroughLinks(this.absolute(file));
    return status === undefined ? 'absent' : status.isDirectory() ? 'folder' : 'file';
  }

  private note(file: string, observation: Observation): void {
    this.seen.set(file, observation);
    this.hasNews = true;
  }

  private absolute(file: string): string {
    return path.resolve(this.root, file);
  }
}
