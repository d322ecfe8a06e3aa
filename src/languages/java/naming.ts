import type { Naming } from '../../model/naming.js';
import { baseName } from '../../model/paths.js';
import { capitalized, propertyNames } from '../shared/jvm/accessors.js';
import { identifierRule } from '../shared/naming.js';

export const naming: Naming = {
  objection: identifierRule(
    `_ abstract assert boolean break byte case catch char class const continue default do double else enum extends false
     final finally float for goto if implements import instanceof int interface long native new null package private
     protected public return short static strictfp super switch synchronized this throw throws transient true try void
     volatile while`,
    /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  ),

  fileFor: ({ parent, name: oldName, file }, name) =>
    parent === undefined && baseName(file) === `${oldName}.java`
      ? file.replace(/[^/]+$/, () => `${name}.java`)
      : undefined,

  // Lombok names accessors after their field, and Kotlin names a property after its accessors.
  derivedName(used, { kind, name }, newName) {
    if (kind === 'method') {
      if (!propertyNames(name).includes(used)) return undefined;
      // The property is called after its getter, so a setter with another name can only be called as a method.
      return name.startsWith('get') && newName.startsWith('get') ? (propertyNames(newName)[0] ?? null) : null;
    }
    if (kind !== 'field' && kind !== 'constant') return undefined;
    const verb = /^(?:get|set|is|with|clear)/.exec(used)?.[0];
    return used === verb + capitalized(name) ? verb + capitalized(newName) : null;
  },

  // Kotlin assigns to a property only while its getter and setter have one name.
  partnerOf({ kind, name }) {
    const stem = kind === 'method' ? /^(?:get|is)(\P{Ll}.*)/u.exec(name)?.[1] : undefined;
    return stem && `set${stem}`;
  },

  dependentText({ kind, name }) {
    const isPlainField = kind === 'field' && /^[a-z]\w*$/.test(name);
    return isPlainField ? new RegExp(String.raw`\b(?:get|set|is|with)${capitalized(name)}\b`) : undefined;
  },
};
