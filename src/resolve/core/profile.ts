// What a language decides for the resolver. `defineProfile` has a default for each strategy, so a language states only
// where it differs. A strategy replaces a whole step, and may call the default for the cases that it leaves alone.
import type { BuiltFile } from '../../model/conventions.js';
import type { Alias, Declaration, Glob, Reference } from '../../model/facts.js';
import type { Language } from '../../model/language.js';
import type { EdgeKind } from '../../model/symbols.js';
import type { DeclarationId, Protocol, TermId } from '../../model/terms.js';
import type { Declared, FileView } from './file-view.js';
import type { Wanted } from './meaning.js';
import type { OutlinedFile } from './source.js';
import type { Arguments, External, Found, Instance, Known, ModuleScope, Named, Overload, Value } from './values.js';

//
// Names, calls and containers follow the language of the asking file. What a type is made of follows that of its own.

export interface Profile {
  names: NameRules;
  modules: GlobAndExportRules;
  types: TypeRules;
  members: MemberRules;
  containers: ContainerRules;
  library: LibraryRules;
  calls: CallRules;
  overloads: OverloadRules;
  conversions: Conversions;
  construction: Construction;
  conformance: Conformance;
  links: LinkRules;
}

/** A language whose uses of names can be linked. */
export interface ProfiledLanguage extends Language {
  profile: Profile;
}

export interface NameSearch {
  file: FileView;
  name: string;
  wanted: Wanted;
  /** The innermost scope around the name. */
  from: DeclarationId;
  /** The term that is being resolved. What is itself defined by that term cannot be its meaning. */
  term: TermId;
}

export type NameStep = (search: NameSearch) => Known;

/** What a bare name means. */
export interface NameRules {
  lookUp: NameStep;
  /** What it means as a member of a type or block around it. Without this, members need a receiver. */
  inType?(search: NameSearch, scope: Declared): Known;
  /** The places to try after the outermost scope, in order. */
  atTopLevel: readonly NameStep[];
  /** Code inside this scope does not see the names around it. */
  isSealed?(scope: Declared): boolean;
  /** What a qualified name starts with where it is in no scope: a root space, or a module that its specifier names. */
  roots?: 'spaces' | 'modules';
  /** Among namesakes, those in files with a higher penalty lose: variants for other platforms. */
  penalty?(path: string): number;
  /** Whether no build has both files. Namesakes in such a file come last. */
  areBuiltApart?(one: BuiltFile, other: BuiltFile): boolean;
  visibility?: SpaceVisibility;
  /** Further keys under which other files can find an export of this one. */
  offers?(file: Pick<OutlinedFile, 'path' | 'language'>, exported: string): number[];
}

/** For languages in which all files add to one space, but each sees only a part of it. */
export interface SpaceVisibility {
  /** Of the namesakes that were found, those that the file may mean. */
  narrow(value: Named, asker: FileView): Known;
  sees(file: FileView, other: FileView): boolean;
  /** Of the definitions of one thing, those that are built together with the file. */
  builtWith(asker: FileView, definitions: readonly Declared[]): readonly Declared[];
}

/** What one module gets from another. */
export interface GlobAndExportRules {
  /** A file offers only what its aliases and globs export, and not each of its declarations. */
  explicitExports: boolean;
  /** An import that is meant as an export, though nothing marks it so. */
  isPassedOn?(file: FileView, alias: Alias): boolean;
  /** Files that may be the member `name` of the module or folder at `path`, in order. */
  submodules?(path: string, name: string): string[];
  /** The last resort for a name that a module does not export. */
  missingExport?(file: FileView, name: string, wanted: Wanted): Known;
  /** What the repository itself declares of a dependency. */
  describePackage?(file: FileView, specifier: string): Known;
  /** A glob leaves this name out, unless `publicNames` has it. */
  globHides?(name: string): boolean;
  /** Whether a glob takes what a module has under a name. */
  globTakes?(from: FileView, glob: Glob, module: ModuleScope, offered: Value): boolean;
  /** A glob over a space also brings in the spaces directly below it. */
  globsTakeSpaces: boolean;
}

/** What declarations and operators give. */
export interface TypeRules {
  /** Names of prelude types: of `array` terms, of `concat` terms, and the root of all types. */
  array: string;
  string: string;
  root?: string;
  /** Of `null`, and of the result of a function that gives none. */
  null?: string;
  void?: string;
  /** The prelude type that every value with elements fits, whether or not it says so. */
  iterable?: string;
  /** The prelude type whose members a type parameter without a bound has. */
  defaultBound?: string;
  /** Types may share a name if they differ in the number of their type parameters. */
  differByArity?: boolean;
  /** The declarations that together make a type. The first stands for all. */
  partsOf(type: Declared): readonly Declared[];
  /** The type that these namesakes stand for with these arguments. */
  instanceOf(namesakes: Named, args: readonly Known[]): Known;
  /** Adds to what a function or variable is declared as. */
  refine?(declared: Declared, value: Known): Known;
  /** The type that another declares under a name, where a type parameter with a `path` turns out to be that other. */
  nested?(owner: Value, name: string): Known;
  /** The bound of a type parameter that writes none. */
  impliedBound?(parameter: Declared): Known;
  /** The prelude type of a `binary` term, given those of its operands, or the operand whose type it has. */
  ofBinary?(
    operator: string,
    left: string | undefined,
    right: string | undefined,
  ): string | 'left' | 'right' | undefined;
}

export interface MemberSearch {
  asker: FileView;
  name: string;
  wanted: Wanted;
  isStatic?: boolean;
  depth?: number;
}

