import { countBefore } from '../shared/masking.js';
import { withoutDirectives } from './conditionals.js';
import { maskDeclarations } from './mask-structure.js';
import { scan } from './scan.js';
import type { Span } from '../shared/blank.js';
import type { Scan } from './scan.js';
import { Tokens } from './tokens.js';
import { CPP_KEYWORDS, EXTENSION_CALLS, EXTENSION_WORDS, looksLikeMacro } from './words.js';

const SURELY_CPP =
  /::|\b(?:namespace|class)\s+\w+[\w\s]*[{:;]|\btemplate\s*<|\b(?:public|private)\s*:|\boperator\s*[^\w\s;,)]|\busing\s+\w|\bconst\s+\w+\s*&|\)\s*const\s*[{;]/;

/** A file made ready for the parser, which knows no preprocessor. */
export class Source {
  readonly scan: Scan;
  private readonly disabled: Span[];
  private readonly inactive: Span[];
  private readonly switched: Span[];
  readonly isHeader: boolean;
  readonly isC: boolean;
  /** What the parser is given: as long as the text, and with the same line ends. */
  masked: string;
  /** The functions and variables, as far as brackets and semicolons tell them apart. */
  readonly declarations: Span[];

  constructor(
    readonly text: string,
    readonly dialect: string,
  ) {
    this.scan = scan(text);
    const { code, disabled, inactive, optional } = withoutDirectives(this.scan);
    this.disabled = disabled;
    this.inactive = inactive;
    this.switched = [...inactive, ...optional];
    this.isHeader = dialect !== 'c' && dialect !== 'cpp';
    this.isC = dialect === 'c' || (!dialect.startsWith('cpp') && !SURELY_CPP.test(code));
    const tokens = tokensOf(code, this.isC);
    this.declarations = maskDeclarations(tokens);
    this.masked = tokens.edited();
  }

  /** The outermost branch around the offset that is for another platform. */
  inactiveBranchAt(offset: number): Span | undefined {
    return this.inactive.findLast(({ start, end }) => start <= offset && offset < end);
  }

  /** Whether the default configuration leaves out what stands at the offset. */
  isSwitchedOff(offset: number): boolean {
    return this.switched.some(({ start, end }) => start <= offset && offset < end);
  }

  /** Whether what starts at the offset is hidden from the parser, and no part of a function or variable. */
  isBetweenDeclarations(offset: number): boolean {
    const before = this.declarations[countBefore(this.declarations, 'start', offset + 1) - 1];
    return this.masked[offset] === ' ' && (before?.end ?? 0) <= offset && !this.isDisabled(offset);
  }

  isDisabled(offset: number): boolean {
    return this.disabled.some(({ start, end }) => start <= offset && offset < end);
  }
}

let latest: Source | undefined;

/** Both the mask and the extraction that follows it need this, so the latest one is kept. */
export function sourceOf({ text, dialect }: { text: string; dialect: string }): Source {
  if (latest?.text !== text || latest.dialect !== dialect) latest = new Source(text, dialect);
  return latest;
}

function tokensOf(code: string, isC: boolean): Tokens {
  // A raw string may have had line ends, which a plain one cannot hold.
  const plain = code.replace(/"[^"]*"/g, (literal) => (literal.includes('\n') ? `0${literal.slice(1, -1)} ` : literal));
  const tokens = new Tokens(plain.replace(/\\(?=\r?\n)/g, ' '), isC);
  tokens.texts.forEach((text, index) => {
    if (EXTENSION_CALLS.has(text)) tokens.hide(index, tokens.afterCall(index));
    else if (EXTENSION_WORDS.has(text)) tokens.hide(index);
    else if (tokens.isRun(index, '<<<') && tokens.at(index - 1) !== 'operator')
      tokens.hide(index, afterLaunch(tokens, index));
    else if (isCallingConvention(tokens, index)) tokens.rename(index, '*');
    else if (precedesGlobalName(tokens, index)) tokens.drop(index);
    else if (isPartOfString(tokens, index)) tokens.hide(index, tokens.afterCall(index));
    else if (text === ':' && tokens.at(index - 1) === 'enum') tokens.hide(index, tokens.texts.indexOf('{', index));
    else if (isC && CPP_KEYWORDS.has(text)) tokens.rename(index, `${text.slice(0, -1)}_`);
  });
  return tokens;
}

/** CUDA's `kernel<<<blocks, threads>>>(…)` is a call without its configuration. */
function afterLaunch(tokens: Tokens, first: number): number {
  for (let index = first; !/^[;}]?$/.test(tokens.at(index)); index = tokens.after(index))
    if (tokens.isRun(index, '>>>(')) return index + 3;
  return first;
}

/** `int (WINAPI *handler)(void)` */
function isCallingConvention(tokens: Tokens, index: number): boolean {
  const isInPlace = tokens.at(index - 1) === '(' && tokens.at(index + 1) === '*' && tokens.at(index + 3) === ')';
  return isInPlace && tokens.at(index + 4) === '(' && looksLikeMacro(tokens.at(index));
}

/** `API ::lib::Result run()` */
function precedesGlobalName(tokens: Tokens, index: number): boolean {
  const isApart = tokens.at(index + 1) === '::' && !tokens.touchesNext(index) && tokens.touchesNext(index + 1);
  return isApart && looksLikeMacro(tokens.at(index));
}

/** `"%" PRIu64 "\n"` */
function isPartOfString(tokens: Tokens, index: number): boolean {
  const besideString = tokens.at(index - 1).startsWith('"') || tokens.at(tokens.afterCall(index)).startsWith('"');
  return besideString && /^[A-Z_]{2}/.test(tokens.at(index)) && tokens.at(index - 2) !== 'extern';
}
