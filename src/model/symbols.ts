export const CODE_KINDS = [
  'file',
  'module',
  'namespace',
  'class',
  'interface',
  'struct',
  'trait',
  'enum',
  'type',
  'component',
  'function',
  'method',
  'constructor',
  'getter',
  'setter',
  'property',
  'field',
  'enumMember',
  'variable',
  'constant',
  'macro',
  'test',
] as const;

/** Kinds that come from frameworks, configuration and doc tags. A C# event is an `event` too. */
export const DERIVED_KINDS = ['route', 'config', 'env', 'event', 'doc', 'template', 'statement'] as const;

export const SYMBOL_KINDS = [...CODE_KINDS, ...DERIVED_KINDS] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];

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

export interface DocTag {
  name: string;
  text: string;
}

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

export interface CodeSymbol {
  /** `src/store.ts#Store.save`. A file's id is its path; that of a dependency's symbol is `package#name`. */
  id: string;
  name: string;
  /** With its containers and namespace: `Store.save`, `wire.v1.encode`. */
  qualifiedName: string;
  kind: SymbolKind;
  file: string;
  /** The line of the name. */
  line: number;
  startLine: number;
  endLine: number;
  /** The id of the symbol that contains it in its file; absent at the top level. */
  parent?: string;
  /** Bits of `Flag`. */
  flags: number;
  signature?: string;
  overloads?: string[];
  doc?: string;
  tags?: DocTag[];
  decorators?: string[];
  visibility?: Visibility;
  /** For a route, what runs, in order; for a config key, the places that set it, the deciding one last. */
  steps?: Step[];
  /** For a config key, its final value as text. */
  value?: string;
}

/** How a call gets to code that runs later or elsewhere. */
export type Hop = 'request' | 'job' | 'event' | 'injection';

export interface Edge {
  kind: EdgeKind;
  from: string;
  to: string;
  /** The identifier as written at the place of use, and where that is. */
  name: string;
  file: string;
  line: number;
  col: number;
  confidence: Confidence;
  /** The package, when `to` lies in a dependency. */
  package?: string;
  /** With `package`: the id of the repository's type that inherits the target, and on which it is used. */
  heir?: string;
  /** Set where the call crosses a channel. */
  hop?: Hop;
  /** Bits of `Use`. */
  flags: number;
}

export function symbolId(file: string, key: string): string {
  return key === '' ? file : `${file}#${key}`;
}

const TYPE_KINDS: ReadonlySet<string> = new Set(['class', 'interface', 'struct', 'trait', 'enum', 'type', 'component']);
const CALLABLE_KINDS: ReadonlySet<string> = new Set(['function', 'method', 'constructor', 'macro']);

export function isTypeKind(kind: string): boolean {
  return TYPE_KINDS.has(kind);
}

export function isCallableKind(kind: string): boolean {
  return CALLABLE_KINDS.has(kind);
}
