import type { NamePlace } from '../../model/naming.js';

const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** Objects to what is no identifier, and to the reserved words, which are given with spaces between them. */
export function identifierRule(reservedWords: string, identifier = IDENTIFIER): (name: string) => string | undefined {
  const reserved = new Set(reservedWords.split(/\s+/));
  return (name) =>
    !identifier.test(name) ? 'is not a valid name' : reserved.has(name) ? 'is a reserved word' : undefined;
}

/** The key and the value that a shorthand stands for after the rename. */
export function shorthandParts(renamed: NamePlace['shorthand'], oldName: string, newName: string): [string, string] {
  return renamed === 'key' ? [newName, oldName] : [oldName, newName];
}
