import type { FileFacts, FileOutline } from '../../model/facts.js';
import type { Language, PackageInfo } from '../../model/language.js';
import type { ModuleTarget } from '../../model/links.js';
import type { ProfiledLanguage } from './profile.js';

export interface SourceFile {
  path: string;
  language: ProfiledLanguage;
  facts: FileFacts;
  /** The space that its top-level declarations join. */
  space: string | undefined;
}

/** A file without its bodies. */
export type OutlinedFile = Omit<SourceFile, 'facts'> & { facts: FileOutline };

/** One unchanging state of the repository, as the resolver reads it. */
export interface ResolverSource {
  /** An indexed source file. The resolver keeps what it gets for as long as it lives. */
  file(path: string): SourceFile | undefined;
  /** The paths of all indexed source files, in any order. */
  readonly paths: readonly string[];
  /** Whether no file imports it and it offers nothing, as with most tests. The resolver keeps none of these. */
  isLeaf(path: string): boolean;
  /** The facts of `language.prelude`. */
  prelude(language: Language): FileFacts;
  moduleTarget(path: string, specifier: string): ModuleTarget;
  packages(language: Language): readonly PackageInfo[];
  /** The files among whose `offersOf` this key is, sorted by path. */
  filesOffering(key: number): readonly string[];
}
