import type { Naming } from '../../model/naming.js';
import { identifierRule, shorthandParts } from '../shared/naming.js';

export const naming: Naming = {
  objection: identifierRule(
    `_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if
     impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type
     typeof unsafe unsized use virtual where while yield`,
  ),

  rewrite({ shorthand, before }, oldName, newName) {
    if (!shorthand) return undefined;
    const [key, value] = shorthandParts(shorthand, oldName, newName);
    const mode = /\b(?:(?:ref|mut)\s+)+$/.exec(before)?.[0] ?? '';
    return { text: `${key}: ${mode}${value}`, lead: mode.length };
  },
};
