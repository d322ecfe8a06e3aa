import type { Completeness } from '../query/completeness/verdict.js';
import { DEFAULT_BUDGET } from '../render/budget.js';
import { completenessNotes, renderWithDoubts } from '../render/parts/completeness.js';
import { placesInline } from '../render/parts/places.js';
import { mentionItem, placeItem } from './define.js';
import type { Draft } from './define.js';

/** Adds the verdict to the text and to the data of an answer that lists links. */
export function withCompleteness<Entry>(
  draft: Draft<Entry>,
  completeness: Completeness,
  links = draft.items.length,
  quotesMentions = true,
): Draft<Entry> {
  const { offset = 0, notes, said = [] } = draft;
  const { complete, possible, mentions } = completeness;
  const afterLinks = Math.max(0, offset - links);
  return {
    ...draft,
    render: (budget) => renderWithDoubts(draft.render, completeness, { links, offset, quotesMentions }, budget),
    possible: possible.slice(afterLinks).map(placeItem),
    mentions: mentions.slice(Math.max(0, afterLinks - possible.length)).map(mentionItem),
    complete,
    notes: [...notes, ...completenessNotes(completeness)],
    said:
      possible.length > 0 ? [...said, placesInline('Possible, not counted', possible, DEFAULT_BUDGET, Infinity)] : said,
  };
}
