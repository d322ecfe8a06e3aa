import { posix, sep } from 'node:path';
import {
  type API,
  type Checker,
  JsxEmit,
  ModuleDetectionKind,
  ModuleKind,
  ModuleResolutionKind,
  type ModuleResolver,
  type Program,
  ScriptTarget,
  type Snapshot,
} from 'typescript/async';
import { createFileSystemLayer } from 'typescript/fs';
import type { ModuleResolutionEntry, SyntheticProjectId } from 'typescript/proto';
import { anchorsOf, STAND_INS } from './anchors.js';
import { checkedForm } from './checked-form.js';
import { ImportGraph, isInstalled } from './import-graph.js';
import { isLibraryFile } from './outside.js';
import type { SettleSource } from './source.js';

/** The same for every repository. A project's own options matter for its errors, and hardly for what a name means. */
const OPTIONS = {
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.Bundler,
  // Otherwise namesakes in unrelated scripts merge.
  moduleDetection: ModuleDetectionKind.Force,
  jsx: JsxEmit.Preserve,
  allowJs: true,
  strict: true,
  experimentalDecorators: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
  types: [],
};

/** Roots pile up from question to question; past this many, the old ones are let go. */
const MAX_ROOTS = 5000;

const HALF_CHARACTER = /\p{Surrogate}/u;

/** A file whose text the checker has. */
export interface LoadedFile {
  path: string;
  /** Absolute, as the checker knows it. */
  name: string;
  hash: string;
  text: string;
}

/** A file changed after it was indexed, so the checker cannot be given the text that the offsets belong to. */
export class SourceChanged extends Error {
  override name = 'SourceChanged';
}

/**
 * One program that follows the index. The checker is handed each file's text and each import's target, so it sees what
 * was indexed, whatever happens on disk, and reads only the dependencies by itself.
 */
export class CheckedProgram {
  /** What the checker has read from disk, by absolute paths. */
  dependencyFiles: readonly string[] = [];
  private source: SettleSource | undefined;
  private roots = new Set<string>();
  private members: ReadonlySet<string> = new Set();
  private files = new Map<string, LoadedFile>();
  private filesByKey = new Map<string, LoadedFile>();
  private anchors = new Map<string, string>();
  /** The roots and import targets that the program was last configured with. */
  private layout = '';
  private loaded: { snapshot: Snapshot; program: Program<SyntheticProjectId>; resolver: ModuleResolver } | undefined;

  constructor(
    private readonly api: API,
    private readonly root: string,
  ) {}

  get checker(): Checker {
    return this.loaded!.program.getProject().checker;
  }

  file(path: string): LoadedFile {
    return this.files.get(path)!;
  }

  /** The indexed file behind the path of a node handle. */
  fileOfHandle(key: string): LoadedFile | undefined {
    return this.filesByKey.get(key);
  }

  /** Makes the program match a state and hold some files. */
  async include(source: SettleSource, wanted: readonly string[]): Promise<void> {
    if (source === this.source && wanted.every((path) => this.members.has(path))) return;
    const graph = ImportGraph.of(source);
    const kept = this.roots.size + wanted.length > MAX_ROOTS ? [] : [...this.roots].filter((path) => graph.has(path));
    const reached = graph.closureOf([...graph.globals, ...kept]);
    const added = wanted.filter((path) => !reached.has(path));
    const roots = new Set([...kept, ...added]);
    const members = added.length === 0 ? reached : graph.closureOf([...graph.globals, ...roots]);
    const files = new Map([...members].map((path) => [path, this.read(source, path)]));
    await this.update(source, files);
    this.source = source;
    this.roots = roots;
    this.members = members;
  }

  private read(source: SettleSource, path: string): LoadedFile {
    const hash = source.hashOf(path);
    const known = this.files.get(path);
    if (known?.hash === hash) return known;
    const written = source.textOf(path);
    if (written === undefined) throw new SourceChanged(path);
    const { name, text } = checkedForm(source, path, written);
    return { path, name: this.absolute(name), hash, text };
  }

