import type { EdgeKind } from './symbols.js';
import type { DeclarationId } from './terms.js';

/** What a specifier names. */
export type ModuleTarget =
  /** `twins` take the file's place on other platforms, and `rivals` under settings of the build that are not known. */
  | { kind: 'file'; path: string; twins?: string[]; rivals?: string[] }
  /**
   * A folder that is a module without a file of its own, like a Python namespace package. That of `OWN_PROJECT` may
   * list the spaces that its manifest imports into every file, and the folders of the projects that it `sees`.
   */
  | { kind: 'folder'; path: string; importedSpaces?: string[]; sees?: string[] }
  /**
   * A package of several files. `name` is what it calls itself. Without `files`, an import leads to those files of the
   * space that the importer uses: a C# `using` says nothing about the hundreds of others.
   */
  | { kind: 'space'; key: string; name: string; files: string[] }
  /** A dependency or the standard library. A compiler can know nothing of one that is not installed. */
  | { kind: 'package'; name: string; installed: boolean }
  /** A file that holds no code, such as a style sheet. */
  | { kind: 'asset' }
  /** It should be in the repository, and is not in the index. `ignoredFile` exists, but an ignore rule hides it. */
  | { kind: 'missing'; ignoredFile?: string };

/** One place in the code, resolved. Uses of locals and of the standard library leave no site. */
export interface Site {
  kind: EdgeKind;
  name: string;
  line: number;
  col: number;
  offset: number;
  /** The symbol around it, as an index into its file's declarations; `NONE` for the file itself. */
  from: DeclarationId;
  /** The id of the symbol that the edge starts from, where that lies in another file: the type of a Rust `impl`. */
  subject?: string;
  /** Bits of `Use`. */
  flags: number;
  /**
   * - `exact`, `inferred`: `targets` holds what it means.
   * - `open`: a member of a receiver whose type is unknown; any member of that name is possible. With `targets`, a
   *   call whose arguments do not decide between these overloads.
   * - `unbound`: a bare name that is declared nowhere in reach.
   */
  outcome: 'exact' | 'inferred' | 'open' | 'unbound';
  /** Symbol ids. None, for an `unsettled` site, where it seems to lead into the standard library. */
  targets: readonly string[];
  /** The package, when the target lies in a dependency. */
  package?: string;
  /** With `package`: the id of the repository's type that inherits the target, and on which it is used. */
  subtype?: string;
  /** A compiler may know better. */
  unsettled: boolean;
}

export interface FileLinks {
  /** In source order. */
  sites: Site[];
  /** The sorted keys of all that was looked up, found or not. The links hold until one of them changes. */
  lookups: Int32Array;
}

export function isHierarchy(kind: EdgeKind): boolean {
  return kind === 'extends' || kind === 'implements' || kind === 'overrides' || kind === 'memberOf';
}

export function isImport({ kind }: { kind: EdgeKind }): boolean {
  return kind === 'import' || kind === 'reexport';
}
