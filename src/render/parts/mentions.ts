import { groupBy } from '../../model/groups.js';
import { partition } from '../../query/collections.js';
import { isInCode } from '../../query/completeness/mentions.js';
import type { Mention } from '../../query/completeness/mentions.js';
import { mostThatFit, roomAfter } from '../budget.js';
import { countFiles } from './extent.js';
import { placesInline, sourceOf } from './places.js';
import { count, lines } from '../text.js';

const MOST_LISTED = 20;
/** So many are listed even if they are unlikely: as places beside links, and with their lines without any. */
const FEWEST_LISTED = 3;
const FEWEST_LISTED_ALONE = 10;

interface Options {
  /** Nothing else is listed, so the unlikely ones are worth a look too. */
  standAlone?: boolean;
  /** The `offset` of the first, in a tool that has pages. */
  offset?: number;
  /** False gives only their places. */
  isQuoted?: boolean;
}

/** The likeliest mentions in code with their lines, and a count of the rest. */
export function renderMentions(mentions: readonly Mention[], budget: number, options: Options = {}): string {
  const { standAlone = false, offset, isQuoted = true } = options;
  const [inCode, inText] = partition(mentions, isInCode);
  const likely = inCode.filter((mention) => mention.likely).length;
  const counted = inText.length > 0 && `${inText.length} in comments or docs`;
  if ((likely === 0 || !isQuoted) && !standAlone && inCode.length > 0) {
    const title = likely > 0 ? 'Mentions, not linked' : 'Not linked, perhaps of a namesake';
    const room = roomAfter(counted || '', budget);
    const places = placesInline(title, inCode, room, Math.min(Math.max(likely, FEWEST_LISTED), MOST_LISTED), offset);
    return counted ? `${places}; ${counted}.` : places;
  }
  const wanted = Math.max(likely, standAlone ? FEWEST_LISTED_ALONE : 0);
  return mostThatFit(budget, Math.min(wanted, inCode.length, MOST_LISTED), (shown) => {
    const rest = inCode.slice(shown);
    const moreHint = offset === undefined ? '' : ` (offset=${offset + shown})`;
    const amount = shown > 0 ? `${rest.length} more` : count(rest.length, 'mention');
    const others = [rest.length > 0 && `${amount} in ${count(countFiles(rest), 'file')}${moreHint}`, counted].filter(
      Boolean,
    );
    if (shown === 0) return others.length > 0 ? `Not linked: ${others.join('; ')}.` : '';
    return lines(
      likely > 0 ? 'Mentions, not linked:' : 'Mentions, not linked, perhaps of a namesake:',
      mentionRows(inCode.slice(0, shown)),
      others.length > 0 && `+${others.join('; ')}.`,
    );
  });
}

type Row = Pick<Mention, 'file' | 'line' | 'col'> & { why: string; source?: string };

/** Each file's path once, in the order of its first row. */
export function mentionRows(mentions: readonly Row[]): string[] {
  const row = (mention: Row) => `${mention.line} (${mention.why}): ${sourceOf(mention)}`;
  return Array.from(
    groupBy(mentions, ({ file }) => file),
    ([file, inFile]) =>
      inFile.length === 1
        ? `${file}:${row(inFile[0]!)}`
        : lines(
            file,
            inFile.toSorted((a, b) => a.line - b.line).map((mention) => ` ${row(mention)}`),
          ),
  );
}
