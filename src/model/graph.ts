import type { FileFacts, FileOutline } from './facts.js';
import type { PackageInfo } from './language.js';
import type { ModuleTarget } from './links.js';
import type { CodeSymbol, Edge, SymbolKind } from './symbols.js';

export interface IndexedFile {
  path: string;
  /** The id of its `Language`, its dialect, and what people call it (`typescript`, `vue`, `c`). */
  family: string;
  dialect: string;
  language: string;
  lines: number;
  test: boolean;
  generated: boolean;
  vendored: boolean;
  /** Git ignores it, so its text in the index has no literals or comments. What is on disk must never be shown. */
  valuesHidden?: true;
  /** Why only a part of it could be read. */
  problem?: string;
  /** It was parsed, and the resolver failed on it: none of its names is linked. */
  isUnlinked?: boolean;
}

export interface SkippedFile {
  path: string;
  reason: string;
}

export interface IndexStatus {
  /** Where the index is; absent when it is only in memory. */
  location?: string;
  skipped: SkippedFile[];
  /** Files whose routes and events were not all worked out. Known once a question has needed those. */
  cutShort: readonly string[];
  /** Files that wait to be indexed. Not zero only when a question is answered early. */
  pending: number;
  /** Faults of configuration and of the cache folder. */
  notes: string[];
}

/** A use of a name for which no declaration could be found. */
export type UnresolvedUse = Omit<Edge, 'to' | 'confidence' | 'package'> & {
  outcome: 'open' | 'unbound';
  /** The ids of the only declarations that it can mean: overloads between which its arguments do not decide. */
  candidates?: readonly string[];
};

/** Where a name that a file exports comes from. */
export interface ResolvedExport {
  name: string;
  line: number;
  /** The ids of what it finally names; empty when that lies outside the repository. */
  symbols: string[];
  /** The files that it passes, this one first and the declaring one last, each with the name it has there. */
  hops: { file: string; name: string }[];
}

export interface FullTextOptions {
  match: 'all' | 'any';
  prefix?: boolean;
  limit: number;
}

/** Some lines of a file, with their BM25. */
export interface Passage {
  file: string;
  startLine: number;
  endLine: number;
  score: number;
}

export interface SymbolMatch {
  symbol: CodeSymbol;
  /** BM25; higher is better. */
  score: number;
}

/** The repository with other versions of some files, such as those before a change. */
export interface OtherState {
  files: ReadonlyMap<string, { family: string; facts: FileFacts }>;
  /** What a specifier names there, given what it names now. */
  moduleTarget(path: string, specifier: string, now: ModuleTarget): ModuleTarget;
}

/** A route that serves a URL, with the steps that run for that very URL. */
export interface RouteMatch {
  route: CodeSymbol;
  method: string;
  framework: string;
  /** The folder of the application that it belongs to. */
  app: string;
  steps: NonNullable<CodeSymbol['steps']>;
  /** It is a page of a router in the browser, which sees a URL only if the server hands it on. */
  inBrowser?: boolean;
  isCatchAll?: boolean;
}

/**
 * One consistent state of the index. Results are in a fixed order, and must not be changed by the caller.
 *
 * A read notes what the index still lacks for it, and may throw to end the question early. `Project.ask` supplies that and
 * asks again, so a question must have no side effects, and must let errors through. Reads that start from a name or a path
 * cost little on an empty index; those marked _whole_ wait for every file. `quick` reads do not wait for the compiler.
 */
export interface Graph {
  readonly root: string;
  /** The same object for as long as nothing in the graph changes: a key for caches in a `WeakMap`. */
  readonly revision: object;
  /** The same, but it also outlasts new answers of the compiler. */
  readonly contents: object;

  status(): IndexStatus;
  packages(): readonly PackageInfo[];
  /** The source files, sorted. Until it is parsed, a file that will be skipped is among them. */
  sourcePaths(): readonly string[];
  /** _Whole._ */
  files(): readonly IndexedFile[];
  /** Those of them whose paths pass a test. No other is parsed, and none is linked. */
  filesWhere(isWanted: (path: string) => boolean): readonly IndexedFile[];
  file(path: string): IndexedFile | undefined;
  /** The lines of a source file or of any other of the `textFiles`. */
  lines(path: string): readonly string[];
  outlineOf(path: string): FileOutline | undefined;

