import type { Stamp } from '../files/stamp.js';
import type { Observations } from '../files/watch.js';
import type { IndexedFile } from '../model/graph.js';
import type { PackageInfo, Sketch } from '../model/language.js';
import type { ModuleTarget, Site } from '../model/links.js';
import type { SymbolKind } from '../model/symbols.js';

/** A file that has been read, whatever it holds. */
export interface TextRecord {
  stamp: Stamp;
  /** Of its bytes; for a source file, the name of its facts. Empty if it was not taken in. */
  digest: string;
  /** Of its words. Empty if it holds no text that may be shown. */
  filter: Int32Array;
  /** The id of its language. */
  language?: string | undefined;
  /** For a source file that was read before it was parsed. */
  sketch?: Sketch | undefined;
  /** Why it is source, or may be, and has no facts. */
  skipped?: string | undefined;
  /** Why it may be text, and has no words. */
  unsearched?: string | undefined;
}

/** A parsed file, with what must be known of it without reading its facts. */
export interface SourceRecord {
  path: string;
  /** Names its facts: a digest of its bytes, and its dialect. */
  hash: string;
  /** The id of its language. */
  language: string;
  info: IndexedFile;
  space: string | undefined;
  /** It declares something that files can see without importing it. */
  global: boolean;
  /** It adds members to a type that may be declared elsewhere. */
  hasBlocks: boolean;
  /** The distinct names and kinds of its symbols. */
  names: string[];
  kinds: SymbolKind[];
  /** Its distinct specifiers, and what each names. */
  specifiers: string[];
  targets: ModuleTarget[];
  /** The resolver's `offersOf`, sorted. */
  keys: Int32Array;
}

/** An import of a file is a site too, with the offset -1. */
export interface StoredSite extends Site {
  /** The id of the symbol that its edges start from. */
  fromId: string;
}

/** The head of a file's links. Its body is the packed sites. */
export interface LinksRecord {
  /** Sorted keys of the symbols that its sites name, and of the names that are unresolved or unsettled. */
  keys: Int32Array;
  lookups: Int32Array;
  /** Whether a compiler could be asked about any place. */
  unsettled: boolean;
  /** What frameworks found in it. */
  findings?: object | undefined;
  /** Why it has no sites. */
  problem?: string;
}

/** The head of what the compiler said about a file. Its body is the answers. */
export interface AnswersRecord {
  /** The answers hold while the compiler's `stampOf` the file is this. */
  stamp: string;
  /** Sorted keys of the symbols that the answers name. */
  keys: Int32Array;
}

export interface LanguageRecord {
  packages: PackageInfo[];
  notes: string[];
  preludeHash: string;
}

export interface IndexState {
  /** Grows whenever a file changes, and not when more is known of the same files. */
  edition: number;
  listDigest: string;
  /** Ignored files that count because they are imported. */
  imported: string[];
  /** The languages whose module targets rest on files that there was no time to parse. */
  unfinished: string[];
  /** Rows about an excluded file were deleted, and their bytes may still be in the file or its log. */
  holdsExcludedText: boolean;
}

/** What a language's module rules have read. */
export interface WatchRecord {
  observations: Observations;
}
