import type { DeclarationId, Forms, Signature, TermId } from '../../model/terms.js';
import type { Declared, FileView } from './file-view.js';

/** A value, or `undefined` where nothing is known of it. */
export type Known = Value | undefined;

/** What the resolver knows of an expression or a type. */
export type Value =
  | Named
  | Instance
  /** A type or namespace itself. */
  | { kind: 'static'; instance: Value }
  /** With a `path`, the type nested in it under these names. */
  | { kind: 'typeParameter'; declared: Declared; pointers?: number; path?: readonly string[] }
  /** The type of whatever a method is called on; `self` until that is known. */
  | { kind: 'receiver'; self: Known }
  | { kind: 'callable'; overloads: readonly Overload[] }
  /** A function argument of which only the number of parameters is known. */
  | { kind: 'pending'; parameterCount: number }
  | { kind: 'module'; file: FileView }
  | { kind: 'folder'; path: string }
  | { kind: 'space'; key: string }
  | External
  /** A name that is declared nowhere in reach. */
  | { kind: 'unbound'; name: string }
  /** Something of a library that the prelude does not describe: a member, or an instance of the type `typeName`. */
  | { kind: 'library'; typeName?: string }
  | { kind: 'tuple'; items: readonly Known[] }
  /** An `object` term, whose members are evaluated when asked for. */
  | { kind: 'object'; file: FileView; term: TermId; substitution: Substitution | undefined }
  | { kind: 'union' | 'intersection'; parts: readonly Value[] };

/** Declarations that a name means, before anything is asked about their types. */
export interface Named {
  kind: 'named';
  /** The likeliest first. */
  found: readonly Found[];
  /** `indirect`: the name does not mean them, but holds them, as a local or a property can. */
  link: 'exact' | 'inferred' | 'indirect';
}

export interface Found {
  declared: Declared;
  /** For a member: the instance of the type that declares it, and the value that it was asked of. */
  holder?: Known;
  receiver?: Known;
}

export interface Instance {
  kind: 'instance';
  type: Declared;
  args: readonly Known[];
  /** The text of a literal. */
  literal?: string;
  /** Only inherited members count. */
  isSuper?: boolean;
  /** How many plain pointers or arrays lie before it. */
  pointers?: number;
}

/** Something reached from a dependency, which is named and not followed. */
export interface External {
  kind: 'external';
  /** Absent where the first names of `path` are the package, as in `java.util.List`. */
  package: string | undefined;
  /** Members, and `()` for each call. */
  path: readonly string[];
  installed: boolean;
  /** The type arguments, if any were given. What its members hold or give may then be the repository's own. */
  typeArguments?: readonly Known[];
  /** It may be the repository's own: it came out of a generic, or of a call that was given something. */
  opaque?: boolean;
  /** It is a collection of this type of the repository, such as a query for a model. */
  holds?: Instance;
}

/** One way to call a value. */
export interface Overload {
  file: FileView;
  signature: Signature;
  substitution: Substitution | undefined;
  found?: Found;
  /** For a constructor: what it gives, in place of `signature.returns`. */
  constructs?: Value;
  /** For an extension method: the value that fills the first parameter. */
  extended?: Value;
  /** Where it is only the likeliest for a call: the others that the arguments do not rule out. */
  rivals?: readonly Overload[];
}

/** What type parameters stand for. */
export interface Substitution {
  types: Pick<ReadonlyMap<Declared, Value>, 'get' | 'has'>;
  receiver: Known;
}

export const LIBRARY: Value = { kind: 'library' };

export const NO_ARGS: readonly Known[] = [];

export function instance(type: Declared, args: readonly Known[] = NO_ARGS): Instance {
  return { kind: 'instance', type, args };
}

export function named(declarations: readonly Declared[]): Named | undefined {
  if (declarations.length === 0) return undefined;
  return { kind: 'named', found: declarations.map((declared) => ({ declared })), link: 'exact' };
}

export function pointersOf(value: Known): number {
  return value?.kind === 'instance' || value?.kind === 'typeParameter' ? (value.pointers ?? 0) : 0;
}

/** The same type behind more pointers, or with a negative count, behind fewer. */
export function withPointers(value: Known, added: number): Known {
  if (added === 0 || (value?.kind !== 'instance' && value?.kind !== 'typeParameter')) return value;
  return { ...value, pointers: Math.max(0, pointersOf(value) + added) };
}

/** The same value, with a link that is no firmer than the given one. */
export function weakened(value: Known, link: 'inferred' | 'indirect'): Known {
  if (value?.kind === 'union') return { kind: 'union', parts: value.parts.map((part) => weakened(part, link)!) };
  if (value?.kind !== 'named' || value.link === link || value.link === 'indirect') return value;
  return { kind: 'named', found: value.found, link };
}

/** Unions wider than this tell nothing, and make every later step slow. */
const WIDEST_UNION = 48;

export function combined(kind: 'union' | 'intersection', values: readonly Known[]): Known {
  const parts: Value[] = [];
  for (const value of values.flatMap((each): readonly Known[] => (each?.kind === kind ? each.parts : [each]))) {
    if (parts.length > WIDEST_UNION) return undefined;
    if (!value) continue;
    const twin = parts.findIndex((part) => isSame(part, value));
    const other = parts[twin];
    if (!other) parts.push(value);
    else if (other.kind === 'instance' && value.kind === 'instance' && other.literal !== value.literal) {
      parts[twin] = { ...other, literal: undefined };
    }
  }
  return parts.length > 1 ? { kind, parts } : parts[0];
}

/** Whether two values are plainly the same type. The answer does not depend on which objects the memo shares. */
export function isSame(a: Known, b: Known): boolean {
  if (!a || !b) return a === b;
  const allSame = (these: readonly Known[], those: readonly Known[]): boolean =>
    these.length === those.length && these.every((each, index) => isSame(each, those[index]));
  if (a.kind === 'instance' && b.kind === 'instance') return a.type === b.type && allSame(a.args, b.args);
  if (a.kind === 'tuple' && b.kind === 'tuple') return allSame(a.items, b.items);
  if (a.kind === 'static' && b.kind === 'static') return isSame(a.instance, b.instance);
  if (a.kind === 'typeParameter' && b.kind === 'typeParameter')
    return a.declared === b.declared && a.path?.join() === b.path?.join();
  if (a.kind === 'external' && b.kind === 'external') return a.package === b.package && a.path.join() === b.path.join();
  if (a.kind === 'object' && b.kind === 'object') {
    return a.file === b.file && a.term === b.term && !a.substitution && !b.substitution;
  }
  return a.kind === 'library' && b.kind === 'library' && a.typeName === b.typeName;
}

/** The first result that is known. */
export function firstKnown<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** The items that pass the test, or all of them if none does. */
export function preferring<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const preferred = items.length > 1 ? items.filter(test) : items;
  return preferred.length > 0 ? preferred : items;
}

export function nonEmpty<List extends readonly unknown[]>(list: List): List | undefined {
  return list.length > 0 ? list : undefined;
}

/** The arguments of one call. Their types are worked out only when something asks for them. */
export interface Arguments {
  file: FileView;
  terms: readonly TermId[];
  callee?: TermId;
  /** Those that are written. */
  typeArguments?: readonly Known[];
  forms?: Forms;
}

/** A file, or a module written inside one. */
export interface ModuleScope {
  file: FileView;
  scope: DeclarationId;
}
