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

export function scaleToFit(content: Size, room: Size): number {
  return Math.min(room.width / content.width, room.height / content.height);
}

/** The ids in each layer, in reading order. */
export function layersOf({ boxes, isSideways }: Pick<FlatLayout, 'boxes' | 'isSideways'>): string[][] {
  const [along, across] = isSideways ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const sorted = [...boxes].sort(([, a], [, b]) => a[along] - b[along] || a[across] - b[across]);
  const layers = new Map<number, string[]>();
  for (const [id, box] of sorted) layers.set(box[along], [...(layers.get(box[along]) ?? []), id]);
  return [...layers.values()];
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
