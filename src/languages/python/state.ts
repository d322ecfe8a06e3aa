import type { DeclarationId, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';
import type { Node } from '../shared/syntax-tree.js';

/** A variable or field, with all that is assigned to it. */
export interface Assigned {
  id: DeclarationId;
  annotations: (() => TermId)[];
  /** Each with the offset from which it holds. */
  values: { value: () => TermId; filled?: () => TermId; from: number; statement: Node }[];
}

/** What the handlers tell each other about one file. */
class FileState {
  /** Declarations by `parent name`, as Python declares a name by binding it, however often. */
  readonly definitions = new Map<string, DeclarationId>();
  readonly variables = new Map<string, Assigned>();
  /** Each `TypeVar` of the file, with its bound. */
  readonly typeVariables = new Map<string, Node | undefined>();
  readonly bodyStarts = new Map<DeclarationId, number>();
  readonly returned = new Map<DeclarationId, Node[]>();
  readonly yielded = new Map<DeclarationId, Node[]>();
  /** Names that a scope leaves to an outer one. */
  readonly globals = new Map<Region, Set<string>>();
  /** Module variables that the top level assigns again, outside any branch. */
  readonly reassigned = new Set<string>();
  /** Paths such as `self.item` that `isinstance` tests somewhere. */
  readonly narrowedPaths = new Set<string>();
  /** The annotations of a scope's locals, which outlast later assignments. */
  readonly annotated = new Map<Region, Map<string, Node>>();
}

export const stateOf = perFile(() => new FileState());

/** The function or class whose body holds the node. */
export function bodyOwnerOf(node: Node, file: Extraction): DeclarationId {
  return file.enclosing(
    node,
    ({ kind }) => kind !== 'variable' && kind !== 'constant' && kind !== 'field' && kind !== 'type',
  );
}

/** What a name means at a node. Outside its methods' bodies, a class sees the members that it has so far. */
export function nameTerm(name: string, node: Node, file: Extraction): TermId {
  const local = file.localAt(name, node.startIndex);
  if (local !== undefined) return local;
  const { definitions, variables, bodyStarts } = stateOf(file);
  const owner = file.ownerAt(node);
  const member = file.facts.declarations[owner];
  const isInClassBody = member && (member.kind === 'field' || node.startIndex < (bodyStarts.get(owner) ?? 0));
  if (isInClassBody && file.facts.declarations[member.parent]?.kind === 'class') {
    const key = `${member.parent} ${name}`;
    const sibling = definitions.get(key) ?? variables.get(key)?.id;
    const isEarlier = sibling !== undefined && file.facts.declaration(sibling).offset < member.offset;
    // A field without a value, as in `date: date`, binds no name.
    if (isEarlier && sibling !== owner && (definitions.has(key) || isBound(variables.get(key)!)))
      return file.facts.declared(sibling);
  }
  return file.facts.name(name, owner);
}

function isBound({ values }: Assigned): boolean {
  const statement = values[0]?.statement;
  return statement?.firstChild?.type === 'identifier' && statement.childForFieldName('right') !== null;
}

/** The scope in which a statement binds locals; there is none in a module or a class body. */
export function localScopeOf(node: Node, file: Extraction): Region | undefined {
  const kind = file.facts.declarations[bodyOwnerOf(node, file)]?.kind;
  return kind === undefined || kind === 'class' ? undefined : file.regions.scopeAt(node.startIndex);
}

export function noteAnnotation(name: string, annotation: Node, scope: Region, file: Extraction): void {
  const { annotated } = stateOf(file);
  annotated.set(scope, (annotated.get(scope) ?? new Map<string, Node>()).set(name, annotation));
}