/** What `owner.name` means. */
export interface MemberRules {
  /** With what extensions and wrappers lend. */
  find(search: MemberSearch, subject: Value): Known;
  /** Without. It is asked again for each option of a union, each bound and the like, with the same `receiver`. */
  findDirect(search: MemberSearch, subject: Value, receiver: Value): Known;
  /** The supertypes of a type, in the order in which they are searched. */
  order(self: Instance): readonly Known[];
  /** Whether a child of a type is a member of the type itself (`isStatic`), or else of its instances. */
  isMember?(child: Declared, isStatic: boolean): boolean;
  isInherited?(member: Declared, subtype: Declared): boolean;
  /** The member that stands for every name a type does not declare. */
  catchAll?: string;
}

/** A way through a wrapper: members to read in turn, each called if it is a method. */
export type MemberChain = readonly string[];

/** What loops, indexing, `await` and patterns take out of a value. */
export interface ContainerRules {
  /** For each protocol, the chains to try. The first that exists on the value decides. */
  protocols: Partial<Record<Protocol, readonly MemberChain[]>>;
  unwrap(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known;
  /** A position in a value that is no tuple. */
  positionIn?(asker: FileView, value: Value, index: number): Known;
}

/** What is known of dependencies, which are not read. */
export interface LibraryRules {
  /** Whether the prelude's declaration of a name stands for the dependency's member of that name. */
  isInPrelude(owner: External, name: string): boolean;
  /** The methods of well-known types, by `package.Type`. As a supertype, each hides those of later ones. */
  methods?: Readonly<Record<string, string>>;
  /** What a call gives, where that is a type of the repository. */
  resultOf?(file: FileView, callee: External, args: readonly TermId[]): Known;
  /** An instance of a generic type may have the members of its arguments, as a mock or a guard does. */
  genericsWrap: boolean;
}

export interface CallRules {
  /** What a term means where it is called with these arguments. */
  callee(file: FileView, callee: TermId, args: readonly TermId[]): Known;
  /** How an instance can be called. */
  signaturesOf(subject: Instance, asker: FileView): readonly Overload[];
  /** What an argument gives its parameter, for the inference of type arguments. */
  passedType(args: Arguments, index: number, overload: Overload): Known;
}

export interface OverloadRules {
  /** Functions of one name are separate, each with its own body. Otherwise they are signatures of one. */
  haveBodies: boolean;
  /** Those of supertypes join a type's own. Otherwise the nearest type that has the name hides the rest. */
  areInherited: boolean;
  choose(overloads: readonly Overload[], args: Arguments): Overload | undefined;
  /** Whether a call most likely means none of the functions found, but one of a library. */
  meansUnseen?(found: readonly Found[], args: Arguments): boolean;
}

export type FunctionValue = Extract<Value, { kind: 'pending' | 'callable' }>;

/** What it costs to pass a value where a type is expected (see `Cost`), by what the value is. */
export interface Conversions {
  /** Decides before the rules below, where it applies: `null`, boxing. */
  special?(asker: FileView, actual: Value, expected: Value, depth: number): number | undefined;
  ofInstance(asker: FileView, given: Instance, expected: Value, depth: number): number;
  ofFunction(asker: FileView, actual: FunctionValue, expected: Value, depth: number): number;
  /** Of anything else, such as a value of a dependency. */
  ofOther(asker: FileView, actual: Value, expected: Value): number;
  /** The prelude types that a prelude type converts to without a cast, best first. */
  widenings?: Readonly<Record<string, readonly string[]>>;
  /** A type that is no object, and no type argument either. */
  isPrimitive?(value: Known): boolean;
}

export interface Construction {
  /** Where a construction is linked to. One that goes to the `type` may run an inherited constructor. */
  target: 'type' | 'constructor';
  /** Whether it runs a constructor that the type does not spell out, in place of the chosen one. */
  isImplicit?(chosen: Overload, args: Arguments): boolean;
}

/** An edge that follows from a declaration. It starts there, or at `subject`. */
export interface Relation {
  kind: EdgeKind;
  targets: readonly Declared[];
  subject?: Declared;
}

/** What implements and overrides what. */
export interface Conformance {
  relationsOf(declared: Declared): Relation[];
  /** Further keys under which other files can find a declaration. */
  offers?(file: OutlinedFile, declaration: Declaration): number[];
  /** The keys of that kind, and of blocks, that a file may offer whose sketch has this name. */
  possibleOffers?(language: ProfiledLanguage, name: string): number[];
}

/** What a use of a name leads to: declarations, or else whatever is known of the name. */
export interface Meant {
  targets: Declared[];
  isExact: boolean;
  value: Known;
  /** Where the use is of another kind than it looks: a call of a generated setter writes a field. */
  kind?: EdgeKind;
  /** What the name itself means, where the call goes on to a method of that. */
  read?: Declared;
  /** Where the edge starts, if not at the declaration around the use. */
  subject?: Declared;
}

/** The last word on a link. */
export interface LinkRules {
  /** A compiler can settle what the resolver leaves open, so the resolver guesses less. */
  hasCompiler: boolean;
  /** Changes the targets of a use, as where the library only hands a call on. */
  redirect?(file: FileView, id: TermId, kind: EdgeKind, meant: Meant): Meant;
  /** The declarations that would be meant in place of the target, under settings of the build that are not known. */
  rivalsOf?(file: FileView, target: Declared, value: Known): Declared[];
  /** Whether a library's namesake of the target is meant after all. */
  meansLibrary?(file: FileView, reference: Reference, target: Declared, value: Known): 'surely' | 'perhaps' | undefined;
}
