/** Layers wrapped into rows like text. Links then pass behind boxes, but a tangled graph keeps names that can be read. */
import type { SceneLink } from '../scene.js';
import { scaleToFit, type Box, type FlatLayout, type Size } from './geometry.js';
import type { Sizes } from './geometry.js';

const GAP = 14;
const LEAST_ROW_GAP = 34;
const MOST_ROW_GAP = 64;
const WIDEST_LANE = 48;
const SWEEPS = 8;
/** Multiples of the room's width. */
const ROW_WIDTHS = [0.7, 0.85, 1, 1.15, 1.3, 1.6, 2, 3, 4, 6];

function widthOf(row: readonly string[], sizes: Sizes): number {
  return row.reduce((sum, id) => sum + sizes.get(id)!.width + GAP, -GAP);
}

/** In as few rows as fit the width, all about equally long. */
function wrapped(ids: readonly string[], sizes: Sizes, width: number): string[][] {
  const total = widthOf(ids, sizes) + GAP;
  const rows = Array.from({ length: Math.ceil(total / width) }, (): string[] => []);
  let offset = 0;
  for (const id of ids) {
    const step = sizes.get(id)!.width + GAP;
    rows[Math.floor(((offset + step / 2) / total) * rows.length)]!.push(id);
    offset += step;
  }
  return rows.filter((row) => row.length > 0);
}

function placed(rows: readonly string[][], sizes: Sizes, room: Size): FlatLayout {
  const needed = Math.max(...rows.map((row) => widthOf(row, sizes)));
  const rowHeight = Math.max(...Array.from(sizes.values(), ({ height }) => height));
  const spare = (room.height * Math.max(1, needed / room.width)) / rows.length - rowHeight;
  const rowGap = Math.min(MOST_ROW_GAP, Math.max(LEAST_ROW_GAP, spare));
  const height = rows.length * (rowHeight + rowGap) - rowGap;
  // Width that the room has to spare becomes lanes for the links.
  const width = Math.max(needed, room.width * Math.max(1, height / room.height) * 0.96);
  const boxes = new Map<string, Box>();
  rows.forEach((row, index) => {
    const slack = width - widthOf(row, sizes);
    const lane = Math.min(WIDEST_LANE, slack / row.length);
    let x = (slack - lane * (row.length - 1)) / 2;
    for (const id of row) {
      const size = sizes.get(id)!;
      boxes.set(id, { ...size, x: x + size.width / 2, y: index * (rowHeight + rowGap) + rowHeight / 2 });
      x += size.width + GAP + lane;
    }
  });
  return { width, height, boxes, routes: new Map(), isSideways: false };
}

/** Moves each node along its row, toward those that it is linked with. */
function untangled(rows: string[][], sizes: Sizes, links: readonly SceneLink[], room: Size): FlatLayout {
  let layout = placed(rows, sizes, room);
  const partners = new Map(rows.flat().map((id): [string, string[]] => [id, [id]]));
  for (const { from, to } of links) {
    partners.get(from)!.push(to);
    partners.get(to)!.push(from);
  }
  const pull = (id: string): number =>
    partners.get(id)!.reduce((sum, other) => sum + layout.boxes.get(other)!.x, 0) / partners.get(id)!.length;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of rows) {
      row.sort((a, b) => pull(a) - pull(b));
      layout = placed(rows, sizes, room);
    }
  }
  return layout;
}

/** Each group starts a row of its own. */
export function packed(groups: readonly string[][], sizes: Sizes, links: readonly SceneLink[], room: Size): FlatLayout {
  const choices = ROW_WIDTHS.map((share) => groups.flatMap((ids) => wrapped(ids, sizes, room.width * share)));
  const scaleOf = (rows: string[][]): number => scaleToFit(placed(rows, sizes, room), room);
  const best = choices.reduce((a, b) => (Math.min(1, scaleOf(b)) >= Math.min(1, scaleOf(a)) ? b : a));
  return untangled(best, sizes, links, room);
}
