import type { Naming } from '../../model/naming.js';
import { baseName } from '../../model/paths.js';
import { isTypeKind } from '../../model/symbols.js';
import { identifierRule } from '../shared/naming.js';
import { implicitName } from './eloquent-names.js';

const KEYWORDS = `abstract and array as break callable case catch class clone const continue declare default die do echo
  else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn for foreach
  function global goto if implements include include_once instanceof insteadof interface isset list match namespace new
  or print private protected public readonly require require_once return static switch throw trait try unset use var
  while xor yield`;

const ofFunction = identifierRule(KEYWORDS);
const ofType = identifierRule(
  `${KEYWORDS} bool false float int iterable mixed never null object parent self string true void`,
);

export const naming: Naming = {
  objection(name, { kind, parent, name: oldName, file, signature = '' }) {
    if (kind === 'method' && /(?:^|\/)(?:app|Models?)\//.test(file) && implicitName(oldName, signature))
      return 'would change the name under which Eloquent offers the method';
    if (kind !== 'property' && oldName.startsWith('__')) return 'would take the place of a name that PHP itself calls';
    // A member may be called like a keyword.
    if (parent !== undefined)
      return identifierRule(kind === 'property' ? 'this' : kind === 'method' ? '' : 'class')(name);
    return (isTypeKind(kind) ? ofType : ofFunction)(name.toLowerCase());
  },

  // Case does not count in the names of functions and types.
  derivedName: (used, { name }, newName) => (used.toLowerCase() === name.toLowerCase() ? newName : undefined),

  // The autoloader looks for a class in the file of its name.
  fileFor: ({ kind, name: oldName, file }, name) =>
    isTypeKind(kind) && baseName(file) === `${oldName}.php` ? file.replace(/[^/]+$/, () => `${name}.php`) : undefined,
};
