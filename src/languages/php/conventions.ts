import type { Conventions, Spelling } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { hyphenated } from '../shared/case.js';
import { methodsLike } from '../shared/methods.js';

export const conventions: Conventions = {
  duckTyping: true,
  lookupByName: /(?:->|::)[{$]|\bnew \$|\$\w+\(|\b(?:call_user_func\w*|constant|(?:method|function|class)_exists)\(/,
  spellings,
  callsUnasked: methodsLike(
    /^(?:__(?!construct$)\w+|offset(?:Get|Set|Exists|Unset)|getIterator|jsonSerialize|scope[A-Z]\w*|[gs]et\w+Attribute)$/,
  ),
};

/** Blade's and Livewire's components are tags. */
function spellings({ kind, name, file }: CodeSymbol): Spelling[] {
  if (kind !== 'class' || !/\/(?:Components|Livewire)\//.test(file)) return [];
  return [
    { word: hyphenated(name), before: /(?:<x-|<livewire:|@livewire\(['"])(?:[\w-]+\.)*$/, files: /\.blade\.php$/ },
  ];
}
