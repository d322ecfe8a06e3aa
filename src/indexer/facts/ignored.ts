import { posix } from 'node:path';
import { languageOf } from '../../languages/index.js';
import { groupBy } from '../../model/groups.js';
import { folderOf, isUnder } from '../../model/paths.js';
import type { Run } from '../graph/run.js';

const SPECIFIER = /\b(?:import|from|require)\s*\(?\s*['"`]([^'"`\n]+)/g;

/** The files whose text has an import that may lead to what git ignores: by its relative path, or through an alias. */
export function importersOfIgnored({ snapshot, words }: Run): string[] {
  const ignored = snapshot.list.gitIgnored().filter((path) => path.endsWith('/') || languageOf(path)?.hideValues);
  const places = ignored.map((path) => (path.endsWith('/') ? path.slice(0, -1) : withoutEndings(path)));
  const importers = Array.from(
    groupBy(places, (place) => posix.basename(place)),
    ([name, namesakes]) => {
      const leadsThere = (from: string, specifier: string): boolean => {
        if (!/^\.\.?\//.test(specifier))
          return withoutEndings(specifier)
            .split('/')
            .some((part) => part.replace(/^\W/, '') === name.replace(/^\W/, ''));
        const place = posix.join(folderOf(from), specifier);
        return namesakes.some((each) => isUnder(place, each) || withoutEndings(place) === each);
      };
      return words.mayHold(name).filter((path) => {
        const text = snapshot.languageOf(path)?.hideValues ? words.textOf(path) : '';
        return [...text.matchAll(SPECIFIER)].some(([, specifier]) => leadsThere(path, specifier!));
      });
    },
  );
  return [...new Set(importers.flat())];
}

function withoutEndings(path: string): string {
  return path.replace(/(?<=[^/.])\.[^/]*$/, '');
}
