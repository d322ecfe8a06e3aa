// A matcher is code, which is never run. These are the forms that can be read as a regular expression.
import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { calledMethod, expressionOf, itemsOf, textOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

const COMPARISON = /\w+\s*===?\s*(?:'([^'\\]*)'|"([^"\\]*)")/g;

/** For `/^\d+$/.test(param)`, `['a', 'b'].includes(param)` and `new Set(['a', 'b']).has(param)`. */
export function acceptedBy(result: Value | undefined): string | undefined {
  const method = result?.is === 'call' && result.args[0]?.parameterOf ? calledMethod(result) : undefined;
  if (method?.name === 'test') {
    const source = expressionOf(method.owner) ?? '';
    return /^\^.*\$$/.test(source) && !/i\w*$/.test(textOf(method.owner)) ? source : undefined;
  }
  if (method?.name !== 'includes' && method?.name !== 'has') return undefined;
  const words = itemsOf(method.owner).map(textOf);
  return words.includes(UNKNOWN_TEXT) ? undefined : words.map(escapeRegExp).join('|');
}

/** For `return param === 'a' || param === 'b'`, of which facts keep nothing. */
export function acceptedByComparisons(source: string): string | undefined {
  const body = /=>\s*([^{;]+);?\s*$|\{\s*return\s([^{};]+);?\s*\}/.exec(source);
  const test = body?.[1] ?? body?.[2] ?? '';
  const words = [...test.matchAll(COMPARISON)].map((match) => match[1] ?? match[2]!);
  const isAllCompared = /^[\s|()]*$/.test(test.replace(COMPARISON, ''));
  return words.length > 0 && isAllCompared ? words.map(escapeRegExp).join('|') : undefined;
}
