/** The occurrences of a word that are no link, local or declaration. */
import type { Graph } from '../../model/graph.js';
import { placeKey } from '../places.js';
import type { Position } from '../places.js';
import { categoryOfText } from '../category.js';
import type { Category } from '../category.js';
import { occurrencesIn } from './occurrences.js';
import type { Occurrence } from './occurrences.js';

export interface UnlinkedName extends Position {
  name: string;
  why: Exclude<Occurrence['kind'], 'accounted'>;
  category: Category;
  /** The text of its line. */
  source: string;
}

/** A reference counts as accounted for only if the resolver could tell what it means. */
export function unlinked(graph: Graph, name: string, files = graph.filesWithWord(name)): UnlinkedName[] {
  // A call that names one of several overloads is a possible use of those, and accounted for.
  const unknown = files.some((file) => graph.file(file)) ? graph.unresolvedNamed(name) : [];
  const unresolved = new Map(unknown.flatMap((use) => (use.candidates ? [] : [[placeKey(use), use.kind]])));
  const unresolvedLines = new Set(unknown.map(({ line }) => line));
  return files.flatMap((file) =>
    unlinkedIn(graph, file, name, ({ line, col, kind }) => {
      if (kind !== 'accounted') return kind;
      if (graph.file(file)?.isUnlinked) return 'unread';
      const use = unresolvedLines.has(line) ? unresolved.get(placeKey({ file, line, col })) : undefined;
      return use !== undefined && (use === 'doc' ? 'comment' : 'unresolved');
    }),
  );
}

/** The occurrences in one file for which `whyOf` gives a reason. */
export function unlinkedIn(
  graph: Graph,
  file: string,
  name: string,
  whyOf: (occurrence: Occurrence) => UnlinkedName['why'] | false,
): UnlinkedName[] {
  const found: UnlinkedName[] = [];
  let category: Category | undefined;
  for (const occurrence of occurrencesIn(graph, file, name)) {
    const { line, col, source } = occurrence;
    const why = whyOf(occurrence);
    if (why) found.push({ file, line, col, name, why, category: (category ??= categoryOfText(graph, file)), source });
  }
  return found;
}
