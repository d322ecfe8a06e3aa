import type { DocTag, EdgeKind, SymbolKind, Visibility } from './symbols.js';
import type { DeclarationId, Meaning, Signature, Term, TermId } from './terms.js';

/** Bits of `Declaration.flags`. */
export const Flag = {
  /** Part of what its file or package offers to others. */
  Exported: 1 << 0,
  Static: 1 << 1,
  /** Has no body: abstract, or a member of an interface. */
  Abstract: 1 << 2,
  Async: 1 << 3,
  /** A test function. */
  Test: 1 << 4,
  /** Known to the resolver, but no symbol. What happens inside it belongs to its parent. */
  Hidden: 1 << 5,
  /** Left out of the ids of its members, like a C# namespace. */
  Silent: 1 << 6,
  /** Cannot be named from another file: C's `static`. */
  FileLocal: 1 << 7,
  /** Only another name for its `type` term: a call goes on to the function or class that this names. */
  Forwards: 1 << 8,
  /** Announces a declaration that is defined elsewhere: a C prototype, a `.pyi` stub. */
  Prototype: 1 << 9,
  /** A static method that is called as a member of its first parameter. */
  Extension: 1 << 10,
  /** A field whose members count as the owner's: Go's embedding. */
  Embedded: 1 << 11,
  /** Declared inside a function. */
  Local: 1 << 12,
  /** Its `type` is a declared annotation, and not worked out from a value. */
  Annotated: 1 << 13,
  /** One of several declarations that together make a type. */
  Partial: 1 << 14,
  /** Reached only through the interface that it implements: C#'s `void IStore.Save()`. Of a type parameter: a call must write it. */
  Explicit: 1 << 15,
  /** Compiled only for another platform or configuration, so its namesakes come first. */
  Inactive: 1 << 16,
  /** Written with `override`. */
  Override: 1 << 17,
  /** A field that is a reference, or a block for a reference to its type, which comes after one for the type itself. */
  Borrowed: 1 << 18,
  /** Declared in a branch of `#if` or `if`, so that a namesake in another branch may take its place. */
  Alternative: 1 << 19,
  /** A property that a constructor's parameter declares. */
  Parameter: 1 << 20,
  /** Describes the dependency of its name: TypeScript's `declare module`. */
  Foreign: 1 << 21,
} as const;

/**
 * Two kinds never become symbols. A `typeParameter` is a child of what it parameterises, with its bound as `type`. A
 * `block` adds its children to a type declared elsewhere, which its `type` term names and whose simple name it bears:
 * a Rust `impl`, a Go method's receiver, a C++ definition outside its class, a module augmentation.
 */
export type DeclarationKind = SymbolKind | 'typeParameter' | 'block';

/** The name of a block that applies to every type. */
export const ANY_TYPE = '*';

export interface Declaration {
  name: string;
  /** The part of the symbol's id after `#`; unique in the file. */
  key: string;
  kind: DeclarationKind;
  parent: DeclarationId;
  flags: number;
  /** The line of the name, and its offset in UTF-16 units from the start of the text. */
  line: number;
  offset: number;
  /** The column of the name, where the extractor tells it. */
  col?: number;
  /** The offsets of the name in further declarations of the same symbol, such as overloads. */
  otherOffsets?: number[];
  /** The whole declaration, with decorators and overloads, without its doc comment. */
  startLine: number;
  endLine: number;

  /** The head of the declaration as written, on one line, without a body. */
  signature?: string;
  /** The heads of its overloads that have no body. */
  overloads?: string[];
  doc?: string;
  /** Doc tags that the language does not know, such as `@spec`. */
  tags?: DocTag[];
  /** Decorators, annotations or attributes as written, without `@`. */
  decorators?: string[];
  /** Absent means public. */
  visibility?: Visibility;

  /** The value of a variable, field or getter; what an alias or a module declaration stands for. */
  type?: TermId;
  /**
   * What a variable or field starts out as, where `type` is an annotation. For a type parameter it is the default,
   * for a specialization of a C++ template the tuple of its arguments, and for a hidden member that a compiler adds,
   * the `declared` term of what it stands for.
   */
  initializer?: TermId;
  /** What it shows when it is used as a component: the `Card` of `memo(Card)`. */
  wraps?: TermId;
  /** How it can be called. A type with signatures has instances that can be called. */
  signatures?: Signature[];
  /** Supertypes in order, as `instance` terms. For a block, the trait that it implements. */
  bases?: TermId[];
  /** The decorators as terms, for frameworks. */
  markers?: TermId[];
  /** For a namespace that many files add to: the key of that space, with dots between its parts. */
  space?: string;
}

/** The alias that holds what a module is as a whole: `module.exports =`, `export =`. */
export const WHOLE_MODULE = '=';

/** The name of the aliases that say which files a file includes as text. */
export const INCLUDED = ' included';

