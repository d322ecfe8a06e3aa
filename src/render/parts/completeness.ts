/** The verdict of completeness in words. No other renderer decides whether "none" may be said. */
import { isInCode } from '../../query/completeness/mentions.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import { fits, mostThatFit, roomAfter } from '../budget.js';
import { byFile } from './listing.js';
import { mentionRows, renderMentions } from './mentions.js';
import { faultNotes, gapNotes } from './notes.js';
import { placesInline, sourceOf } from './places.js';
import { count, lines, paragraphs } from '../text.js';

/** The share of the budget for possible links, and that for mentions: beside links, and without any. */
const SHARE_BESIDE_LINKS = 1 / 5;
const SHARE_ALONE = 2 / 5;
const MOST_POSSIBLE = 20;
const MOST_POSSIBLE_QUOTED = 5;
const MOST_IN_A_NOTE = 5;
const NOTE_BUDGET = 200;

/** What to say in place of "No calls", unless that is true. */
export function doubtOf(completeness: Completeness, noun: string): string | undefined {
  const { complete, possible, mentions, calledUnnamed, isPassedAsValue, outOfScope } = completeness;
  if (complete) return undefined;
  const inCode = mentions.filter(isInCode).length;
  const places = [
    possible.length > 0 && count(possible.length, `possible ${noun}`),
    inCode > 0 && count(inCode, 'mention'),
  ].filter(Boolean);
  const reason = isPassedAsValue ? 'used as a value' : calledUnnamed;
  const unnamed = reason && `Never called by name, but ${reason}.`;
  if (places.length > 0) {
    const sentence = `No resolved ${noun}s, but ${places.join(' and ')}.`;
    return possible.length === 0 && unnamed ? `${unnamed} Also ${places.join()}.` : sentence;
  }
  if (unnamed) return unnamed;
  return outOfScope > 0 ? `No ${noun}s in this scope.` : `No ${noun}s found, but some files could not be read.`;
}

/** What follows a count of uses, where there is no room for lists. It starts with a space. */
export function doubtsInBrief({ possible, mentions }: Completeness, hasLinks: boolean): string {
  const inCode = mentions.filter(isInCode);
  const likely = inCode.filter((mention) => mention.likely);
  if (!hasLinks) {
    const first = possible[0] ?? inCode[0];
    return first ? ` See ${first.file}:${first.line}${possible.length + inCode.length > 1 ? ', or trace' : ''}.` : '';
  }
  const parts = [
    possible.length > 0 && `${possible.length} more possible`,
    likely.length > 0 && count(likely.length, 'likely mention'),
  ].filter(Boolean);
  return parts.length > 0 ? ` ${parts.join(', ')}.` : '';
}

/** For answers of a fixed shape, which have no list for them. */
export function mentionNotes({ mentions, calledUnnamed }: Pick<Completeness, 'mentions' | 'calledUnnamed'>): string[] {
  const places = placesInline('Not linked, but named at', mentions.filter(isInCode), NOTE_BUDGET, MOST_IN_A_NOTE);
  return [places && `${places}.`, calledUnnamed && `Nothing calls it by name, but ${calledUnnamed}.`].flatMap(
    (note) => note || [],
  );
}

export function completenessNotes({ gaps }: Completeness): string[] {
  return [...gapNotes(gaps), ...faultNotes(gaps.faults, 1)];
}

/** A page of `links` links, and what is not linked below it. `offset` goes on through possible links and mentions. */
export function renderWithDoubts(
  renderLinks: (room: number) => string,
  completeness: Completeness,
  { links, offset = 0, quotesMentions = true }: { links: number; offset?: number; quotesMentions?: boolean },
  budget: number,
): string {
  const { possible, mentions } = completeness;
  const doubts = [...possible.map((place) => ({ ...place, why: 'possible' })), ...mentions.filter(isInCode)];
  if (offset > 0 && offset >= links && doubts.length > 0) {
    const rest = doubts.slice(offset - links);
    if (rest.length === 0) return `offset=${offset} is past the end: there are ${links + doubts.length}.`;
    return mostThatFit(budget, rest.length, (shown) =>
      lines(
        'Not linked:',
        mentionRows(rest.slice(0, shown)),
        shown < rest.length &&
          `+${rest.length - shown} more: ${shown > 0 ? `offset=${offset + shown}` : 'a larger budget'} lists them.`,
      ),
    );
  }
  const foot =
    offset === 0
      ? firstDoubts(
          completeness,
          links,
          Math.floor(budget * (links > 0 ? SHARE_BESIDE_LINKS : SHARE_ALONE)),
          quotesMentions,
        )
      : doubts.length > 0 && `Then ${doubts.length} not linked: offset=${links}.`;
  return paragraphs(renderLinks(roomAfter(foot || '', budget - 1)), foot);
}

function firstDoubts({ possible, mentions }: Completeness, links: number, share: number, isQuoted: boolean): string {
  const title = 'Possible, not counted (receiver untyped, overload undecided or name unresolved)';
  // A reader can often tell from the line alone.
  const isFew =
    possible.length > 0 && possible.length <= MOST_POSSIBLE_QUOTED && possible.every(({ source }) => source);
  const quoted =
    isFew &&
    lines(
      `${title}:`,
      byFile(possible, (inFile) => inFile.map((place) => `${place.line}: ${sourceOf(place)}`)),
    );
  return lines(
    quoted && fits(quoted, share) ? quoted : placesInline(title, possible, share, MOST_POSSIBLE, links),
    renderMentions(mentions, share, {
      standAlone: links + possible.length === 0,
      offset: links + possible.length,
      isQuoted,
    }),
  );
}
