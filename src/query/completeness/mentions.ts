/** What is left of a name's occurrences when links, possible links, locals and declarations are taken away. */
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isImport } from '../../model/links.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { isConstructor } from '../trace/dispatch.js';
import { ownerOf } from '../hierarchy.js';
import { lineKey } from '../places.js';
import { isDerived } from '../trace/uses.js';
import {
  usesOfEscapedClosure,
  joinedNamesOf,
  otherSpellingsOf,
  propertyMentionsOf,
  usesByLibraryType,
  usesOfWrappers,
  usesThroughLibraries,
} from './indirect-names.js';
import { LIKELY, likelihoodFor } from './likelihood.js';
import { possibleUses } from './possible-uses.js';
import { unlinked } from './unlinked.js';
import type { UnlinkedName } from './unlinked.js';

export interface Mention extends UnlinkedName {
  /** It looks like a use of this very symbol, and not like another meaning of the word. */
  likely: boolean;
}

type Position = Pick<Edge, 'file' | 'line' | 'col' | 'kind'>;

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
    const own = isDerived(symbol)
      ? inText(graph, namesakes)
      : [
          ...unlinked(graph, name),
          ...usesOfEscapedClosure(graph, symbol),
          ...usesOfWrappers(graph, symbol),
          ...usesThroughLibraries(graph, symbol),
          ...usesByLibraryType(graph, symbol),
        ];
    const respelt = [propertyMentionsOf, otherSpellingsOf, joinedNamesOf].flatMap((find) => find(graph, symbol));
    return rated(graph, [...withoutLinks(own, links), ...respelt], symbol);
  });
  return likeliestFirst(all);
}

/** For a word that names no known symbol, or a file. `counts` picks among its occurrences. */
export function mentionsOfWord(
  graph: Graph,
  word: string,
  counts: (found: UnlinkedName) => boolean = () => true,
): Mention[] {
  return likeliestFirst(rated(graph, unlinked(graph, word).filter(counts)));
}

/** The symbol whose name code would write in order to use this one. */
function namedBy(graph: Graph, symbol: CodeSymbol): CodeSymbol | undefined {
  if (['file', 'test', 'route', 'doc'].includes(symbol.kind)) return undefined;
  return isConstructor(symbol) ? ownerOf(graph, symbol) : symbol;
}

/** A key or an event is named in text: a name in code is something else. */
function inText(graph: Graph, namesakes: readonly CodeSymbol[]): UnlinkedName[] {
  const own = new Set(namesakes.flatMap((one) => [one, ...(one.steps ?? [])]).map(lineKey));
  return unlinked(graph, namesakes[0]!.name).filter((one) => one.why !== 'unresolved' && !own.has(lineKey(one)));
}

function withoutLinks(found: readonly UnlinkedName[], links: readonly Position[]): UnlinkedName[] {
  const lines = new Set(found.map(({ line }) => line));
  const byLine = groupBy(
    links.filter(({ line }) => lines.has(line)),
    lineKey,
  );
  return found.filter(({ file, line, col, name, source }) =>
    (byLine.get(lineKey({ file, line })) ?? []).every(
      // A link that a framework finds in a string starts before the name. An import names its file besides.
      (link) => link.col !== col && source.startsWith(name, link.col - 1) && !isImport(link),
    ),
  );
}

type Rated = UnlinkedName & { score: number };

function rated(graph: Graph, found: readonly UnlinkedName[], symbol?: CodeSymbol): Rated[] {
  return Array.from(groupBy(found, ({ name }) => name)).flatMap(([name, alike]) => {
    const likelihood = likelihoodFor(graph, name, symbol);
    return alike.map((one) => ({ ...one, score: isInCode(one) ? likelihood(one) : Number.MIN_SAFE_INTEGER }));
  });
}

function likeliestFirst(mentions: readonly Rated[]): Mention[] {
  const sorted = bestFirst(mentions, ({ score }) => score);
  return uniqueBy(sorted, lineKey).map(({ score, ...mention }) => ({ ...mention, likely: score >= LIKELY }));
}
