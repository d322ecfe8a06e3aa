import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Route } from '../../framework.js';
import { CONVERTERS, partsOf } from '../../routes/endpoints.js';
import type { PathPart } from '../../routes/paths/pattern.js';

const PARAMETER = /<(?:(?<converter>\w+(?:\(.*?\))?):)?(?<name>\w+)>/g;

/** Werkzeug tries the converter with the lower weight first. */
const WEIGHTS: Readonly<Record<string, number>> = { int: 50, float: 50, path: 200 };
const USUAL_WEIGHT = 100;

export function joinRules(prefix: string, rule: string): string {
  if (prefix === UNKNOWN_TEXT && rule.startsWith(UNKNOWN_TEXT)) return rule;
  return prefix === '' || rule === '' ? prefix + rule : `${prefix.replace(/\/+$/, '')}/${rule.replace(/^\/+/, '')}`;
}

/** With `isLenient`, the last slash may be there or not. */
export function partsOfRule(rule: string, isLenient: boolean): PathPart[] {
  const written = [...rule.matchAll(PARAMETER)].flatMap(({ groups }) => groups!.converter ?? []);
  const converters = Object.fromEntries(written.map((converter) => [converter, acceptedBy(converter)]));
  const parts = partsOf(isLenient ? rule.replace(/\/$/, '') : rule, PARAMETER, converters);
  return isLenient ? [...parts, { kind: 'optional', parts: [{ kind: 'text', text: '/' }] }] : parts;
}

function acceptedBy(converter: string): string | undefined {
  const [name = '', ...words] = converter.match(/[\w-]+/g) ?? [];
  if (name === 'any') return words.join('|');
  const sign = /signed\s*=\s*True/.test(converter) ? '-?' : '';
  if (name === 'int' || name === 'float') return `${sign}[0-9]+${name === 'float' ? '\\.[0-9]+' : ''}`;
  const given = (option: string): string | undefined => new RegExp(`\\b${option} *= *(\\d+)`).exec(converter)?.[1];
  if (name === 'string' && words.length > 0)
    return `[^/]{${given('length') ?? `${given('minlength') ?? 1},${given('maxlength') ?? ''}`}}`;
  return name === 'uuid' ? CONVERTERS[name] : undefined;
}

/** Segment by segment, fixed text comes first, then what has more fixed text, then the lighter converter. */
export function inMatchingOrder(routes: readonly Route[]): Route[] {
  const ranked = routes.map((route) => ({ route, rank: route.path.split('/').flatMap(rankOf) }));
  return ranked.sort((a, b) => compareRanks(a.rank, b.rank)).map(({ route }) => route);
}

function rankOf(segment: string): number[] {
  const converters = [...segment.matchAll(PARAMETER)].map(({ groups }) => groups!.converter?.split('(')[0] ?? '');
  if (converters.length === 0) return [0, 0, 0, 0];
  const weight = Object.hasOwn(WEIGHTS, converters[0]!) ? WEIGHTS[converters[0]!]! : USUAL_WEIGHT;
  return [1, -segment.replace(PARAMETER, '').length, -converters.length, weight];
}

/** Of two rules that start alike, the longer comes first, since a `path` at the end would take its URLs. */
function compareRanks(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((each, position) => position < b.length && each !== b[position]);
  return index < 0 ? b.length - a.length : a[index]! - b[index]!;
}
