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
      const index = propertyNames(name).indexOf(used);
      return index < 0 ? undefined : (propertyNames(newName)[index] ?? null);
    }
    if (kind !== 'field' && kind !== 'constant') return undefined;
    const verb = /^(?:get|set|is|with|clear)/.exec(used)?.[0];
    return used === verb + capitalized(name) ? verb + capitalized(newName) : null;
  },

  dependentText({ kind, name }) {
    const isPlainField = kind === 'field' && /^[a-z]\w*$/.test(name);
    return isPlainField ? new RegExp(String.raw`\b(?:get|set|is|with)${capitalized(name)}\b`) : undefined;
  },
};
