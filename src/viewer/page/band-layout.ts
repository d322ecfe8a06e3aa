/** Bands from the top down, for nodes that say in which they lie. */
import { groupBy } from '../../model/groups.js';
import type { Scene, SceneLink, SceneNode } from '../scene.js';
import { LEGIBLE, type Band, type Box, type FlatLayout, type Point, type Size } from './geometry.js';
import type { Sizes } from './geometry.js';

const GAP = 12;
const ROW_GAP = 7;
const PADDING = 6;
/** Between two bands, where links turn. */
const LEAST_TURN = 14;
const MOST_TURN = 34;
const TITLE_WIDTH = 100;
const TITLE_HEIGHT = 22;
/** Left free in the middle of a band that links must pass. */
const PASSAGE = 28;
const SCALES = [1.1, 1, 0.92, LEGIBLE];
/** A larger layout may wrap its steps once more, and nothing else. */
const ONE_STEP_ROW = 36;

function rowsOf(nodes: readonly SceneNode[], sizes: Sizes, width: number): SceneNode[][] {
  const rows: SceneNode[][] = [];
  let left = 0;
  for (const node of nodes) {
    const own = sizes.get(node.id)!.width;
    if (own > left || rows.length === 0) [rows[rows.length], left] = [[], width];
    rows.at(-1)!.push(node);
    left -= own + GAP;
  }
  return rows;
}

function partnersOf(id: string, links: readonly SceneLink[]): string[] {
  return links.flatMap(({ from, to }) => (from === id ? [to] : to === id ? [from] : []));
}

function mean(numbers: readonly number[]): number | undefined {
  return numbers.length > 0 ? numbers.reduce((sum, one) => sum + one) / numbers.length : undefined;
}

/** Away from the focus, each band takes the order of the nodes that it is linked with, so that few links cross. */
function untangled(lanes: SceneNode[][], links: readonly SceneLink[]): SceneNode[][] {
  const middle = lanes.findIndex((lane) => lane.some((node) => node.isFocus));
  const places = new Map<string, number>();
  const pull = ({ id }: SceneNode): number =>
    mean(partnersOf(id, links).flatMap((other) => places.get(other) ?? [])) ?? 0.5;
  for (const lane of [...lanes.slice(0, middle + 1).reverse(), ...lanes.slice(middle + 1)]) {
    lane.sort((a, b) => pull(a) - pull(b));
    lane.forEach(({ id }, index) => places.set(id, (index + 0.5) / lane.length));
  }
  return lanes;
}

/** Moves the nodes of a row toward those that they hang from, as far as their neighbours and the edges let them. */
function align(row: readonly Box[], goals: readonly number[], left: number, right: number): void {
  let edge = left;
  row.forEach((box, index) => {
    box.x = Math.max(goals[index]!, edge + box.width / 2);
    edge = box.x + box.width / 2 + GAP;
  });
  const drift = mean(row.map(({ x }, index) => x - goals[index]!))!;
  const shift = Math.min(drift, row[0]!.x - row[0]!.width / 2 - left);
  edge = right;
  for (const box of row.toReversed()) {
    box.x = Math.min(box.x - shift, edge - box.width / 2);
    edge = box.x - box.width / 2 - GAP;
  }
}

/** Centres a row. Gives the middle of the passage, which is left if links must get by. */
function place(row: readonly Box[], left: number, right: number, passage: number): number {
  const widthOf = (some: readonly Box[]): number => some.reduce((sum, { width }) => sum + width + GAP, 0);
  const before = row.slice(0, Math.floor(row.length / 2));
  const width = widthOf(row) - GAP + passage;
  const wanted = (left + right) / 2 - (passage > 0 ? widthOf(before) + (passage - GAP) / 2 : width / 2);
  const start = Math.max(left, Math.min(wanted, right - width));
  row.forEach((box, index) => {
    box.x = start + widthOf(row.slice(0, index)) + (index < before.length ? 0 : passage) + box.width / 2;
  });
  return start + widthOf(before) + (passage - GAP) / 2;
}

