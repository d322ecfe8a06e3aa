import type { SceneNode } from '../scene.js';
import type { Box, FlatLayout, Size } from './geometry.js';

const ROW_GAP = 8;
const COLUMN_GAP = 72;

/** For nodes that say in which column they stand. They keep their order. */
export function inColumns(nodes: readonly SceneNode[], sizes: ReadonlyMap<string, Size>): FlatLayout {
  const numbers = [...new Set(nodes.map((node) => node.lane))].sort();
  const columns = numbers.map((number) => nodes.filter((node) => node.lane === number));
  const rowHeight = Math.max(...Array.from(sizes.values(), ({ height }) => height));
  const step = rowHeight + ROW_GAP;
  const rows = Math.max(...columns.map((column) => column.length));
  const boxes = new Map<string, Box>();
  let left = 0;
  for (const column of columns) {
    const width = Math.max(...column.map(({ id }) => sizes.get(id)!.width));
    const top = ((rows - column.length) * step + rowHeight) / 2;
    column.forEach(({ id }, row) =>
      boxes.set(id, { width, height: rowHeight, x: left + width / 2, y: top + row * step }),
    );
    left += width + COLUMN_GAP;
  }
  return { width: left - COLUMN_GAP, height: rows * step - ROW_GAP, boxes, routes: new Map(), isSideways: true };
}
