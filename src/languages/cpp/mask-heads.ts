import type { Tokens } from './tokens.js';
import {
  BUILTIN_TYPES,
  EXTENSION_CALLS,
  EXTENSION_WORDS,
  FUNCTION_SUFFIXES,
  isKeyword,
  looksLikeMacro,
  SPECIFIERS,
} from './words.js';

/** A name in the head of a declaration, with its qualifiers and template arguments, or a macro with its arguments. */
interface Word {
  first: number;
  end: number;
  kind: 'builtin' | 'macro' | 'name' | 'special';
}

const ANNOTATION = /API|EXPORT|EXTERN|CALL|INLINE|DECL|ATTR|STATIC|CONST|UNUSED|^_|^(?:IN|OUT|OPTIONAL)$/;

/**
 * A declaration has one type and one name, so any further words before its parameters or value are macros. Hides those,
 * and the macros after the parameters. Gives the index at which the head ends.
 */
export function maskHead(tokens: Tokens, first: number, className: string): number {
  const { words, end } = readWords(tokens, first, className);
  const isWrapped = words.length > 0 && isWrappedName(tokens, end);
  // In `int EXPORTED(open)(char *path)`, the macro only decorates the name.
  if (isWrapped && words.length > 1 && looksLikeMacro(tokens.at(end - 1))) tokens.hide(words.pop()!.first, end);
  const nameFollows = isWrapped || (tokens.at(end) === '(' && /^[*&^]$/.test(tokens.at(end + 1)));
  for (const word of surplusWords(tokens, words, nameFollows)) tokens.hide(word.first, word.end);
  if (isWrapped) {
    tokens.hide(end);
    tokens.hide(end + 2);
    return maskSuffixes(tokens, end + 3);
  }
  return tokens.at(end) === '(' || tokens.at(end) === '[' ? maskSuffixes(tokens, end) : end;
}

/** `char *(name)(int size)` keeps a macro of that name from being expanded. */
function isWrappedName(tokens: Tokens, open: number): boolean {
  const isInPlace = tokens.at(open) === '(' && tokens.at(open + 2) === ')' && tokens.at(open + 3) === '(';
  return isInPlace && tokens.isWord(open + 1) && !isKeyword(tokens.at(open + 1)) && tokens.at(open - 1) !== 'operator';
}

/** Whether the tokens from `first` on are a declaration with nothing missing. */
export function isCompleteHead(tokens: Tokens, first: number, className: string): boolean {
  const { words, end } = readWords(tokens, first, className, 2);
  const isPointerToFunction = words.length === 1 && tokens.at(end) === '(' && tokens.at(end + 1) === '*';
  return words.length > 1 || words[0]?.kind === 'special' || words[0]?.kind === 'builtin' || isPointerToFunction;
}

function readWords(tokens: Tokens, first: number, className: string, limit = Infinity): { words: Word[]; end: number } {
  const words: Word[] = [];
  let index = first;
  while (words.length < limit) {
    const text = tokens.at(index);
    if (EXTENSION_CALLS.has(text)) index = tokens.afterCall(index);
    else if (text === '[' && tokens.at(index + 1) === '[') index = tokens.after(index);
    else if (SPECIFIERS.has(text) || EXTENSION_WORDS.has(text) || text === '*' || text === '&') index++;
    else if (BUILTIN_TYPES.has(text) && words.at(-1)?.kind === 'builtin') index++;
    else if (tokens.isWord(index) || text === '::' || text === '~') {
      words.push(readWord(tokens, index, words, className));
      index = words.at(-1)!.end;
    } else break;
  }
  return { words, end: index };
}

function readWord(tokens: Tokens, first: number, before: readonly Word[], className: string): Word {
  const text = tokens.at(first);
  if (BUILTIN_TYPES.has(text)) return { first, end: first + 1, kind: 'builtin' };
  if (text === 'decltype' || /^_*typeof_*$/.test(text)) return { first, end: tokens.afterCall(first), kind: 'builtin' };
  const parts: string[] = [];
  let end = text === '::' ? first : first - 1;
  do {
    end++;
    if (tokens.at(end) === 'operator') return operatorWord(tokens, first, end);
    if (tokens.at(end) === '~') return { first, end: end + 2, kind: 'special' };
    parts.push(tokens.at(end));
    end = tokens.afterAngles(end + 1);
  } while (tokens.at(end) === '::');
  const isCalled = tokens.at(end) === '(' && !/^[*&]$/.test(tokens.at(end + 1));
  if (isCalled && parts.at(-1) === (parts.at(-2) ?? className)) return { first, end, kind: 'special' };
  if (end > first + 1 || !looksLikeMacro(text)) return { first, end, kind: 'name' };
  if (!isCalled) return { first, end, kind: 'macro' };
  const next = tokens.after(end);
  const nameFollows =
    tokens.isWord(next) && !FUNCTION_SUFFIXES.has(tokens.at(next)) && !looksLikeMacro(tokens.at(next));
  const nameIsKnown =
    before.length > 1 &&
    before.at(-1)!.kind === 'name' &&
    before.some(({ kind }, at) => at < before.length - 1 && (kind !== 'macro' || before.length === 2));
  return nameFollows || nameIsKnown ? { first, end: next, kind: 'macro' } : { first, end, kind: 'name' };
}

