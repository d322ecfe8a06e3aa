import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';

/** Keys below this depth are shown as part of their parent's value. */
export const DEEPEST_KEY = 5;

/** A file with more keys than this is data. */
export const MOST_KEYS = 600;

const LONGEST_VALUE = 300;

/** One place that gives a dotted key a value. */
export interface Setting {
  key: string;
  value: string;
  file: string;
  line: number;
  conditional?: boolean;
}

export function shortValue(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line;
}

/** One symbol for each key of a file. The last setting of a key decides. */
export function symbolsOfSettings(file: string, settings: readonly Setting[]): CodeSymbol[] {
  const chains = new Map<string, Setting[]>();
  for (const [key, chain] of groupBy(settings, (setting) => setting.key)) {
    // A base that is spread twice, as a whole and for one key, sets it once.
    chains.set(
      key,
      chain.filter((setting, index) => !isDeepStrictEqual(setting, chain[index + 1])),
    );
  }
  return [...chains].map(([key, chain]) => {
    const line = chain.findLast((setting) => setting.file === file)?.line ?? 1;
    return {
      id: symbolId(file, `config:${key}`),
      name: key,
      qualifiedName: key,
      kind: 'config',
      file,
      line,
      startLine: line,
      endLine: line,
      flags: 0,
      value: finalValue(key, chains),
      steps: chain.map(({ key: _key, value, ...place }) => ({ role: 'sets', label: value, ...place })),
    };
  });
}

function finalValue(key: string, chains: ReadonlyMap<string, readonly Setting[]>): string {
  const chain = chains.get(key)!;
  const possible = chain.slice(
    Math.max(
      0,
      chain.findLastIndex(({ conditional }) => !conditional),
    ),
  );
  if (possible.length > 1) return shortValue(`one of ${possible.map(({ value }) => value).join(', ')}`);
  const { value, conditional } = chain.at(-1)!;
  if (conditional) return shortValue(`one of ${value}, undefined`);
  const below = value.startsWith('{') ? [...chains.keys()].filter((other) => other.startsWith(`${key}.`)) : [];
  if (chain.length === 1 && below.every((other) => chains.get(other)!.length === 1)) return value;
  // An object that several places add to is more than any of them says.
  const members = below.filter((other) => !below.some((parent) => other.startsWith(`${parent}.`)));
  const entries = members.map((member) => `${member.slice(key.length + 1)}: ${finalValue(member, chains)}`);
  return entries.length > 0 ? shortValue(`{ ${entries.join(', ')} }`) : value;
}

/** Drops what was set below a key that a later setting replaces as a whole, unless that sets it again. */
export function withoutReplaced(
  earlier: readonly Setting[],
  later: readonly Setting[],
  isMerged: (key: string) => boolean,
): Setting[] {
  const keys = new Set(later.map(({ key }) => key));
  const replaced = [...keys].filter((key) => !isMerged(key));
  return [
    ...earlier.filter(({ key }) => keys.has(key) || !replaced.some((parent) => key.startsWith(`${parent}.`))),
    ...later,
  ];
}
