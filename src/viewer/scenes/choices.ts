/** For a name that means several symbols, or none. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { NotFound } from '../../query/naming/resolve-symbol.js';
import { categoryOf } from '../../query/category.js';
import { count, oneLine } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Scene } from '../scene.js';
import { doubtSections } from './completeness.js';
import { drawingOf, folderEntry, section, symbolEntry, symbolNode } from './parts.js';

const USUAL_NODES = 24;

/** `end` is the field of the place that holds the name. */
export function choicesScene(graph: Graph, outcome: NotFound, place: Place, end: 'at' | 'to'): Scene {
  const isAmbiguous = outcome.status === 'ambiguous';
  const symbols = isAmbiguous ? outcome.candidates : outcome.nearest;
  const placeOf = ({ id }: CodeSymbol): Partial<Place> => ({ at: place.at, to: place.to, [end]: id });
  const nodes = symbols.map((symbol) => ({ ...symbolNode(graph, symbol), place: placeOf(symbol) }));
  const name = oneLine(outcome.name, 120);
  const detail = isAmbiguous ? `${count(symbols.length, 'symbol')} have this name.` : 'Nothing has this name.';
  return {
    ...drawingOf({ ...place, hide: [] }, USUAL_NODES, nodes, []),
    kinds: [],
    subject: { id: outcome.name, kind: 'name', label: name, detail },
    trail: [folderEntry(graph, '')],
    layout: 'flat',
    caption: isAmbiguous ? 'Choose the one that you mean.' : 'The nearest names.',
    sections: [
      ...section(isAmbiguous ? 'Choose one' : 'Nearest', symbols, (symbol) => {
        const [entry, category] = [symbolEntry(symbol), categoryOf(graph, symbol)];
        return {
          ...entry,
          place: placeOf(symbol),
          ...(category !== 'source' && { detail: `${category} · ${entry.detail}` }),
        };
      }),
      ...(isAmbiguous ? [] : doubtSections(graph, { possible: [], mentions: outcome.mentions })),
    ],
    notes: !isAmbiguous && outcome.reason ? [outcome.reason] : [],
  };
}
