import { underscore } from 'inflected';
import { Flag } from '../../model/facts.js';
import type { Naming } from '../../model/naming.js';
import { baseName } from '../../model/paths.js';
import { escapeRegExp } from '../../model/words.js';
import { identifierRule } from '../shared/naming.js';

const KEYWORDS = `alias and begin break case class def defined? do else elsif end ensure false for if in module next nil not
  or redo rescue retry return self super then true undef unless until when while yield`;

const ofMethod = identifierRule(KEYWORDS, /^[\p{Ll}\p{Lo}_]\p{ID_Continue}*[?!]?$/u);
const ofConstant = identifierRule('BEGIN END', /^\p{Lu}\p{ID_Continue}*$/u);

export const naming: Naming = {
  objection(name, { kind, name: oldName, signature = '' }) {
    if (kind === 'constructor' || !/\w/.test(oldName)) return 'would take the place of a name that Ruby itself calls';
    if (/^(?:belongs_to|has_\w+|attribute)\b/.test(signature))
      return 'would change the class or column that Rails takes from the name';
    if (kind === 'field')
      return identifierRule('', new RegExp(`^${/^@+/.exec(oldName)![0]}[\\p{L}_]\\p{ID_Continue}*$`, 'u'))(name);
    if (/^(?:class|trait|namespace|constant)$/.test(kind)) return ofConstant(name);
    const isAttribute = kind === 'setter' || signature.startsWith('attr');
    return isAttribute && /[?!]$/.test(name) ? 'is not a valid name for an attribute' : ofMethod(name);
  },

  // An autoloader looks for a class in the file of its name. Elsewhere, the file's name stands in each `require`.
  fileFor({ flags, name: oldName, file }, name) {
    const isAutoloaded =
      flags & Flag.Partial && /(?:^|\/)app\//.test(file) && baseName(file) === `${underscore(oldName)}.rb`;
    return isAutoloaded ? file.replace(/[^/]+$/, () => `${underscore(name)}.rb`) : undefined;
  },

  // An attribute bears the name of its variable, and a delegating method that of its target.
  dependentText({ kind, name, signature = '' }) {
    const word = escapeRegExp(name.replace(/^@+/, ''));
    if (kind === 'field') return new RegExp(String.raw`(?<=\battr\w*\b.*):${word}\b`);
    const variable = signature.startsWith('attr') ? String.raw`|@${word}\b` : '';
    return kind === 'method' || kind === 'setter'
      ? new RegExp(String.raw`(?<=delegat\w+\b.*):${word}(?![\w?!])${variable}`)
      : undefined;
  },
};
