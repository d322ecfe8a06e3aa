import { Flag } from '../../model/facts.js';
import { isCallableKind } from '../../model/symbols.js';
import type { Extraction } from '../shared/extraction.js';
import type { NewDeclaration } from '../shared/facts-builder.js';

/** What only a prototype may say. */
const ANNOUNCED_FLAGS = Flag.Exported | Flag.Static | Flag.FileLocal;

/**
 * A function that is announced and defined in one file is one symbol. The prototype stays, hidden, for its default
 * arguments, and gives the definition its doc and visibility.
 */
export function foldPrototypes(file: Extraction): void {
  const { declarations } = file.facts;
  const pathOf = (declaration: NewDeclaration | undefined): string =>
    declaration ? `${pathOf(declarations[declaration.parent])}.${declaration.name}` : '';
  const identity = (declaration: NewDeclaration): string => `${pathOf(declaration)}(${declaration.parameterTypes}`;
  const functions = declarations.filter(({ kind }) => isCallableKind(kind));
  const definitions = new Map<string, NewDeclaration[]>();
  for (const definition of functions.filter(({ flags }) => !(flags & Flag.Prototype))) {
    definitions.set(identity(definition), [...(definitions.get(identity(definition)) ?? []), definition]);
  }
  for (const prototype of functions.filter(({ flags }) => flags & Flag.Prototype)) {
    for (const definition of definitions.get(identity(prototype)) ?? []) fold(prototype, definition);
  }
}

function fold(prototype: NewDeclaration, definition: NewDeclaration): void {
  prototype.flags |= Flag.Hidden;
  if (prototype.doc !== undefined) definition.doc ??= prototype.doc;
  if (definition.flags & Flag.FileLocal) return;
  definition.flags = (definition.flags & ~ANNOUNCED_FLAGS) | (prototype.flags & ANNOUNCED_FLAGS);
  if (prototype.visibility !== undefined) definition.visibility = prototype.visibility;
}
