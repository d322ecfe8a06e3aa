import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';

/** Keys below this depth are shown as part of their parent's value. */
export const DEEPEST_KEY = 12;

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
  const members = groupBy([...chains.keys()], (key) => parentsOf(key).find((parent) => chains.has(parent)));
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
      value: finalValue(key, chains, members),
      steps: chain.map(({ key: _key, value, ...place }) => ({ role: 'sets', label: value, ...place })),
    };
  });
}

/** The keys right below each key. */
type Members = ReadonlyMap<string | undefined, readonly string[]>;

/** For `a.b.c`: `a.b` and `a`. */
function parentsOf(key: string): string[] {
  return [...key.matchAll(/\./g)].map(({ index }) => key.slice(0, index)).reverse();
}

function finalValue(key: string, chains: ReadonlyMap<string, readonly Setting[]>, members: Members): string {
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
  const isSetOnce = (other: string): boolean =>
    chains.get(other)!.length === 1 && (members.get(other) ?? []).every(isSetOnce);
  if (!value.startsWith('{') || isSetOnce(key)) return value;
  // An object that several places add to is more than any of them says.
  const entries = (members.get(key) ?? []).map(
    (member) => `${member.slice(key.length + 1)}: ${finalValue(member, chains, members)}`,
  );
  return entries.length > 0 ? shortValue(`{ ${entries.join(', ')} }`) : value;
}

/** Drops what was set below a key that a later setting replaces as a whole, unless that sets it again. */
export function withoutReplaced(
  earlier: readonly Setting[],
  later: readonly Setting[],
  isMerged: (key: string) => boolean,
): Setting[] {
  const keys = new Set(later.map(({ key }) => key));
  const isReplaced = (key: string): boolean => keys.has(key) && !isMerged(key);
  return [...earlier.filter(({ key }) => keys.has(key) || !parentsOf(key).some(isReplaced)), ...later];
}
