/** The one place that decides whether an answer is complete, and so whether "none" may be said. */
import { languageOf } from '../../languages/index.js';
import type { Graph, SkippedFile } from '../../model/graph.js';
import { familyOf } from '../../model/language.js';
import { folderOf, isUnder } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../collections.js';
import { attachSource, comparePlaces, scopeFilter } from '../places.js';
import type { Place, Scope } from '../places.js';
import { isDerived, isOfDirection } from '../trace/uses.js';
import type { UseDirection } from '../trace/uses.js';
import { cutShortFiles, partlyReadAmong } from './gaps.js';
import type { Gaps } from './gaps.js';
import { HiddenUses } from './hidden-uses.js';
import { isInCode, mentionsOf } from './mentions.js';
import type { Mention } from './mentions.js';
import { possibleUses } from './possible-uses.js';
import { whyCalledUnnamed } from './unnamed-calls.js';

/** All that could add to an answer. */
export interface Completeness {
  /** Nothing could. Comments and prose do not count. */
  complete: boolean;
  possible: Place[];
  /** Likeliest first. */
  mentions: Mention[];
  /** How many possible links and mentions in code the scope leaves out. */
  outOfScope: number;
  /** Why the language or a library may call it, although nothing names it. */
  calledUnnamed?: string;
  /** It is used as a value, and so may be called under another name. */
  isPassedAsValue: boolean;
  /** What could not be searched, why some mentions were not parsed, and faults of configuration that may be to blame. */
  gaps: Gaps;
}

interface Question extends Scope {
  direction?: UseDirection;
  /** Where there are links, the uses that bear no name are not looked for. */
  hasLinks?: boolean;
  isPassedAsValue?: boolean;
}

/** For the uses of these symbols. */
export function completenessOf(graph: Graph, symbols: readonly CodeSymbol[], question: Question = {}): Completeness {
  const { direction = 'references', hasLinks = false } = question;
  const finder = new HiddenUses(graph);
  const unresolved = [...possibleUses(graph, symbols), ...(hasLinks ? [] : symbols.flatMap((one) => finder.of(one)))];
  const possible = unresolved.filter(({ kind }) => isOfDirection(kind, direction));
  // What is read may be called later, but is not written.
  const mentions = mentionsOf(graph, symbols, direction === 'writes' ? unresolved : possible);
  const mayBeCalled = !hasLinks && direction !== 'writes';
  const calledUnnamed = mayBeCalled ? symbols.map((one) => whyCalledUnnamed(graph, one)).find(Boolean) : undefined;
  return verdictOn(graph, { possible, mentions, calledUnnamed }, symbols, question);
}

type Evidence = Pick<Completeness, 'mentions'> & Partial<Pick<Completeness, 'possible' | 'calledUnnamed'>>;

/** Adds what was not looked at to the places that a question about `symbols` could not account for. */
export function verdictOn(
  graph: Graph,
  { possible: allPossible = [], mentions: allMentions, calledUnnamed }: Evidence,
  symbols: readonly CodeSymbol[],
  { hasLinks, isPassedAsValue = false, ...scope }: Question = {},
): Completeness {
  const isInScope = scopeFilter(graph, scope);
  const possible = allPossible.filter(isInScope).sort(comparePlaces);
  const mentions = allMentions.filter(isInScope);
  attachSource(graph, possible);
  const doubts = allPossible.length + allMentions.filter(isInCode).length;
  const unsearched = unsearchedFor(graph, symbols);
  const unread = mentions.flatMap(({ file, why }) => (why === 'unread' ? [file] : []));
  const { skipped, pending, notes } = graph.status();
  const cutShort = symbols.some(({ kind }) => kind === 'route' || kind === 'event') ? cutShortFiles(graph) : [];
  const unreadFiles = new Set(unread);
  return {
    complete:
      doubts + unsearched.length + cutShort.length + pending === 0 && calledUnnamed === undefined && !isPassedAsValue,
    possible,
    mentions,
    outOfScope: doubts - possible.length - mentions.filter(isInCode).length,
    calledUnnamed,
    isPassedAsValue,
    gaps: {
      skipped: [...unsearched, ...skipped.filter(({ path }) => unreadFiles.has(path))],
      partlyRead: [...cutShort, ...partlyReadAmong(graph, unread)],
      faults: faultsAround(notes, hasLinks ? possible : [...symbols, ...possible]),
    },
  };
}

/** The places whose words are not known, if they could use these symbols: no Go function is called from a script. */
function unsearchedFor(graph: Graph, symbols: readonly CodeSymbol[]): SkippedFile[] {
  const { skipped } = graph.status();
  const searched = new Set(skipped.length > 0 ? graph.textFiles() : []);
  const unsearched = [...skipped.filter(({ path }) => !searched.has(path)), ...graph.unsearchedFiles()];
  const families = new Set(symbols.map((symbol) => (isDerived(symbol) ? undefined : resolvedFamilyOf(symbol.file))));
  const mayUse = ({ path }: SkippedFile) => {
    const family = resolvedFamilyOf(path);
    return family === undefined || families.size === 0 || families.has(family) || families.has(undefined);
  };
  return uniqueBy(unsearched.filter(mayUse), ({ path }) => path);
}

/** An outlined language belongs to none: a script, a schema or a query may name anything, and be named anywhere. */
function resolvedFamilyOf(path: string): string | undefined {
  const language = languageOf(path);
  return language && !language.isOutlined ? familyOf(language) : undefined;
}

/** A fault that starts with the path of a configuration concerns its folder. */
function faultsAround(faults: readonly string[], places: readonly { file: string }[]): string[] {
  return faults.filter((fault) => {
    const folder = folderOf(fault.split(/[\s:]/, 1)[0]!);
    return places.some(({ file }) => isUnder(file, folder));
  });
}