  private async update(source: SettleSource, files: Map<string, LoadedFile>): Promise<void> {
    const anchors = new Map([...anchorsOf(source)].map(([path, text]) => [this.absolute(path), text]));
    const fresh = [...files.values()].filter((file) => file !== this.files.get(file.path));
    const texts = [
      ...fresh.map(({ name, text }) => [name, text] as const),
      ...[...anchors].filter(([name, text]) => this.anchors.get(name) !== text),
      ...source.blockingManifests().map((path) => [this.absolute(path), '{}'] as const),
    ];
    const standIns = this.absolute(STAND_INS.path);
    if (!this.loaded) texts.push([standIns, STAND_INS.text]);
    // All are named, since the checker does not follow every import: not a `require` in TypeScript, for one.
    const rootFiles = [...anchors.keys(), ...Array.from(files.values(), ({ name }) => name), standIns];
    await this.send(texts, rootFiles, this.resolutions(source, files));
    this.anchors = anchors;
    this.files = files;
    this.filesByKey = new Map([...files.values()].map((file) => [this.api.getCanonicalFileName(file.name), file]));
  }

  private async send(
    texts: (readonly [string, string])[],
    rootFiles: string[],
    entries: ModuleResolutionEntry[],
  ): Promise<void> {
    const layout = JSON.stringify([rootFiles, entries]);
    const before = this.loaded;
    const isSameLayout = before !== undefined && layout === this.layout;
    if (isSameLayout && texts.length === 0) return;
    const resolver = isSameLayout
      ? before.resolver
      : await this.api.createModuleResolver(OPTIONS, { moduleResolutions: { fallback: 'resolve', entries } });
    const fileSystem = createFileSystemLayer(texts);
    const setup = { rootFiles, compilerOptions: OPTIONS, options: { moduleResolver: resolver } };
    if (before) {
      const { id } = before.program;
      const reconfigurePrograms = isSameLayout ? undefined : [{ id, ...setup }];
      const snapshot = await before.snapshot.update({ fileSystem, reconfigurePrograms, ensurePrograms: true });
      this.loaded = { snapshot, program: snapshot.getProgram(id)!, resolver };
      await Promise.all([before.snapshot.dispose(), isSameLayout || before.resolver.dispose()]);
    } else {
      const snapshot = await this.api.createSnapshot({ fileSystem, createPrograms: [setup] });
      this.loaded = { snapshot, program: snapshot.operation.createdPrograms[0], resolver };
    }
    this.layout = layout;
    if (isSameLayout) return;
    const own = new Set(rootFiles);
    const names = await this.loaded.program.getSourceFileNames();
    this.dependencyFiles = names.filter((name) => !own.has(name) && !isLibraryFile(name));
  }

  /** An entry for every import but those of installed dependencies. One without a file name stays unresolved. */
  private resolutions(source: SettleSource, files: ReadonlyMap<string, LoadedFile>): ModuleResolutionEntry[] {
    const graph = ImportGraph.of(source);
    const entries = new Map<string, ModuleResolutionEntry>();
    for (const file of files.values()) {
      const containingDirectory = posix.dirname(file.name);
      for (const [moduleName, target] of graph.importsOf(file.path)) {
        // The checker refuses a whole table for one name that is empty or holds half a character.
        if (isInstalled(target) || moduleName === '' || HALF_CHARACTER.test(moduleName)) continue;
        const resolvedFileName = target.kind === 'file' ? files.get(target.path)?.name : undefined;
        const entry = { moduleName, containingDirectory, result: { resolvedFileName } };
        entries.set(`${containingDirectory}\0${moduleName}`, entry);
      }
    }
    for (const [moduleName, path] of graph.borrowed) {
      entries.set(moduleName, { moduleName, result: { resolvedFileName: files.get(path)!.name } });
    }
    return [...entries.values()];
  }

  private absolute(path: string): string {
    return `${this.root.replaceAll(sep, '/').replace(/\/$/, '')}/${path}`;
  }
}
