import { isCompleteHead, maskHead } from './mask-heads.js';
import type { Span } from './scan.js';
import type { Tokens } from './tokens.js';
import { BUILTIN_TYPES, EXTENSION_CALLS, isKeyword, looksLikeMacro, SPECIFIERS } from './words.js';

const RECORD_KEYWORD = /^(?:class|struct|union|enum)$/;
const TAKES_TYPES = /^(?:container_of|va_arg|\w*_entry\w*|\w+_(?:new|cast))$/;
const STARTS_DECLARATION =
  /^(?:|\}|class|struct|union|enum|namespace|template|typedef|using|extern|static|public|private|protected)$/;

/** Walks the declarations of a file, hiding the macros that would keep the grammar from reading them. Gives the extent of each function and variable. */
export function maskDeclarations(tokens: Tokens): Span[] {
  const classNames: string[] = [];
  const declarations: Span[] = [];
  for (let index = 0; index < tokens.texts.length;) {
    const className = classNames.at(-1) ?? '';
    if (tokens.at(index) === '}') {
      index = classNames.pop() ? afterRecord(tokens, index + 1) : index + 1;
      continue;
    }
    const container = containerAt(tokens, index);
    if (container) classNames.push(container.className);
    const next = container?.bodyStart ?? afterPrefix(tokens, index, className);
    const end = next ?? afterDeclaration(tokens, maskHead(tokens, index, className));
    if (next === undefined || (!container && tokens.at(end - 1) === '}')) declarations.push(tokens.spanOf(index, end));
    index = end;
  }
  return declarations;
}

/** A namespace, a linkage block or a class that opens here. An unnamed class is called `?`. */
function containerAt(tokens: Tokens, first: number): { className: string; bodyStart: number } | undefined {
  let index = first;
  while (/^(?:typedef|static|const|inline|volatile)$/.test(tokens.at(index))) index++;
  const keyword = tokens.at(index++);
  if (keyword === 'extern' && tokens.at(index + 1) === '{') return { className: '', bodyStart: index + 2 };
  if (keyword !== 'namespace' && !RECORD_KEYWORD.test(keyword)) return undefined;
  if (keyword === 'enum' && RECORD_KEYWORD.test(tokens.at(index))) index++;
  const words: number[] = [];
  for (; tokens.isWord(index) || tokens.at(index) === '::' || tokens.at(index) === '[';) {
    const text = tokens.at(index);
    if (tokens.isWord(index) && text !== 'final' && !EXTENSION_CALLS.has(text)) words.push(index);
    index = looksLikeMacro(text) || EXTENSION_CALLS.has(text) ? tokens.afterCall(index) : tokens.after(index);
    index = tokens.afterAngles(index);
  }
  const isForward = keyword === 'class' && tokens.at(index) === ';';
  if (!isForward && tokens.at(index) !== '{' && tokens.at(index) !== ':') return undefined;
  const name = hideAllButName(tokens, words);
  while (!['{', ';', ''].includes(tokens.at(index))) index = tokens.after(index);
  if (tokens.at(index) !== '{' || keyword === 'enum') return undefined;
  return { className: keyword === 'namespace' ? '' : name || '?', bodyStart: index + 1 };
}

function hideAllButName(tokens: Tokens, words: readonly number[]): string {
  const isMacro = (word: number): boolean =>
    looksLikeMacro(tokens.at(word)) && !/^(?:::|<)$/.test(tokens.at(word + 1)) && tokens.at(word - 1) !== '::';
  const name = words.findLast((word) => !isMacro(word)) ?? words.findLast((word) => tokens.at(word + 1) !== '(');
  for (const word of words) if (word !== name && isMacro(word)) tokens.hide(word, tokens.afterCall(word));
  return tokens.at(name ?? -1);
}

/** `} PACKED name;` */
function afterRecord(tokens: Tokens, first: number): number {
  if (looksLikeMacro(tokens.at(first)) && (tokens.at(first + 1) === '(' || tokens.isWord(first + 1))) {
    tokens.hide(first, tokens.afterCall(first));
  }
  return afterDeclaration(tokens, first);
}

/** Passes over a label, a template's parameters or a macro that stands before a declaration or in place of one. */
function afterPrefix(tokens: Tokens, index: number, className: string): number | undefined {
  const [text, next] = [tokens.at(index), tokens.at(index + 1)];
  if (text === 'template') return tokens.afterAngles(index + 1);
  if (text === 'extern' && next.startsWith('"')) return index + 2;
  if (/^(?:public|private|protected)$/.test(text)) {
    if (/^(?:slots|Q_SLOTS)$/.test(next)) tokens.hide(++index);
    return tokens.at(index + 1) === ':' ? index + 2 : index + 1;
  }
  if (/^(?:signals|Q_SIGNALS)$/.test(text) && next === ':') {
    tokens.replace(index, 'public'.padEnd(text.length));
    return index + 2;
  }
  if (text === 'using' || text === 'namespace' || /static_assert$/i.test(text)) return afterDeclaration(tokens, index);
  if (!looksLikeMacro(text) || text === className || next === '::' || next === '<' || EXTENSION_CALLS.has(text))
    return undefined;
  return next === '(' && tokens.at(index + 2) !== '*'
    ? afterMacroCall(tokens, index, className)
    : afterBareMacro(tokens, index, className);
}

