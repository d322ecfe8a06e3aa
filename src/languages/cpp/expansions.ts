// A macro that a file both defines and uses in place of a declaration is written out after its use, so that what it
// declares is read like any other code. Facts rest on one file, so the macros of other files stay as they are.
import type { Span } from '../shared/blank.js';
import { Excerpt } from '../shared/excerpt.js';
import { countBefore } from '../shared/masking.js';
import type { Scan } from './scan.js';
import { Tokens } from './tokens.js';
import { looksLikeMacro } from './words.js';

const DEFINITION = /^(\w+)\(([^)]*)\)/;
const CALL = /^[ \t]*(\w+)[ \t]*\(/gm;
const REST = '__VA_ARGS__';

/** Characters. Long macros and arguments multiply, so later uses stay as they are, like those of other files' macros. */
const MOST_ADDED = 1_000_000;

/** A macro, over the stretch of the file in which it is defined. */
interface Template extends Span {
  parameters: string[];
  body: Span;
}

/** The text with each such use followed by its expansion, if it has any. `mayDeclare` tells where a use counts. */
export function withExpansions(text: string, scan: Scan, mayDeclare: (offset: number) => boolean): Excerpt | undefined {
  const templates = templatesIn(scan);
  if (templates.size === 0) return undefined;
  const { code, directives } = scan;
  let tokens: Tokens | undefined;
  const excerpt = new Excerpt(text);
  let done = 0;
  for (const { 0: head, 1: name, index } of code.matchAll(CALL)) {
    const start = index + head.indexOf(name!);
    const template = templates.get(name!)?.findLast((each) => each.start < start);
    if (!template || template.end < start || start < done || !mayDeclare(start)) continue;
    tokens ??= new Tokens(code.replaceAll('\\', ' '), false);
    const macro = tokens.indexAt(start);
    const after = tokens.afterCall(macro);
    const { end } = tokens.spanOf(macro, after);
    const touchesDirective = (directives[countBefore(directives, 'start', end) - 1]?.end ?? 0) > start;
    const isEnded = tokens.at(after) === ';' || /[;}]/.test(tokens.at(tokens.indexAt(template.body.end) - 1));
    if (touchesDirective || !isEnded || tokens.at(after - 1) !== ')') continue;
    if (tokens.indexAt(template.body.end) - tokens.indexAt(template.body.start) > MOST_ADDED / (end - start)) continue;
    const { expansion, moved } = expand(template, argumentsOf(tokens, macro + 1), tokens, text);
    // The use stays, for its link to the macro and for the arguments that were not moved.
    for (const argument of moved.toSorted((a, b) => a.start - b.start)) {
      if (argument.start >= done) excerpt.copy(done, argument.start);
      done = argument.end;
    }
    excerpt.copy(done, end).add('; ').append(expansion);
    done = end;
    if (excerpt.text.length - done > MOST_ADDED) break;
  }
  return done === 0 ? undefined : excerpt.copy(done, text.length);
}

/** The macros with parameters whose bodies are whole, and do not just hand on to another macro. */
function templatesIn({ code, directives }: Scan): Map<string, Template[]> {
  const templates = new Map<string, Template[]>();
  for (const { keyword, start, restStart, end } of directives) {
    if (keyword === 'undef') {
      for (const template of templates.get(code.slice(restStart, end).trim()) ?? [])
        template.end = Math.min(template.end, end);
    }
    const [head, name, list] = (keyword === 'define' && DEFINITION.exec(code.slice(restStart, end))) || [];
    if (head === undefined) continue;
    const body = { start: restStart + head.length, end };
    const written = code.slice(body.start, end);
    const [, first, bracket] = /^[\s\\]*(\w+)\s*(\(?)/.exec(written) ?? [];
    if (first === undefined || (bracket && looksLikeMacro(first)) || !isBalanced(written)) continue;
    const parameters = list!.split(',').map((parameter) => /\w+/.exec(parameter)?.[0] ?? REST);
    templates.set(name!, [...(templates.get(name!) ?? []), { start, end: code.length, parameters, body }]);
  }
  return templates;
}

function isBalanced(code: string): boolean {
  return code.split(/[({]/).length === code.split(/[)}]/).length;
}

function argumentsOf(tokens: Tokens, open: number): Span[] {
  const close = tokens.after(open) - 1;
  const args: Span[] = [];
  for (let first = open + 1, index = first; index <= close; index = tokens.after(index)) {
    if (index < close && tokens.at(index) !== ',') continue;
    args.push(
      index > first ? tokens.spanOf(first, index) : { start: tokens.startOf(index), end: tokens.startOf(index) },
    );
    first = index + 1;
  }
  return args;
}

/**
 * An argument is moved into the expansion, and so keeps its place in the file. One that is also pasted or quoted is only
 * repeated there: a rename must not take it for the whole of a name.
 */
function expand(
  { parameters, body }: Template,
  args: readonly Span[],
  tokens: Tokens,
  text: string,
): { expansion: Excerpt; moved: Span[] } {
  const [first, end] = [tokens.indexAt(body.start), tokens.indexAt(body.end)];
  const argumentFor = (name: string): Span | undefined => {
    const given = args[parameters.indexOf(name)];
    return given && name === parameters.at(-1) ? { start: given.start, end: args.at(-1)!.end } : given;
  };
  const isHash = (index: number): boolean => index >= first && index < end && tokens.at(index) === '#';
  const spelled = new Set(
    tokens.texts.slice(first, end).filter((_, at) => isHash(first + at - 1) || isHash(first + at + 1)),
  );
  const expansion = new Excerpt(text);
  const moved: Span[] = [];
  for (let index = first; index < end; index++) {
    if (isHash(index)) continue;
    const name = tokens.at(index);
    const isPasted = isHash(index - 1) && isHash(index - 2);
    const argument = argumentFor(name);
    const span = argument ?? tokens.spanOf(index, index + 1);
    if (!isPasted && !tokens.touchesNext(index - 1)) expansion.add(' ');
    if (isHash(index - 1) && !isPasted) expansion.add('""');
    else if (argument && !spelled.has(name)) expansion.copy(span.start, span.end);
    else if (argument || !parameters.includes(name)) expansion.add(text.slice(span.start, span.end));
    if (argument && !spelled.has(name)) moved.push(argument);
  }
  return { expansion, moved };
}
