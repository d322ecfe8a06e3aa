/** Shorter forms of a signature. */
import { clip } from '../text.js';

const TYPE_PARAMETERS =
  /^([^(<=]*(?:= )?)<(?:[^<>]|=>|<(?:[^<>]|<[^<>]*>)*>){20,400}?>(?=\s*(?:\(|extends|implements|$))/;
const LONG_OBJECT_TYPE = /\{(?:[^{}]|\{[^{}]*\}){30,}\}/g;
const RECEIVER = /^(?:&?(?:mut )?self|\*)$/;
export const GO_RECEIVER = /^func \([^()]*\) /;
const CUT_TAIL = ', …)';

interface Callable {
  /** Up to the opening bracket, and from the closing one on. */
  head: string;
  parameters: string[];
  tail: string;
}

/** Gives up type parameters' bounds, object types' insides and the last parameters' types before it gives up the end. */
export function shortened(signature: string, name: string, length: number): string {
  let text = signature;
  if (text.length > length) text = text.replace(TYPE_PARAMETERS, '$1<…>');
  if (text.length > length) text = text.replace(LONG_OBJECT_TYPE, '{…}');
  const callable = text.length > length ? takeApart(text, name) : undefined;
  if (!callable) return clip(text, length);
  const { head, parameters, tail } = callable;
  for (let index = parameters.length - 1; index >= 0 && text.length > length; index--) {
    parameters[index] = parameterName(parameters[index]!, head);
    text = `${head}${parameters.join(', ')}${tail}`;
  }
  return clip(text, length);
}

/** `(item, options)`; empty for what takes no parameters in brackets. */
export function parameterNames(signature: string, name: string): string {
  const callable = takeApart(signature, name);
  if (!callable) return '';
  const names = callable.parameters.map((parameter) => parameterName(parameter, callable.head));
  return `(${names.filter((one) => !RECEIVER.test(one)).join(', ')}${callable.tail === CUT_TAIL ? CUT_TAIL : ')'}`;
}

function takeApart(signature: string, name: string): Callable | undefined {
  const afterReceiver = GO_RECEIVER.exec(signature)?.[0].length ?? 0;
  const parameters: string[] = [];
  let [depth, open, start] = [0, -1, 0];
  const from = Math.max(afterReceiver, signature.indexOf(name, afterReceiver));
  for (const { 0: token, index } of signature.matchAll(/"[^"]*"|'[^']'|[=-]>|[()[\]{}<>,]/g)) {
    if (index < from || token.length > 1) continue;
    if (token === '(' && depth === 0) [open, start] = [index, index + 1];
    if ('([{<'.includes(token)) depth++;
    else if (token !== ',') depth--;
    if (open < 0 || depth > (token === ',' ? 1 : 0)) continue;
    parameters.push(signature.slice(start, index).trim());
    start = index + 1;
    if (depth === 0) {
      return {
        head: signature.slice(0, open + 1),
        parameters: parameters.filter(Boolean),
        tail: signature.slice(index),
      };
    }
  }
  // The index keeps only the start of a very long signature.
  return open < 0 ? undefined : { head: signature.slice(0, open + 1), parameters, tail: CUT_TAIL };
}

/** Of `item: Item = x`, Go's `item Item`, and C's `Item* item = x`. */
function parameterName(parameter: string, head: string): string {
  if (head.startsWith('func ')) return parameter.split(' ', 1)[0]!;
  if (/^[{[]/.test(parameter) && !/^\[\w.*\] \w/.test(parameter)) return '{…}';
  const declared = parameter.replace(/^(?:@\w+(?:\(.*?\))? )+/, '').split(/\s*(?:=|(?<!:):(?!:))/, 1)[0]!;
  return /(?:^(?:\.{3}|\*+|&))?[\w$]+\??(?=(?:\[\d*\])*$)/.exec(declared)?.[0] ?? declared;
}
