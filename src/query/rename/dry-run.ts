/** Makes the edits in memory and resolves the result, to see whether any name would change its meaning. */
import { encode, encodingOf } from '../../files/encoding.js';
import { isSymbol } from '../../model/facts.js';
import type { FileFacts, Reference } from '../../model/facts.js';
import type { Graph, OtherState } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { Project } from '../../model/project.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { lineKey, placeKey } from '../places.js';
import type { Position } from '../places.js';
import type { Conflict } from './clashes.js';
import { edited } from './edits.js';
import type { Edit } from './edits.js';

interface DryRun {
  files: OtherState['files'];
  /** Uses of a local that an edit has renamed, as with a parameter that names a fixture. They must follow it. */
  orphans: Position[];
}

export async function dryRun(
  project: Project,
  texts: ReadonlyMap<string, readonly string[]>,
  edits: readonly Edit[],
  oldName: string,
): Promise<DryRun> {
  const byLine = groupBy(edits, lineKey);
  const files = new Map<string, { family: string; facts: FileFacts }>();
  const orphans: Position[] = [];
  const parse = (file: string, lines: readonly string[]) => {
    const text = lines.join('\n');
    // The text may declare its encoding.
    return project.factsOf(file, encode(text, encodingOf(Buffer.from(text))));
  };
  const named = (facts: FileFacts | undefined) => facts?.references.filter(({ name }) => name === oldName) ?? [];
  for (const [file, lines] of texts) {
    const editsAt = (line: number) => byLine.get(lineKey({ file, line })) ?? [];
    const after = await parse(
      file,
      lines.map((text, index) => edited(text, editsAt(index + 1))),
    );
    if (!after) continue;
    files.set(file, after);
    const left = named(after.facts).map((reference) => ({
      file,
      ...positionBefore(reference, editsAt(reference.line)),
    }));
    if (left.length === 0) continue;
    const known = [...named((await parse(file, lines))?.facts), ...edits.filter((edit) => edit.file === file)];
    const explained = new Set(known.map(({ line, col }) => placeKey({ file, line, col })));
    orphans.push(...left.filter((place) => !explained.has(placeKey(place))));
  }
  return { files, orphans };
}

/** A place inside the text of an edit is that edit's. `edits` are those of its line, from left to right. */
function positionBefore({ line, col }: Reference, edits: readonly Edit[]): { line: number; col: number } {
  let shift = 0;
  for (const edit of edits) {
    if (col < edit.col + shift) break;
    if (col < edit.col + shift + edit.text.length) return { line, col: edit.col };
    shift += edit.text.length - edit.old.length;
  }
  return { line, col: col - shift };
}

/** Compares, line by line, how many places mean the renamed thing before the edits and after them. */
export function changedMeanings(
  graph: Graph,
  group: readonly CodeSymbol[],
  newName: string,
  edits: readonly Edit[],
  { files }: DryRun,
): Conflict[] {
  const { name: oldName, file: home } = group[0]!;
  const family = graph.file(home)?.family;
  const paths = [...new Set([...files.keys(), ...graph.filesWithWord(newName)])].filter(
    (path) => graph.file(path)?.family === family,
  );
  const usesIn = (versions: OtherState['files'], ids: ReadonlySet<string>) => {
    const state: OtherState = { files: versions, moduleTarget: (_path, _specifier, now) => now };
    const edges = graph.edgesAsIf(state, paths, new Set([oldName, newName]));
    const uses = edges.filter(({ to, kind }) => ids.has(to) && kind !== 'doc' && kind !== 'overrides');
    return groupBy(uniqueBy(uses, placeKey), lineKey);
  };
  const before = usesIn(new Map(), new Set(group.map(({ id }) => id)));
  const after = usesIn(files, renamedIds(graph, group, files));
  const editedLines = new Set(edits.map(lineKey));
  const surplus = (one: typeof before, other: typeof before): Edge[] =>
    [...one].flatMap(([key, uses]) => (uses.length > (other.get(key)?.length ?? 0) ? [uses[0]!] : []));
  const lost = surplus(before, after).filter((use) => editedLines.has(lineKey(use)));
  return [
    ...lost.map(({ file, line }) => ({ file, line, reason: `Here "${newName}" would mean something else.` })),
    ...surplus(after, before).map(({ file, line }) => {
      return { file, line, reason: `This use of "${newName}" would come to mean the renamed ${oldName}.` };
    }),
  ];
}

/** The edits keep the declarations of a file in their order. */
function renamedIds(graph: Graph, group: readonly CodeSymbol[], files: OtherState['files']): Set<string> {
  const ids = Array.from(
    groupBy(group, ({ file }) => file),
    ([file, inFile]) => {
      const own = new Set(inFile.map(({ id }) => id));
      const [before, after] = [graph.outlineOf(file), files.get(file)?.facts].map(
        (outline) => outline?.declarations.filter(isSymbol) ?? [],
      );
      return before!.flatMap(({ key }, index) =>
        own.has(symbolId(file, key)) && after![index] ? [symbolId(file, after![index].key)] : [],
      );
    },
  );
  return new Set(ids.flat());
}
