import path from 'node:path';
import { folderOf } from '../../../model/paths.js';
import { calledName, dictionaryOf, itemsOf, joinedPath, text, textOf, UNKNOWN } from '../value.js';
import type { Value } from '../value.js';
import type { Idioms } from './index.js';

/** A path that starts with a slash starts at the root of the repository, as `__DIR__` does. */
export const php: Idioms = {
  marksLoops: true,
  listsLackMethods: true,

  value(id, term, { file }) {
    if (term[0] === 'prelude' && term[1] === '__DIR__') return text(`/${folderOf(file.path)}`);
    if (term[0] === 'prelude' && term[1] === '__FILE__') return text(`/${file.path}`);
    // The resolver knows nothing of the functions of PHP and its libraries, so they go by their names.
    const isGlobal = term[0] === 'name' || (term[0] === 'member' && file.facts.terms[term[1]]?.join() === 'space,');
    if (!isGlobal || file.referentOf(id)) return undefined;
    return { is: 'external', name: term[0] === 'name' ? term[1] : term[2] };
  },

  // The case of an enum stands for its value.
  member: (owner, name) => (owner.is === 'text' && name === 'value' ? owner : undefined),

  result(call) {
    const [first = UNKNOWN, ...others] = call.args;
    switch (calledName(call)) {
      case 'ǂmap':
        return dictionaryOf(call.args);
      case 'sprintf':
        return text(textOf(first).replace(/%[sd]/g, () => textOf(others.shift() ?? UNKNOWN)));
      case 'dirname':
        return joinedPath([
          first,
          text('../'.repeat(Number(others[0] ? textOf(others[0]) : 1) % 10 || 1).slice(0, -1)),
        ]);
      case 'realpath':
        return first.is === 'text' ? text(path.posix.normalize(first.text)) : undefined;
      // The pattern stands for the files that it matches.
      case 'glob':
        return { is: 'list', items: [first] };
      case 'array_merge':
        return merged(call.args);
      case 'array_filter':
        return others.length === 0 ? first : undefined;
      default:
        return undefined;
    }
  },
};

function merged(arrays: readonly Value[]): Value {
  if (!arrays.some(({ is }) => is === 'dictionary')) return { is: 'list', items: arrays.flatMap(itemsOf) };
  return { is: 'dictionary', pairs: arrays.flatMap((array) => (array.is === 'dictionary' ? array.pairs : [])) };
}
