import { countTokens } from './tokens.js';

export const DEFAULT_BUDGET = 2000;

const CUT_MARK = '… (cut by the budget)';

export function fits(text: string, budget: number): boolean {
  // No token is shorter than a byte, which spares short answers the vocabulary.
  return Buffer.byteLength(text) <= budget || countTokens(text, budget) <= budget;
}

/** What is left of a budget for further lines beside `text`. */
export function roomAfter(text: string, budget: number): number {
  return text === '' ? budget : Math.max(0, budget - countTokens(text, budget) - 1);
}

/** The first of several forms, from the fullest to the shortest, that fits. A form may decline with `undefined`. */
export function firstThatFits(budget: number, forms: readonly (() => string | undefined)[]): string | undefined {
  for (const form of forms) {
    const text = form();
    if (text !== undefined && fits(text, budget)) return text;
  }
  return undefined;
}

/** The largest count up to `most` whose text fits, or 0. The text must grow with the count, but for the last step. */
export function largestCount(budget: number, most: number, render: (count: number) => string): number {
  // Every item takes a token at least, so a huge list is never rendered whole.
  let high = Math.min(most, budget);
  if (fits(render(high), budget)) return high;
  let low = 0;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(render(middle), budget)) low = middle;
    else high = middle;
  }
  return low;
}

/** The text for as many items as fit. `render` says itself what it leaves out. */
export function mostThatFit(budget: number, most: number, render: (count: number) => string): string {
  return render(largestCount(budget, most, render));
}

/** The last resort: cuts the text, at the end of a line if it can, and marks the cut. */
export function clipToBudget(text: string, budget: number): string {
  if (fits(text, budget)) return text;
  const lines = text.split('\n');
  const firstLines = (count: number) => [...lines.slice(0, count), CUT_MARK].join('\n');
  const lineCount = largestCount(budget, lines.length, firstLines);
  if (lineCount > 0) return firstLines(lineCount);
  const words = lines[0]!.split(/(?=[\s/])/);
  const mark = fits(CUT_MARK, budget) ? CUT_MARK : '…';
  return mostThatFit(budget, words.length, (count) => words.slice(0, count).join('') + mark);
}

/** Renders several parts within one budget. Each gets an equal share, and what the short ones leave goes to the long. */
export function shareBudget(budget: number, parts: readonly ((room: number) => string)[]): string[] {
  if (parts.length === 1) return [parts[0]!(budget)];
  const fullest = parts.map((render, index) => ({ render, index, text: render(budget) }));
  const texts: string[] = [];
  let room = budget;
  for (const [done, { render, index, text }] of fullest.sort((a, b) => a.text.length - b.text.length).entries()) {
    const share = Math.max(1, Math.floor(room / (parts.length - done)) - 1);
    texts[index] = fits(text, share) ? text : clipToBudget(render(share), share);
    room = roomAfter(texts[index], room);
  }
  return texts;
}
