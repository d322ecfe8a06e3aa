import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst, inTurns } from '../../query/collections.js';
import { completenessOfImporters } from '../../query/completeness/questions.js';
import { dependenciesOf, isImplicitConformance, type Dependency } from '../../query/map/dependencies.js';
import { isForTests } from '../../query/export/areas.js';
import { type Arrow } from '../../query/export/arrows.js';
import { faultNotes } from '../../render/parts/notes.js';
import { count } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Row, Scene, SceneNode } from '../scene.js';
import { doubtSections, unreadSection } from './completeness.js';
import { drawingOf, fileCrumb, fileEntry, section, symbolNode, trailTo } from './parts.js';
import { sourceOf } from './source.js';

const USUAL_NODES = 33;
const NOUNS = { import: 'use', use: 'indirect use', request: 'request' };

function ancestry(graph: Graph, symbol: CodeSymbol): CodeSymbol[] {
  const parent = symbol.parent === undefined ? undefined : graph.symbol(symbol.parent);
  return parent ? [...ancestry(graph, parent), symbol] : [symbol];
}

/** The uses that start or end in a file. Its own code stands for itself by its top-level symbols, all other by file. */
function linksAround(graph: Graph, file: string, users: readonly Arrow[]): Arrow[] {
  const nodeOf = (id: string): string | undefined => {
    const symbol = graph.symbol(id);
    if (symbol?.file !== file) return symbol?.file;
    return ancestry(graph, symbol).find(({ kind }) => kind !== 'namespace' && kind !== 'module')?.id;
  };
  const edges = [file, ...users.map((link) => link.from)].flatMap((each) => graph.quickEdgesIn(each));
  // A file that only passes names on has no other links.
  const isBarrel = graph.symbolsIn(file).length === 0;
  const uses = edges.filter(({ kind }) => isBarrel || (kind !== 'import' && kind !== 'reexport'));
  return uses.flatMap((edge) => {
    if (isImplicitConformance(graph, edge)) return [];
    if (edge.file !== file && graph.symbol(edge.to)?.file !== file) return [];
    const [from, to] = [nodeOf(edge.from), nodeOf(edge.to)];
    if (from === undefined || to === undefined) return [];
    return [{ from, to, weight: 1 }];
  });
}

function fileRow(file: string, { weight, by }: Dependency): Row {
  return { ...fileEntry(file), detail: `${count(weight, NOUNS[by])} · ${file}` };
}

export function fileScene(graph: Graph, own: CodeSymbol, place: Place): Scene {
  const file = graph.file(own.file);
  const directFirst = (links: readonly Dependency[]): Dependency[] =>
    bestFirst(links, ({ weight, by }) => (by === 'use' ? -1 / weight : weight));
  const others = graph.files().filter((other) => place.tests || file?.test || !isForTests(graph, other));
  const users = directFirst(
    others.flatMap(({ path }) => dependenciesOf(graph, path).filter(({ to }) => to === own.file)),
  );
  const used = directFirst(dependenciesOf(graph, own.file));
  const symbols = graph.symbolsIn(own.file).filter(({ flags }) => !(flags & Flag.Local));
  const links = linksAround(graph, own.file, users);
  const completeness = completenessOfImporters(graph, [own]);

  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const topLevel = symbols.filter(({ id, parent }) => parent === undefined || linked.has(id));
  const ownNodes = [...topLevel, ...(linked.has(own.id) || topLevel.length === 0 ? [own] : [])].map((symbol) => ({
    ...symbolNode(graph, symbol),
    detail: symbol === own ? 'top level' : symbol.kind,
    isFocus: !place.hide.includes(symbol.kind),
    lane: 1,
  }));
  const weightOf = (path: string): number => users.find(({ from }) => from === path)?.weight ?? 0;
  // A file on both sides stands on the heavier one.
  const right = used.filter(({ to, weight }) => weight > weightOf(to)).map(({ to }) => to);
  const left = users.map(({ from }) => from).filter((path) => !right.includes(path));
  const fileNodes = (paths: string[], lane: number): SceneNode[] =>
    paths.filter((path) => linked.has(path)).map((path) => ({ ...fileEntry(path), rank: 0, lane }));
  const nodes = inTurns<SceneNode>(
    bestFirst(ownNodes, ({ rank }) => rank),
    fileNodes(left, 0),
    fileNodes(right, 2),
  );
  const columns = new Map(nodes.map(({ id, lane = 0 }) => [id, lane]));
  const drawing = drawingOf(place, USUAL_NODES, nodes, links);
  const isIndirect = ({ from, to }: Arrow): boolean =>
    users.some((one) => one.from === from && one.by === 'use') || used.some((one) => one.to === to && one.by === 'use');
  const leadsRight = ({ from, to }: Arrow): boolean => columns.get(from)! < columns.get(to)!;
  return {
    ...drawing,
    kinds: [...new Set([...drawing.kinds, ...symbols.map(({ kind }) => kind)])],
    links: drawing.links.map((link) => ({
      ...link,
      isWeak: !leadsRight(link),
      label: isIndirect(link) ? 'indirect' : undefined,
    })),
    subject: { ...fileCrumb(own.file), detail: file && `${count(file.lines, 'line')} · ${file.language}` },
    trail: trailTo(graph, own.file),
    layout: 'flat',
    shape: 'columns',
    caption: "The file's symbols, between their users and what they use. A dashed arrow is a use without an import.",
    doc: own.doc,
    source: sourceOf(graph, own, place.line),
    sections: [
      ...section(
        'Declares',
        symbols.filter(({ kind }) => !place.hide.includes(kind)),
        (symbol) => ({
          id: symbol.id,
          kind: symbol.kind,
          label: symbol.name,
          detail: symbol.signature,
          indent: ancestry(graph, symbol).length - 1,
        }),
      ),
      ...section('Used by', users, (link) => fileRow(link.from, link)),
      ...section('Depends on', used, (link) => fileRow(link.to, link)),
      ...doubtSections(graph, completeness),
      ...unreadSection(graph, completeness.gaps),
    ],
    complete: completeness.complete,
    notes: [
      ...(file?.problem ? [`Only partly read: ${file.problem}.`] : []),
      ...faultNotes(completeness.gaps.faults, 1),
    ],
  };
}
