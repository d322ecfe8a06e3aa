import { basename, join } from 'node:path';
import type { SettleSource } from '../../compiler/source.js';
import { statusThroughLinks } from '../../files/stamp.js';
import { COMPILED_FAMILY } from '../../languages/index.js';
import type { Store } from '../../store/store.js';
import type { Sources } from '../facts/sources.js';
import type { Snapshot } from '../graph/snapshot.js';
import { DependencyWatch } from './dependencies.js';

/** The parsed files as the compiler is to see them. It is the same object until they or the dependencies change. */
export class CompilerSources {
  readonly dependencies: DependencyWatch;
  private last: { sources: Sources; source: SettleSource } | undefined;
  private isInDoubt = false;

  constructor(
    private readonly root: string,
    store: Store,
  ) {
    this.dependencies = new DependencyWatch(root, store);
  }

  /** A new question has come, so the dependencies must be looked at again. */
  doubt(): void {
    this.isInDoubt = true;
  }

  of(snapshot: Snapshot): SettleSource {
    const { sources } = snapshot;
    const known = this.last?.sources === sources ? this.last.source : undefined;
    if (known && !this.isInDoubt) return known;
    this.isInDoubt = false;
    const stamp = this.dependencies.stampOf(snapshot);
    if (known?.dependencyStamp !== stamp) this.last = { sources, source: sourceOf(this.root, snapshot, stamp) };
    return this.last!.source;
  }
}

function sourceOf(root: string, { sources, packages, list }: Snapshot, dependencyStamp: string): SettleSource {
  const known = packages();
  return {
    root,
    paths: sources.records.filter(({ info }) => info.family === COMPILED_FAMILY).map(({ path }) => path),
    hashOf: (path) => sources.record(path)?.hash ?? '',
    isGlobal: (path) => sources.record(path)?.global ?? false,
    modulesOf: (path) => sources.modulesOf(path),
    textOf: (path) => sources.textOf(path),
    outlineOf: (path) => sources.outlineOf(path),
    packages: () => known,
    blockingManifests: () =>
      list.files.filter(
        (file) => basename(file) === 'package.json' && statusThroughLinks(join(root, file))?.isFile() === false,
      ),
    dependencyStamp,
  };
}
