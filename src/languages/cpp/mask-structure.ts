import { maskBody, maskEnumerators } from './mask-bodies.js';
import { isCompleteHead, maskHead, maskSuffixes } from './mask-heads.js';
import type { Span } from '../shared/blank.js';
import type { Tokens } from './tokens.js';
import { EXTENSION_CALLS, isKeyword, looksLikeMacro } from './words.js';

const RECORD_KEYWORD = /^(?:class|struct|union|enum)$/;
const CLASS_MACRO = /^[A-Z\d_]+_(?:GROUP|CLASS|STRUCT|INTERFACE)(?:_[A-Z]+)?$/;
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
  const generated = generatedClassAt(tokens, index) ?? suiteAt(tokens, index);
  if (generated) return generated;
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

/** `TEST_GROUP(Name) {…};` and `DECLARE_CLASS(Name, Base) {…};` read as structs. */
function generatedClassAt(tokens: Tokens, macro: number): { className: string; bodyStart: number } | undefined {
  const open = tokens.afterCall(macro);
  if (!CLASS_MACRO.test(tokens.at(macro)) || tokens.at(open) !== '{' || tokens.at(tokens.after(open)) !== ';')
    return undefined;
  if (!tokens.isWord(macro + 2) || !/^[,)]$/.test(tokens.at(macro + 3))) return undefined;
  tokens.replace(macro, 'struct'.padEnd(tokens.at(macro).length));
  tokens.hide(macro + 1);
  tokens.hide(open - 1);
  if (open > macro + 4) tokens.replace(macro + 3, ':');
  return { className: tokens.at(macro + 2), bodyStart: open + 1 };
}

/** `TEST_SUITE("title") {…}` holds declarations, and reads as a namespace without a name. */
function suiteAt(tokens: Tokens, macro: number): { className: string; bodyStart: number } | undefined {
  const open = tokens.afterCall(macro);
  if (!tokens.at(macro).endsWith('TEST_SUITE') || tokens.at(open) !== '{') return undefined;
  tokens.hide(macro, open);
  tokens.replace(macro, 'namespace'.padEnd(tokens.at(macro).length));
  return { className: '', bodyStart: open + 1 };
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
  const rowEnd = afterRow(tokens, index);
  if (rowEnd !== undefined) {
    tokens.hide(index, rowEnd);
    return rowEnd;
  }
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
  // Nothing else begins with a name and arguments, and goes on without a body.
  const isCall =
    next === '(' &&
    tokens.isWord(index) &&
    !isKeyword(text) &&
    (!tokens.isWord(tokens.afterCall(index)) ||
      (className === '' &&
        tokens.startsLine(tokens.afterCall(index)) &&
        tokens.at(tokens.afterCall(index)) === text)) &&
    !/^[{(:]$/.test(tokens.at(tokens.afterCall(index)));
  if (
    !(looksLikeMacro(text) || isCall || (next === '(' && /^[A-Z]$/.test(text))) ||
    text === className ||
    next === '::' ||
    next === '<' ||
    EXTENSION_CALLS.has(text)
  )
    return undefined;
  return next === '(' && tokens.at(index + 2) !== '*'
    ? afterMacroCall(tokens, index, className)
    : afterBareMacro(tokens, index, className);
}

/** An included file may hold nothing but the rows of a table: `{"open", do_open},` or `[OPEN] = do_open,`. */
function afterRow(tokens: Tokens, first: number): number | undefined {
  const text = tokens.at(first);
  const isDesignated = text === '.' || (text === '[' && tokens.at(first + 1) !== '[');
  let end = text === ',' ? first : tokens.after(first);
  if (isDesignated) while (!/^[,;}]?$/.test(tokens.at(end))) end = tokens.after(end);
  if (tokens.at(end) === ',') return end + 1;
  return tokens.at(end) === '' && (isDesignated || text === '{' || tokens.at(first - 1) === ',') ? end : undefined;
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
    follower !== tokens.at(index) &&
    !STARTS_DECLARATION.test(follower) &&
    !isCompleteHead(tokens, end, className);
  if (wrapsFunction || (isType && !hasComma(tokens, index + 1)) || (follower === '*' && !hasComma(tokens, index + 1))) {
    // `UNUSED(static int f(void)) {` and `API(int) f(void);`
    tokens.hide(index, index + 2);
    tokens.hide(end - 1);
    return afterDeclaration(tokens, end);
  }
  if (isType && /IF/.test(tokens.at(index))) {
    // In `ENABLE_IF(condition, (Result)) f();` the last argument is the type.
    let last = end - 2;
    while (last > index + 2 && tokens.at(tokens.openerOf(last) - 1) !== ',') last = tokens.openerOf(last) - 1;
    const brackets = Number(tokens.at(last) === ')');
    tokens.hide(index, tokens.openerOf(last) + brackets);
    tokens.hide(end - 1 - brackets, end);
    return afterDeclaration(tokens, end);
  }
  if (follower === '(' && /^(?:\{|const|noexcept)$/.test(tokens.at(tokens.after(end)))) {
    // `SCENE(Act, Name)(Cue &cue) {` does too, with the second list as its parameters.
    tokens.hide(index + 1, end);
    return afterDeclaration(tokens, maskSuffixes(tokens, end));
  }
  if (follower === '{' || isType) {
    // `TEST(Suite, Name) {` reads as a constructor once its arguments are gone.
    tokens.hide(index + 1 + Number(!isType), end - Number(!isType));
    return afterDeclaration(tokens, end);
  }
  const isContinued = /^(?:->|\.|=)$/.test(follower);
  const last = isContinued ? afterDeclaration(tokens, end) : end + Number(follower === ';');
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
    if (isEnumBody(tokens, index)) {
      maskEnumerators(tokens, index);
      return afterRecord(tokens, end);
    }
    maskBody(tokens, index);
    // Braces that initialise a member or a variable do not end the declaration.
    if (!/^[,{;(]$/.test(tokens.at(end))) return end;
  }
}

function isEnumBody(tokens: Tokens, open: number): boolean {
  let index = open - 1;
  while (tokens.at(index) !== 'enum' && (tokens.isWord(index) || tokens.at(index).startsWith(':'))) index--;
  return tokens.at(index) === 'enum';
}
