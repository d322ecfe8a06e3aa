import { createHash } from 'node:crypto';
import { anchorsOf } from './anchors.js';
import { ImportGraph, isInstalled } from './import-graph.js';
import type { SettleSource } from './source.js';

const stampsBySource = new WeakMap<SettleSource, Stamps>();

/**
 * A hash of all that the checker's answers for a file rest on: the file, what it imports however indirectly, the
 * globals and the dependencies. The checker does not tell what it looked up, and a body decides an inferred return
 * type, so any change to those counts.
 */
export function stampOf(source: SettleSource, path: string): string {
  let stamps = stampsBySource.get(source);
  if (!stamps) stampsBySource.set(source, (stamps = new Stamps(source)));
  return stamps.of(path);
}

interface Visit {
  path: string;
  imported: string[];
  /** How many of `imported` have been followed. */
  followed: number;
  /** Its place on the stack of open files, and the lowest place that it leads back to. */
  place: number;
  lowest: number;
}

class Stamps {
  private readonly graph: ImportGraph;
  private readonly closureHashes = new Map<string, string>();
  private readonly environment: string;

  constructor(private readonly source: SettleSource) {
    this.graph = ImportGraph.of(source);
    const globals = this.graph.globals.map((path) => this.closureHash(path));
    this.environment = hashOf([source.dependencyStamp, ...[...anchorsOf(source)].flat(), ...globals]);
  }

  of(path: string): string {
    return this.closureHash(path) + this.environment;
  }

  /** Tarjan's algorithm, without recursion: files that import each other share one hash. */
  private closureHash(start: string): string {
    const open: Visit[] = [];
    const places = new Map<string, number>();
    const trail: Visit[] = [];
    const enter = (path: string): void => {
      const place = open.length;
      const visit = { path, imported: this.graph.importedFiles(path), followed: 0, place, lowest: place };
      places.set(path, place);
      open.push(visit);
      trail.push(visit);
    };
    if (!this.closureHashes.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const next = visit.imported[visit.followed++];
      if (next === undefined) {
        trail.pop();
        if (visit.lowest === visit.place) this.hashCycle(open.splice(visit.place));
        else trail.at(-1)!.lowest = Math.min(trail.at(-1)!.lowest, visit.lowest);
      } else if (!this.closureHashes.has(next)) {
        const place = places.get(next);
        if (place === undefined) enter(next);
        else visit.lowest = Math.min(visit.lowest, place);
      }
    }
    return this.closureHashes.get(start)!;
  }

  private hashCycle(members: Visit[]): void {
    const parts: string[] = [];
    for (const { path } of members.sort((a, b) => (a.path < b.path ? -1 : 1))) {
      parts.push(path, this.source.hashOf(path));
      for (const [specifier, target] of this.graph.importsOf(path)) {
        const meaning = target.kind === 'file' ? (this.closureHashes.get(target.path) ?? '') + target.path : '';
        parts.push(specifier, isInstalled(target) ? 'installed' : meaning);
      }
    }
    const hash = hashOf(parts);
    for (const { path } of members) this.closureHashes.set(path, hash);
  }
}

function hashOf(parts: string[]): string {
  return createHash('sha1').update(parts.join('\0')).digest('base64url').slice(0, 12);
}
