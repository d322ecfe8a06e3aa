import type { Tokens } from './tokens.js';
import { BUILTIN_TYPES, isKeyword, looksLikeMacro, SPECIFIERS, STATEMENT_KEYWORDS } from './words.js';

const TAKES_TYPES = /^(?:container_of|va_arg|\w*_entry\w*|\w+_(?:new|cast))$/;

const EXPRESSION_START = /^(?:return|[=(?])$/;

/** Hides what the grammar cannot read between the braces of a function or an initializer. */
export function maskBody(tokens: Tokens, open: number): void {
  const end = tokens.after(open);
  for (let index = open + 1; index < end; index++) {
    const [before, text, next] = [tokens.at(index - 1), tokens.at(index), tokens.at(index + 1)];
    maskUnknownSyntax(tokens, index);
    if (!tokens.isWord(index) || isKeyword(text)) continue;
    const isDeclared = tokens.isWord(index - 1) && !STATEMENT_KEYWORDS.has(before);
    const takesTypes = looksLikeMacro(text) || TAKES_TYPES.test(text) || (tokens.isC && !isDeclared);
    if (next === '(' && takesTypes && text !== '_Generic') maskArguments(tokens, index + 1);
    if (isDeeplyNested(tokens, index)) {
      tokens.replace(index, 'enu');
      tokens.replace(index + 1, 'm ');
    }
    if (/^(?:[;{}]|else)$/.test(before)) maskStatement(tokens, index);
  }
}

/** The grammar knows none of `new const T*[n]`, `->*`, `unsigned(x)`, `typename T::U(x)` and `if CONSTEXPR (x)`. */
function maskUnknownSyntax(tokens: Tokens, index: number): void {
  const [before, text, next] = [tokens.at(index - 1), tokens.at(index), tokens.at(index + 1)];
  if (text === '*' && (before === '->' || (next === '[' && before !== 'operator'))) tokens.hide(index);
  else if (text === 'const' && before === 'new') tokens.hide(index);
  else if (text === 'unsigned' && next === '(') tokens.replace(index, 'uint32_t');
  else if (text === 'typename' && EXPRESSION_START.test(before)) tokens.hide(index);
  else if (before === 'if' && next === '(' && looksLikeMacro(text)) tokens.hide(index);
}

/** An enumerator may have annotations, and a macro may stand for many enumerators. */
export function maskEnumerators(tokens: Tokens, open: number): void {
  const close = tokens.after(open) - 1;
  let state: 'start' | 'named' | 'valued' = 'start';
  for (let index = open + 1; index < close; index = tokens.after(index)) {
    const text = tokens.at(index);
    if (text === ',') {
      if (state === 'start') tokens.hide(index);
      state = 'start';
    } else if (text === '=') {
      state = 'valued';
    } else if (state !== 'valued' && tokens.isWord(index)) {
      if (state === 'named' || tokens.at(index + 1) === '(') tokens.hide(index, tokens.afterCall(index));
      else state = 'named';
    }
  }
}

/** A macro may be a statement without a semicolon, such as `list_for_each(…) {`. */
function maskStatement(tokens: Tokens, index: number): void {
  const text = tokens.at(index);
  const next = tokens.afterCall(index);
  const startsStatement = tokens.isWord(next) && tokens.startsLine(next);
  const endsBlock = tokens.at(next) === '}' && (tokens.at(index - 1) !== '{' || tokens.at(index - 2) === ')');
  if (/^(?:emit|Q_EMIT)$/.test(text) && tokens.isWord(index + 1)) tokens.hide(index);
  else if (next === index + 1) {
    const opensBlock = tokens.at(next) === '{' && /TRY|CATCH|FINALLY/.test(text);
    if (looksLikeMacro(text) && (startsStatement || endsBlock || opensBlock || isAnnotation(tokens, index)))
      tokens.hide(index);
  } else if (tokens.at(next) === '{' || startsStatement || (endsBlock && looksLikeMacro(text))) {
    if (!tokens.insertBefore(next, ';')) tokens.hide(index, next);
  }
}

/** `CONSTEXPR int limit` and `VOLATILE Count count` */
function isAnnotation(tokens: Tokens, index: number): boolean {
  const type = tokens.at(index + 1) === 'const' ? index + 2 : index + 1;
  const isTyped = tokens.isWord(type) && (tokens.at(type + 1) === '::' || isDeclaredName(tokens, type + 1));
  return BUILTIN_TYPES.has(tokens.at(type)) || isTyped;
}

/** A name directly after another. */
function isDeclaredName(tokens: Tokens, index: number): boolean {
  const isName = (at: number): boolean => tokens.isWord(at) && !isKeyword(tokens.at(at));
  return isName(index - 1) && isName(index) && !looksLikeMacro(tokens.at(index));
}

/**
 * The grammar takes `std::map<K, A<B<C>>> name` and `make<std::vector<A<B>>>()` for comparisons. With `enum ` in place
 * of `std::`, only a type can be meant.
 */
function isDeeplyNested(tokens: Tokens, index: number): boolean {
  if (tokens.at(index) !== 'std' || tokens.at(index + 1) !== '::') return false;
  const prefix = tokens.spanOf(index, index + 2);
  if (prefix.end - prefix.start > 'std::'.length) return false;
  const end = tokens.afterAngles(index + 3);
  const isDeclaration = /^[;{}]$/.test(tokens.at(index - 1)) && (tokens.isWord(end) || /^[*&]$/.test(tokens.at(end)));
  const isTypeArgument = tokens.at(index - 1) === '<' && tokens.at(end + 1) === '(';
  if (tokens.at(index + 2) === 'function' || !(isDeclaration || isTypeArgument)) return false;
  const last = isTypeArgument ? end + 1 : end;
  return tokens.texts.slice(last - 3, last).join('') === '>>>';
}

/** A macro's argument may be a type, a declaration or an operator. A named type keeps its name, and the others become numbers. */
function maskArguments(tokens: Tokens, open: number): void {
  const close = tokens.after(open) - 1;
  for (let first = open + 1, end = first; first < close; first = ++end) {
    let declares = false;
    for (; end < close && tokens.at(end) !== ','; end = tokens.after(end)) declares ||= isDeclaredName(tokens, end);
    const words = tokens.texts.slice(first, Math.min(end, first + 6));
    const [start = '', second = ''] = words;
    const isBuiltin = BUILTIN_TYPES.has(start) && !/^[({]$/.test(second);
    const isType = declares || SPECIFIERS.has(start) || isBuiltin || /^[*&]$/.test(tokens.at(end - 1));
    if (!isType && (start === '' || !words.every((word) => /^[-+*/%<>=!&|^]$/.test(word)))) continue;
    const name = words.findIndex((word, index) => tokens.isWord(first + index) && !isKeyword(word));
    tokens.hide(first, end);
    tokens.replace(first + Math.max(name, 0), name < 0 ? '0'.padEnd(start.length) : words[name]!);
  }
}
