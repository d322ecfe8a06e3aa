import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { below } from './paths.js';
import type { Patterns } from './patterns.js';

/** The filter is the repository's own regular expression, which may never end. */
const FILTER_MILLISECONDS = 2_000;

/** `foldersOf` gives the places that the fixed start of a glob may stand for, the likeliest first. */
export function filesMatching(
  { globs, filter }: Patterns,
  files: readonly string[],
  foldersOf: (start: string) => string[],
): string[] {
  const matching = (written: string): string[] => {
    const [, start = '', rest = ''] = /^((?:[^*?{[(/]*\/)*)(.*)$/.exec(written) ?? [];
    const isMatch = picomatch(rest || '*');
    for (const folder of foldersOf(start)) {
      const names = files.flatMap((file) => below(folder, file) ?? []).filter((name) => isMatch(name));
      if (names.length > 0) return passing(names, filter).map((name) => (folder === '' ? name : `${folder}/${name}`));
    }
    return [];
  };
  const excluded = new Set(globs.flatMap((glob) => (glob.startsWith('!') ? matching(glob.slice(1)) : [])));
  const included = new Set(globs.flatMap((glob) => (glob.startsWith('!') ? [] : matching(glob))));
  return [...included].filter((file) => !excluded.has(file)).sort();
}

function passing(names: string[], filter: Patterns['filter']): string[] {
  if (!filter) return names;
  const context = { names, pattern: new RegExp(filter.pattern, filter.flags) };
  const code = "names.filter((name) => ('./' + name).search(pattern) >= 0)";
  return runInNewContext(code, context, { timeout: FILTER_MILLISECONDS }) as string[];
}
