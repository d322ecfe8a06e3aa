/** Bands from the top down, for nodes that say in which they lie. */
import { groupBy } from '../../model/groups.js';
import type { Scene, SceneLink, SceneNode } from '../scene.js';
import { LEGIBLE, type Band, type Box, type FlatLayout, type Point, type Size } from './geometry.js';

const GAP = 12;
const ROW_GAP = 7;
const PADDING = 6;
/** Between two bands, where links turn. */
const LANE = 14;
const TITLE_WIDTH = 100;
const TITLE_HEIGHT = 22;
/** Left free in the middle of a band that links must pass. */
const PASSAGE = 28;
const SCALES = [1.1, 1, 0.92, LEGIBLE];
/** A larger layout may wrap its steps once more, and nothing else. */
const ONE_STEP_ROW = 36;

type Sizes = ReadonlyMap<string, Size>;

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

function widthOf(row: readonly SceneNode[], sizes: Sizes): number {
  return row.reduce((sum, { id }) => sum + sizes.get(id)!.width + GAP, -GAP);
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

function laidOut({ nodes, links, bands: titles = [], shape }: Scene, sizes: Sizes, roomWidth: number): FlatLayout {
  const isShelves = shape === 'shelves';
  const margin = isShelves ? PADDING : TITLE_WIDTH;
  const laneOf = new Map(nodes.map(({ id, lane = 0 }) => [id, lane]));
  const grouped = [...groupBy(nodes, ({ lane = 0 }) => lane)].sort(([a], [b]) => a - b).map(([, lane]) => lane);
  const lanes = untangled(grouped, links);
  const passes = ({ from, to }: SceneLink, lane: number): boolean => laneOf.get(from)! < lane && lane < laneOf.get(to)!;
  const inner = Math.max(roomWidth - margin - PADDING, ...Array.from(sizes.values(), ({ width }) => width + PASSAGE));

  const boxes = new Map<string, Box>();
  const bands = new Map<number, Band>();
  const centre = margin + inner / 2;
  let y = 0;
  for (const lane of lanes) {
    const [{ lane: number = 0, order }] = lane as [SceneNode];
    const top = y;
    const isPassed = order === undefined && links.some((link) => passes(link, number));
    y += PADDING + (isShelves ? TITLE_HEIGHT : 0);
    for (const row of rowsOf(lane, sizes, inner - (isPassed ? PASSAGE : 0))) {
      const before = isPassed ? Math.floor(row.length / 2) : -1;
      const width = widthOf(row, sizes) + (isPassed ? PASSAGE : 0);
      const wanted = isPassed
        ? centre - widthOf(row.slice(0, before), sizes) - GAP / 2 - PASSAGE / 2
        : centre - width / 2;
      let x = isShelves ? margin : Math.max(margin, Math.min(wanted, margin + inner - width));
      row.forEach(({ id }, index) => {
        const size = sizes.get(id)!;
        if (index === before) x += PASSAGE;
        boxes.set(id, { ...size, x: x + size.width / 2, y: y + size.height / 2 });
        x += size.width + GAP;
      });
      y += sizes.get(row[0]!.id)!.height + ROW_GAP;
    }
    y += PADDING - ROW_GAP;
    const titleY = isShelves ? top + PADDING + TITLE_HEIGHT / 2 - 2 : (top + y) / 2;
    bands.set(number, { title: titles[number] ?? '', top, height: y - top, titleY, isOrdered: order !== undefined });
    y += isShelves ? PADDING : LANE;
  }
  // The first and the last band hang from their neighbours, and no link passes them.
  for (const lane of isShelves ? [] : [...lanes.slice(0, 1), ...lanes.slice(-1)]) {
    const row = lane.map(({ id }) => boxes.get(id)!);
    const goals = lane.map(({ id }) => mean(partnersOf(id, links).map((other) => boxes.get(other)!.x)) ?? centre);
    if (row.every((box) => box.y === row[0]!.y)) align(row, goals, margin, margin + inner);
  }
  const routeOf = (link: SceneLink): Point[] =>
    [...bands].flatMap(([number, { top, height }]) =>
      passes(link, number) ? [top, top + height].map((at) => ({ x: centre, y: at })) : [],
    );
  const routes = new Map(links.map((link) => [link, routeOf(link)]));
  return {
    width: margin + inner + PADDING,
    height: y - LANE,
    boxes,
    routes,
    bands: [...bands.values()],
    isSideways: false,
  };
}

/** As large as it fits. Fewer bands wrap in a smaller one, which is laid out wider. */
export function inBands(scene: Scene, sizes: Sizes, room: Size): FlatLayout {
  const choices = SCALES.map((scale) => ({ scale, layout: laidOut(scene, sizes, room.width / scale) }));
  const smallest = choices.at(-1)!.layout;
  const fits = ({ scale, layout }: (typeof choices)[number]): boolean =>
    layout.height * scale <= room.height &&
    (scene.shape === 'shelves' || layout.height <= smallest.height + ONE_STEP_ROW);
  return choices.find(fits)?.layout ?? smallest;
}
