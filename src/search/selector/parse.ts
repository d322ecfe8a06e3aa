import esquery, { type Selector } from 'esquery';
import { messageOf } from '../../model/errors.js';
import { describeFault, nearestWords, QueryError } from '../forms/query-error.js';
import { adviceOnType, ATTRIBUTE_NAMES, isLikeNoType, nodeTypeNamed, standsBesideBabelName } from './node-types.js';
import { SELECTOR_SHORTHANDS } from './shorthands.js';

/** A type that Babel declares, and that its parser never makes. */
const NO_NODE = 'Noop';
const CLASSES = ['function', 'expression', 'statement', 'declaration', 'pattern'];
const OTHER_PSEUDO_CLASSES = [
  'has',
  'not',
  'matches',
  'is',
  'first-child',
  'last-child',
  'nth-child',
  'nth-last-child',
];

interface ParserError {
  found?: string | null;
  expected?: { text?: string }[];
  location?: { start: { offset: number } };
}

function fault(query: string, offset: number, cause: string): QueryError {
  return new QueryError(describeFault('selector', query, offset, cause));
}

class UnknownType extends QueryError {
  readonly offset: number;

  constructor(
    query: string,
    readonly type: string,
  ) {
    const offset = offsetOf(query, type);
    super(describeFault('selector', query, offset, `there is no node type ${type}. ${adviceOnType(type)}`));
    this.offset = offset;
    this.mayBeCode = isLikeNoType(type);
  }
}

function syntaxFault(query: string, error: unknown): QueryError {
  const { found, expected = [], location } = error as ParserError;
  // Without a location it comes from `new RegExp`.
  if (!location) return fault(query, Math.max(0, query.search(/(?<==\s*)\//)), messageOf(error));
  const closers = [...new Set(expected.flatMap(({ text }) => (text && '])"\'/'.includes(text) ? [text] : [])))];
  const wanted = closers.length === 1 ? `; ${closers[0]} is missing` : '';
  return fault(query, location.start.offset, `${found ? `unexpected "${found}"` : 'it ends too early'}${wanted}.`);
}

/** Where a word stands outside attribute tests. */
function offsetOf(query: string, word: string): number {
  const outside = query.replace(/\[[^\]]*\]/g, (test) => ' '.repeat(test.length));
  const steps = outside.matchAll(/[^\s[\],():#!=><~+.]+/g);
  return [...steps].find((step) => step[0] === word)?.index ?? 0;
}

export function partsOf(selector: Selector): Selector[] {
  if ('selectors' in selector) return selector.selectors;
  return 'left' in selector ? [selector.left, selector.right] : [];
}

/** Expands shorthands and checks names. It works on the parsed selector, so values and field names stay as written. */
function normalise(selector: Selector, query: string): void {
  if (selector.type === 'class' && !CLASSES.includes(selector.name.toLowerCase())) {
    const nearest = nearestWords(selector.name, [...CLASSES, ...OTHER_PSEUDO_CLASSES]).words;
    const cause = OTHER_PSEUDO_CLASSES.includes(selector.name)
      ? `:${selector.name} needs an argument in parentheses.`
      : `there is no :${selector.name}. Nearest: ${nearest.map((name) => `:${name}`).join(', ')}.`;
    throw fault(query, offsetOf(query, selector.name), cause);
  }
  if (selector.type !== 'identifier') return partsOf(selector).forEach((part) => normalise(part, query));

  const name = selector.value;
  const expansion = SELECTOR_SHORTHANDS.get(name);
  if (expansion) return void Object.assign(selector, esquery.parse(expansion));
  if (standsBesideBabelName(name, query)) return;
  const type = nodeTypeNamed(name);
  if (!type) throw new UnknownType(query, name);
  selector.value = type;
}

function attributesOf(selector: Selector): string[] {
  return selector.type === 'attribute' ? [selector.name] : partsOf(selector).flatMap(attributesOf);
}

/** A test of a field that no node has, which would explain why nothing matches. */
export function doubtAbout(selector: Selector, query: string): string | undefined {
  const fields = attributesOf(selector).map((path) => path.split('.', 1)[0]!);
  const unknown = fields.find((field) => !ATTRIBUTE_NAMES.has(field));
  if (unknown === undefined) return undefined;
  const cause = `no node has a field ${unknown}. Nearest: ${nearestWords(unknown, ATTRIBUTE_NAMES).words.join(', ')}.`;
  return describeFault('selector', query, query.indexOf(unknown, query.indexOf('[')), cause);
}

export function parseSelector(query: string): Selector {
  let selector: Selector | undefined;
  try {
    selector = esquery.parse(query.replace(/[\t\r\n]/g, ' '));
  } catch (error) {
    throw syntaxFault(query, error);
  }
  if (!selector) throw fault(query, 0, 'it is empty.');
  normalise(selector, query);
  return selector;
}

/** The selector as esquery itself reads it, where an unknown type matches nothing, and a note on each such type. */
export function withoutUnknownTypes(query: string): { query: string; notes: string[] } {
  try {
    parseSelector(query);
    return { query, notes: [] };
  } catch (error) {
    if (!(error instanceof UnknownType) || !query.startsWith(error.type, error.offset)) throw error;
    const { type, offset } = error;
    const rest = withoutUnknownTypes(query.slice(0, offset) + NO_NODE + query.slice(offset + type.length));
    const note = `There is no node type ${type}, so it matches nothing. ${adviceOnType(type)}`;
    return { query: rest.query, notes: [note, ...rest.notes] };
  }
}
