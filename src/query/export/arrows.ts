import { groupBy } from '../../model/groups.js';
import { bestFirst, sumBy } from '../collections.js';

/** An arrow of a diagram. */
export interface Arrow {
  from: string;
  to: string;
  /** How many places in the code it stands for. */
  weight: number;
  /** What it is, if not a call or a plain dependency: `implements`, `possible`. */
  label?: string;
}

/** One link for each pair of different ends, with the weights added up. */
export function mergeLinks(links: readonly Arrow[]): Arrow[] {
  const pairs = groupBy(
    links.filter((link) => link.from !== link.to),
    (link) => `${link.from}\0${link.to}`,
  );
  return Array.from(pairs.values(), (same) => ({
    ...(same.find((link) => link.label === undefined) ?? same[0]!),
    weight: sumBy(same, (link) => link.weight),
  }));
}

export function linksAmong(links: readonly Arrow[], ids: ReadonlySet<string>): Arrow[] {
  return links.filter((link) => ids.has(link.from) && ids.has(link.to));
}

/** Few enough links to read: all of a sparse graph; otherwise the heaviest that leave and enter each node. */
export function backboneOf(links: readonly Arrow[], leavingEach = 2): Arrow[] {
  const ends = new Set(links.flatMap((link) => [link.from, link.to]));
  if (links.length <= Math.max(24, ends.size * 1.5)) return [...links];
  const heaviest = bestFirst(links, (link) => link.weight);
  const kept = new Set(
    [...groupBy(heaviest, (link) => link.from).values()].flatMap((out) => out.slice(0, leavingEach)),
  );
  for (const [first] of groupBy(heaviest, (link) => link.to).values()) kept.add(first!);
  return links.filter((link) => kept.has(link));
}
