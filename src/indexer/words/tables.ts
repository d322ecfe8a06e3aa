import type { FileList } from '../../files/listing.js';
import type { SkippedFile } from '../../model/graph.js';
import { lazy } from '../../model/lazy.js';
import type { Store } from '../../store/store.js';

/** Lists of the files that have been read. They hold until another is read or one changes, however many are parsed. */
export class TextTables {
  constructor(
    private readonly store: Store,
    readonly list: FileList,
  ) {}

  /** The files whose words are not known. */
  readonly unread = lazy(() => this.list.files.filter((path) => this.store.texts.get(path) === undefined));

  /** The text files that count by themselves. */
  readonly listed = lazy(() => this.list.files.filter((path) => this.hasWords(path)));

  /** Of these and of the git-ignored files that are imported. */
  readonly filters = lazy(() => {
    const imported = this.store.state.imported.filter((path) => this.hasWords(path));
    const paths = imported.length === 0 ? this.listed() : [...this.listed(), ...imported].sort();
    return { paths, filters: paths.map((path) => this.store.texts.get(path)!.filter) };
  });

  readonly unsearched = lazy(() => this.withReason('unsearched', []));

  readonly skipped = lazy(() => this.withReason('skipped', [...this.list.skipped]));

  private hasWords(path: string): boolean {
    return (this.store.texts.get(path)?.filter.length ?? 0) > 0;
  }

  private withReason(field: 'skipped' | 'unsearched', files: SkippedFile[]): SkippedFile[] {
    for (const [path, { [field]: reason }] of this.store.texts.all)
      if (reason !== undefined) files.push({ path, reason });
    return files.sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}
