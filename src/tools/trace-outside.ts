/** `trace` for a name that the repository uses and does not declare. */
import type { RelativeItem, UseItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import { mentionsOfWord } from '../query/completeness/mentions.js';
import { mayDeclare } from '../query/completeness/questions.js';
import { verdictOn } from '../query/completeness/verdict.js';
import { inheritedFromOutside, outsideNamed } from '../query/naming/outside-symbols.js';
import { placeKey } from '../query/places.js';
import { subtypesOfOutsideType } from '../query/trace/relatives.js';
import { othersNotes } from '../render/parts/symbols.js';
import type { Draft } from './define.js';
import { relativesDraft, traceUses } from './trace-calls.js';
import type { TraceArguments } from './trace-calls.js';

export function traceOutside(
  graph: Graph,
  name: string,
  direction: string,
  args: TraceArguments,
): Draft<UseItem | RelativeItem> | undefined {
  if (direction === 'implementations') {
    const subtypes = subtypesOfOutsideType(graph, name, args);
    const isKnown = subtypes.relatives.length + subtypes.outOfScope > 0;
    if (!isKnown) return undefined;
    const mentions = mentionsOfWord(graph, name, mayDeclare);
    const completeness = verdictOn(graph, { mentions }, [], args);
    return relativesDraft(() => `${name}, declared outside the repository`, subtypes, completeness, args);
  }
  if (direction !== 'callers' && direction !== 'references' && direction !== 'writes') return undefined;
  const inherited = inheritedFromOutside(graph, name);
  if (inherited) {
    const draft = traceUses(graph, inherited.symbols, direction, {
      ...args,
      at: new Set(inherited.uses.map(placeKey)),
    });
    return {
      ...draft,
      notes: [`${name} is inherited from a dependency. Uses on other types are left out.`, ...draft.notes],
    };
  }
  const found = outsideNamed(graph, name);
  if (!found) return undefined;
  const draft = traceUses(graph, found.symbols, direction, args);
  return { ...draft, notes: [...draft.notes, ...othersNotes(found)] };
}
