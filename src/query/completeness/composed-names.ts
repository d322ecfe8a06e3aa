/** A visitor reaches `visit_Name` by `getattr(self, f"visit_{kind}")`, which holds only a part of that name. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { familyOf } from '../../model/language.js';
import { isTypeKind, spansLine } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';
import { conventionsOf } from '../conventions.js';
import { lineageOf, ownerOf } from '../hierarchy.js';
import { possibleAt } from './possible-uses.js';
import type { Place, Position } from '../places.js';

const KINDS: ReadonlySet<string> = new Set(['method', 'function', 'constant', 'class']);
const BETWEEN_WORDS = /(?<=[^_]_)(?=[^_])|(?<=[^_])(?=_[^_])|(?<=[a-z\d])(?=[A-Z])/g;
/** What stands before and after the fixed start or end of a string whose rest is interpolated or added. */
const AROUND = {
  start: [/["'`](?:[\w.:\\]*[.:\\])?$/, /^(?:[$#]?\{|\$\w|%s|["'`]\s*[+.])/],
  end: [/(?:\}|%s|[+.]\s*["'`])$/, /^["'`]/],
} as const;
/** The name is often put together a few lines before it is looked up. */
const LINES_AFTER = 3;

interface Lookup extends Position {
  part: string;
  isOnItself: boolean;
}

/** `unused` asks for the same parts many times. */
const known = new WeakMap<Graph, Map<string, Lookup[]>>();

export function composedUses(graph: Graph, symbol: CodeSymbol): Place[] {
  const { name, kind, flags, file } = symbol;
  if (!KINDS.has(kind) || flags & Flag.Local || !conventionsOf(graph, file).lookupByName) return [];
  const family = graph.file(file)!.family;
  const lookups = Array.from(name.matchAll(BETWEEN_WORDS)).flatMap(({ index }) => [
    ...lookupsOf(graph, family, 'start', name.slice(0, index)),
    ...lookupsOf(graph, family, 'end', name.slice(index)),
  ]);
  return lookups
    .filter((lookup) => !lookup.isOnItself || isInRelative(graph, symbol, lookup))
    .map((lookup) => possibleAt(graph, 'call', lookup.part, lookup));
}

function isInRelative(graph: Graph, member: CodeSymbol, { file, line }: Lookup): boolean {
  const owner = ownerOf(graph, member);
  if (!owner || !isTypeKind(owner.kind)) return false;
  const types = lineageOf(graph, owner);
  return types.some((type) => type.file === file && spansLine(type, line));
}

function lookupsOf(graph: Graph, family: string, side: keyof typeof AROUND, part: string): Lookup[] {
  const byPart = known.get(graph) ?? known.set(graph, new Map()).get(graph)!;
  const key = `${family} ${side} ${part}`;
  if (!byPart.has(key)) {
    const lookups = graph.filesWithWord(part).flatMap((file) => {
      const language = languageOf(file);
      const looksUp = language && familyOf(language) === family ? language.conventions.lookupByName : undefined;
      return looksUp ? lookupsIn(graph, file, looksUp, side, part) : [];
    });
    byPart.set(key, lookups);
  }
  return byPart.get(key)!;
}

function lookupsIn(graph: Graph, file: string, looksUp: RegExp, side: keyof typeof AROUND, part: string): Lookup[] {
  const [before, after] = AROUND[side];
  const lines = graph.lines(file);
  return lines.flatMap((text, index) => {
    let at = indexOfWord(text, part);
    const isComposed = () =>
      after.test(text.slice(at + part.length, at + part.length + 8)) &&
      before.test(text.slice(Math.max(0, at - 200), at));
    while (at !== -1 && !isComposed()) at = indexOfWord(text, part, at + part.length);
    if (at === -1) return [];
    const near = lines.slice(Math.max(0, index - 1), index + 1 + LINES_AFTER).filter((line) => looksUp.test(line));
    if (near.length === 0) return [];
    const isOnItself = near.every((line) => conventionsOf(graph, file).lookupOnItself?.test(line));
    return [{ file, line: index + 1, col: at + 1, part, isOnItself }];
  });
}
