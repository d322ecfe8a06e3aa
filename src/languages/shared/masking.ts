import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from './extraction.js';

// For languages that hide parts of the text from the parser, and so have places without a node.

export interface Place {
  line: number;
  col: number;
  offset: number;
}

/** How many of these items, which are sorted by `key`, come before the offset. */
export function countBefore<Key extends string>(
  items: readonly Record<Key, number>[],
  key: Key,
  offset: number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle]![key] < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function placeOf(offset: number, { lines }: Extraction): Place {
  const line = lines.lineAt(offset);
  return { line, col: lines.columnAt(offset, line), offset };
}

/** Reports a use by the offset of its name. Unless `from` is given, it belongs to the declaration around it. */
export function referAt(
  offset: number,
  use: Pick<Reference, 'kind' | 'name' | 'term'> & { from?: number; flags?: number },
  file: Extraction,
): void {
  if (use.term === NONE) return;
  const { owner, conditional } = file.regions.at(offset);
  file.facts.references.push({
    from: owner,
    ...use,
    ...placeOf(offset, file),
    flags: (use.flags ?? 0) | (conditional ? Use.Conditional : 0),
  });
}
