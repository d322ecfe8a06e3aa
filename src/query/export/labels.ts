import { groupBy } from '../../model/groups.js';

interface Labelled {
  label: string;
  file: string;
  line?: number;
}

/** For each thing that shares its label, the least that tells it apart: a part of its path, or else its line. */
export function distinctionsOf<Thing extends Labelled>(things: readonly Thing[]): Map<Thing, string> {
  const namesakes = [...groupBy(things, ({ label }) => label).values()].filter((group) => group.length > 1);
  return new Map(
    namesakes.flatMap((group) => {
      const byFile = groupBy(group, ({ file }) => file);
      const parts = distinctParts([...byFile.keys()]);
      return [...byFile.values()].flatMap((inFile, index) =>
        inFile.map((thing): [Thing, string] => {
          const line = inFile.length > 1 && thing.line !== undefined && `line ${thing.line}`;
          return [thing, [parts[index], line].filter(Boolean).join(', ')];
        }),
      );
    }),
  );
}

/** The paths without the start and the end that they all share, and then with no more of their starts than it takes. */
function distinctParts(paths: readonly string[]): string[] {
  if (paths.length === 1) return [''];
  let parts = paths.map((path) => path.split('/'));
  const isShared = (at: number): boolean => parts.every((one) => one.length > 1 && one.at(at) === parts[0]!.at(at));
  while (isShared(0)) parts = parts.map((one) => one.slice(1));
  while (isShared(-1)) parts = parts.map((one) => one.slice(0, -1));
  for (let length = 1; ; length++) {
    const ends = parts.map((one) => one.slice(-length).join('/'));
    if (new Set(ends).size === ends.length) return ends;
  }
}
