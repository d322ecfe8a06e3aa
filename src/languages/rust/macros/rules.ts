// The rules of a `macro_rules!`, and which of a call's names each metavariable takes.
import { isWord, split } from './tokens.js';
import type { Token } from './tokens.js';

export interface Rule {
  pattern: Part[];
  body: Token[];
  /** By metavariable, what it matches: `ident`, `expr` and so on. */
  fragments: Map<string, string>;
}

export type Part =
  | { is: 'token'; text: string; inside?: Part[] }
  | { is: 'variable'; name: string; fragment: string }
  | { is: 'repetition'; parts: Part[]; separator: string | undefined };

export type Binding = [variable: string, name: Token];

/** `tokens` stand between the outer brackets of the definition. */
export function rulesIn(tokens: readonly Token[]): Rule[] {
  return split(tokens, ';').flatMap(([pattern, , body]) => {
    const fragments = new Map<string, string>();
    return pattern?.inside && body?.inside
      ? [{ pattern: partsOf(pattern.inside, fragments), body: body.inside, fragments }]
      : [];
  });
}

/** How many tokens from this index on make a repetition such as `$(…),*`. */
export function repetitionAt(tokens: readonly Token[], index: number): number {
  if (tokens[index]?.text !== '$' || !tokens[index + 1]?.inside) return 0;
  return /^[*+?]$/.test(tokens[index + 2]?.text ?? '') ? 3 : 4;
}

function partsOf(tokens: readonly Token[], fragments: Map<string, string>): Part[] {
  const parts: Part[] = [];
  for (let index = 0; index < tokens.length;) {
    const [{ text, inside }, second, third] = tokens.slice(index, index + 3) as [Token, Token?, Token?];
    const repeated = repetitionAt(tokens, index);
    const isVariable = /^\$\w/.test(text) && second?.text === ':' && third !== undefined;
    if (repeated > 0) {
      const separator = repeated === 4 ? third?.text : undefined;
      parts.push({ is: 'repetition', parts: partsOf(second!.inside!, fragments), separator });
    } else if (isVariable) {
      fragments.set(text, third.text);
      parts.push({ is: 'variable', name: text, fragment: third.text });
    } else {
      parts.push({ is: 'token', text, inside: inside && partsOf(inside, fragments) });
    }
    index += repeated || (isVariable ? 3 : 1);
  }
  return parts;
}

/** The metavariables that take a single name, if the arguments fit the pattern. */
export function bindingsOf(pattern: readonly Part[], args: readonly Token[]): Binding[] | undefined {
  const bindings: Binding[] = [];
  return matchAll(pattern, args, 0, bindings) === args.length ? bindings : undefined;
}

/** The index after what the parts take. Like the compiler, it never goes back. */
function matchAll(
  parts: readonly Part[],
  tokens: readonly Token[],
  start: number,
  bound: Binding[],
): number | undefined {
  let index: number | undefined = start;
  for (const part of parts) if (index !== undefined) index = match(part, tokens, index, bound);
  return index;
}

function match(part: Part, tokens: readonly Token[], start: number, bound: Binding[]): number | undefined {
  const token = tokens[start];
  if (part.is === 'token') {
    if (token?.text !== part.text) return undefined;
    return !part.inside || matchAll(part.inside, token.inside!, 0, bound) === token.inside!.length
      ? start + 1
      : undefined;
  }
  if (part.is === 'variable') {
    const end = endOfFragment(part.fragment, tokens, start);
    if (end === start + 1 && isWord(token)) bound.push([part.name, token]);
    return end;
  }
  for (let end = start; ;) {
    const isSeparated = end > start && part.separator !== undefined;
    if (isSeparated && tokens[end]?.text !== part.separator) return end;
    const count = bound.length;
    const next = matchAll(part.parts, tokens, end + Number(isSeparated), bound);
    if (next === undefined || next === end) {
      bound.length = count;
      return end;
    }
    end = next;
  }
}

function endOfFragment(fragment: string, tokens: readonly Token[], start: number): number | undefined {
  const token = tokens[start];
  if (fragment === 'vis') return token?.text === 'pub' ? start + (tokens[start + 1]?.text === '(' ? 2 : 1) : start;
  if (!token) return undefined;
  if (fragment === 'ident') return isWord(token) ? start + 1 : undefined;
  if (/^(?:tt|block|lifetime)$/.test(fragment)) return start + 1;
  if (fragment === 'literal') {
    const unsigned = start + Number(token.text === '-');
    if (!/^(?:["\d]|true$|false$)/.test(tokens[unsigned]?.text ?? '')) return undefined;
    return unsigned + (tokens[unsigned + 1]?.text === '.' ? 3 : 1);
  }
  const isType = fragment === 'ty' || fragment === 'path';
  const follower = isType ? /^(?:[,;={]|=>)$/ : /^(?:[,;]|=>)$/;
  let end = start;
  for (let angles = 0; end < tokens.length && (angles > 0 || !follower.test(tokens[end]!.text)); end++) {
    if (isType) angles += Number(tokens[end]!.text === '<') - Number(tokens[end]!.text === '>');
  }
  return end > start ? end : undefined;
}