/** A conversion operator has no type before it. */
function operatorWord(tokens: Tokens, first: number, keyword: number): Word {
  let end = keyword + 2;
  while (!['(', ';', ''].includes(tokens.at(end))) end++;
  const converts = tokens.isWord(keyword + 1) && !/^(?:new|delete)$/.test(tokens.at(keyword + 1));
  return { first, end, kind: converts ? 'special' : 'name' };
}

function surplusWords(tokens: Tokens, words: readonly Word[], nameFollows: boolean): Word[] {
  const special = words.find(({ kind }) => kind === 'special');
  if (special) return [...words.filter((word) => word.first < special.first), ...misleadingSpecifiers(tokens, special)];
  if (words.length <= (nameFollows ? 1 : 2)) return [];
  const plain = words.filter(({ kind }) => kind !== 'macro');
  const lastPlain = plain.at(-1);
  const plainIsName =
    lastPlain?.kind === 'name' &&
    (plain.length > 1 || lastPlain === words.at(-1) || words.at(-1)!.end > words.at(-1)!.first + 1);
  const name = nameFollows ? undefined : plainIsName ? lastPlain : words.at(-1);
  const before = words.filter((word) => word.first < (name?.first ?? Infinity));
  const type =
    before.find(({ kind }) => kind === 'builtin') ??
    before.findLast(({ kind }) => kind === 'name') ??
    before.find(({ first }) => !ANNOTATION.test(tokens.at(first))) ??
    before.at(-1);
  return words.filter((word) => word !== name && word !== type);
}

/** After `inline`, the grammar takes the `Stream::operator` of `Stream::operator bool()` for a type. */
function misleadingSpecifiers(tokens: Tokens, { first, end }: Word): Word[] {
  if (!tokens.texts.slice(first + 1, end).includes('operator')) return [];
  let start = first;
  while (/^(?:inline|constexpr)$/.test(tokens.at(start - 1))) start--;
  return start < first ? [{ first: start, end: first, kind: 'macro' }] : [];
}

export function maskSuffixes(tokens: Tokens, parameters: number): number {
  let index = parameters;
  if (hasOldStyleParameters(tokens, parameters)) {
    const body = tokens.texts.indexOf('{', parameters);
    tokens.hide(tokens.after(parameters), body);
    return body;
  }
  for (;;) {
    const text = tokens.at(index);
    if (text === '(' && index === parameters) maskParameters(tokens, index);
    if (text === '(' || text === '[' || text === '&') index = tokens.after(index);
    else if (text === 'requires') return index;
    else if (FUNCTION_SUFFIXES.has(text) || EXTENSION_CALLS.has(text)) index++;
    else if (looksLikeMacro(text) || text === 'asm') tokens.hide(index, (index = tokens.afterCall(index)));
    else return index;
  }
}

/** `IN HANDLE file`, `int flags UNUSED`, and `Options options = {}`, which the grammar cannot read. */
function maskParameters(tokens: Tokens, open: number): void {
  const close = tokens.after(open) - 1;
  for (let index = open; index < close; index = index === open ? open + 1 : tokens.after(index)) {
    if (tokens.at(index) === '{' && tokens.at(index - 1) === '=') {
      tokens.hide(index, tokens.after(index));
      tokens.replace(index, '0');
    }
    if (index !== open && tokens.at(index) !== ',') continue;
    const { words } = readWords(tokens, index + 1, '');
    for (const word of surplusWords(tokens, words, false)) tokens.hide(word.first, word.end);
    const [type] = words;
    if (words.length === 2 && type!.kind === 'macro' && type!.end === type!.first + 4) {
      // `BY_REFERENCE(Item) item`
      tokens.hide(type!.first, type!.first + 2);
      tokens.hide(type!.end - 1);
    }
  }
}

/** `int add(a, b) int a, b; {` */
function hasOldStyleParameters(tokens: Tokens, open: number): boolean {
  const next = tokens.after(open);
  const names = tokens.texts.slice(open + 1, next - 1).filter((text) => text !== ',');
  if (tokens.at(open) !== '(' || !tokens.isWord(next) || names.length * 2 !== next - open - 1) return false;
  const body = tokens.texts.indexOf('{', next);
  const declared = tokens.texts.slice(next, Math.min(body, next + 8));
  return tokens.at(body - 1) === ';' && names.some((name) => !BUILTIN_TYPES.has(name) && declared.includes(name));
}
