import type { Conventions } from './conventions.js';
import type { FileFacts, FileOutline } from './facts.js';
import type { Graph } from './graph.js';
import type { ModuleTarget } from './links.js';
import type { Naming } from './naming.js';
import type { CodeSymbol } from './symbols.js';
import type { UnseenUses } from './unseen-uses.js';

/** What module rules may know of the repository. Paths are relative to the root, with `/`. */
export interface ModuleHost {
  /** The real, absolute path of the root. */
  root: string;
  /** Every file that counts, source or not, sorted. */
  files: readonly string[];
  /** Whether this is an indexed source file. */
  isSource(path: string): boolean;
  /**
   * The text of a manifest or configuration file inside the root, ignored or not, `node_modules` included. Whatever is
   * read or probed here is watched, found or not: when it changes, the rules are made anew.
   */
  read(path: string): string | undefined;
  probe(path: string): 'file' | 'folder' | undefined;
  /** The space of an indexed file. */
  spaceOf(path: string): string | undefined;
  /** The specifiers of an indexed file. Only for languages with `importsShapeModules`. */
  specifiersOf(path: string): readonly string[];
}

/** A unit that is built or published by itself: an npm package, a crate, a Go module. */
export interface PackageInfo {
  name: string;
  /** Its folder; the empty string for the root. */
  folder: string;
  manifest: string;
  /** The names of the packages that its manifest depends on. */
  dependencies: string[];
  /** Source files that its users import, the main one first. */
  entries: string[];
  /** Source files that it runs as programs. */
  executables: string[];
}

/** The main entries of the packages with a name. */
export function mainEntriesOf(name: string, packages: readonly PackageInfo[]): string[] {
  return packages.flatMap((each) => (each.name === name ? each.entries.slice(0, 1) : []));
}

/** A language's module rules for one state of the repository's file list and configuration. */
export interface ModuleRules {
  resolve(specifier: string, from: string): ModuleTarget;
  packages(): PackageInfo[];
  /** What went wrong so far, such as a broken tsconfig. */
  notes(): string[];
}

/** Turns text into facts. `dialect` is one of the values of `Language.dialects`. */
export type Extractor = (text: string, dialect: string, ownName?: string) => FileFacts | Promise<FileFacts>;

/**
 * What a look at a file's text tells before it is parsed. Each list may hold too much, and never too little. A field that
 * is left out makes the file be parsed as soon as that must be known.
 */
export interface Sketch {
  /** Exactly the space that the file will have. */
  space?: string;
  /** The names under which other files can find something in it without an import. It then has no other space. */
  offers?: string[];
  /** The names of its symbols that do not stand in its text. Left out, there are none. */
  implied?: string[];
}

/** How code can use a symbol without writing its name or an alias of it. */
export interface OtherNames {
  /** Names of references in files that do name it, such as `super`. */
  nearby?: string[];
  /** Text that starts with the name of such a reference, in any file: C#'s `new(`. */
  anywhere?: string[];
  /** A global pattern for its name in any letter case, where the language allows that. */
  inAnyCase?: RegExp;
  /** For an interface that types implement by having its methods: whether each must get this one from the repository. */
  isFittedBy?(method: string): boolean;
}

/** The code within a file of another kind, as texts that can be parsed alone. */
export interface EmbeddedCode {
  dialect: string;
  parts: string[];
  /** The place in the file of an offset in a part, where the two differ. */
  originOf?(offset: number): number;
  /** Why some of the code is missing. */
  problem?: string | undefined;
}

/** A syntax with its dialects, and what makes facts of it. */
export interface Language {
  id: string;
  /**
   * The first language of its family, if that is another. A family's languages use each other's declarations, and all see
   * the prelude of the first behind their own. It is set where languages are listed, as they do not import each other.
   */
  joins?: this;
  /** File ending, with its dot, to dialect. The longest ending that fits decides. */
  dialects: Readonly<Record<string, string>>;
  /** By ending, where other formats have it too: the dialect of a file with this text, if it is of the language. */
  sharedEndings?: Readonly<Record<string, (text: string) => string | undefined>>;
  /** Dialect to the name that people call it by, in lower case: `tsx` to `typescript`. */
  names: Readonly<Record<string, string>>;
  /** Only its declarations are read, so any word in it may mean a symbol of any language. */
  isOutlined?: true;
  /** The name that a file's path gives to what it declares, as for a component. Facts are then cached under it too. */
  ownName?(path: string): string | undefined;
  /** Loaded only when a file needs it. The text has no byte order mark; lines end at `\n`. */
  loadExtractor(): Promise<Extractor>;
  /**
   * The text without its literals and comments, line for line; nothing if they cannot be told from the code. It is all
   * that is ever read of a git-ignored file, so without it no such file is indexed.
   */
  hideValues?(text: string, dialect: string): Promise<string | undefined>;
  /** The dialects whose code lies within text of another kind, and how a search gets at it. `null` where it cannot. */
  embeddings?: Readonly<Record<string, ((text: string, dialect: string) => Promise<EmbeddedCode>) | null>>;
  createModuleRules(host: ModuleHost): ModuleRules | Promise<ModuleRules>;
  /** Which file a specifier names depends on other files' specifiers, as with Rust's `mod`. */
  importsShapeModules?: boolean;
  /** The space of a file, where that depends on its path. Otherwise it is `outline.space`. */
  spaceOf?(path: string, outline: FileOutline): string | undefined;
  /** Without it, all files of the language are parsed before any name is looked up. */
  sketch?(text: string, path: string): Sketch;
  /** The words that a text gives as supertypes, or gives another name to, and perhaps more. Without it, all its words. */
  supertypeWords?(text: string): string[];
  /** A word that every import of this file holds, unless a manifest or configuration file that holds it says otherwise. */
  importWord?(path: string): string | undefined;
  /** Where this gives nothing, all files of the language are linked to find the symbol's uses. */
  otherNames?(symbol: CodeSymbol): OtherNames | undefined;
  isTestFile(path: string): boolean;
  /** Without it, nothing of this language is renamed. */
  naming?: Naming;
  /** Without it, nothing of this language is listed as unused. */
  unseenUses?: UnseenUses;
  /** For what a test runner calls: the ids of the tests or test files that it runs for, though they do not name it. */
  testsRunning?(symbol: CodeSymbol, graph: Graph): string[] | undefined;
  conventions: Conventions;
  /** The containers and wrappers of the standard library, declared in the language itself. */
  prelude: { dialect: string; text: string };
}

/** What can link to what. */
export function familyOf(language: Language): string {
  return (language.joins ?? language).id;
}
