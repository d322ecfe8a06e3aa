import type { Conventions, Spelling } from '../../model/conventions.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { hyphenated } from '../shared/case.js';
import { methodsLike } from '../shared/methods.js';

export const conventions: Conventions = {
  importSyntax: { unnamed: /\/\/.*|#.*|\b(?:use|function|const)\b/g },
  duckTyping: true,
  lookupByName: /(?:->|::)[{$]|\bnew \$|\$\w+\(|\b(?:call_user_func\w*|constant|(?:method|function|class)_exists)\(/,
  lookupOnItself: /\bthis->/,
  spellings,
  callInAnyCase: /(?<=->|::)\w+(?=\s*\()/g,
  inertDecorators: /^(?:Override|Deprecated|Pure)$/,
  callsUnasked: methodsLike(
    /^(?:__(?!construct$)\w+|offset(?:Get|Set|Exists|Unset)|getIterator|jsonSerialize|scope[A-Z]\w*|[gs]et\w+Attribute)$/,
  ),
};

function spellings(symbol: CodeSymbol): Spelling[] {
  return symbol.kind === 'method' ? methodSpellings(symbol) : tagSpellings(symbol);
}

/** A method's name has no letter case, and Twig also calls `getName` for `user.name`. */
function methodSpellings({ name }: CodeSymbol): Spelling[] {
  const property = name.replace(/^(?:get|is|has)([A-Z])/, (_, first: string) => first.toLowerCase());
  const inTwig = new Set([name.toLowerCase(), property, property.toLowerCase()]);
  return [
    { word: name.toLowerCase(), before: /(?:->|::)$/, files: /\.php$/ },
    ...[...inTwig].map((word) => ({ word, before: /[\w)\]]\.$/, files: /\.twig$/ })),
  ].filter(({ word }) => word !== name);
}

/** Blade's and Livewire's components are tags. */
function tagSpellings({ kind, name, file }: CodeSymbol): Spelling[] {
  if (kind !== 'class' || !/\/(?:Components|Livewire)\//.test(file)) return [];
  return [
    { word: hyphenated(name), before: /(?:<x-|<livewire:|@livewire\(['"])(?:[\w-]+\.)*$/, files: /\.blade\.php$/ },
  ];
}
