import type { Alias, Glob } from '../../model/facts.js';
import type { DeclarationId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import type { Rule } from './macros/rules.js';

/** What the handlers tell each other about one file. */
class FileState {
  /** The inline modules, each with the folder that holds its submodules. */
  readonly inlineModules = new Map<DeclarationId, string>();
  /** The type parameters of each declaration, by name, with their bounds. */
  readonly generics = new Map<DeclarationId, Map<string, { id: DeclarationId; bounds: Node[] }>>();
  /** The associated types that each `impl` defines. */
  readonly associatedTypes = new Map<DeclarationId, Map<string, Node>>();
  /** For each `impl` of a trait, a text such as `impl From<u8>`. */
  readonly traitHeads = new Map<DeclarationId, string>();
  readonly macros = new Map<string, DeclarationId[]>();
  readonly macroRules = new Map<DeclarationId, Rule[]>();
  macroNamespace: DeclarationId | undefined;
  /** For each imported name, the first segment of its path. */
  readonly importRoots = new Map<string, string>();
  /** The imports that the default configuration does not compile. */
  readonly inactive = new Set<Alias | Glob>();
}

export const stateOf = perFile(() => new FileState());
