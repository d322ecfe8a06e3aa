import type { Graph } from './graph.js';
import type { CodeSymbol } from './symbols.js';

/** What questions need to know of a language beyond its links. Each field is optional. */
export interface Conventions {
  /** The name, without its ending, of the file that stands for its folder. */
  folderFile?: string;
  /**
   * What an import names, if not a declaration: a `module`, from which it may take a name that is declared elsewhere; the
   * same where that name may be a `submodule`; a `folder`; a `namespace`; or a `path`, which has no specifier.
   */
  imports?: 'module' | 'submodule' | 'folder' | 'namespace' | 'path';
  /** Absent where an import binds no name that it spells. */
  importSyntax?: ImportSyntax;
  /** The word for the root of the own package, with which a qualified name may start. */
  rootName?: string;
  /** Whether an import on this line is meant to be imported from the file in turn. By default each visible one is. */
  isReexport?(file: string, line: string): boolean;
  /** Whether a package with this entry lets its users import the file directly. */
  isOpenToUsers?(file: string, entry: string): boolean;
  /** The files that may hold the content of a module that is declared without a body. */
  filesOfModule?(module: CodeSymbol): string[];
  /** A qualified name starts with the file's space. */
  qualifiesBySpace?: boolean;
  /** The type under which people name a symbol that is no member of it, such as an extension's receiver. */
  namedUnder?(symbol: CodeSymbol): string | undefined;

  /** Methods that are constructors by their names. */
  constructorNames?: readonly string[];
  /** The brackets in the head of a type that hold no supertype, where those are not `<>` and `()`. */
  typeArguments?: RegExp;
  /** Whether an override of an unseen method says so in its head, or else which methods can be one: `visible` by default. */
  overriding?: 'marked' | 'visible' | 'any';
  /** A type fills an interface without naming it, and the links show that. */
  implicitInterfaces?: boolean;
  /** Whether a supertype from a dependency, given by its id, may have a method of this name that the links do not show. */
  mayLend?(base: string, name: string): boolean;
  /** A method may be called through any interface that its class fits. */
  duckTyping?: boolean;
  /** Whether a class says in its head that it is such an interface. */
  isProtocol?(type: CodeSymbol): boolean;
  /** The interface, as it is written, for which the block around a member implements it. */
  implementedFor?(member: CodeSymbol): string | undefined;
  /** A compiler tells what a library's types declare. Without one, any member of theirs is taken for the library's. */
  knowsLibraryMembers?: boolean;
  /** Matches a line that looks a declaration up by a string, which may have been put together. */
  lookupByName?: RegExp;
  /** Matches such a line where the declaration is a member of the object at hand. */
  lookupOnItself?: RegExp;
  /** The other words by which a framework's conventions name a symbol. */
  spellings?(symbol: CodeSymbol): Spelling[];
  /** Where the names of methods have no letter case: a global pattern for the name in a call. */
  callInAnyCase?: RegExp;
  /** What joins the names of fields into one word, as in Django's `owner__name`. */
  fieldJoiner?: string;
  /** Where an import holds a whole module as an object: its name, and the lines that may take any export from it. */
  heldModule?(importLine: string): { name: string; lookup: RegExp } | undefined;
  /** The last names of the decorators that only describe or wrap a function, and hand it to no caller. */
  inertDecorators?: RegExp;
  /** The library's supertypes that call no method of their subtypes. */
  inertBases?: RegExp;
  /** Whether the language or its standard library calls this function by itself. */
  callsUnasked?(symbol: CodeSymbol): boolean;
  /** For a function that syntax is compiled to calls of: the paths of the files that may have that syntax. */
  compiledCallers?(symbol: CodeSymbol): RegExp | undefined;

  /** The other declarations of the very same thing: partial classes, a prototype and its definition. */
  otherParts?(symbol: CodeSymbol, graph: Graph): CodeSymbol[];
  /** Whether namesakes in two files take each other's place in different builds. */
  areTwins?(one: CodeSymbol, other: CodeSymbol, graph: Graph): boolean;
  /** Whether the uses of `other` may be those of its namesake, under settings of the build that are not known. */
  mayBeTakenFor?(symbol: CodeSymbol, other: CodeSymbol, graph: Graph): boolean;
  /** Whether a file that uses a declaration is never built with the file of its twin. */
  areBuiltApart?(user: BuiltFile, twin: BuiltFile, used: BuiltFile): boolean;
}

/** For telling a changed import from changed code. */
export interface ImportSyntax {
  /** A global pattern for the parts of a statement that are no names, such as keywords and comments. */
  unnamed: RegExp;
  /** The first line of a statement that ends in its specifier, and that last line. */
  leading?: { first: RegExp; last: RegExp };
  /** A line that only opens a list of names. */
  opening?: RegExp;
  /** A line on which an import is part of other code. */
  inCode?: RegExp;
}

/** As `line_items` names the class `LineItem` after `has_many`. */
export interface Spelling {
  word: string;
  /** What must stand before it on its line, and in which files. */
  before: RegExp;
  files: RegExp;
}

/** What decides whether a file is part of a build. */
export interface BuiltFile {
  path: string;
  facts: { condition?: string } | undefined;
}
