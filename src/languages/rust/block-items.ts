import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Region } from '../shared/regions.js';

/** For each name, the blocks that declare or import it. */
const blocksOf = perFile(() => new Map<string, Region[]>());

export function noteBlockItem(name: string, at: number, file: Extraction): void {
  const block = file.regions.scopeAt(at);
  if (block) blocksOf(file).set(name, [...(blocksOf(file).get(name) ?? []), block]);
}

/** Where the search for a name starts. The items of a block belong to its function, but hold in that block alone. */
export function scopeOfName(name: string, at: number, file: Extraction): DeclarationId {
  const { owner } = file.regions.at(at);
  const blocks = blocksOf(file)
    .get(name)
    ?.filter((block) => block.owner === owner);
  if (owner === NONE || !blocks?.length || blocks.some(({ start, end }) => start <= at && at < end)) return owner;
  return file.facts.declaration(owner).parent;
}
