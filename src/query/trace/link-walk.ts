import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst } from '../collections.js';
import { isOutside, linksFrom, linksTo, type Link, type LinkKind } from './links.js';
import { categoryOf } from '../category.js';

interface WalkOptions {
  backward?: boolean;
  kinds: readonly LinkKind[];
  /** Each of these is unlimited unless given. */
  maxDepth?: number;
  maxSymbols?: number;
  maxLinks?: number;
  /** A member with more implementations than this leads to none of them. */
  maxDispatch?: number;
  /** Whether symbols in dependencies are reached. */
  outside?: boolean;
  /** The walk ends as soon as it reaches a symbol that passes. */
  until?: (symbol: CodeSymbol) => boolean;
}

interface Visit {
  symbol: CodeSymbol;
  depth: number;
  /** How it was first reached. The start has neither. */
  link?: Link;
  previous?: Visit;
}

export interface Walk {
  /** Nearest first, without the start. */
  reached: Visit[];
  links: (Link & { depth: number })[];
  goal?: Visit;
  /** A limit kept something out. */
  isCut: boolean;
}

/** Up to an interface and down again leads to a sibling, which the symbol neither uses nor is used by. */
function turnsBack(before: LinkKind | undefined, next: LinkKind): boolean {
  return (before === 'overrides' && next === 'dispatch') || (before === 'dispatch' && next === 'overrides');
}

/** Breadth first. Of the users of a symbol, tests come last. */
export function walkLinks(graph: Graph, start: CodeSymbol, options: WalkOptions): Walk {
  const { backward, kinds, outside, until } = options;
  const { maxDepth = Infinity, maxSymbols = Infinity, maxLinks = Infinity, maxDispatch = Infinity } = options;
  const walk: Walk = { reached: [], links: [], isCut: false };
  const linksOf = ({ symbol, link, depth }: Visit): Link[] => {
    const all = backward ? linksTo(graph, symbol) : linksFrom(graph, symbol, depth === 0);
    const wanted = all.filter(
      ({ kind, to }) => kinds.includes(kind) && !turnsBack(link?.kind, kind) && (outside || !isOutside(to)),
    );
    if (backward) return bestFirst(wanted, ({ from }) => Number(categoryOf(graph, from) !== 'test'));
    const direct = wanted.filter(({ kind }) => kind !== 'dispatch');
    if (wanted.length - direct.length <= maxDispatch) return wanted;
    walk.isCut = true;
    return direct;
  };

  const queue: Visit[] = [{ symbol: start, depth: 0 }];
  const seen = new Set([start.id]);
  for (const previous of queue) {
    const depth = previous.depth + 1;
    if (walk.isCut && (depth > maxDepth || walk.links.length >= maxLinks)) break;
    for (const link of linksOf(previous)) {
      const symbol = backward ? link.from : link.to;
      const isNew = !seen.has(symbol.id);
      if (depth > maxDepth || walk.links.length >= maxLinks || (isNew && walk.reached.length >= maxSymbols)) {
        walk.isCut ||= isNew || depth <= maxDepth;
        continue;
      }
      walk.links.push({ ...link, depth });
      if (!isNew) continue;
      const reached = { symbol, depth, link, previous };
      seen.add(symbol.id);
      queue.push(reached);
      walk.reached.push(reached);
      if (until?.(symbol)) return { ...walk, goal: reached };
    }
  }
  return walk;
}

/** The links from the start of a walk to a symbol that it reached. */
export function linksUpTo(reached: Visit): Link[] {
  const links: Link[] = [];
  for (let step: Visit | undefined = reached; step?.link; step = step.previous) links.unshift(step.link);
  return links;
}