  /** Every text file that counts, in any language or none, sorted. Never a `.env` file, nor one that git ignores. */
  textFiles(): readonly string[];
  /** Those in which `indexOfWord` finds the word. Case matters. */
  filesWithWord(word: string): readonly string[];
  /** Those that hold these characters anywhere. Case matters. */
  filesWithText(literal: string): readonly string[];
  /** Files that may be text and could not be searched: too large, or not readable. */
  unsearchedFiles(): readonly SkippedFile[];

  /** The submodules and clones below the root whose files count, outer ones first. */
  nestedWorkTrees(): readonly string[];
  /** Whether `.trigpointignore` or an option leaves out a path, which need not exist. */
  excludes(path: string): boolean;

  /** By id. A file's path gives the file's symbol. */
  symbol(id: string): CodeSymbol | undefined;
  /** In source order, without the file's own symbol. Of what frameworks add, only `derivedKinds`, if given. */
  symbolsIn(path: string, derivedKinds?: readonly SymbolKind[]): readonly CodeSymbol[];
  /** By simple name; case matters. */
  symbolsNamed(name: string): readonly CodeSymbol[];
  /** The same without what frameworks add, for which a namesake such as a script or an event would cost the whole. */
  declarationsNamed(name: string): readonly CodeSymbol[];
  /** The declarations in code whose simple names hold a match. */
  symbolsLike(pattern: RegExp): readonly CodeSymbol[];
  /** _Whole._ */
  symbolsOfKind(kind: SymbolKind): readonly CodeSymbol[];
  /** _Whole._ Every distinct simple name. */
  names(): readonly string[];
  /** _Whole._ Full-text search over split names, containers, signatures and docs, stemmed. Words are text, never syntax. */
  searchSymbols(words: readonly string[], options: FullTextOptions): SymbolMatch[];
  /** _Whole._ The same for any of the words, over the text and paths of the repository's own source without its tests. */
  searchPassages(words: readonly string[], limit: number): Passage[];

  /** The `exact` and `inferred` edges to a symbol. */
  edgesTo(symbol: CodeSymbol): readonly Edge[];
  /** The guesses of frameworks, such as each of several providers of a token. */
  possibleEdgesTo(symbol: CodeSymbol): readonly Edge[];
  /** Those that start in the symbol itself, not in symbols nested in it. */
  edgesFrom(symbol: CodeSymbol): readonly Edge[];
  edgesIn(path: string): readonly Edge[];
  /** The edges at the names that a file imports or re-exports. */
  importsIn(path: string): readonly Edge[];
  /** Edges of kind `extends`, `implements`, `overrides` and `memberOf`, which never wait for the compiler. */
  hierarchyTo(symbol: CodeSymbol): readonly Edge[];
  hierarchyFrom(symbol: CodeSymbol): readonly Edge[];
  /** The id of the type or other symbol that a symbol is a member of, wherever that is declared. */
  ownerIdOf(symbol: CodeSymbol): string | undefined;
  /** The `open` ones are the possible uses of every member of that name in the same language family. */
  unresolvedNamed(name: string): readonly UnresolvedUse[];
  unresolvedIn(path: string): readonly UnresolvedUse[];
  quickEdgesIn(path: string): readonly Edge[];
  /** Those at one name in a file, without what frameworks add. It spares linking the rest of the file. */
  quickEdgesNamed(name: string, path: string): readonly Edge[];
  /** The edges that places with these names would have in these files in another state. No compiler is asked. */
  edgesAsIf(state: OtherState, paths: readonly string[], names: ReadonlySet<string>): readonly Edge[];
  /** How many files use the symbol in their code, without the compiler. */
  useCount(symbol: CodeSymbol): number;
  /** With the uses that frameworks add, among the files that are linked. Before all are, it may only decide an order. */
  quickUseCount(symbol: CodeSymbol): number;

  /** Specifier to target. */
  modulesOf(path: string): ReadonlyMap<string, ModuleTarget>;
  /** All that other files can import from it, through re-exports too. */
  exportsOf(path: string): readonly ResolvedExport[];

  /** _Whole._ The route that each application would pick for a request. Without a method, one for each method. */
  matchRoutes(url: string, method?: string): RouteMatch[];
  /** The middleware that each application runs for a URL that none of its routes serves. */
  unroutedSteps(url: string, method?: string): Omit<RouteMatch, 'route'>[];
}
