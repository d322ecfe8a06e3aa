// The types of doc comments: unions, generics, arrays, shapes, callables and conditional types.
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAt } from '../shared/masking.js';
import { nameTerm } from './names.js';
import { arrayOf, isBuiltinType, ownType, templateNamed } from './types.js';

const TOKEN = /'[^']*'|"[^"]*"|\$?[\w\\\P{ASCII}][\w\\\P{ASCII}-]*|::|\.{3}|\S/gu;
const CLASS_NAME = /^[A-Za-z_\\\P{ASCII}][^-]*$/u;
const ARRAY = /^(?:non-empty-)?(?:array|list)$|^iterable$/;
/** With one type argument, these are given that of their values. */
const KEYED = /^\\?(?:Traversable|Iterator|IteratorAggregate|Generator|ArrayIterator|ArrayObject|ArrayAccess)$/;
const LONGEST_TYPE = 4_000;
const DEEPEST_TYPE = 32;

/** Where the type that starts at an offset ends: at the first space outside brackets that joins nothing. */
export function endOfType(text: string, start: number): number {
  let depth = 0;
  const limit = Math.min(text.length, start + LONGEST_TYPE);
  for (let at = start; at < limit; at++) {
    const character = text[at]!;
    if ('<({['.includes(character)) depth++;
    else if ('>)}]'.includes(character)) depth--;
    else if (character === '@') return at;
    else if (depth <= 0 && character <= ' ') {
      const isJoined = at > start && ('|&:'.includes(text[at - 1]!) || /^ (?:[|:]|& )/.test(text.slice(at, at + 3)));
      if (!isJoined) return at;
    }
  }
  return limit;
}

export function readType(text: string, offset: number, owner: DeclarationId, file: Extraction): TermId {
  return text === '' ? NONE : new TypeReader([...text.matchAll(TOKEN)], offset, owner, file).type();
}

class TypeReader {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tokens: readonly RegExpExecArray[],
    private readonly offset: number,
    private readonly owner: DeclarationId,
    private readonly file: Extraction,
  ) {}

  type(): TermId {
    if (this.depth > DEEPEST_TYPE) return NONE;
    this.depth++;
    let options: TermId[] = [];
    do {
      const parts = [this.single()];
      while (this.take('&')) parts.push(this.single());
      options.push(this.file.facts.combine('intersection', parts));
    } while (this.take('|'));
    if (this.take('is')) {
      this.take('not');
      this.type();
      options = [this.take('?') ? this.type() : NONE, this.take(':') ? this.type() : NONE];
    }
    this.depth--;
    return this.file.facts.combine('union', options);
  }

  private single(): TermId {
    this.take('?');
    let type = this.take('(') ? (this.list(')', () => this.type())[0] ?? NONE) : this.named();
    while (this.take('[')) type = this.list(']', () => this.type()).length === 0 ? arrayOf(type, this.file) : NONE;
    return type;
  }

  private named(): TermId {
    const { file, owner } = this;
    const { facts } = file;
    const token = this.tokens[this.position];
    if (!token || /^[^\w\\$'"\P{ASCII}]/u.test(token[0])) return NONE;
    this.position++;
    const [name] = token;
    const args = this.take('<') ? this.list('>', () => this.argument()) : [];
    if (this.take('{')) return this.shape();
    if (/(?:callable|closure)$/i.test(name) && this.take('(')) return this.callable();
    if (ARRAY.test(name)) return arrayOf(args.at(-1) ?? NONE, file, args.at(-2));
    if (/^(?:class|interface)-string$/.test(name))
      return (args[0] ?? NONE) === NONE ? NONE : facts.term(['typeOf', args[0]!]);
    const own = ownType(name, owner, file, args);
    if (own !== undefined) return own;
    if (isBuiltinType(name) || !CLASS_NAME.test(name)) return NONE;
    const template = templateNamed(name, owner, file);
    if (template !== undefined) return facts.instance(facts.declared(template));

    const start = this.offset + token.index;
    const term = nameTerm(name, 'class', start, file);
    const last = name.lastIndexOf('\\') + 1;
    referAt(start + last, { kind: 'type', name: name.slice(last), term, from: owner }, file);
    if (!this.take('::')) return facts.instance(term, args.length === 1 && KEYED.test(name) ? [NONE, ...args] : args);
    this.position++;
    return NONE;
  }

  private argument(): TermId {
    if (!this.take('covariant')) this.take('contravariant');
    return this.type();
  }

  /** `array{id: int, owner?: User}` or `array{int, User}`. */
  private shape(): TermId {
    const entries = this.list('}', (): [string | undefined, TermId] => {
      const colon = this.position + (this.tokens[this.position + 1]?.[0] === '?' ? 2 : 1);
      const key = this.tokens[colon]?.[0] === ':' ? this.tokens[this.position]![0] : undefined;
      if (key !== undefined) this.position = colon + 1;
      return [key?.replace(/^['"]|['"]$/g, ''), this.type()];
    });
    const values = entries.map(([, value]) => value);
    if (values.every((value) => value === NONE)) return NONE;
    const isList = entries.every(([key], index) => key === undefined || key === `${index}`);
    return this.file.facts.term(isList ? ['tuple', values] : ['object', entries.map(([key = '?']) => key), values]);
  }

  private callable(): TermId {
    const parameters = this.list(')', () => ({ type: this.type() }));
    return this.file.facts.term(['function', { parameters, returns: this.take(':') ? this.single() : NONE }]);
  }

  /** The items up to a closing bracket. What follows an item, such as a parameter's name, is passed over. */
  private list<Item>(close: string, read: () => Item): Item[] {
    const items: Item[] = [];
    while (this.position < this.tokens.length && !this.take(close)) {
      items.push(read());
      while (this.position < this.tokens.length && this.next !== close && !this.take(',')) this.position++;
    }
    return items;
  }

  private get next(): string | undefined {
    return this.tokens[this.position]?.[0];
  }

  private take(token: string): boolean {
    const isNext = this.next === token;
    if (isNext) this.position++;
    return isNext;
  }
}
