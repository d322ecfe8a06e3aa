import { bracedParts } from '../../routes/paths/braces.js';
import { PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';

/** What a constraint accepts. Any other is taken to accept every segment, and still makes its route the more specific. */
const CONSTRAINTS: readonly [written: RegExp, accepts: string][] = [
  [/:(int|long|min|max|range)\b/, '-?[0-9]+'],
  [/:(decimal|double|float)\b/, '-?[0-9.,]+([eE][-+]?[0-9]+)?'],
  [/:guid\b/, '[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}'],
  [/:bool\b/, 'true|false'],
  [/:alpha\b/, '[a-z]+'],
  [/:/, '[^/]+'],
];

/** Neither letter case nor a last slash counts. */
export function patternOf(template: string): PathPattern {
  return new PathPattern(bracedParts(template, variable), { ignoreCase: true });
}

/** `id`, `id:int`, `id?`, `id=1`, `*rest` or `**rest`. */
function variable(inside: string): PathPart[] {
  if (inside.startsWith('*')) return [{ kind: 'optional', parts: [{ kind: 'rest' }] }];
  const expression = /:regex\((\^.*\$)\)/.exec(inside)?.[1]?.replace(/([{}[\]])\1/g, '$1');
  const plain = inside.replace(/\(.*\)/, '');
  const accepts = expression ?? lengthOf(inside) ?? CONSTRAINTS.find(([written]) => written.test(plain))?.[1];
  const parameter: PathPart = { kind: 'parameter', name: /\w*/.exec(inside)![0], accepts };
  return [/[?=]/.test(plain) ? { kind: 'optional', parts: [parameter] } : parameter];
}

/** `length(2)`, `length(2,8)`, `minlength(2)` or `maxlength(8)`, as the only constraint. */
function lengthOf(inside: string): string | undefined {
  const [, bound, range] = /^\w+:(min|max)?length\((\d+(?:,\d+)?)\)\??$/.exec(inside.replaceAll(' ', '')) ?? [];
  return range && `[^/]{${bound === 'max' ? '1,' : ''}${range}${bound === 'min' ? ',' : ''}}`;
}

export type Tokens = Readonly<Record<'controller' | 'action', string> & { area?: string }>;

/** `api/[controller]/[action]`, with the names put in. */
export function withTokens(template: string, tokens: Tokens): string {
  const named = (whole: string, name: string): string => tokens[name.toLowerCase() as keyof Tokens] ?? whole;
  return template.replace(/\[(controller|action|area)\]/gi, named);
}

/** The paths that `{controller=Home}/{action=Index}/{id?}` gives an action: in full, and without the defaults at its end. */
export function conventionalPaths(template: string, tokens: Tokens): string[] {
  const segments = template.split('/').map((segment) => {
    const [, name, fallback] = /^\{(controller|action|area)(?::\w+)?(?:=(\w+))?\}$/.exec(segment) ?? [];
    const text = name === undefined ? segment : tokens[name as keyof Tokens];
    return { name, text, mayBeLeftOut: name === undefined ? /[?=]/.test(segment) : fallback === text };
  });
  const named = segments.filter(({ name }) => name !== undefined);
  if (named.length !== Object.values(tokens).filter(Boolean).length || named.some(({ text }) => !text)) return [];
  const shorter = segments.flatMap(({ name }, index) =>
    name !== undefined && segments.slice(index).every(({ mayBeLeftOut }) => mayBeLeftOut) ? [index] : [],
  );
  return [segments.length, ...shorter].map((end) =>
    segments
      .slice(0, end)
      .map(({ text }) => text)
      .join('/'),
  );
}
