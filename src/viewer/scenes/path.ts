import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { findCallPaths, type CallPath } from '../../query/trace/call-paths.js';
import type { CallStep } from '../../query/trace/call-steps.js';
import { partition } from '../../query/collections.js';
import type { Arrow } from '../../query/export/arrows.js';
import { completenessOfPaths } from '../../query/completeness/questions.js';
import { count } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Row, Scene } from '../scene.js';
import { doubtSections } from './completeness.js';
import { drawingOf, folderEntry, section, symbolEntry, symbolNode, userRow } from './parts.js';

const USUAL_NODES = 30;
const MOST_LISTED = 20;

function labelOf({ place, passed, through }: CallStep): string | undefined {
  if (place.confidence === 'possible') return 'possible';
  if (place.hop) return place.hop;
  if (passed) return 'passed as a value';
  return through && `via ${through.qualifiedName}`;
}

function linkOf(step: CallStep): Arrow {
  return { from: step.caller.id, to: step.callee.id, weight: 0, label: labelOf(step) };
}

function rowsOf(graph: Graph, path: CallPath): Row[] {
  const calls = path.map((step) => {
    const entry = symbolEntry(step.caller);
    const detail = [entry.detail, labelOf(step)].filter(Boolean).join(' · ');
    return { ...userRow(graph, step.caller, [step.place]), detail };
  });
  return [...calls, symbolEntry(path.at(-1)!.callee)];
}

export function pathScene(graph: Graph, from: readonly CodeSymbol[], to: readonly CodeSymbol[], place: Place): Scene {
  const [start, goal] = [from[0]!, to[0]!];
  const found = findCallPaths(graph, from, to, { tests: place.tests || undefined });
  const { reversed, stoppedAt, junctions } = found;
  const [exact, toOverrides] = partition(found.paths, (path) => to.some(({ id }) => id === path.at(-1)!.callee.id));
  const paths = [...exact, ...toOverrides];
  const symbolsOn = (some: CallPath[]): CodeSymbol[] => some.flat().flatMap(({ caller, callee }) => [caller, callee]);
  const ends = new Set(paths.flatMap((path) => [path[0]!.caller.id, path.at(-1)!.callee.id]));
  const nodes = (paths.length > 0 ? symbolsOn(paths) : [start, goal]).map((symbol) => ({
    ...symbolNode(graph, symbol),
    isFocus: ends.has(symbol.id) || paths.length === 0,
  }));

  // A path is drawn whole or not at all, whatever the filters.
  const sizes = paths.map((_, index) => new Set(symbolsOn(paths.slice(0, index + 1)).map(({ id }) => id)).size);
  const wanted = place.limit ?? Math.min(USUAL_NODES, sizes[exact.length - 1] ?? USUAL_NODES);
  const limit = sizes.findLast((size) => size <= wanted) ?? sizes[0] ?? nodes.length;
  const drawing = drawingOf({ hide: [] }, limit, nodes, paths.flat().map(linkOf));
  const completeness = reversed || paths.length === 0 ? completenessOfPaths(graph, to) : undefined;
  const none = `No ${completeness?.complete ? '' : 'resolved '}call path`;
  const notes = [
    reversed && `${none} leads that way. These lead the other way.`,
    paths.length === 0 && (stoppedAt ? `${none} within ${stoppedAt} calls.` : `${none} leads either way.`),
  ];
  return {
    ...drawing,
    kinds: [],
    links: drawing.links.map((link) => ({ ...link, isWeak: false })),
    subject: {
      id: start.id,
      kind: 'path',
      label: `${symbolEntry(start).label} → ${symbolEntry(goal).label}`,
      detail: count(paths.length, 'call path'),
    },
    trail: [folderEntry(graph, ''), symbolEntry(start)],
    layout: 'flat',
    shape: 'chains',
    caption: 'A solid arrow is a call; a dashed one goes through an interface or a channel, or is not certain.',
    sections: [
      ...paths
        .slice(0, MOST_LISTED)
        .flatMap((path, index) => section(`Path ${index + 1}`, rowsOf(graph, path), (row) => row)),
      ...section('Both touch', junctions, ({ symbol }) => symbolEntry(symbol)),
      ...(completeness ? doubtSections(graph, completeness) : []),
    ],
    complete: completeness?.complete,
    notes: notes.filter((note) => note !== false),
  };
}
