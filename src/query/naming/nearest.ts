import { distance } from 'fastest-levenshtein';

/** The edit distance of two names, ignoring case. Two swapped letters are one edit. */
export function typoDistance(a: string, b: string): number {
  const [first, second] = [a.toLowerCase(), b.toLowerCase()];
  const edits = distance(first, second);
  const isSwap = edits === 2 && [...first].sort().join('') === [...second].sort().join('');
  return isSwap ? 1 : edits;
}

/** The choices that `wanted` may be a misspelling or a part of, nearest first. */
export function nearest(wanted: string, choices: Iterable<string>, limit = 5): string[] {
  const lower = wanted.toLowerCase();
  const tolerance = Math.max(1, Math.min(4, Math.ceil(wanted.length / 3)));
  const near: { choice: string; cost: number }[] = [];
  for (const choice of choices) {
    const gap = Math.abs(choice.length - wanted.length);
    const cost = gap <= tolerance ? typoDistance(wanted, choice) : Infinity;
    if (cost <= tolerance) near.push({ choice, cost });
    else if (lower.length > 2 && choice.toLowerCase().includes(lower)) near.push({ choice, cost: 2 + gap / 100 });
  }
  return near
    .sort((a, b) => a.cost - b.cost)
    .slice(0, limit)
    .map(({ choice }) => choice);
}
