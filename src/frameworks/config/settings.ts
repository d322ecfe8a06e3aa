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
}

export function shortValue(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line;
}

/** One symbol for each key of a file. The last setting of a key decides. */
export function symbolsOfSettings(file: string, settings: readonly Setting[]): CodeSymbol[] {
  const chains = new Map<string, Setting[]>();
  for (const setting of settings) chains.set(setting.key, [...(chains.get(setting.key) ?? []), setting]);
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
      value: chain.at(-1)!.value,
      steps: chain.map((setting) => ({ role: 'sets', label: setting.value, file: setting.file, line: setting.line })),
    };
  });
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