function afterBareMacro(tokens: Tokens, index: number, className: string): number | undefined {
  const next = index + 1;
  const isAlone =
    tokens.startsLine(next) && (looksLikeMacro(tokens.at(next)) || isCompleteHead(tokens, next, className));
  if (!isAlone && tokens.at(next) !== ';' && !STARTS_DECLARATION.test(tokens.at(next))) return undefined;
  tokens.hide(index);
  return next;
}

function afterMacroCall(tokens: Tokens, index: number, className: string): number {
  const end = tokens.afterCall(index);
  const follower = tokens.at(end);
  const wrapsFunction = tokens.at(end - 2) === ')' && isKeyword(tokens.at(index + 2)) && !hasComma(tokens, index + 1);
  const isType =
    tokens.isWord(end) &&
    !looksLikeMacro(follower) &&
    !STARTS_DECLARATION.test(follower) &&
    !isCompleteHead(tokens, end, className);
  if (wrapsFunction || (isType && !hasComma(tokens, index + 1)) || (follower === '*' && !hasComma(tokens, index + 1))) {
    // `UNUSED(static int f(void)) {` and `API(int) f(void);`
    tokens.hide(index, index + 2);
    tokens.hide(end - 1);
    return afterDeclaration(tokens, end);
  }
  if (follower === '{' || isType) {
    // `TEST(Suite, Name) {` reads as a constructor once its arguments are gone.
    tokens.hide(index + 1 + Number(!isType), end - Number(!isType));
    return afterDeclaration(tokens, end);
  }
  let last = end;
  if (/^(?:->|\.|=)$/.test(follower)) last = afterDeclaration(tokens, end);
  else if (follower === ';') last++;
  tokens.hide(index, last);
  return last;
}

function hasComma(tokens: Tokens, open: number): boolean {
  const end = tokens.after(open) - 1;
  for (let index = open + 1; index < end; index = tokens.after(index)) if (tokens.at(index) === ',') return true;
  return false;
}

/** Goes to the end of the declaration, masking any body on the way. */
function afterDeclaration(tokens: Tokens, from: number): number {
  for (let index = from; ; index = tokens.after(index)) {
    const text = tokens.at(index);
    if (text === ';') return index + 1;
    if (text === '' || text === '}') return index;
    if (text !== '{') continue;
    const end = tokens.after(index);
    maskBody(tokens, index, end);
    // Braces that initialise a member or a variable, and those of an enum, do not end the declaration.
    const isEnum = tokens.texts.slice(from, index).includes('enum') || tokens.at(end + 1) === ';';
    if (!/^[,{;]$/.test(tokens.at(end)) && !(isEnum && tokens.at(index - 1) !== ')')) return end;
  }
}

/** Macros in a body that take a type, or that are statements without a semicolon, such as `list_for_each(…) {`. */
function maskBody(tokens: Tokens, open: number, end: number): void {
  for (let index = open + 1; index < end; index++) {
    const [before, text] = [tokens.at(index - 1), tokens.at(index)];
    if (tokens.at(index + 1) === '(' && (looksLikeMacro(text) || TAKES_TYPES.test(text)))
      maskArguments(tokens, index + 1);
    // The grammar knows neither `new T*[n]` nor `->*`.
    if (text === '*' && (before === '->' || (tokens.at(index + 1) === '[' && before !== 'operator')))
      tokens.hide(index);
    if (!/^(?:[;{}]|else)$/.test(before) || !tokens.isWord(index) || isKeyword(text)) continue;
    const next = tokens.afterCall(index);
    const startsStatement = tokens.isWord(next) && tokens.startsLine(next);
    if (/^(?:emit|Q_EMIT)$/.test(text) && tokens.isWord(index + 1)) tokens.hide(index);
    else if (next > index + 1 && (tokens.at(next) === '{' || startsStatement)) tokens.insertBefore(next, ';');
    else if (next === index + 1 && looksLikeMacro(text) && startsStatement) tokens.hide(index);
  }
}

/** A macro's argument may be a type or an operator. A named type keeps its name, and the others become numbers. */
function maskArguments(tokens: Tokens, open: number): void {
  const close = tokens.after(open) - 1;
  for (let first = open + 1, end = first; first < close; first = ++end) {
    while (end < close && tokens.at(end) !== ',') end = tokens.after(end);
    const words = tokens.texts.slice(first, Math.min(end, first + 6));
    const isType =
      SPECIFIERS.has(words[0]!) ||
      (BUILTIN_TYPES.has(words[0]!) && words[1] !== '(') ||
      /^[*&]$/.test(tokens.at(end - 1));
    if (!isType && (words.length === 0 || !words.every((word) => /^[-+*/%<>=!&|^]$/.test(word)))) continue;
    const name = words.findIndex((word, index) => tokens.isWord(first + index) && !isKeyword(word));
    tokens.hide(first, end);
    tokens.replace(first + Math.max(name, 0), name < 0 ? '0'.padEnd(words[0]!.length) : words[name]!);
  }
}
