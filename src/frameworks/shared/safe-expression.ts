/** How many lengths a repeated part is reckoned to try. */
const REPEAT_WAYS = 64;

/** Four repeats in a row. */
const MOST_WAYS = REPEAT_WAYS ** 4;

const TOKEN = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]|<\w+>))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]/g;

interface Group {
  /** The ways of the alternatives that are finished, of the current one before its last item, and of that item. */
  finished: number;
  before: number;
  last: number;
}

/** Whether a regular expression from the repository is valid, and cannot backtrack for long. */
export function isSafeExpression(source: string): boolean {
  try {
    return waysToMatch(new RegExp(source).source) <= MOST_WAYS;
  } catch {
    return false;
  }
}

/** A bound on the ways in which a valid expression can try to match. */
function waysToMatch(source: string): number {
  const open = (): Group => ({ finished: 0, before: 1, last: 1 });
  const total = ({ finished, before, last }: Group): number => finished + before * last;
  const groups = [open()];
  const append = (ways: number): void => {
    const group = groups.at(-1)!;
    group.before *= group.last;
    group.last = ways;
  };
  for (const [token] of source.matchAll(TOKEN)) {
    const group = groups.at(-1)!;
    if (token.startsWith('(')) groups.push(open());
    else if (token === ')') append(total(groups.pop()!));
    else if (token === '|') Object.assign(group, open(), { finished: total(group) });
    else if (token.startsWith('?')) group.last += 1;
    else if (/^[*+]|^\{\d/.test(token)) group.last = group.last > 1 ? Infinity : repeatWays(token);
    else append(1);
  }
  return total(groups[0]!);
}

function repeatWays(quantifier: string): number {
  return /^\{\d+\}/.test(quantifier) ? 1 : REPEAT_WAYS;
}
