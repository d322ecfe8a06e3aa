import { groupBy } from '../model/groups.js';
import { partition } from '../query/collections.js';
import { isInCode } from '../query/completeness/mentions.js';
import type { Mention } from '../query/completeness/mentions.js';
import { mostThatFit } from './budget.js';
import { countFiles } from './extent.js';
import { sourceOf } from './places.js';
import { count, lines } from './text.js';

const MOST_LISTED = 20;
/** So many unlikely ones cost no more than the question that would list them. */
const FEW = 3;

interface Options {
  /** Nothing else is listed, so the unlikely ones are worth a look too. */
  standAlone?: boolean;
  /** The `offset` of the first, in a tool that has pages. */
  offset?: number;
}

/** The likeliest mentions in code with their lines, and a count of the rest. */
export function renderMentions(mentions: readonly Mention[], budget: number, options: Options = {}): string {
  const { standAlone = false, offset } = options;
  const [inCode, inText] = partition(mentions, isInCode);
  const likely = inCode.filter((mention) => mention.likely).length;
  const wanted = inCode.length <= FEW ? FEW : standAlone ? Math.max(likely, MOST_LISTED / 2) : likely;
  return mostThatFit(budget, Math.min(wanted, inCode.length, MOST_LISTED), (shown) => {
    const rest = inCode.slice(shown);
    const wayOn = offset === undefined ? '' : ` (offset=${offset + shown})`;
    const extent = `in ${count(countFiles(rest), 'file')}${wayOn}`;
    const weak = rest[0]?.likely ? '' : 'unlikely ';
    if (shown === 0) {
      const parts = [rest.length > 0 && `${count(rest.length, `${weak}mention`)} ${extent}`, textCount(inText)];
      return mentions.length > 0 ? `Not linked: ${parts.filter(Boolean).join('; ')}.` : '';
    }
    const more = [rest.length > 0 && `${rest.length} ${weak ? 'less likely' : 'more'} ${extent}`, textCount(inText)];
    return lines(
      'Mentions, not linked:',
      mentionRows(inCode.slice(0, shown)),
      more.some(Boolean) && `+${more.filter(Boolean).join('; ')}.`,
    );
  });
}

function textCount({ length }: readonly Mention[]): string | false {
  return length > 0 && `${length} in comments or docs`;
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
            inFile.toSorted((a, b) => a.line - b.line).map((mention) => `  ${row(mention)}`),
          ),
  );
}
