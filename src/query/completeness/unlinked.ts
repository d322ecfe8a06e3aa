/** The occurrences of a word that are no link, local or declaration. */
import type { Graph } from '../../model/graph.js';
import { placeKey } from '../places.js';
import type { Position } from '../places.js';
import { standingOfText } from '../standing.js';
import type { Standing } from '../standing.js';
import { occurrencesIn } from './occurrences.js';
import type { Occurrence } from './occurrences.js';

export interface Found extends Position {
  name: string;
  why: Exclude<Occurrence['kind'], 'accounted'>;
  standing: Standing;
  /** The text of its line. */
  source: string;
}

/** A reference counts as accounted for only if the resolver could tell what it means. */
export function unlinked(graph: Graph, name: string, files = graph.filesWithWord(name)): Found[] {
  // A call that names one of several overloads is a possible use of those, and accounted for.
  const unknown = files.some((file) => graph.file(file)) ? graph.unresolvedNamed(name) : [];
  const unresolved = new Map(unknown.flatMap((use) => (use.candidates ? [] : [[placeKey(use), use.kind]])));
  const unresolvedLines = new Set(unknown.map(({ line }) => line));
  return files.flatMap((file) =>
    foundIn(graph, file, name, ({ line, col, kind }) => {
      if (kind !== 'accounted') return kind;
      if (graph.file(file)?.isUnlinked) return 'unread';
      const use = unresolvedLines.has(line) ? unresolved.get(placeKey({ file, line, col })) : undefined;
      return use !== undefined && (use === 'doc' ? 'comment' : 'unresolved');
    }),
  );
}

/** The occurrences in one file for which `whyOf` gives a reason. */
export function foundIn(
  graph: Graph,
  file: string,
  name: string,
  whyOf: (occurrence: Occurrence) => Found['why'] | false,
): Found[] {
  const found: Found[] = [];
  let standing: Standing | undefined;
  for (const occurrence of occurrencesIn(graph, file, name)) {
    const { line, col, source } = occurrence;
    const why = whyOf(occurrence);
    if (why) found.push({ file, line, col, name, why, standing: (standing ??= standingOfText(graph, file)), source });
  }
  return found;
}
