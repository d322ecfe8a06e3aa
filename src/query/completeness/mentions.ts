/** What is left of a name's occurrences when links, possible links, locals and declarations are taken away. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { isConstructor } from '../dispatch.js';
import { ownerOf } from '../hierarchy.js';
import { placeKey } from '../places.js';
import { standingOfText } from '../standing.js';
import type { Standing } from '../standing.js';
import { isDerived } from '../uses.js';
import { LIKELY, likelihoodFor } from './likelihood.js';
import { occurrencesIn } from './occurrences.js';
import type { Occurrence } from './occurrences.js';
import { possibleUses } from './possible-uses.js';

export interface Mention {
  file: string;
  line: number;
  col: number;
  name: string;
  why: Exclude<Occurrence['kind'], 'accounted'>;
  standing: Standing;
  /** The text of its line. */
  source: string;
  /** It looks like a use of this very symbol, and not like another meaning of the word. */
  likely: boolean;
}

type Position = Pick<Edge, 'file' | 'line' | 'col'>;

/** Only these could be a use. */
export function isInCode({ why }: Pick<Mention, 'why'>): boolean {
  return why !== 'comment' && why !== 'prose';
}

/** One for each line, likeliest first. `possible` are the places that the answer accounts for already. */
export function mentionsOf(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  possible: readonly Position[] = possibleUses(graph, symbols),
): Mention[] {
  const named = symbols.flatMap((symbol) => namedBy(graph, symbol) ?? []);
  const all = Array.from(groupBy(named, ({ name }) => name)).flatMap(([name, namesakes]) => {
    const [symbol] = namesakes as [CodeSymbol];
    const links = [...possible, ...namesakes.flatMap((one) => graph.edgesTo(one))];
    if (!isDerived(symbol)) return rated(graph, name, withoutLinks(unlinked(graph, name), links), symbol);
    // A key or an event is named in text, and a name in code is something else.
    const own = new Set(namesakes.flatMap((one) => [one, ...(one.steps ?? [])]).map(lineKey));
    const inText = unlinked(graph, name).filter((one) => one.why !== 'unresolved' && !own.has(lineKey(one)));
    return rated(graph, name, withoutLinks(inText, links), symbol);
  });
  return likeliestFirst(all);
}

/** For a word that names no known symbol, or a file. `counts` picks among its occurrences. */
export function mentionsOfWord(graph: Graph, word: string, counts: (found: Found) => boolean = () => true): Mention[] {
  return likeliestFirst(rated(graph, word, unlinked(graph, word).filter(counts)));
}

/** The symbol whose name code would write in order to use this one. */
function namedBy(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  if (['file', 'test', 'route', 'doc'].includes(symbol.kind)) return undefined;
  return isConstructor(symbol) ? ownerOf(graph, symbol) : symbol;
}

export type Found = Omit<Mention, 'likely'>;

/** A reference counts as accounted for only if the resolver could tell what it means. */
function unlinked(graph: Graph, name: string): Found[] {
  // A call that names one of several overloads is a possible use of those, and accounted for.
  const unknown = graph.unresolvedNamed(name).filter((use) => !use.candidates);
  const unresolved = new Map(unknown.map((use) => [placeKey(use), use.kind]));
  return graph.filesWithWord(name).flatMap((file) => {
    const lines = graph.lines(file);
    const standing = standingOfText(graph, file);
    return occurrencesIn(graph, file, name).flatMap(({ line, col, kind }): Found[] => {
      const use = kind === 'accounted' && unresolved.get(placeKey({ file, line, col }));
      const why = kind !== 'accounted' ? kind : use && (use === 'doc' ? 'comment' : 'unresolved');
      return why ? [{ file, line, col, name, why, standing, source: lines[line - 1]! }] : [];
    });
  });
}

function withoutLinks(found: readonly Found[], links: readonly (Position & { kind?: string })[]): Found[] {
  const byLine = groupBy(links, lineKey);
  return found.filter(({ file, line, col, name, source }) =>
    (byLine.get(lineKey({ file, line })) ?? []).every(
      // A link that a framework finds in a string starts before the name. An import names its file besides.
      (link) => link.col !== col && source.startsWith(name, link.col - 1) && link.kind !== 'import',
    ),
  );
}

export function lineKey({ file, line }: { file: string; line: number }): string {
  return `${file}:${line}`;
}

type Rated = Found & { score: number };

function rated(graph: Graph, name: string, found: readonly Found[], symbol?: CodeSymbol): Rated[] {
  if (found.length === 0) return [];
  const likelihood = likelihoodFor(graph, name, symbol);
  return found.map((one) => ({ ...one, score: isInCode(one) ? likelihood(one) : -Infinity }));
}

function likeliestFirst(mentions: readonly Rated[]): Mention[] {
  const sorted = bestFirst(mentions, ({ score }) => Math.max(score, Number.MIN_SAFE_INTEGER));
  return uniqueBy(sorted, lineKey).map(({ score, ...mention }) => ({ ...mention, likely: score >= LIKELY }));
}
