import type { QueryForm } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import type { Project, WorkOptions } from '../model/project.js';
import type { CodeSymbol } from '../model/symbols.js';
import { compareText } from '../query/collections.js';
import type { Found, NotFound } from '../query/naming/resolve-symbol.js';
import { enclosingSymbol } from './enclosing-symbol.js';
import { chooseLanguage, grammarOf, GRAMMARS, type Grammar } from './grammars.js';
import { referenceTo, relationOf, type NameUse } from './refers-to.js';
import { filesInScope, type Scope } from './scope.js';
import type { Match, MatchDetail, UnreadFile } from './types.js';
import { runTask } from './workers/pool.js';
import type { Plan, QueryText, SearchFile } from './workers/protocol.js';
import { scanInParallel, type Scan } from './workers/scan-in-parallel.js';

export interface SearchRequest extends QueryText, Scope {
  refersTo?: string;
  detail?: MatchDetail;
}

export interface CodeMatch extends Match {
  file: string;
  /** The innermost symbol around it; absent at the top level. */
  symbol?: CodeSymbol;
}

export interface SearchResult {
  status: 'searched';
  forms: QueryForm[];
  /** By file, then by position. */
  matches: CodeMatch[];
  /** How many files the query applies to. */
  filesSearched: number;
  unread: UnreadFile[];
  /** The files that the query might apply to, but whose code cannot be searched. */
  templates: string[];
  /** Grammars that the query does not suit, with the number of their files. */
  refused: (Plan['refused'][number] & { files: number })[];
  stopped?: Scan['stopped'];
  /** With `refersTo`: the symbol, and the matches that come close to naming it. */
  reference?: { target: Found; relative: CodeMatch[]; possible: CodeMatch[] };
  notes: string[];
}

function placedMatches(graph: Graph, { results }: Scan): CodeMatch[] {
  return [...results.keys()].sort(compareText).flatMap((file) => {
    return results.get(file)!.matches.map((match) => ({ ...match, file, symbol: enclosingSymbol(graph, file, match) }));
  });
}

/** The commonest first. Without files, the query is still checked, against all that it could be meant for. */
function grammarsOf(files: readonly SearchFile[], lang: string | undefined): readonly Grammar[] {
  const countOf = (grammar: Grammar): number => files.filter((file) => file.grammar === grammar).length;
  const present = GRAMMARS.filter((grammar) => countOf(grammar) > 0).sort((a, b) => countOf(b) - countOf(a));
  if (present.length > 0) return present;
  return lang === undefined ? GRAMMARS : chooseLanguage(lang).grammars;
}

function sortByRelation(matches: readonly CodeMatch[], mentions: ReadonlyMap<string, NameUse[]>) {
  const sorted = { resolves: [] as CodeMatch[], relative: [] as CodeMatch[], possible: [] as CodeMatch[] };
  for (const match of matches) {
    const relation = relationOf(match, mentions.get(match.file) ?? []);
    if (relation) sorted[relation].push(match);
  }
  return sorted;
}

export async function searchCode(
  project: Project,
  request: SearchRequest,
  options: WorkOptions = {},
): Promise<SearchResult | (NotFound & { notes: string[] })> {
  const { query, form, lang, refersTo } = request;
  const { result: known, notes } = await project.ask((graph) => {
    const isInLanguage = ({ file }: CodeSymbol): boolean =>
      lang === undefined || chooseLanguage(lang).grammars.some((grammar) => grammar === grammarOf(file));
    const reference = refersTo === undefined ? undefined : referenceTo(graph, refersTo, isInLanguage);
    return { ...filesInScope(graph, request), ...reference };
  }, options);
  const { target, mentions, skipped } = known;
  const plan = await runTask('plan', { query, form, grammars: grammarsOf(known.files, lang) }, options);
  if (target && target.status !== 'found') return { ...target, notes };

  const suited = known.files.filter((file) => plan.forms[file.grammar]);
  const named = (file: SearchFile): boolean => !mentions || mentions.has(file.path) || file.suspect;
  const detail = { ...request.detail, names: mentions !== undefined };
  const job = { root: project.root, query, forms: plan.forms, detail };
  let hasMatches = false;
  const keep = (file: string, match: Match): boolean => {
    hasMatches = true;
    return !mentions || relationOf(match, mentions.get(file) ?? []) !== undefined;
  };
  const scan = await scanInParallel(job, suited.filter(named), keep, options.signal);

  if (!hasMatches && plan.doubt !== undefined) throw new UsageError(plan.doubt);
  const matches = hasMatches ? (await project.ask((graph) => placedMatches(graph, scan), options)).result : [];
  const sorted = mentions && sortByRelation(matches, mentions);
  const unread = [...scan.results].flatMap(([file, { problem }]) => (problem ? [{ file, ...problem }] : []));
  const filesOf = (grammar: Grammar) => known.files.filter((file) => file.grammar === grammar && named(file)).length;
  const isRefused = (grammar: Grammar): boolean => plan.refused.some((refusal) => refusal.grammar === grammar);
  return {
    status: 'searched',
    forms: [...new Set(Object.values(plan.forms))],
    matches: sorted?.resolves ?? matches,
    filesSearched: suited.length,
    unread: [...unread, ...skipped].sort((a, b) => compareText(a.file, b.file)),
    templates: known.templates.filter((file) => !isRefused(file.grammar) && named(file)).map(({ path }) => path),
    refused: plan.refused.map((refusal) => ({ ...refusal, files: filesOf(refusal.grammar) })),
    stopped: scan.stopped,
    reference: target && sorted && { target, relative: sorted.relative, possible: sorted.possible },
    notes,
  };
}
