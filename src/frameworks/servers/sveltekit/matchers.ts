// A matcher is code, which is never run. These are the forms that can be read as a regular expression.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Expression } from '../../../resolve/index.js';
import { escapeText } from '../../routes/paths/pattern.js';
import { regExpOf, textsOf } from '../../shared/values.js';

const COMPARISON = /\w+\s*===?\s*(?:'([^'\\]*)'|"([^"\\]*)")/g;

/** For `/^\d+$/.test(param)`, `['a', 'b'].includes(param)` and `new Set(['a', 'b']).has(param)`. */
export function acceptedBy(matcher: Expression | undefined): string | undefined {
  const call = matcher?.returned()?.asCall();
  const method = call?.args[0]?.asParameter() ? call.callee.asMember() : undefined;
  if (method?.name === 'test') {
    const { source = '', flags = '' } = regExpOf(method.owner) ?? {};
    return /^\^.*\$$/.test(source) && !flags.includes('i') ? source : undefined;
  }
  if (method?.name !== 'includes' && method?.name !== 'has') return undefined;
  const words = textsOf(method.owner.followed().asCall()?.args[0] ?? method.owner)!;
  return words.includes(UNKNOWN_TEXT) ? undefined : words.map(escapeText).join('|');
}

/** For `return param === 'a' || param === 'b'`, of which facts keep nothing. */
export function acceptedByComparisons(source: string): string | undefined {
  const body = /=>\s*([^{;]+);?\s*$|\{\s*return\s([^{};]+);?\s*\}/.exec(source);
  const test = body?.[1] ?? body?.[2] ?? '';
  const words = [...test.matchAll(COMPARISON)].map((match) => match[1] ?? match[2]!);
  const isAllCompared = /^[\s|()]*$/.test(test.replace(COMPARISON, ''));
  return words.length > 0 && isAllCompared ? words.map(escapeText).join('|') : undefined;
}
