import type { Naming } from '../../model/naming.js';
import { identifierRule, withoutBracketed } from '../shared/naming.js';

export const naming: Naming = {
  objection: identifierRule(
    `abstract as base bool break byte case catch char checked class const continue decimal default delegate do double else
     enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock
     long namespace new null object operator out override params private protected public readonly ref return sbyte sealed
     short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort
     using virtual void volatile while`,
  ),

  // An anonymous object names a member after what it is given, and its readers and its JSON keep that name.
  rewrite({ above, before, after, declared }, oldName, newName) {
    const receiver = /(?:\w+[?!]?\.)*$/.exec(before)![0];
    if (declared || !/^\s*(?:[,}]|$)/.test(after)) return undefined;
    const open = withoutBracketed(above + before.slice(0, before.length - receiver.length), /\{[^{}]*\}|\([^()]*\)/g);
    const isMember = /\bnew\s*\{(?:[^{(]*,)?\s*$/.test(open);
    return isMember ? { text: `${oldName} = ${receiver}${newName}`, lead: receiver.length } : undefined;
  },

  // `[Audit]` names `AuditAttribute`.
  derivedName: (used, { name }, newName) =>
    name === `${used}Attribute` ? newName.replace(/(?<=.)Attribute$/, '') : undefined,
};
