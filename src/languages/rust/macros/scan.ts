import { blank } from '../../shared/blank.js';
import { countBefore } from '../../shared/masking.js';

/** A use of a macro, found without the parser, which sees its arguments as tokens only. */
export interface MacroCall {
  name: string;
  /** Where its path starts, and where the last segment does. */
  start: number;
  nameStart: number;
  /** The offsets of its brackets. */
  open: number;
  close: number;
  /** It stands directly in a file, module, trait or `impl`, or in a macro call that does. */
  amongItems: boolean;
  isTopLevel: boolean;
}

export interface Scan {
  /** The text with comments blanked, and literals reduced to their quotes. */
  code: string;
  /** Inner calls come before those around them. */
  calls: MacroCall[];
}

const COMMENT_OR_LITERAL = /\/\/[^\n]*|\/\*|\b[bc]?r#*"|"(?:[^"\\]|\\[^])*"|'(?:\\[^][^'\n]{0,8}|[^'\\\n])'/gu;
const MACRO_OR_BRACKET = /\b(\w+)!(\s+\w+)?\s*[([{]|[()[\]{};]/g;
const ITEM_CONTAINER = /^(?![^]*\bfn\s+\w)[^]*\b(?:mod|impl|trait|extern)\b/;

/** Their arguments are code for another program, or no code. */
const QUOTING = /^(?:(?:parse_)?quote(?:_spanned)?|stringify|cfg|concat_idents|macro_rules)$/;

let latest: { text: string; scan: Scan } | undefined;

/** Both the mask and the extraction that follows it need this, so the latest result is kept. */
export function scanMacros(text: string): Scan {
  if (latest?.text !== text) {
    const code = bareCode(text);
    latest = { text, scan: { code, calls: findCalls(code) } };
  }
  return latest.scan;
}

export function isQuoting(call: MacroCall): boolean {
  return QUOTING.test(call.name);
}

/** The innermost macro call whose arguments hold the offset. */
export function macroAround(text: string, offset: number): MacroCall | undefined {
  const { calls } = scanMacros(text);
  let index = countBefore(calls, 'close', offset);
  while (index < calls.length && calls[index]!.open > offset) index++;
  return calls[index];
}

function bareCode(text: string): string {
  const parts: string[] = [];
  let done = 0;
  COMMENT_OR_LITERAL.lastIndex = 0;
  for (let match = COMMENT_OR_LITERAL.exec(text); match; match = COMMENT_OR_LITERAL.exec(text)) {
    const end = endOfToken(text, match[0], match.index);
    const spaces = blank(text.slice(match.index, end));
    parts.push(text.slice(done, match.index), match[0].startsWith('/') ? spaces : `"${spaces.slice(1, -1)}"`);
    done = COMMENT_OR_LITERAL.lastIndex = end;
  }
  return parts.join('') + text.slice(done);
}

function endOfToken(text: string, token: string, start: number): number {
  if (token === '/*') return endOfBlockComment(text, start);
  if (!/^\w/.test(token)) return start + token.length;
  const closing = `"${token.replace(/[^#]/g, '')}`;
  const end = text.indexOf(closing, start + token.length);
  return end < 0 ? text.length : end + closing.length;
}

function endOfBlockComment(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

interface Bracket {
  call?: Omit<MacroCall, 'close'>;
  holdsItems: boolean;
  isQuoted: boolean;
  isFile?: true;
  /** Where the item or statement began that the bracket is part of. */
  itemStart: number;
}

function findCalls(code: string): MacroCall[] {
  const calls: MacroCall[] = [];
  const brackets: Bracket[] = [{ holdsItems: true, isQuoted: false, isFile: true, itemStart: 0 }];
  let itemStart = 0;
  for (const match of code.matchAll(MACRO_OR_BRACKET)) {
    const at = match.index + match[0].length - 1;
    const around = brackets.at(-1)!;
    if ('([{'.includes(code[at]!)) {
      brackets.push(openBracket(code, match, around, itemStart));
      itemStart = at + 1;
    } else if (code[at] === ';' || brackets.length === 1) {
      itemStart = at + 1;
    } else {
      brackets.pop();
      if (around.call) calls.push({ ...around.call, close: at });
      itemStart = code[at] === '}' ? at + 1 : around.itemStart;
    }
  }
  return calls;
}

function openBracket(code: string, match: RegExpExecArray, around: Bracket, itemStart: number): Bracket {
  const [token, name, definedName] = match;
  const open = match.index + token.length - 1;
  if (name === undefined || around.isQuoted || /^(?:if|while|return|match|in)$/.test(name)) {
    const isBody = token === '{' && around.holdsItems;
    const isBranch = around.call?.name === 'cfg_if';
    const holdsItems = isBody && (isBranch || ITEM_CONTAINER.test(code.slice(itemStart, open)));
    return { holdsItems, isQuoted: around.isQuoted, itemStart };
  }
  if (definedName !== undefined) return { holdsItems: false, isQuoted: name === 'macro_rules', itemStart };
  const path = /(?:\w*::)*$/.exec(code.slice(Math.max(0, match.index - 80), match.index))![0];
  const start = match.index - path.length;
  const amongItems = around.holdsItems && /^\s*(?:#[^]*\]\s*)?$/.test(code.slice(itemStart, start));
  const call = { name, start, nameStart: match.index, open, amongItems, isTopLevel: around.isFile === true };
  return { call, holdsItems: amongItems, isQuoted: QUOTING.test(name), itemStart };
}
