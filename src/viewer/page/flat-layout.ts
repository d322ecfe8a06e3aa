import { Graph, layout } from '@dagrejs/dagre';
import type { SceneLink } from '../scene.js';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Around its centre. */
export type Box = Point & Size;

export interface FlatLayout extends Size {
  boxes: Map<string, Box>;
  /** The points that a link passes between its ends. */
  routes: Map<SceneLink, Point[]>;
  isSideways: boolean;
}

const GAP = 12;
/** Beyond this many nodes, the layers are assigned by a quicker and rougher rule. */
const MOST_NODES_RANKED_WELL = 150;

function layered(sizes: ReadonlyMap<string, Size>, links: readonly SceneLink[], isSideways: boolean): FlatLayout {
  const graph = new Graph().setGraph({
    rankdir: isSideways ? 'LR' : 'TB',
    ranksep: isSideways ? 64 : 40,
    nodesep: isSideways ? 8 : GAP,
    edgesep: 6,
    acyclicer: 'greedy',
    ranker: sizes.size > MOST_NODES_RANKED_WELL ? 'tight-tree' : 'network-simplex',
  });
  // The library keeps nodes in plain objects, where a name such as `constructor` is taken.
  const keys = new Map([...new Set(links.flatMap(({ from, to }) => [from, to]))].map((id, index) => [id, `n${index}`]));
  for (const [id, key] of keys) graph.setNode(key, { ...sizes.get(id) });
  for (const { from, to, weight } of links) {
    graph.setEdge(keys.get(from)!, keys.get(to)!, { weight: 1 + Math.round(Math.log2(1 + weight)) });
  }
  if (keys.size > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const routeOf = ({ from, to }: SceneLink): Point[] => graph.edge(keys.get(from)!, keys.get(to)!).points.slice(1, -1);
  return {
    width,
    height,
    isSideways,
    boxes: new Map([...keys].map(([id, key]) => [id, graph.node(key)])),
    routes: new Map(links.map((link) => [link, routeOf(link)])),
  };
}

/** Nodes without links go in rows underneath. */
function withLoners(placed: FlatLayout, sizes: ReadonlyMap<string, Size>, aspect: number): FlatLayout {
  const loners = [...sizes].filter(([id]) => !placed.boxes.has(id));
  if (loners.length === 0) return placed;
  const area = loners.reduce((sum, [, { width, height }]) => sum + (width + GAP) * (height + GAP), 0);
  const rowWidth = Math.max(placed.width, Math.sqrt(area * aspect) * 1.2);
  const rowHeight = Math.max(...loners.map(([, { height }]) => height));
  const next = { x: 0, y: placed.height > 0 ? placed.height + GAP * 3 : 0 };
  let { width } = placed;
  for (const [id, size] of loners) {
    if (next.x > 0 && next.x + size.width > rowWidth) Object.assign(next, { x: 0, y: next.y + rowHeight + GAP });
    placed.boxes.set(id, { ...size, x: next.x + size.width / 2, y: next.y + rowHeight / 2 });
    width = Math.max(width, next.x + size.width);
    next.x += size.width + GAP;
  }
  return { ...placed, width, height: next.y + rowHeight };
}

export function scaleToFit(content: Size, room: Size): number {
  return Math.min(room.width / content.width, room.height / content.height);
}

/** In layers along the links, in whichever direction leaves the text larger. */
export function layOut(
  sizes: ReadonlyMap<string, Size>,
  links: readonly SceneLink[],
  room: Size,
  isFlow = false,
): FlatLayout {
  const attempt = (isSideways: boolean): FlatLayout =>
    withLoners(layered(sizes, links, isSideways), sizes, room.width / room.height);
  const sideways = attempt(true);
  if (isFlow || scaleToFit(sideways, room) >= 1 || sizes.size > MOST_NODES_RANKED_WELL) return sideways;
  const upright = attempt(false);
  return scaleToFit(upright, room) > scaleToFit(sideways, room) ? upright : sideways;
}

/** A smooth line from the side of one box to the side of the other, along the direction of the layers. */
export function curveOf({ boxes, routes, isSideways }: FlatLayout, link: SceneLink): string {
  const [from, to] = [boxes.get(link.from)!, boxes.get(link.to)!];
  const [axis, extent] = isSideways ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const isLevel = Math.abs(to[axis] - from[axis]) < (from[extent] + to[extent]) / 2;
  const direction = isLevel || to[axis] > from[axis] ? 1 : -1;
  const sideOf = (box: Box, sign: number): Point => ({
    x: box.x,
    y: box.y,
    [axis]: box[axis] + (sign * box[extent]) / 2,
  });
  const [start, end] = [sideOf(from, direction), sideOf(to, isLevel ? direction : -direction)];
  // Every other point of a route lies between two layers, where there is nothing to steer around.
  const points = [start, ...(routes.get(link) ?? []).filter((_, index) => index % 2 === 1), end];
  const written = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;
  const curves = points.slice(1).map((point, index) => {
    const previous = points[index]!;
    const turn = isLevel ? Math.max(previous[axis], point[axis]) + 40 : (previous[axis] + point[axis]) / 2;
    return `C${written({ ...previous, [axis]: turn })} ${written({ ...point, [axis]: turn })} ${written(point)}`;
  });
  return `M${written(start)}${curves.join('')}`;
}
