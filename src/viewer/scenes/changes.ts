import type { Graph } from '../../model/graph.js';
import type { Asked, Project, WorkOptions } from '../../model/project.js';
import { readDiff } from '../../query/impact/diff.js';
import { impactOf, type Impact } from '../../query/impact/impact.js';
import type { Reached } from '../../query/impact/reach.js';
import { categoryOf } from '../../query/category.js';
import { impactNotes } from '../../render/answers/impact.js';
import { count } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Row, Scene, Section } from '../scene.js';
import { doubtSections } from './completeness.js';
import { drawingOf, fileEntry, folderEntry, section, symbolEntry, symbolNode, userRow } from './parts.js';

const USUAL_NODES = 20;

/** A reached symbol, after those through which it is reached. */
function wayTo(reached: Reached): Reached[] {
  return reached.via ? [...wayTo(reached.via), reached] : [reached];
}

function sectionsOf(graph: Graph, { changes, dangling, affected, exports, routes, tests }: Impact): Section[] {
  const reachedRow = ({ symbol, via, line, possible }: Reached): Row => ({
    ...(via ? userRow(graph, symbol, [{ file: symbol.file, line }]) : symbolEntry(symbol)),
    detail: via && `${possible ? 'possibly ' : ''}through ${symbolEntry(via.symbol).label}`,
  });
  return [
    ...section('Changed', changes, ({ status, symbol, name, kind, file }) => ({
      // What is gone leads to where it was.
      ...(symbol ? symbolEntry(symbol) : { id: file, kind, label: name || file, isPlain: !graph.file(file) }),
      detail: `${status} · ${file}`,
    })),
    ...section('Left dangling', dangling, (use) => userRow(graph, use.from, [use])),
    ...section('Reaches', affected, reachedRow),
    ...section('Public exports', exports, ({ symbol }) => symbolEntry(symbol)),
    ...section('Routes', routes, ({ symbol }) => symbolEntry(symbol)),
    ...section('Tests to run', tests, ({ file }) => fileEntry(file)),
  ];
}

function sceneOf(graph: Graph, impact: Impact, place: Place): Scene {
  const { changes, affected, tests } = impact;
  const changed = changes.flatMap(({ symbol, status }) =>
    symbol && (place.tests || affected.length === 0 || categoryOf(graph, symbol) !== 'test')
      ? [{ ...symbolNode(graph, symbol), name: undefined, detail: status, isFocus: true }]
      : [],
  );
  const reached = affected.slice(0, place.limit ?? USUAL_NODES).flatMap(wayTo);

  const others = [...reached, ...affected].map(({ symbol }) => symbolNode(graph, symbol));
  const links = reached.flatMap(({ symbol, via, possible }) =>
    via ? [{ from: via.symbol.id, to: symbol.id, weight: 0, label: possible ? 'possible' : undefined }] : [],
  );
  const summary = `${changes.length} changed · ${affected.length} reached · ${count(tests.length, 'test file')} to run`;
  return {
    ...drawingOf(place, USUAL_NODES, [...changed, ...others], links),
    subject: { id: '', kind: 'changes', label: 'Uncommitted changes', detail: summary },
    trail: [folderEntry(graph, '')],
    layout: 'flat',
    shape: 'chains',
    caption: 'An arrow leads from a change to what it reaches.',
    sections: [...sectionsOf(graph, impact), ...doubtSections(graph, impact.completeness)],
    notes: [
      ...(changes.length === 0 ? ['No declaration has changed since the last commit.'] : []),
      ...impactNotes(impact),
    ],
  };
}

export async function changesScene(project: Project, place: Place, options: WorkOptions): Promise<Asked<Scene>> {
  const diffs = await readDiff(project, undefined);
  return project.ask((graph) => sceneOf(graph, impactOf(graph, [], diffs), place), options);
}
