import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from '../../model/groups.js';
import { addTo } from '../../model/lazy.js';
import type { Scene, SceneLink } from '../scene.js';
import {
  BARELY_LEGIBLE,
  layersOf,
  LEGIBLE,
  scaleToFit,
  type Box,
  type FlatLayout,
  type Point,
  type Size,
} from './geometry.js';
import type { Sizes } from './geometry.js';
import { packed } from './packed-layout.js';

const GAP = 12;
/** Beyond this many nodes, layering takes seconds and untangles nothing. */
const MOST_LAYERED = 250;
const MOST_ROOMY = 16;

/** The gaps between layers, between nodes and between links. */
const SIDEWAYS = { ranksep: 56, nodesep: 8, edgesep: 6 };
const UPRIGHT = { ranksep: 36, nodesep: GAP, edgesep: 6 };
const ROOMY = { ranksep: 56, nodesep: 40, edgesep: 30 };

/** Two plain links that go both ways are drawn as one line, which runs as the heavier does. */
export function joinMutual(all: readonly SceneLink[]): { links: SceneLink[]; mutual: Set<SceneLink> } {
  const pairs = groupBy(all, ({ from, to, label }) => (label ? [from, to, label] : [from, to].sort()).join('\0'));
  const heaviest = Array.from(pairs.values(), (pair) => pair.reduce((a, b) => (b.weight > a.weight ? b : a)));
  const sizes = Array.from(pairs.values(), ({ length }) => length);
  return { links: heaviest, mutual: new Set(heaviest.filter((_, index) => sizes[index]! > 1)) };
}

/** Columns of one width leave clear lanes for the links. */
function evenOut(boxes: Map<string, Box>): void {
  for (const layer of layersOf({ boxes, isSideways: true })) {
    const column = layer.map((id) => boxes.get(id)!);
    const width = Math.max(...column.map((box) => box.width));
    for (const box of column) box.width = width;
  }
}

/** The links that must run against the flow: in each cycle, the lightest. */
function backwardLinks(links: readonly SceneLink[]): Set<SceneLink> {
  const next = new Map<string, string[]>();
  const leads = (from: string, to: string): boolean => {
    const reached = new Set([from]);
    for (const id of reached) for (const other of next.get(id) ?? []) reached.add(other);
    return reached.has(to);
  };
  const backward = new Set<SceneLink>();
  for (const link of links.toSorted((a, b) => b.weight - a.weight)) {
    if (leads(link.to, link.from)) backward.add(link);
    else addTo(next, link.from, link.to);
  }
  return backward;
}

/** Only the nodes that have links. */
function layered(sizes: Sizes, links: readonly SceneLink[], isSideways: boolean, isRoomy = false): FlatLayout {
  const graph = new Graph().setGraph({
    rankdir: isSideways ? 'LR' : 'TB',
    ...(isRoomy ? ROOMY : isSideways ? SIDEWAYS : UPRIGHT),
  });
  // The library keeps nodes in plain objects, where a name such as `constructor` is taken.
  const keys = new Map([...new Set(links.flatMap(({ from, to }) => [from, to]))].map((id, index) => [id, `n${index}`]));
  for (const [id, key] of keys) graph.setNode(key, { ...sizes.get(id) });
  const backward = backwardLinks(links);
  const endsOf = (link: SceneLink): [string, string] =>
    backward.has(link) ? [keys.get(link.to)!, keys.get(link.from)!] : [keys.get(link.from)!, keys.get(link.to)!];
  // It stacks the later links on top.
  for (const link of links.toReversed()) {
    graph.setEdge(...endsOf(link), { weight: 1 + Math.round(Math.log2(1 + link.weight)) });
  }
  if (keys.size > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const boxes = new Map<string, Box>([...keys].map(([id, key]) => [id, graph.node(key)]));
  if (isSideways) evenOut(boxes);
  const routeOf = (link: SceneLink): Point[] => {
    const points: Point[] = graph.edge(...endsOf(link)).points.slice(1, -1);
    // Every other point lies between two layers, where there is nothing to steer around.
    return (backward.has(link) ? points.reverse() : points).filter((_, index) => index % 2 === 1);
  };
  return { width, height, isSideways, boxes, routes: new Map(links.map((link) => [link, routeOf(link)])) };
}

/** Nodes without links go in rows underneath. */
function withIsolated(linked: FlatLayout, isolated: string[], sizes: Sizes, room: Size): FlatLayout {
  if (isolated.length === 0) return linked;
  const top = linked.height > 0 ? linked.height + GAP * 3 : 0;
  const rest = { width: Math.max(linked.width, room.width * 0.8), height: Math.max(1, room.height - top) };
  const below = packed([isolated], sizes, [], rest);
  const width = Math.max(linked.width, below.width);
  const moved = <Spot extends Point>(spot: Spot, part: Size, down = 0): Spot => ({
    ...spot,
    x: spot.x + (width - part.width) / 2,
    y: spot.y + down,
  });
  return {
    width,
    height: top + below.height,
    isSideways: linked.isSideways,
    boxes: new Map([
      ...Array.from(linked.boxes, ([id, box]) => [id, moved(box, linked)] as const),
      ...Array.from(below.boxes, ([id, box]) => [id, moved(box, below, top)] as const),
    ]),
    routes: new Map(Array.from(linked.routes, ([link, route]) => [link, route.map((point) => moved(point, linked))])),
  };
}

/** The clearest layout that can be read when it is fitted to the room; if there is none, the most compact. */
export function layOut(sizes: Sizes, links: readonly SceneLink[], room: Size, shape?: Scene['shape']): FlatLayout {
  if (sizes.size > MOST_LAYERED) return packed([[...sizes.keys()]], sizes, links, room);
  const sideways = layered(sizes, links, true);
  const isolated = [...sizes.keys()].filter((id) => !sideways.boxes.has(id));
  const first = withIsolated(sideways, isolated, sizes, room);
  for (const isSideways of shape === undefined && sizes.size > 0 && sizes.size <= MOST_ROOMY ? [false, true] : []) {
    const roomy = withIsolated(layered(sizes, links, isSideways, true), isolated, sizes, room);
    if (scaleToFit(roomy, room) >= Math.max(BARELY_LEGIBLE, Math.min(1, scaleToFit(first, room)))) return roomy;
  }
  // Callers on the left and callees on the right are worth some panning.
  if (shape === 'fan' || sizes.size === 0 || scaleToFit(first, room) >= LEGIBLE) return first;
  const upright = withIsolated(layered(sizes, links, false), isolated, sizes, room);
  const larger = scaleToFit(upright, room) > scaleToFit(first, room) ? upright : first;
  if (scaleToFit(larger, room) >= BARELY_LEGIBLE || shape === 'chains') return larger;
  const layers = layersOf(sideways);
  const byLayer = packed([...layers, isolated], sizes, links, room);
  return scaleToFit(byLayer, room) >= LEGIBLE ? byLayer : packed([layers.flat(), isolated], sizes, links, room);
}
