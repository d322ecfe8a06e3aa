// Literals, as the resolver and the frameworks read them.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { wordOf } from './syntax.js';
import { bareName } from './terms.js';

/** Of more alternatives, nothing is worth knowing. */
const MOST_OUTCOMES = 24;

const PLAIN_TAGS: ReadonlySet<string | undefined> = new Set(['literal', 'concat', 'array', 'object']);

const literal =
  (type: string): TermMakers[string] =>
  (node, file) =>
    file.facts.literal(type, node.text);

export const values: TermMakers = {
  integer: literal('Numeric'),
  float: literal('Numeric'),
  true: literal('TrueClass'),
  false: literal('NilClass'),
  nil: literal('NilClass'),
  simple_symbol: (node, file) => file.facts.literal('Symbol', node.text.slice(1)),
  bare_symbol: (node, file) => textTerm('Symbol', node, file),
  delimited_symbol: (node, file) => textTerm('Symbol', node, file),
  string: (node, file) => textTerm('String', node, file),
  bare_string: (node, file) => textTerm('String', node, file),
  string_content: literal('String'),
  escape_sequence: (node, file) => file.facts.literal('String', node.text.slice(1)),
  chained_string: (node, file) => file.facts.term(['concat', termsIn(node, file)]),
  heredoc_beginning: (_node, file) => file.facts.builtin('String'),
  regex(node, file) {
    const parts = childrenOf(node);
    if (parts.some(({ type }) => type === 'interpolation')) return file.facts.builtin('Regexp');
    return file.facts.literal('Regexp', `/${parts.map(({ text }) => text).join('')}/${node.lastChild!.text.slice(1)}`);
  },
  array: listTerm,
  string_array: listTerm,
  symbol_array: listTerm,
  right_assignment_list: tupleTerm,
  argument_list: tupleTerm,
  splat_argument: spreadTerm,
  hash_splat_argument: spreadTerm,
  hash(node, file) {
    const pairs = childrenOf(node);
    if (pairs.length > MOST_ELEMENTS) return file.facts.builtin('Hash');
    const names = pairs.map((pair) => (pair.type === 'pair' && keyOf(pair)) || '');
    const held = pairs.map((pair, index) =>
      names[index]
        ? valueOfPair(pair, file)
        : pair.type === 'pair'
          ? file.facts.term(['spread', NONE])
          : file.term(pair),
    );
    return file.facts.term(['object', names, held]);
  },
  pair(node, file) {
    const [key, value] = [keyOf(node), valueOfPair(node, file)];
    return file.facts.term(
      key === undefined ? ['tuple', [file.fieldTerm(node, 'key'), value]] : ['keyword', key, value],
    );
  },
};

/**
 * Any of these values. Beside others, `nil` and an empty default say nothing of the class, and would pass a call of the
 * repository's method off as one of the library.
 */
export function anyOf(outcomes: readonly TermId[], file: Extraction): TermId {
  const { facts } = file;
  if (outcomes.length === 1) return outcomes[0]!;
  if (outcomes.length > MOST_OUTCOMES) return NONE;
  const isPlain = (id: TermId): boolean => {
    const term = facts.terms[id];
    return PLAIN_TAGS.has((term?.[0] === 'local' ? facts.terms[term[1]] : term)?.[0]);
  };
  const all = facts.combine('union', outcomes);
  const telling = outcomes.filter((id) => !isPlain(id));
  const isMixed = telling.length > 0 && telling.length < outcomes.length;
  return isMixed ? typedValue(facts.combine('union', telling), outcomes.includes(NONE) ? NONE : all, file) : all;
}

function keyOf(pair: Node): string | undefined {
  return wordOf(pair.childForFieldName('key'))?.name;
}

/** `{ name: }` is short for `{ name: name }`. */
function valueOfPair(pair: Node, file: Extraction): TermId {
  const value = pair.childForFieldName('value');
  return value ? file.term(value) : bareName(pair.firstChild!, file);
}

function termsIn(node: Node, file: Extraction): TermId[] {
  return childrenOf(node).map((child) => file.term(child));
}

function textTerm(type: string, node: Node, file: Extraction): TermId {
  const [first, second] = childrenOf(node);
  const isPlain = !second && (!first || first.type === 'string_content');
  return isPlain ? file.facts.literal(type, first?.text) : file.facts.term(['concat', termsIn(node, file)]);
}

function listTerm(node: Node, file: Extraction): TermId {
  return node.children.length > MOST_ELEMENTS
    ? file.facts.builtin('Array')
    : file.facts.term(['array', termsIn(node, file)]);
}

function tupleTerm(node: Node, file: Extraction): TermId {
  return file.facts.term(['tuple', termsIn(node, file)]);
}

function spreadTerm(node: Node, file: Extraction): TermId {
  return file.facts.term(['spread', file.term(node.firstNamedChild)]);
}
