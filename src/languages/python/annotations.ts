import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Node } from '../shared/syntax-tree.js';
import { IMPLEMENTATION } from './specifiers.js';
import { nameTerm } from './state.js';

/** Forms that only say something about their first argument. */
const WRAPPERS = new Set([
  'Optional',
  'Annotated',
  'ClassVar',
  'Final',
  'Required',
  'NotRequired',
  'ReadOnly',
  'InitVar',
  'Mapped',
]);
const UNTYPED = new Set(['Any', 'None', 'NoReturn', 'Never', 'object', 'TypeAlias']);
const DEEPEST = 30;

const TOKEN = /^#\s*type:|#.*|[\p{L}_][\p{L}\p{N}_]*|\.\.\.|[^\s"']/gu;

/** The type that an annotation gives. It is read from its text, since any part of it may stand in quotes. */
export function annotationOf(node: Node | null | undefined, file: Extraction, kind: EdgeKind = 'type'): TermId {
  return node ? new AnnotationReader(node, file, kind).union() : NONE;
}

class AnnotationReader {
  private readonly tokens: RegExpExecArray[];
  private position = 0;
  private depth = 0;

  constructor(
    private readonly node: Node,
    private readonly file: Extraction,
    private readonly outerKind: EdgeKind,
  ) {
    this.tokens = [...file.textOf(node).matchAll(TOKEN)].filter(([text]) => !text.startsWith('#'));
  }

  union(): TermId {
    const options = [this.single()];
    while (this.take('|')) options.push(this.single());
    return this.file.facts.combine('union', options);
  }

  private single(): TermId {
    if (this.depth > DEEPEST) return NONE;
    if (this.take('(')) return this.list(')')[0] ?? NONE;
    if (this.take('[')) return this.file.facts.term(['tuple', this.list(']')]);
    if (!this.isName(this.position)) return NONE;

    const first = this.position++;
    while (this.peek() === '.' && this.isName(this.position + 1)) this.position += 2;
    const name = this.tokens[this.position - 1]![0];
    if (this.peek() === '(') return NONE;
    const named = this.path(first, this.position);
    if (!this.take('[')) return this.applied(name, named, []);
    const args = this.list(']', name === 'Literal' ? 0 : name === 'Annotated' ? 1 : Infinity);
    return this.applied(name, named, args);
  }

  private applied(name: string, named: TermId, args: TermId[]): TermId {
    const { facts } = this.file;
    const [first = NONE, second = NONE] = args;
    if (UNTYPED.has(name)) return NONE;
    if (WRAPPERS.has(name)) return first;
    switch (name) {
      case 'Union':
        return facts.combine('union', args);
      case 'Literal':
        return facts.builtin('str');
      case 'type':
      case 'Type':
        return first === NONE ? NONE : facts.term(['typeOf', first]);
      case 'Self':
        return facts.term(['receiver', this.file.enclosing(this.node, ({ kind }) => kind === 'class')]);
      case 'tuple':
      case 'Tuple':
        return second === NONE && args.length <= 2 ? facts.builtin('tuple', [first]) : facts.term(['tuple', args]);
      case 'Callable': {
        const listed = facts.terms[first];
        const parameters = listed?.[0] === 'tuple' ? listed[1].map((type) => ({ type })) : [];
        return facts.term(['function', { parameters, returns: second }]);
      }
      default:
        return facts.instance(named, args);
    }
  }

  /** The term of the dotted name in these tokens, with a reference for each of its parts. */
  private path(start: number, end: number): TermId {
    const { file, node } = this;
    let term = NONE;
    for (let index = start; index < end; index += 2) {
      const { 0: name, index: offset } = this.tokens[index]!;
      if (UNTYPED.has(name)) return NONE;
      term = index === start ? this.head(name) : file.facts.member(term, name);
      const kind = index + 1 < end ? 'reference' : this.depth === 0 ? this.outerKind : 'type';
      file.referWithin(node, offset, name, kind, term);
    }
    return term;
  }

  /** A class of a stub stands for the one in the source beside it. */
  private head(name: string): TermId {
    const { file, node } = this;
    const term = nameTerm(name, node, file);
    if (file.dialect !== 'stub') return term;
    return file.facts.combine('first', [file.facts.member(file.impliedModule(IMPLEMENTATION), name), term]);
  }

  /** The types up to a closing bracket. Whatever is no type, and all after the first `typed` items, is passed over. */
  private list(closing: string, typed = Infinity): TermId[] {
    const items: TermId[] = [];
    this.depth++;
    while (this.position < this.tokens.length && this.peek() !== closing) {
      items.push(items.length < typed ? this.union() : NONE);
      this.skipToSeparator();
      if (!this.take(',')) break;
    }
    this.take(closing);
    this.depth--;
    return items;
  }

  private skipToSeparator(): void {
    for (let open = 0; this.position < this.tokens.length; this.position++) {
      const token = this.peek()!;
      if (open === 0 && ',])'.includes(token)) return;
      if ('[('.includes(token)) open++;
      else if ('])'.includes(token)) open--;
    }
  }

  private isName(index: number): boolean {
    return /^[\p{L}_]/u.test(this.tokens[index]?.[0] ?? '');
  }

  private peek(): string | undefined {
    return this.tokens[this.position]?.[0];
  }

  private take(token: string): boolean {
    const isNext = this.peek() === token;
    if (isNext) this.position++;
    return isNext;
  }
}
