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

/** Puts `#` for what `innermost` matches, again and again, so that only the brackets that are still open are left. */
export function withoutBracketed(text: string, innermost: RegExp): string {
  const shorter = text.replace(innermost, '#');
  return shorter === text ? text : withoutBracketed(shorter, innermost);
}