function laidOut(scene: Scene, sizes: Sizes, roomWidth: number, turn = LEAST_TURN): FlatLayout {
  const { nodes, links, bands: titles = [], shape } = scene;
  const isShelves = shape === 'shelves';
  const left = isShelves ? PADDING : TITLE_WIDTH;
  const right = Math.max(roomWidth - PADDING, ...Array.from(sizes.values(), ({ width }) => left + width + PASSAGE));
  const grouped = [...groupBy(nodes, ({ lane = 0 }) => lane)].sort(([a], [b]) => a - b).map(([, lane]) => lane);

  const boxes = new Map<string, Box>();
  const rows: { ids: string[]; top: number; bottom: number; isOrdered: boolean }[] = [];
  let y = 0;
  const bands = untangled(grouped, links).map((band): Band => {
    const [top, { lane = 0, order }] = [y, band[0]!];
    const isOrdered = order !== undefined;
    const rowGap = isShelves || isOrdered ? ROW_GAP : 2 * PADDING + turn;
    y += PADDING + (isShelves ? TITLE_HEIGHT : 0);
    for (const row of rowsOf(band, sizes, right - left - (isShelves || isOrdered ? 0 : PASSAGE))) {
      const { height } = sizes.get(row[0]!.id)!;
      for (const { id } of row) boxes.set(id, { ...sizes.get(id)!, x: 0, y: y + height / 2 });
      rows.push({ ids: row.map(({ id }) => id), top: y, bottom: y + height, isOrdered });
      y += height + rowGap;
    }
    const bottom = y - rowGap + PADDING;
    y = bottom + (isShelves ? PADDING : turn);
    const titleY = isShelves ? top + TITLE_HEIGHT / 2 + PADDING - 2 : (top + bottom) / 2;
    return { title: titles[lane] ?? '', top, height: bottom - top, titleY, isOrdered };
  });

  const routes = new Map(links.map((link): [SceneLink, Point[]] => [link, []]));
  for (const { ids, top, bottom, isOrdered } of rows) {
    const row = ids.map((id) => boxes.get(id)!);
    const passing = links.filter(({ from, to }) => boxes.get(from)!.y < top && bottom < boxes.get(to)!.y);
    const passage = place(row, left, isShelves ? left : right, passing.length > 0 && !isOrdered ? PASSAGE : 0);
    // Links from different nodes pass side by side. They go behind a band of steps.
    const sources = [...new Set(passing.map(({ from }) => boxes.get(from)!))].sort((a, b) => a.x - b.x);
    for (const link of isOrdered ? [] : passing) {
      const x = passage + PASSAGE * ((sources.indexOf(boxes.get(link.from)!) + 0.5) / sources.length - 0.5);
      routes.get(link)!.push({ x, y: top }, { x, y: bottom });
    }
  }
  // The first and the last row hang from their neighbours, and no link passes them.
  for (const { ids } of isShelves ? [] : [...rows.slice(0, 1), ...rows.slice(-1)]) {
    const goalOf = (id: string): number =>
      mean(partnersOf(id, links).map((other) => boxes.get(other)!.x)) ?? boxes.get(id)!.x;
    align(
      ids.map((id) => boxes.get(id)!),
      ids.map(goalOf),
      left,
      right,
    );
  }
  const height = Math.max(0, ...bands.map((band) => band.top + band.height));
  return { width: right + PADDING, height, boxes, routes, bands, isSideways: false };
}

/** As large as it fits. Fewer bands wrap in a smaller one, which is laid out wider. */
export function inBands(scene: Scene, sizes: Sizes, room: Size): FlatLayout {
  const choices = SCALES.map((scale) => ({ scale, layout: laidOut(scene, sizes, room.width / scale) }));
  const smallest = choices.at(-1)!.layout;
  const fits = ({ scale, layout }: (typeof choices)[number]): boolean =>
    layout.height * scale <= room.height &&
    (scene.shape === 'shelves' || layout.height <= smallest.height + ONE_STEP_ROW);
  const { scale, layout } = choices.find(fits) ?? choices.at(-1)!;
  const spare = Math.max(0, room.height / scale - layout.height) / layout.bands!.length;
  return laidOut(scene, sizes, room.width / scale, Math.min(MOST_TURN, LEAST_TURN + spare));
}
