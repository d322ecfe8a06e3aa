// Strings and arrays, as the resolver and the frameworks read them.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { MOST_ELEMENTS } from '../shared/facts-builder.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';

/** In a list up to this long, each position keeps its own type. */
const LONGEST_TUPLE = 6;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const constant: TermMakers[string] = (node, file) => file.facts.literal('ǂscalar', file.textOf(node));

export const values: TermMakers = {
  integer: constant,
  float: constant,
  boolean: constant,
  string: stringTerm,
  encapsed_string: stringTerm,
  array_creation_expression: arrayTerm,
};

/** The content of a string without variables in it. */
export function plainText(node: Node | null | undefined, file: Extraction): string | undefined {
  if (node?.type !== 'string' && node?.type !== 'encapsed_string') return undefined;
  let text = '';
  for (const part of node.children) {
    const piece = part.isNamed ? pieceOf(part, file) : '';
    if (piece === undefined) return undefined;
    text += piece;
  }
  return text;
}

/** `array[key]`. A key that is written out is a member of the meaning `any`, which tells it from a property. */
export function entryTerm(array: TermId, key: Node | undefined, file: Extraction): TermId {
  if (array === NONE) return NONE;
  if (key?.type === 'integer') return file.facts.position(array, Number(file.textOf(key)) || 0);
  const name = plainText(key, file);
  return name ? file.facts.member(array, name, 'any') : file.facts.term(['unwrap', array, 'indexed', file.term(key)]);
}

function pieceOf(part: Node, file: Extraction): string | undefined {
  if (part.type === 'string_content') return file.textOf(part);
  const escaped = part.type === 'escape_sequence' ? file.textOf(part).slice(1) : undefined;
  return escaped && (ESCAPES[escaped] ?? escaped);
}

function stringTerm(node: Node, file: Extraction): TermId {
  const { facts } = file;
  const text = plainText(node, file);
  if (text !== undefined) return facts.literal('ǂstring', text);
  const parts = childrenOf(node).map((part) => {
    const piece = pieceOf(part, file);
    return piece === undefined ? file.term(part) : facts.literal('ǂstring', piece);
  });
  return facts.term(['concat', parts]);
}

/** A list, a table with names for keys, or else a list of pairs for the frameworks. */
function arrayTerm(node: Node, file: Extraction): TermId {
  const { facts } = file;
  const elements = childrenOf(node);
  if (elements.length > MOST_ELEMENTS) return NONE;
  const keys = elements.map((element) =>
    element.children.some(({ type }) => type === '=>') ? element.firstChild : null,
  );
  const items = elements.map((element) => file.term(element.lastNamedChild));
  if (keys.every((key) => key === null)) {
    const isSpread = elements.some((element) => element.firstChild?.type === 'variadic_unpacking');
    return facts.term([isSpread || items.length > LONGEST_TUPLE ? 'array' : 'tuple', items]);
  }
  const names = keys.map((key) => plainText(key, file));
  if (names.every((name): name is string => Boolean(name))) return facts.term(['object', names, items]);
  const pairs = items.map((item, index) => facts.term(['tuple', [file.term(keys[index]), item]]));
  return typedValue(facts.term(['array', items]), facts.term(['call', facts.prelude('ǂmap'), pairs]), file);
}
