// Rails' paths: `/plots/:id`, `/files/*path`, `/(:locale)/about`.
import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';
import { expressionOf, textOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

/** Whether an ending such as `.json` may follow the path. */
export type Format = 'optional' | 'required' | 'none';

/** A parameter ends at a dot, unless a constraint says otherwise. */
const SEGMENT = '[^/.?]+';

export function below(prefix: string, path: string): string {
  return path === '' ? prefix : `${prefix}/${path}`;
}

/** One slash between segments and none at the end. That before an optional part moves into it. */
export function normalPath(written: string): string {
  const plain = `/${written}`.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
  const path = plain.replace(/\/(\(+)\/?/g, '$1/').replace(/\(\.:format\)$/, '');
  const isAllOptional = /^\(+[^)]+\)(?:\(+\/:[^)]+\))*$/.test(path);
  return isAllOptional ? path.replace(/^(\(+)\//, '/$1') : path.replace(new RegExp(`^/(?=${UNKNOWN_TEXT})`), '');
}

/** The source of the regular expression that a constraint comes to, if it is known. */
export function constraintOf(value: Value): string | undefined {
  const source = expressionOf(value);
  if (source === undefined) return textOf(value).includes(UNKNOWN_TEXT) ? undefined : escapeRegExp(textOf(value));
  const compact = /x\w*$/.test(textOf(value).slice(source.length + 2)) ? source.replace(/(?<!\\)#.*|\s/g, '') : source;
  // A look-ahead may ask for the end of the path, which is no anchor to be dropped.
  return compact.replaceAll('\\h', '[\\da-fA-F]').replace(/\\[zZ]|(?<!\\)\$(?=[|)])/g, '(?:$)');
}

export function patternOf(
  path: string,
  constraints: Readonly<Record<string, string>>,
  format: Format,
  isMount: boolean,
): PathPattern {
  const hasFormat = format === 'none' || /\.:format\)*$|\/$/.test(path);
  const whole = hasFormat ? path : format === 'required' ? `${path}.:format` : `${path}(.:format)`;
  const groups: PathPart[][] = [[]];
  for (const [token, sign, name = ''] of whole.matchAll(/([:*])(\w+)|[()]|[^():*]+|./g)) {
    const accepts = Object.hasOwn(constraints, name) ? constraints[name] : undefined;
    if (token === '(') {
      groups.push([]);
      continue;
    }
    const part: PathPart =
      token === ')' && groups.length > 1
        ? { kind: 'optional', parts: groups.pop()! }
        : sign === '*' && !accepts
          ? { kind: 'rest', name, nonEmpty: true }
          : sign
            ? { kind: 'parameter', name, accepts: accepts ?? SEGMENT }
            : { kind: 'text', text: token };
    groups.at(-1)!.push(part);
  }
  return new PathPattern(groups.flat(), { prefix: isMount });
}
