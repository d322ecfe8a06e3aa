// The package's public types. The build copies this file to `dist/index.d.ts`, so it imports nothing and holds no code.

/** Opens a repository. No indexing is done before the first question. */
export declare function open(options?: OpenOptions): Promise<Trigpoint>;

/** The call was wrong. The message names the cause and the way out. */
export declare class UsageError extends Error {}

/** The call was right and could not be carried out. */
export declare class Failure extends Error {}

/** An open repository. Every method first brings the index up to date. */
export interface Trigpoint {
  /** The real, absolute path. */
  readonly root: string;
  ask<Name extends ToolName>(tool: Name, ...rest: AskParameters<ToolArguments[Name]>): Promise<ToolAnswer<Name>>;
  /** Indexes and settles everything, with no deadline. */
  index(options?: WorkOptions): Promise<RefreshReport>;
  stats(options?: WorkOptions): Promise<Stats>;
  export(format: ExportFormat, options?: ExportOptions): Promise<string>;
  /** The same as bytes in chunks, for `scip` and for an export too large for one string. */
  exportStream(format: ExportFormat, options?: ExportOptions): AsyncIterable<Uint8Array>;
  close(): Promise<void>;
}

export interface ProjectOptions {
  /** Whether TypeScript's checker and its stored answers are used. The default is true. */
  compiler?: boolean;
  /** Patterns in the syntax of `.gitignore`, for files to leave out. */
  exclude?: readonly string[];
  /** Further ignore files to honour, such as `.ignore`. */
  ignoreFiles?: readonly string[];
  includeSubmodules?: boolean;
  /** Where indexes are kept. The default is `TRIGPOINT_CACHE`, or else the user's cache folder. */
  cacheFolder?: string;
  /** Make the whole index while no question is asked. For long-lived processes. */
  idleWork?: boolean;
}

export interface OpenOptions extends ProjectOptions {
  /** The folder of the repository. Without it, the root is found as on the command line. */
  root?: string;
}

