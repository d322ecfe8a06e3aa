import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { sourceOf } from './source.js';
import { numberType, through } from './terms.js';
import type { Tokens } from './tokens.js';
import { builtinNamed, pointerTo, writtenPath } from './types.js';
import { BUILTIN_TYPES, CAST, isKeyword, SPECIFIERS } from './words.js';

/** Longer chains and deeper brackets have no type. */
const DEEPEST = 100;

/** The macro whose body is being read. */
export interface MacroBody {
  firstToken: number;
  /** What a parameter stands for, or nothing if the name is no parameter. */
  parameter(name: string): TermId | undefined;
}

/**
 * Makes terms of code that the parser did not see. A macro's body need not be a whole expression, so it is read backward
 * from a token, through members, calls, indexes and casts.
 */
export class TokenTerms {
  private readonly known = new Map<number, TermId>();
  private depth = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly file: Extraction,
    private readonly macro?: MacroBody,
  ) {}

  /** The operand whose last token this is. */
  endingAt(last: number): TermId {
    if (!this.at(last) || this.depth > DEEPEST) return NONE;
    if (!this.known.has(last)) {
      this.depth++;
      this.known.set(last, this.read(last));
      this.depth--;
    }
    return this.known.get(last)!;
  }

  /** The call of `callee` with the arguments that open at a token. */
  call(callee: TermId, open: number): TermId {
    const { tokens, file } = this;
    const close = tokens.after(open) - 1;
    const args: TermId[] = [];
    for (let first = open + 1, end = first; first < close; first = ++end) {
      while (end < close && tokens.at(end) !== ',') end = this.afterPart(end, close);
      const isPack = tokens.at(end - 1) === '__VA_ARGS__' || tokens.at(end - 1) === '.';
      args.push(isPack ? file.facts.term(['spread', NONE]) : this.expression(first, end));
    }
    return file.facts.term(['call', callee, close > open ? args : [file.facts.term(['spread', NONE])]]);
  }

  private at(index: number): string {
    return index < (this.macro?.firstToken ?? 0) ? '' : this.tokens.at(index);
  }

  private read(last: number): TermId {
    const { tokens, file } = this;
    const text = tokens.at(last);
    if (text.startsWith('"')) return file.facts.builtin('ǂtext');
    if (/^\d/.test(text)) return numberType(text, file);
    if (text === 'true' || text === 'false') return file.facts.builtin('ǂbool');
    if (text === 'nullptr' || text === 'NULL') return file.facts.builtin('ǂnull');
    if (tokens.isWord(last)) return this.name(last);
    const open = tokens.openerOf(last);
    if (text === ']') return through(this.endingAt(open - 1), 'indexed', file);
    return text === ')' && this.at(open) === '(' ? this.parentheses(open, last) : NONE;
  }

  private name(last: number): TermId {
    const { tokens, file } = this;
    const [name, first] = [tokens.at(last), this.startOfPath(last)];
    const before = this.at(first - 1);
    if (before === '#') return this.at(first - 2) === '#' ? NONE : file.facts.builtin('ǂtext');
    const parameter = this.macro?.parameter(tokens.at(first));
    if (parameter !== undefined || isKeyword(name)) return first === last ? (parameter ?? NONE) : NONE;
    if (before === '.' || before === '->') {
      const receiver = this.endingAt(first - 2);
      return file.facts.member(before === '.' ? receiver : through(receiver, 'pointee', file), name, 'value');
    }
    const { start } = tokens.spanOf(first, last + 1);
    const path = tokens.texts.slice(first, last + 1).join('');
    const meaning = sourceOf(file).isC ? 'value' : 'any';
    return file.localAt(path, start) ?? writtenPath(path, file.regions.at(start).owner, meaning, file);
  }

  startOfPath(last: number): number {
    let first = last;
    while (this.at(first - 1) === '::') {
      if (!this.at(first - 2) || !this.tokens.isWord(first - 2) || isKeyword(this.at(first - 2))) return first - 1;
      first -= 2;
    }
    return first;
  }

  private parentheses(open: number, close: number): TermId {
    const { tokens, file } = this;
    const callee = this.at(open - 1) === '>' ? tokens.startOfAngles(open - 1) - 1 : open - 1;
    if (CAST.test(this.at(callee))) return this.type(callee + 2, open - 1);
    if (!this.at(callee) || !tokens.isWord(callee) || isKeyword(tokens.at(callee)))
      return /^[)\]]$/.test(this.at(callee)) ? NONE : this.expression(open + 1, close);
    const isNew = this.at(this.startOfPath(callee) - 1) === 'new';
    return isNew ? pointerTo(file.facts.instance(this.endingAt(callee)), file) : this.call(this.endingAt(callee), open);
  }

  /** Of all operators, only those are read that give the type of an operand. */
  private expression(first: number, end: number): TermId {
    const { tokens, file } = this;
    const afterGroup = tokens.after(first);
    if (tokens.at(first) === '(' && afterGroup < end && /^[\w(&]/.test(tokens.at(afterGroup)))
      return this.type(first + 1, afterGroup - 1);
    if (tokens.at(first) === '*') return through(this.expression(first + 1, end), 'pointee', file);
    if (tokens.at(first) === '&') return pointerTo(this.expression(first + 1, end), file);
    let isComputed = false;
    for (let index = first; index < end; index = this.afterPart(index, end)) {
      const text = tokens.at(index);
      isComputed = text !== ',' && text !== ':' && (isComputed || /^[-+*/%<>=!&|^]$/.test(text));
    }
    return isComputed || first >= end ? NONE : this.endingAt(end - 1);
  }

  /** The index after a token or group, and after the template arguments of a name. */
  private afterPart(index: number, end: number): number {
    const next = this.tokens.isWord(index) ? this.tokens.afterAngles(index + 1) : this.tokens.after(index);
    return next > end ? index + 1 : next;
  }

  /** The type that these tokens spell, without its template arguments. */
  type(first: number, end: number): TermId {
    const { tokens, file } = this;
    const words = tokens.texts.slice(first, end).filter((text) => !SPECIFIERS.has(text));
    const pointers = words.filter((text) => text === '*').length;
    const path = words
      .filter((text) => text !== '*' && text !== '&')
      .join('')
      .replace(/<.*>$/, '');
    if (path === 'char' && pointers > 0) return file.facts.builtin('ǂtext');
    if (BUILTIN_TYPES.has(words[0] ?? '') && words[0] !== 'wchar_t' && words[0] !== 'auto')
      return pointerTo(builtinNamed(path, file), file, pointers);
    if (!/^[\w:]+$/.test(path)) return NONE;
    const { owner } = file.regions.at(tokens.spanOf(first, end).start);
    return pointerTo(
      file.facts.instance(this.macro?.parameter(path) ?? writtenPath(path, owner, 'type', file)),
      file,
      pointers,
    );
  }
}
