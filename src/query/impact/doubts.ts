/** What could add to the impact of a change: possible uses, mentions, and files that were not searched. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { symbolAt } from '../naming/candidates.js';
import { partition, uniqueBy } from '../collections.js';
import { isInCode, mentionsOf, mentionsOfWord } from '../completeness/mentions.js';
import { possibleUses } from '../completeness/possible-uses.js';
import { verdictOn } from '../completeness/verdict.js';
import type { Completeness } from '../completeness/verdict.js';
import { ownerOf } from '../hierarchy.js';
import { lineKey, placeKey } from '../places.js';
import type { Place } from '../places.js';
import type { Change } from './changes.js';
import type { LostUses } from './dangling.js';
import type { Reached } from './reach.js';

/** Possible uses depend on the name alone, and a thousand implementations share theirs. */
function possibleUsesOf(graph: Graph, symbols: readonly CodeSymbol[]): Place[] {
  const kindOf = (symbol: CodeSymbol) => (ownerOf(graph, symbol) ? graph.file(symbol.file)?.family : symbol.file);
  const distinct = uniqueBy(symbols, (symbol) => `${symbol.name} ${symbol.kind} ${kindOf(symbol)}`);
  return uniqueBy(
    distinct.flatMap((symbol) => possibleUses(graph, [symbol])),
    placeKey,
  );
}

/** The verdict on the direct uses of what changed, and of what is gone. */
export function doubtsAbout(
  graph: Graph,
  changed: readonly CodeSymbol[],
  gone: readonly Change[],
  lost: LostUses,
): Completeness {
  const firm = new Set(lost.dangling.map(placeKey));
  const unresolved = uniqueBy([...possibleUsesOf(graph, changed), ...lost.possible], placeKey);
  const possible = unresolved.filter((place) => !firm.has(placeKey(place)));
  const listed = new Set([...lost.dangling, ...possible].map(lineKey));
  const goneNames = new Set(gone.flatMap(({ kind, name }) => (kind === 'file' || kind === 'test' ? [] : [name])));
  const mentions = [
    ...mentionsOf(graph, changed, possible),
    ...[...goneNames].flatMap((name) => mentionsOfWord(graph, name)),
  ].filter((mention) => !listed.has(lineKey(mention)));
  const likelyFirst = partition(uniqueBy(mentions, lineKey), ({ likely }) => likely).flat();
  return verdictOn(graph, { possible, mentions: likelyFirst }, changed, { hasLinks: true });
}

/** The code around each possible use and likely mention, as further starts of the search. */
export function possibleUsers(graph: Graph, { possible, mentions }: Completeness, distance: number): Reached[] {
  const mentioners = mentions
    .filter((mention) => isInCode(mention) && mention.likely && graph.file(mention.file))
    .flatMap(({ file, line }) => {
      const from = symbolAt(graph, file, line);
      return from ? [{ from, line }] : [];
    });
  return [...possible, ...mentioners].map(({ from, line }) => ({ symbol: from, distance, line, possible: true }));
}