export interface WorkOptions {
  /** Ends the wait of this caller, and the work that only it needs. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  phase: 'scanning' | 'parsing' | 'resolving' | 'checking';
  done: number;
  total: number;
}

// Symbols and links

// prettier-ignore
export type SymbolKind =
  | 'file' | 'module' | 'namespace' | 'class' | 'interface' | 'struct' | 'trait' | 'enum' | 'type' | 'component'
  | 'function' | 'method' | 'constructor' | 'getter' | 'setter' | 'property' | 'field' | 'enumMember'
  | 'variable' | 'constant' | 'macro' | 'test'
  | 'route' | 'config' | 'env' | 'event' | 'doc' | 'template' | 'statement';

export type Visibility = 'public' | 'protected' | 'internal' | 'private';

export type EdgeKind =
  /** Calls, `new`, and components in markup. */
  | 'call'
  /** A read, or a function passed as a value. */
  | 'reference'
  | 'write'
  | 'type'
  | 'extends'
  | 'implements'
  /** From a member to the nearest one, in each line of supertypes, that it overrides or implements. */
  | 'overrides'
  /** To the imported file, and to each symbol imported by name. */
  | 'import'
  | 'reexport'
  /** From a member to its type, where the two are declared apart. */
  | 'memberOf'
  /** From a prototype to its definition. */
  | 'declares'
  /** A link or citation in a doc comment. */
  | 'doc';

export type Confidence = 'exact' | 'inferred' | 'possible';

/** How a call gets to code that runs later or elsewhere. */
export type Hop = 'request' | 'job' | 'event' | 'injection';

/** One step on the way to a derived symbol's outcome: a middleware of a route, a place that sets a config key. */
export interface Step {
  /** Such as `middleware`, `guard`, `redirect`, `handler` or `sets`. */
  role: string;
  /** A name, the source text of an anonymous function, or a value. */
  label: string;
  file: string;
  line: number;
  symbol?: string;
  conditional?: boolean;
}

// Questions

export type ToolName = keyof ToolArguments;

/** The arguments of each tool. */
export interface ToolArguments {
  overview: Paged & { path?: string };
  find: Paged & { query?: string; kind?: SymbolKind | 'text' | 'unused'; path?: string; tests?: boolean };
  outline: Paged & { target: string };
  show: Budgeted & { symbols: readonly string[]; body?: boolean };
  trace: Paged & { symbol: string; direction?: Direction; depth?: number; to?: string; path?: string; tests?: boolean };
  impact: Paged & { symbols?: readonly string[]; diff?: string; rename?: string };
  explore: Budgeted & { question: string };
  search: Paged & { query: string; lang?: string; path?: string; refersTo?: string; sample?: string; form?: QueryForm };
}

/** `budget` is the most tokens that the answer's text may take. */
type Budgeted = { budget?: number };

/** `offset` is where a long list goes on. */
type Paged = Budgeted & { offset?: number };

export type Direction =
  'callers' | 'callees' | 'references' | 'writes' | 'implementations' | 'supertypes' | 'importers' | 'imports';

export type QueryForm = 'pattern' | 'selector' | 'tree-sitter';

/** What follows the tool's name in `ask`. Arguments can be left out where none is required. */
export type AskParameters<Args> = object extends Args
  ? [args?: Args, options?: WorkOptions]
  : [args: Args, options?: WorkOptions];

// Answers

/** The answer of any tool. */
export interface Answer {
  /** What an agent reads. It holds the notes too, and keeps within the budget. */
  text: string;
  /** Uncut by the budget. */
  items: Item[];
  total: number;
  /** From `trace` and `impact`: places that could not be resolved. They are not among the items. */
  possible?: Item[];
  /** Other occurrences of the name, likeliest first. */
  mentions?: Item[];
  /** Whether nothing could add to the items: no possible link, no mention in code, no file that was not searched. */
  complete?: boolean;
  notes: string[];
}

/** One thing that any tool lists. */
export interface Item {
  file: string;
  line: number;
  [field: string]: unknown;
}

/** The answer of one tool. */
export interface ToolAnswer<Name extends ToolName> extends Answer {
  items: (OneOf<ToolItems[Name]> & Item)[];
  possible?: (PlaceItem & Item)[];
  mentions?: (MentionItem & Item)[];
}

/** What each tool lists. */
export interface ToolItems {
  overview: SymbolItem;
  find: FoundItem | TextItem;
  outline: OutlineItem | ReexportItem;
  show: ShownItem;
  trace: UseItem | CalleeItem | CallPathItem | RelativeItem | ImporterItem | ImportItem;
  impact: ChangeItem | DanglingItem | ReachedItem | TestFileItem | RenameItem;
  explore: ExploredItem;
  search: MatchItem;
}

/** A union on which the fields of all members can be read. Where a member lacks one, it is undefined. */
type OneOf<Union, All = Union> = Union extends unknown
  ? Union & { [Field in Exclude<FieldOf<All>, keyof Union>]?: undefined }
  : never;
type FieldOf<Union> = Union extends unknown ? keyof Union : never;

/** Lines and columns count from 1. Paths are relative to the root, with `/`. */
type Line = { file: string; line: number };
type Position = Line & { col: number };
type Named = Line & { id: string; name: string; kind: SymbolKind };

/** A declaration. Its `line` is that of its name. */
export type SymbolItem = Named & {
  qualifiedName: string;
  startLine: number;
  endLine: number;
  signature?: string;
  /** For a config key, its final value as text. */
  value?: string;
  /** For a route, what runs, in order; for a config key, the places that set it, the deciding one last. */
  steps?: Step[];
};

/** A name at a place of use. `from` is the id of the symbol around it, and `to` that of what it means. */
export type PlaceItem = Position & {
  name: string;
  kind: EdgeKind;
  confidence: Confidence;
  from: string;
  to?: string;
  hop?: Hop;
  test: boolean;
};

export type MentionItem = Position & {
  name: string;
  /** Why it is no link. */
  why: 'unread' | 'string' | 'macro' | 'unresolved' | 'comment' | 'prose';
  /** It looks like a use of this very symbol. */
  likely: boolean;
};

/** From `find`. An unused symbol has no `match`. */
export type FoundItem = SymbolItem & {
  match?: 'exact' | 'case' | 'prefix' | 'humps' | 'part' | 'typo' | 'words' | 'someWords' | 'cites' | 'listed';
};

/** From `find` in text. */
export type TextItem = Position & {
  kind: 'text';
  match: 'literal' | 'pattern' | 'case' | 'format' | 'url';
  text: string;
  from?: string;
};

export type OutlineItem = SymbolItem & { inheritedFrom?: string };

export type ReexportItem = Line & { kind: 'reexport'; name: string; id?: string };

export type ShownItem = SymbolItem & {
  visibility?: Visibility;
  doc?: string;
  overloads?: string[];
  decorators?: string[];
  source?: string;
  callers?: number;
  implementations: number;
  /** Whether nothing could add to its callers. */
  complete?: boolean;
};

/** From `trace` to `callers`, `references` or `writes`. */
export type UseItem = PlaceItem & {
  /** The place names the symbol, something that it overrides or inherits, or an override of it. */
  relation: 'direct' | 'through' | 'implementation';
  depth: number;
  /** The routes or events that run it from this place. */
  triggers?: string[];
};

/** From `trace` to `callees`. A callee is declared at `target`, or in the dependency `package`. */
export type CalleeItem = PlaceItem & { depth: number; target?: Line; package?: string };

/** From `trace` with `to`. `through` is the declaration that the call names, where the callee overrides it. */
export type CallPathItem = PlaceItem & { depth: number; through?: string };

/** From `trace` to `implementations` or `supertypes`. `via` is the relative one step nearer. */
export type RelativeItem = SymbolItem & { depth: number; via?: string };

/** From `trace` to `importers`, which is also the answer to `callers` of a file. */
export type ImporterItem = Position & { kind: 'import' | 'reexport'; depth: number; to: string };

/** From `trace` to `imports`. */
export type ImportItem = Position & { specifier: string; depth: number; to: string };

export type ChangeStatus = 'named' | 'changed' | 'signature' | 'added' | 'deleted' | 'renamed' | 'moved';

/** What is gone is given as it was. `now` is the symbol's present id. */
export type ChangeItem = Named & { role: 'changed'; status: ChangeStatus; now?: string };

/** A use of something that is gone. */
export type DanglingItem = PlaceItem & { role: 'dangling' };

/** What a change reaches. `via` is the symbol one step nearer to the change. */
export type ReachedItem = Named & { role: 'affected' | 'export' | 'route'; distance: number; via?: string };

/** `tests` is empty where the file's shared set-up is reached, which concerns them all. */
export type TestFileItem = Line & { role: 'test'; distance: number; tests: string[]; possible: boolean };

/** From `impact` with `rename`. */
export type RenameItem =
  | (Position & { role: 'edit'; old: string; text: string })
  | (Line & { role: 'move'; to: string })
  | (Line & { role: 'conflict'; reason: string });

export type ExploredItem = SymbolItem & { role: 'subject' | 'related' | 'flow' | 'test' };

/** From `search`. `symbol` is the id of the symbol around the match, and `source` its first line. */
export type MatchItem = Position & {
  endLine: number;
  symbol: string;
  source: string;
  captures: Record<string, string>;
};

// The index as a whole

export interface RefreshReport {
  files: number;
  added: number;
  changed: number;
  removed: number;
  /** How many files were parsed, and how many resolved. Facts that were known by content are not parsed. */
  parsed: number;
  resolved: number;
  milliseconds: number;
  /** What went wrong: a compiler that failed, an index kept in memory. */
  notes: string[];
}

export interface Stats {
  root: string;
  /** Where the index is; absent when it is only in memory. */
  location?: string;
  files: number;
  lines: number;
  filesByLanguage: Record<string, number>;
  /** Source files in languages without a parser. They are searched as text. */
  unparsedByLanguage: Record<string, number>;
  symbols: number;
  symbolsByKind: Record<string, number>;
  edges: number;
  edgesByConfidence: Record<Confidence, number>;
  /** Calls on a receiver of unknown type, and calls of a name that is declared nowhere in reach. */
  unresolvedCalls: { open: number; unbound: number };
  skipped: { path: string; reason: string }[];
  partlyRead: { path: string; reason: string }[];
  notes: string[];
}

export type ExportFormat = 'jsonl' | 'json' | 'md' | 'mermaid' | 'scip';

/** Each format takes only some of these. */
export interface ExportOptions extends WorkOptions {
  /** The most tokens. */
  budget?: number;
  /** Only this folder. */
  path?: string;
  /** Draw the surroundings of this symbol. */
  symbol?: string;
  /** How many calls away from the symbol. */
  depth?: number;
  /** Draw tests too. */
  tests?: boolean;
  /** Is told what the export leaves out. */
  onNote?: (note: string) => void;
}

/** A line of the `jsonl` export. */
export type GraphRecord =
  | (Named & { type: 'symbol'; endLine: number })
  | { type: 'symbol'; id: string; name: string; kind: 'external'; package?: string }
  | (Position & { type: 'edge'; kind: EdgeKind; from: string; to: string; name: string; confidence: Confidence });

// Without this, a declaration file exports all that it declares.
// oxlint-disable-next-line typescript/no-useless-empty-export
export {};
