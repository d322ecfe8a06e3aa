import { keyOf } from '../../model/keys.js';
import { familyOf, mainEntriesOf } from '../../model/language.js';
import type { Language } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import { memoize } from '../../model/memoize.js';
import { isUnder } from '../../model/paths.js';
import type { TermId } from '../../model/terms.js';
import { FileView, nameTables } from './file-view.js';
import type { Declared } from './file-view.js';
import { EXISTENCE, folderKey, mainEntryKey, moduleKey, PACKAGES, traitKey } from './keys.js';
import type { Trait } from './keys.js';
import { Memo } from './memo.js';
import type { Cell } from './memo.js';
import type { ProfiledLanguage } from './profile.js';
import type { ResolverSource } from './source.js';
import type { Known, Value } from './values.js';

/** The two steps by which evaluation comes back to its start. Handing them in lets every import point one way. */
export interface Recursion {
  compute(file: FileView, id: TermId): Known;
  /** What the open type parameters in `pattern` must be for `actual` to fit it. */
  match(asker: FileView, open: readonly Declared[], pattern: Known, actual: Known): Map<Declared, Value>;
}

/** The resolver's way to other files. Each look-up is recorded, whether or not it finds anything. */
export class Repository {
  readonly memo = new Memo();

  /** Memoised members, by language and space. Most look-ups are of these, so no key is put together for them. */
  readonly spaceNames = memoize((_language: Language) => memoize((_space: string) => nameTables()));

  private readonly files = new Map<string, FileView | undefined>();
  private readonly traits = new Map<string, boolean>();
  private readonly probed = new Set<string>();
  private readonly cells = new Map<string, Cell<unknown>>();

  constructor(
    private readonly source: ResolverSource,
    readonly recursion: Recursion,
  ) {}

  /** A file whose path came from a look-up that is already recorded. */
  file(path: string): FileView | undefined {
    let view = this.files.get(path);
    if (!view && !this.files.has(path)) {
      const file = this.source.file(path);
      view = file && new FileView(this, file);
      this.files.set(path, view);
    }
    return view;
  }

  /** Runs `work` on one file. Results that nothing else can need die young, which spares the garbage collector. */
  visit<Result>(path: string, work: (file: FileView | undefined) => Result): Result {
    const isPassing = !this.files.has(path) && this.source.isLeaf(path);
    const result = work(this.file(path));
    if (isPassing && !this.probed.has(path)) this.files.delete(path);
    return result;
  }

  /** A file whose path is a guess. */
  probe(path: string): FileView | undefined {
    this.memo.record(keyOf(path, EXISTENCE));
    this.probed.add(path);
    return this.file(path);
  }

  /** The source files below a folder, sorted. */
  pathsUnder(folder: string): readonly string[] {
    this.memo.record(folderKey(folder));
    return this.listed(folder);
  }

  private readonly listed = memoize((folder: string): readonly string[] =>
    this.source.paths.filter((path) => isUnder(path, folder)).sort(),
  );

  hasTrait(file: FileView, trait: Trait): boolean {
    this.memo.record(traitKey(file.path, trait));
    const key = `${file.path} ${trait.name}`;
    if (!this.traits.has(key)) this.traits.set(key, trait.test(file.facts));
    return this.traits.get(key)!;
  }

  /** What the manifest of the innermost package around a file calls it. */
  packageNameOf({ path, language }: FileView): string | undefined {
    this.memo.record(PACKAGES);
    const around = this.source.packages(language).filter(({ folder }) => isUnder(path, folder));
    return around.sort((a, b) => b.folder.length - a.folder.length)[0]?.name;
  }

  mainEntriesOf(name: string, language: Language): readonly string[] {
    this.memo.record(mainEntryKey(name));
    return this.mainEntries(language)(name);
  }

  private readonly mainEntries = memoize((language: Language) =>
    memoize((name: string) => mainEntriesOf(name, this.source.packages(language))),
  );

  /** The language's own prelude, then that of its family. */
  readonly preludesOf = memoize((language: ProfiledLanguage): readonly FileView[] => {
    const facts = this.source.prelude(language);
    const own = new FileView(this, { path: `<${language.id}>`, language, facts, space: undefined }, true);
    return language.joins ? [own, ...this.preludesOf(language.joins)] : [own];
  });

  moduleTarget(file: FileView, specifier: string): ModuleTarget {
    if (file.isPrelude) return { kind: 'package', name: specifier, installed: false };
    this.memo.record(moduleKey(file.path, specifier));
    return this.source.moduleTarget(file.path, specifier);
  }

  isOffered(key: number): boolean {
    this.memo.record(key);
    return this.source.filesOffering(key).length > 0;
  }

  filesOffering(key: number, language: Language): FileView[] {
    this.memo.record(key);
    return this.source.filesOffering(key).flatMap((path) => {
      const file = this.file(path);
      return file && familyOf(file.language) === familyOf(language) ? [file] : [];
    });
  }

  /** Memoises a result that belongs to no one file. The key must say what kind of result it is. */
  shared<Result>(key: string, compute: () => Result | undefined): Result | undefined {
    return this.memo.getIn(this.cells as Map<string, Cell<Result>>, key, compute);
  }
}
