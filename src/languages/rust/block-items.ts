import { NONE } from '../../model/terms.js';
import type { Meaning, TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';

interface BlockItem {
  block: Region;
  /** What the name stands for in that block. */
  termFor(meaning: Meaning): TermId | undefined;
}

/** For each name, the blocks that declare or import it. */
const itemsOf = perFile(() => new Map<string, BlockItem[]>());

export function noteBlockItem(name: string, at: number, termFor: BlockItem['termFor'], file: Extraction): void {
  const block = file.regions.scopeAt(at);
  if (block) itemsOf(file).set(name, [...(itemsOf(file).get(name) ?? []), { block, termFor }]);
}

/** The term of a name. The items of a block belong to its function, but hold in that block alone. */
export function nameTerm(name: string, at: number, meaning: Meaning, file: Extraction): TermId {
  const { facts } = file;
  const { owner } = file.regions.at(at);
  const items = owner === NONE ? [] : (itemsOf(file).get(name) ?? []).filter(({ block }) => block.owner === owner);
  if (items.length === 0) return facts.name(name, owner, meaning);
  const around = items.filter(({ block }) => block.start <= at && at < block.end);
  if (around.length === 0) return facts.name(name, facts.declaration(owner).parent, meaning);
  const start = Math.max(...around.map(({ block }) => block.start));
  const innermost = around.filter(({ block }) => block.start === start);
  // The resolver would find the namesakes of the other blocks too.
  const own = innermost.length === 1 && items.length > 1 ? innermost[0]!.termFor(meaning) : undefined;
  return own ?? facts.name(name, owner, meaning);
}