const REGISTERED = ' registered ';

/**
 * The name of an `inside` alias that other files look up without an import, such as a component by its tag. The last word
 * of `key` is what they write. Where they write something else, it ends in a bracket.
 */
export function registeredName(key: string): string {
  return REGISTERED + key;
}

export function isRegistered(name: string): boolean {
  return name.startsWith(REGISTERED);
}

/** The name of an alias that is called whatever its target calls itself, like a Go import. */
export const NAMED_BY_TARGET = '';

/**
 * Who sees an alias or glob: code `inside` its scope, code that looks into the scope from `outside`, `both`, or every
 * file of the same project (C#'s `global using`).
 */
export type Reach = 'inside' | 'outside' | 'both' | 'project';

/** The specifier, listed as an `implied` import, that names the folder of a file's project. It bounds that reach. */
export const OWN_PROJECT = '<project>';

/** A name that stands for something else: an import, an export, a re-export. */
export interface Alias {
  name: string;
  target: TermId;
  scope: DeclarationId;
  reach: Reach;
  line: number;
  meaning?: Meaning;
  /** It is meant as an export, in a language where other imports are seen from outside too: `pub use`. */
  isPublic?: true;
}

/** Brings in all names of its target: `export *`, `import a.*`, `using N`, `use a::*`. */
export interface Glob {
  target: TermId;
  scope: DeclarationId;
  reach: Reach;
  line: number;
}

/** A module that the file depends on. Every specifier in a `module` term has at least one. */
export interface Import {
  specifier: string;
  line: number;
  col: number;
  /** `sideEffect` binds no name; `implied` is not written as an import and makes no edge, like Rust's `crate::`. */
  form: 'static' | 'dynamic' | 'sideEffect' | 'reexport' | 'implied';
}

/** Bits of `Reference.flags`. */
export const Use = {
  /** Stands in a branch, a loop or the right side of `&&`, within its function. */
  Conditional: 1 << 0,
  /** A construction. */
  New: 1 << 1,
  /** A component in JSX or in markup. */
  Element: 1 << 2,
  /** It makes no edge: a call with no name of its own (`f()()`), or a write whose `binary` term frameworks read. */
  Anonymous: 1 << 3,
  /** A condition decides whether it runs, and not just a loop over a list. Callbacks inherit this. For frameworks. */
  Branched: 1 << 4,
  /** Stands in code that is compiled only for another platform or configuration. */
  Inactive: 1 << 5,
  /** Runs the very declaration that it names, and no override: `super.save()`, `Base::save()`. */
  Undispatched: 1 << 6,
  /** Made on `this` or `self`. */
  OnSelf: 1 << 7,
  /** Written so that it cannot mean a static member: Rust's `value.name()`. */
  OnValue: 1 << 8,
  /** A shorthand such as `{ id }`, as the use of the member and as that of the value. */
  ShorthandKey: 1 << 9,
  ShorthandValue: 1 << 10,
  /** The name is that of a variable or property which holds the target, and not the target's own. */
  Indirect: 1 << 11,
  /** A word in a string or among a macro's tokens. It is a use only if it leads to a declaration, and else a mention. */
  Tentative: 1 << 12,
} as const;

/** One use of a name. */
export interface Reference {
  kind: EdgeKind;
  /** For a call, the `call` or `new` term; otherwise the term of the name. */
  term: TermId;
  /** The identifier as written, and where. */
  name: string;
  line: number;
  col: number;
  offset: number;
  /** The innermost declaration around it. */
  from: DeclarationId;
  flags: number;
}

/** What is told about a file without looking into any body. */
export interface FileOutline {
  declarations: Declaration[];
  aliases: Alias[];
  globs: Glob[];
  imports: Import[];
  /** The space that its top-level declarations join: a package, or the empty key for globals. */
  space?: string;
  /** The names that a glob takes from it, where the file says so: `__all__`. */
  publicNames?: string[];
  /** The condition under which it is built, as its language writes that. */
  condition?: string;
  /** It runs code when loaded. */
  hasTopLevelEffects?: boolean;
  /** It says at its top that a tool wrote it. */
  generated?: boolean;
  /** Why these facts may be incomplete, such as "syntax error at line 12". */
  problem?: string;
  /** Packed `Stretch`es. Without them, all of the text counts as unread. */
  stretches?: string;
}

/** All that is known of one file. It depends on the file's text and dialect only, never on its path. */
export interface FileFacts extends FileOutline {
  terms: Term[];
  /** In source order. */
  references: Reference[];
}

export function hasFlag(declaration: Declaration, flag: number): boolean {
  return (declaration.flags & flag) !== 0;
}

export function isSymbol(declaration: Declaration): declaration is Declaration & { kind: SymbolKind } {
  return !hasFlag(declaration, Flag.Hidden) && declaration.kind !== 'typeParameter' && declaration.kind !== 'block';
}
