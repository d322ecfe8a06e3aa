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
  /** Its indexed text is what a reader of UTF-8 finds on disk: no other encoding, byte order mark or `\r`. */
  verbatim: boolean;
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
  reason: string;
}

/** A `Site` whose `from` is a symbol's id. An import of a file is one too, with the offset -1. */
export interface StoredSite extends Omit<Site, 'from'> {
  from: string;
}

/** The head of a file's links. Its body is the packed sites. */
export interface LinksRecord {
  /** Sorted keys of the symbols that its sites name, and of the names that are unresolved or unsettled. */
  keys: Int32Array;
  lookups: Int32Array;
  /** How many places a compiler could be asked about. */
  unsettled: number;
  /** What frameworks found in it. */
  findings?: unknown;
}

/** What a compiler said about one place. */
export type SiteAnswer =
  | { targets: string[]; confidence: 'exact' | 'inferred' }
  /** Declared in a dependency. */
  | { package: string }
  /** A local, or part of the standard library: the place has no edge. */
  | 'outside'
  /** The resolver's result stands. */
  | 'unknown';

/** The head of a file's answers. Its body is the answers by offset. */
export interface AnswersRecord {
  /** Sorted keys of the symbols that the answers name. */
  keys: Int32Array;
  count: number;
}

export interface LanguageRecord {
  /** The revision at which its module rules were last made anew. */
  rulesRevision: number;
  packages: PackageInfo[];
  notes: string[];
  preludeHash: string;
}

export interface IndexState {
  /** Grows whenever files or links change. */
  revision: number;
  /** Grows whenever a manifest, a configuration file or a dependency changes. */
  configuration: number;
  listDigest: string;
  /** Ignored files that count because they are imported. */
  imported: string[];
  /** Files that wait to be parsed. */
  unparsed: number;
}

/** Keyed by a language's id, for what its module rules read, or by `COMPILER_WATCH`. */
export interface WatchRecord {
  sightings: Sightings;
}

export const COMPILER_WATCH = '(compiler)';
