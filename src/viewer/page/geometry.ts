import { groupBy } from '../../model/groups.js';
import type { SceneLink } from '../scene.js';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** By the id of a node. */
export type Sizes = ReadonlyMap<string, Size>;

/** Around its centre. */
export type Box = Point & Size;

export interface Band {
  title: string;
  top: number;
  height: number;
  titleY: number;
  /** It holds steps that run in order, and that all links through it pass. */
  isOrdered: boolean;
}

export interface FlatLayout extends Size {
  boxes: Map<string, Box>;
  /** The points that a link passes between its ends. */
  routes: Map<SceneLink, Point[]>;
  isSideways: boolean;
  bands?: Band[];
}

/** Below this scale, names are hard to read. */
export const LEGIBLE = 0.85;
/** Worth it to have the whole of a layered graph in sight. */
export const BARELY_LEGIBLE = 0.8;

const ASIDE: Point = { x: 24, y: 11 };

export function scaleToFit(content: Size, room: Size): number {
  return Math.min(room.width / content.width, room.height / content.height);
}

/** The box that lies nearest to one in a direction. Being off to the side counts double. */
export function nearestToward(boxes: ReadonlyMap<string, Box>, id: string, direction: Point): string | undefined {
  const from = boxes.get(id)!;
  const ahead = [...boxes].flatMap(([other, { x, y }]) => {
    const along = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const aside = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
    return along > 1 ? [{ other, distance: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.other;
}

/** The ids in each layer, in reading order. */
export function layersOf({ boxes, isSideways }: Pick<FlatLayout, 'boxes' | 'isSideways'>): string[][] {
  const [along, across] = isSideways ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const sorted = [...boxes].sort(([, a], [, b]) => a[along] - b[along] || a[across] - b[across]);
  return Array.from(groupBy(sorted, ([, box]) => box[along]).values(), (layer) => layer.map(([id]) => id));
}

/** A smooth line from the side of one box to the side of the other, along the direction of the layers. */
export function curveOf({ boxes, routes, isSideways }: FlatLayout, link: SceneLink, isMutual: boolean): string {
  const [from, to] = [boxes.get(link.from)!, boxes.get(link.to)!];
  const [axis, extent] = isSideways ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const isLevel = Math.abs(to[axis] - from[axis]) < (from[extent] + to[extent]) / 2;
  const direction = isLevel || to[axis] > from[axis] ? 1 : -1;
  // A head that points against the flow would be lost among the lines that leave there.
  const aside = isMutual || direction < 0 ? ASIDE : { x: 0, y: 0 };
  const sideOf = (box: Box, sign: number): Point => ({
    x: box.x + aside.x,
    y: box.y + aside.y,
    [axis]: box[axis] + (sign * box[extent]) / 2,
  });
  const [start, end] = [sideOf(from, direction), sideOf(to, isLevel ? direction : -direction)];
  const points = [start, ...(routes.get(link) ?? []), end];
  const written = ({ x, y }: Point): string => `${x.toFixed(1)},${y.toFixed(1)}`;
  const curves = points.slice(1).map((point, index) => {
    const previous = points[index]!;
    const turn = isLevel ? Math.max(previous[axis], point[axis]) + 40 : (previous[axis] + point[axis]) / 2;
    return `C${written({ ...previous, [axis]: turn })} ${written({ ...point, [axis]: turn })} ${written(point)}`;
  });
  return `M${written(start)}${curves.join('')}`;
}
