import type { Naming } from '../../model/naming.js';
import { folderOf } from '../../model/paths.js';
import { identifierRule } from '../shared/naming.js';

const EXPORTED = /^\p{Lu}/u;

const objectionTo = identifierRule(
  `_ break case chan const continue default defer else fallthrough for func go goto if import interface map package range
   return select struct switch type var`,
);

export const naming: Naming = {
  objection(name, { kind, name: oldName, file }, files) {
    if (kind === 'function' && (name === 'init' || name === 'main'))
      return 'is kept for a function that Go itself calls';
    const isHidden = EXPORTED.test(oldName) && !EXPORTED.test(name);
    const outsider = isHidden ? files.find((other) => folderOf(other) !== folderOf(file)) : undefined;
    return objectionTo(name) ?? (outsider && `is not exported, and ${outsider} is in another package`);
  },
};
