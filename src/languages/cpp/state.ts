import type { Visibility } from '../../model/symbols.js';
import type { DeclarationId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import type { Span } from '../shared/blank.js';

/** What the handlers tell each other about one file. */
class FileState {
  /** For each class, the access label that was seen last. */
  readonly access = new Map<DeclarationId, Visibility>();
  /** Classes and enums by the offset at which they start. */
  readonly records = new Map<number, DeclarationId>();
  /** The free functions that are defined for other platforms, by name. */
  readonly inactiveFunctions = new Map<string, DeclarationId[]>();
  /** The locals and parameters of each name, with the scopes that they are in. */
  readonly variables = new Map<string, (Span & { declaration: Node; declarator: Node })[]>();
  /** The classes that macros make for groups of tests, by the group's name. */
  readonly testGroups = new Map<string, DeclarationId>();
  readonly constantMethods = new Set<DeclarationId>();
  readonly unnamedNamespaces: Span[] = [];
}

export const stateOf = perFile(() => new FileState());
