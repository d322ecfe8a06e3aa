import type { Stamp } from '../files/stamp.js';
import type { Sightings } from '../files/watch.js';
import type { IndexedFile } from '../model/graph.js';
import type { PackageInfo } from '../model/language.js';
import type { ModuleTarget, Site } from '../model/links.js';
import type { SymbolKind } from '../model/symbols.js';

/** An indexed file, with what must be known of it without reading its facts. */
export interface SourceRecord {
  path: string;
  stamp: Stamp;
  /** Names its facts: a digest of its bytes, and its dialect. */
  hash: string;
  info: IndexedFile;
  space: string | undefined;
  /** It declares something that files can see without importing it. */
  global: boolean;
  /** The distinct names and kinds of its symbols. */
  names: string[];
  kinds: SymbolKind[];
  /** Its distinct specifiers, and what each names. */
  specifiers: string[];
  targets: ModuleTarget[];
  /** The resolver's `offersOf`, sorted. */
  keys: Int32Array;
}

export interface SkipRecord {
  stamp: Stamp;
  /** Absent for a file without an ending that turned out to be no script: nothing is lost there. */
  reason?: string | undefined;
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
  findings?: unknown;
  /** Why it has no sites. */
  problem?: string;
}

/** The head of what the compiler said about a file. Its body is the answers. */
export interface AnswersRecord {
  /** The answers hold while the settler gives the file this stamp. */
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
  /** Grows whenever files or links change. */
  revision: number;
  listDigest: string;
  /** Ignored files that count because they are imported. */
  imported: string[];
  /** Files that wait to be parsed. */
  unparsed: number;
}

/** What a language's module rules have read. */
export interface WatchRecord {
  sightings: Sightings;
}
