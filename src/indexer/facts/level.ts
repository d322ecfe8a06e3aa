import { languageById } from '../../languages/index.js';
import type { ResolverSource } from '../../resolve/index.js';
import type { SourceRecord } from '../../store/records.js';
import type { Run } from '../graph/run.js';
import type { PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { importersOfIgnored } from './ignored.js';

const PLAIN_NAME = /^[\p{L}\p{N}_$./-]+$/u;

/** The level of facts: which files a name or a module calls for, and whether they are parsed. */
export class Facts {
  constructor(private readonly run: Run) {}

  /** Nothing for a file that is no source, or is still to be parsed. */
  record(path: string): SourceRecord | undefined {
    const { snapshot, needs } = this.run;
    if (snapshot.unparsed.has(path)) needs.file(path);
    return snapshot.sources.record(path);
  }

  /** Whether all of them are parsed. */
  require(paths: Iterable<string>): boolean {
    const { misses } = this.run.needs;
    for (const path of paths) this.record(path);
    return misses === this.run.needs.misses;
  }

  requireFamily(family: string): void {
    const { snapshot } = this.run;
    if (snapshot.unparsedOf(family).length > 0)
      this.run.remember(`parsed ${family}`, () => this.require(snapshot.unparsedOf(family)));
  }

  packages(): readonly PackageInfo[] {
    this.requireRules();
    return this.run.snapshot.packages();
  }

  modulesOf(path: string): ReadonlyMap<string, ModuleTarget> {
    const record = this.record(path);
    if (record) this.requireRules(record.info.family);
    return this.run.snapshot.sources.modulesOf(path);
  }

  /** Parsed files get their module targets only once these are asked for, since some rules must read every file. */
  requireRules(family?: string): void {
    const { snapshot, needs } = this.run;
    const missing = snapshot.withoutRules(family);
    if (missing.length > 0) needs.stop(() => (needs.rules = missing));
  }

  /** The files that declare a name. */
  declaring(name: string): readonly SourceRecord[] {
    this.awaitDeclarers(
      () => this.mayHold(name),
      (other) => other === name,
    );
    return this.run.snapshot.declaring(name);
  }

  /** The files that declare a name which holds a match. */
  declaringLike(pattern: RegExp): readonly SourceRecord[] {
    const { snapshot, words } = this.run;
    const fits = (text: string): boolean => pattern.test(text);
    this.awaitDeclarers(() => words.matching(pattern), fits);
    return snapshot.sources.records.filter(({ names }) => names.some(fits));
  }

  /** The source files, of one family or of all, that hold a name. They are parsed only as far as they are used. */
  holding(name: string, family?: string): string[] {
    this.require(this.importingIgnored());
    return this.ofFamily(this.mayHold(name), family);
  }

  ofFamily(paths: readonly string[], family?: string): string[] {
    const { snapshot } = this.run;
    return paths.filter((path) => {
      const own = snapshot.familyOf(path);
      return own !== undefined && own === (family ?? own);
    });
  }

  /** The files with an import that leads to this one. */
  importersOf({ path, language, info: { family } }: SourceRecord): string[] {
    const { snapshot, words } = this.run;
    this.requireRules(family);
    const word = languageById(language).importWord?.(path);
    const holders = word === undefined ? undefined : words.holding(word);
    // A manifest or a table of aliases can give the file any other name.
    const configured = snapshot.store.watches
      .get(language)
      ?.observations.some(([file]) => holders?.includes(file) && !snapshot.familyOf(file));
    const all = (): string[] => this.ofFamily(snapshot.sourcePaths(), family);
    const candidates = holders && !configured ? this.ofFamily(holders, family) : all();
    return candidates.filter((file) => this.record(file)?.targets.some((it) => it.kind === 'file' && it.path === path));
  }

  /** The repository for a resolver of one family. It finds no file that is still to be parsed, and notes that. */
  source(family: string, withGlobals: boolean): ResolverSource {
    const { snapshot, words } = this.run;
    const { sources } = snapshot;
    let isReady = snapshot.unparsed.size === 0 || !withGlobals;
    return {
      get paths() {
        return snapshot.sourcePaths();
      },
      file: (path) => this.record(path) && sources.file(path),
      isLeaf: () => false,
      prelude: (language) => {
        this.requireRules(family);
        return sources.prelude(language);
      },
      moduleTarget: (path, specifier) => {
        this.requireRules(family);
        return sources.moduleTarget(path, specifier);
      },
      packages: (language) => {
        this.requireRules(family);
        return sources.packages(language);
      },
      filesOffering: (key) => {
        if (!isReady) {
          words.require();
          this.run.remember(`globals ${family}`, () =>
            this.require([...snapshot.unsketched(family), ...this.importingIgnored()]),
          );
          isReady = true;
        }
        const [known, possible] = [sources.filesOffering(key), snapshot.sketchedOffers(family).find(key)];
        return possible.length === 0 ? known : [...known, ...possible].sort();
      },
    };
  }

  /** A git-ignored file counts once an import of it is seen. These files may have one. */
  importingIgnored(): readonly string[] {
    const { snapshot } = this.run;
    if (snapshot.unparsed.size === 0) return [];
    const importers = this.run.remember('importing ignored', () => importersOfIgnored(this.run));
    for (const path of importers) this.requireRules(snapshot.familyOf(path));
    return importers;
  }

  /** A name such as a test's title may be written in another way than it is read. */
  private mayHold(name: string): readonly string[] {
    const { words } = this.run;
    return PLAIN_NAME.test(name) ? words.holding(name) : words.mayHold(name);
  }

  /** What a name means steers a question, so it waits for every file that holds the name or may imply it. */
  private awaitDeclarers(holders: () => readonly string[], fits: (name: string) => boolean): void {
    const { snapshot, needs } = this.run;
    if (snapshot.unparsed.size === 0) return;
    const paths = [...holders(), ...snapshot.mayImply(fits), ...this.importingIgnored()];
    const missing = paths.filter((path) => snapshot.unparsed.has(path));
    if (missing.length > 0) needs.stop(() => missing.forEach((path) => needs.file(path)));
  }
}
