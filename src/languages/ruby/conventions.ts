import { pluralize, singularize, underscore } from 'inflected';
import type { Conventions, Spelling } from '../../model/conventions.js';
import { Flag } from '../../model/facts.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { methodsLike } from '../shared/methods.js';

/** Operators, conversions and hooks. */
const CALLED_BY_RUBY =
  /^(?:\W+|new|each|call|hash|eql\?|inspect|coerce|succ|to_(?:s|str|a|ary|h|hash|i|int|proc|io|path)|initialize_\w+|marshal_\w+|deconstruct\w*|inherited|included|extended|prepended|\w+_missing\??|\w*method_added)$/;

/** What a declaration is, whichever way each opening of it is shown. */
function sortOf({ kind, flags }: CodeSymbol): string {
  return `${flags & Flag.Partial ? 'type' : kind} ${flags & Flag.Static}`;
}

export const conventions: Conventions = {
  isReexport: () => false,
  duckTyping: true,
  overriding: 'any',
  lookupByName: /\b(?:(?:public_|__)?send(?:__)?|try|method|const_get|(?:safe_)?constantize)\b/,
  spellings,
  callsUnasked: methodsLike(CALLED_BY_RUBY),

  otherParts(symbol, graph) {
    const isOpen = ({ flags, parent }: CodeSymbol): boolean =>
      (flags & Flag.Partial) !== 0 || ((graph.symbol(parent ?? '')?.flags ?? 0) & Flag.Partial) !== 0;
    const isAlike = (other: CodeSymbol): boolean =>
      other.id !== symbol.id && other.qualifiedName === symbol.qualifiedName && sortOf(other) === sortOf(symbol);
    if (symbol.kind === 'test' || !isOpen(symbol)) return [];
    return graph
      .symbolsNamed(symbol.name)
      .filter((other) => isAlike(other) && graph.file(other.file)?.family === 'ruby');
  },
};

/**
 * Rails takes a controller from the name in a route, and a model from that of an association or a factory. RSpec's
 * `be_valid` calls `valid?`.
 */
function spellings({ kind, name }: CodeSymbol): Spelling[] {
  if (name.endsWith('?')) {
    const matcher = name.startsWith('has_') ? `have_${name.slice(4, -1)}` : `be_${name.slice(0, -1)}`;
    return [{ word: matcher, before: /(?:)/, files: /_spec\.rb$/ }];
  }
  if (kind !== 'class') return [];
  const word = underscore(name.replace(/(?<=.)Controller$/, ''));
  const [words, before, files] = name.endsWith('Controller')
    ? [
        [word, singularize(word)],
        /(?:\bresources?\b.*|(?:\bto:|=>|\bcontroller:?|\broot) *)[:'"](?:\w+\/)*$/,
        /(?:^|\/)routes[./]/,
      ]
    : [[word, pluralize(word)], /\b(?:belongs_to|has_one|has_many|has_and_belongs_to_many|factory)[ (]+:$/, /\.rb$/];
  return [...new Set(words)].map((one) => ({ word: one, before, files }));
}
