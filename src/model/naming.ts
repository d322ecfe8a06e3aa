import type { CodeSymbol } from './symbols.js';

/** One place of a name that is being renamed. */
export interface NamePlace {
  file: string;
  /** The text of its line on either side of the name. */
  before: string;
  after: string;
  /** Some of the lines above it, each with its line end. */
  above: string;
  /** In a shorthand such as `{ id }`, which of its two meanings is renamed. */
  shorthand?: 'key' | 'value';
  /** What is declared there, and its owner. */
  declared?: CodeSymbol;
  owner?: CodeSymbol;
}

/** What a rename must know of a language. */
export interface Naming {
  /** Why the language does not allow this name for a symbol that these files use. */
  objection(name: string, symbol: CodeSymbol, files: readonly string[]): string | undefined;
  /** What to write where the new name alone will not do, and how many characters before the old name that replaces. */
  rewrite?(place: NamePlace, oldName: string, newName: string): { text: string; lead?: number } | undefined;
  /**
   * What a linked use becomes whose name is made from the symbol's, such as a generated getter's. `null` where no new
   * name would do, and nothing where the use does not depend on the symbol's name.
   */
  derivedName?(used: string, symbol: CodeSymbol, newName: string): string | null | undefined;
  /** The name of a sibling whose uses under a derived name hold only while this symbol keeps its own. */
  partnerOf?(symbol: CodeSymbol): string | undefined;
  /** The new path of a file that must be called after the symbol. */
  fileFor?(symbol: CodeSymbol, name: string): string | undefined;
  /** Text that may depend on the symbol's name and is no reference to it, such as a generated accessor's call. */
  dependentText?(symbol: CodeSymbol): RegExp | undefined;
}
