import type { Confidence, EdgeKind, Hop, Step, SymbolKind, Visibility } from './api.js';

export type { Confidence, EdgeKind, Hop, Step, SymbolKind, Visibility };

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

export const SYMBOL_KINDS: readonly SymbolKind[] = [...CODE_KINDS, ...DERIVED_KINDS];

export interface DocTag {
  name: string;
  text: string;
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
  subtype?: string;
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

/** It describes values, and has no code of its own. */
export function isTypeOnlyKind(kind: string): boolean {
  return kind === 'interface' || kind === 'type';
}

export function spansLine({ startLine, endLine }: Pick<CodeSymbol, 'startLine' | 'endLine'>, line: number): boolean {
  return startLine <= line && line <= endLine;
}

export function handlerAmong(steps: readonly Step[] = []): Step | undefined {
  return steps.findLast(({ role }) => role === 'handler');
}
