import type { Protocol } from './terms.js';

/** A way through a wrapper: members to read in turn, each called if it is a method. */
export type MemberChain = readonly string[];

/** The step of a chain that goes to what a pointer or an iterator points to. */
export const DEREFERENCE = '*';

/** What a method of the standard library calls in its turn: the `method` of a block that implements `trait`. */
export interface Relay {
  trait: string;
  method: string;
  /** Whose block it is. The result's type is the call's first type argument. */
  on: 'receiver' | 'result';
  /** The receiver becomes the argument, and so chooses among several blocks. */
  passesReceiver?: boolean;
}

/** The few things in which languages differ for the resolver. */
export interface Profile {
  /** What other files see of a file: only its `outside` aliases and globs, or its declarations too. */
  moduleOffers: 'aliases' | 'declarations';
  /** Whether a bare name inside a type can mean a member: inherited ones too, only directly in its body, or never. */
  bareMembers: 'inherited' | 'body' | 'never';
  /** Whether a nested module sees the names around it. Rust's does not. */
  modulesNest: boolean;
  /** What a name that is in no scope may still be: a root space (`java`), or a specifier's module (a Rust crate). */
  rootNames: 'space' | 'module' | 'none';
  /** Whether static and instance members are kept apart, as in JavaScript. */
  separateStatics: boolean;
  /** Whether a field and a method may share a name, so that a call passes over fields: Java, Rust. */
  separateMethods?: boolean;
  /** A compiler can settle what the resolver leaves open. */
  hasCompiler?: boolean;
  /** Whether this package's names are matched to the prelude. By default all are, if `moduleOffers` declarations. */
  preludeCovers?(packageName: string): boolean;
  /** Among namesakes in one space, those in files with a higher number lose: variants for other platforms. */
  handicap?(path: string): number;
  /** Present where a file sees only those parts of a space that it includes (see `INCLUDED`). */
  isHeader?(path: string): boolean;
  /** A call's bare name may be declared in the namespace of an argument's type. */
  argumentLookup?: boolean;
  /** The order in which supertypes are searched. */
  memberOrder: 'depthFirst' | 'c3' | 'shallowest';
  /** The methods of well-known library types, by `package.Type`. As a supertype, each hides those of later ones. */
  libraryMethods?: Readonly<Record<string, string>>;
  rows?: RowLibraries;
  /**
   * Whether declarations of one name are overloads with bodies of their own: `inherited` gathers them from all
   * supertypes, `nearest` from the first type that has the name.
   */
  overloads: 'none' | 'nearest' | 'inherited';
  /** Whether a construction goes to the type, or to its constructor where it declares one. */
  constructs: 'type' | 'constructor';
  /** A class does not inherit the members of its interfaces, which it may implement out of sight. */
  separateInterfaces?: boolean;
  /** A type implements every interface whose methods it has. */
  structuralInterfaces?: boolean;
  /** For each protocol, the chains to try. The first that exists on the value decides. */
  protocols: Partial<Record<Protocol, readonly MemberChain[]>>;
  /** Tried when a type lacks a member, like Rust's `Deref`. */
  autoDereference?: readonly MemberChain[];
  /** By trait, the standard library's types that have it. A block for all types may ask for one. */
  libraryImplementors?: ReadonlyMap<string, RegExp>;
  /** The modules of a library that the prelude's type of the same name must not hide, like Rust's `std::str`. */
  modulesNamedAfterTypes?: RegExp;
  /** By name, the library's methods whose calls count as calls of the repository's: `to_string` and `Display::fmt`. */
  relays?: ReadonlyMap<string, Relay>;
  /** The member that stands for every name a type does not declare: an index signature. */
  anyMember?: string;
  /** The member that calling an instance runs, such as `__call__`. */
  callMember?: string;
  /** The name of a decorated function holds what the decorator gives. */
  decoratorsReplace?: boolean;
  /** A function can stand for an interface with one abstract method. */
  functionalInterfaces?: boolean;
  /** Names of prelude types: of `array` terms, of `concat` terms, and the root of all types. */
  arrayType: string;
  stringType: string;
  objectType?: string;
  /** The prelude type that every value with elements fits, whether or not it says so. */
  iterableType?: string;
  /** Files or folders that may be the member `name` of the module at `path`, in order: Python's submodules. */
  submodules?(path: string, name: string): string[];
  /** Exports that a framework imports into every file of a project unasked, as Nuxt does. */
  autoImports?: {
    /** Source files, one of which lies in the folder of such a project. */
    markers: readonly string[];
    /** The names under which this export of this file would be imported. */
    namesOf(path: string, exported: string): readonly string[];
  };
  /** Present where a glob takes private names only within their module: whether `path` lies below the file `module`. */
  isBelowModule?(path: string, module: string): boolean;
  /** A glob leaves this name out, unless `publicNames` has it. */
  globHides?(name: string): boolean;
  /** The prelude type that a prelude type converts to without a cast, best first: `int` to `long`, `Integer`, … */
  conversions?: Readonly<Record<string, readonly string[]>>;
  /** The same for the type of a literal, which may fit a narrower type. */
  literalConversions?: Readonly<Record<string, readonly string[]>>;
  /** A struct can be taken apart into its fields, in their order. */
  positionalFields?: boolean;
  /** The method whose parameters are the positions that a value can be taken apart into. */
  deconstructionMember?: string;
  /** The static method by which a type declares a conversion from or to itself. */
  conversionMember?: string;
  /**
   * Primitive types, with the class that each is boxed as. Overloads are then tried in phases, as in Java: without
   * boxing, with it, and with variable arguments.
   */
  boxes?: Readonly<Record<string, string>>;
  /** Names of prelude types: of `null`, and of the result of a function that gives none. */
  nullType?: string;
  voidType?: string;
  /** The prelude type of a `binary` term, given those of its operands, or the operand whose type it has. */
  binaryType?(
    operator: string,
    left: string | undefined,
    right: string | undefined,
  ): string | 'left' | 'right' | undefined;
}

/** How database libraries give instances of the repository's models. All but `packages` are names of their functions. */
export interface RowLibraries {
  packages: RegExp;
  /** The members of a model at which a query for it starts. */
  starts: readonly string[];
  /** Methods of a query that give another. */
  narrow: readonly string[];
  giveOne: readonly string[];
  /** They give a tuple that starts with one. */
  giveOneFirst: readonly string[];
  /** They give an instance of the class that is their first argument. */
  giveTheirArgument: readonly string[];
}
