/** How does this work? */
import type { Graph } from '../../model/graph.js';
import { isTypeKind, spansLine } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { Dispatch } from '../trace/dispatch.js';
import { ownMembersOf } from '../hierarchy.js';
import type { Place } from '../places.js';
import { resolveSymbol } from '../naming/resolve-symbol.js';
import { excerptOf, hasSource } from '../read/show.js';
import type { Excerpt } from '../read/show.js';
import { enclosingTest, categoryOf } from '../category.js';
import { directUses } from '../trace/uses.js';
import type { RequestWay } from '../way/request-way.js';
import { chooseSubjects, isSubstantial } from './choose.js';
import { codeOnWay, matchesOfRest, requestFor, templatesFor } from './companions.js';
import { flowOf } from './flow.js';
import type { Flow } from './flow.js';
import { isCommonVerb } from './lexicon.js';
import { scoreLines } from './line-scores.js';
import { parseQuestion } from './question.js';
import type { Question } from './question.js';
import { relevanceOf, relevantSymbols } from './relevance.js';
import type { ScoredSymbol } from './relevance.js';
import { strongest, Terms } from './terms.js';

export interface Subject {
  symbol: CodeSymbol;
  /** Relative to the best subject's, which is 1. So is that of the first function that does some work. */
  relevance: number;
  source?: Excerpt;
  /** For each line of the source, how much it has to do with the question. */
  lineScores: number[];
  /** For a type: its members that matter most. */
  members: CodeSymbol[];
}

export interface Exploration {
  /** Best first. */
  subjects: Subject[];
  /** For a broad question: all that is worth reading, the subjects among it, most needed first. */
  reading?: Subject[];
  /** For a broad question about one request. */
  way?: RequestWay;
  flow: Flow;
  /** Where tests use the subjects, one place for each test. */
  tests: Place[];
  /** The best match in each of a few other files. */
  related: CodeSymbol[];
  /** The words of the question that no subject matches. */
  unmatched: string[];
  /** The subjects match too little of the question to be trusted. */
  isWeak: boolean;
  /** They match enough of it to be shown, and may still be about something else. */
  isPartial: boolean;
}

const WEAK_COVERAGE = 0.33;
const SURE_COVERAGE = 0.5;
/** A question is broad with so many terms, or with the fewer if it has parts, as one about a request does. */
const FEWEST_TERMS_OF_BROAD = 6;
const FEWEST_TERMS_IN_PARTS = 4;
/** The other words of a broad question only narrate, and no code need hold them. */
const TELLING_SHARE_OF_BROAD = 0.75;
/** The subjects' files and those of the related symbols, together. */
const MOST_FILES = 5;
const MOST_MEMBERS = 8;
const LONGEST_WRAPPER = 12;
const LONGEST_WHOLE_TYPE = 40;
const LEAST_RELEVANCE_TO_READ = 0.72;

export function explore(graph: Graph, text: string): Exploration {
  const question = parseQuestion(text);
  const terms = new Terms(graph, question);
  const candidates = relevantSymbols(graph, question, terms);
  const best = candidates[0]?.score ?? 1;
  const mentioned = [...question.mentions, ...(/\s/.test(text.trim()) ? [] : [text])]
    .flatMap((name) => mentionedSymbols(graph, name))
    .map((symbol): ScoredSymbol => ({ ...relevanceOf(graph, symbol, terms, true), score: best * 1.5 }));
  const { chosen, others } = chooseSubjects(
    graph,
    uniqueBy([...mentioned, ...candidates], ({ symbol }) => symbol.id),
    terms,
  );
  const symbols = chosen.map(({ symbol }) => symbol);
  const mainFunction = symbols.find(isSubstantial);
  const flow = flowOf(graph, symbols, terms);

  const subjects = withDelegates(chosen, flow).map(({ symbol, score }) =>
    subjectOf(graph, symbol, symbol === mainFunction ? 1 : score / chosen[0]!.score, terms, flow),
  );
  const ofBest = terms.coverageOf(strongest(chosen.slice(0, 3).map(({ strengths }) => strengths)));
  const isHandler = flow.steps.some(({ caller, callee }) => caller.kind === 'route' && callee.id === symbols[0]!.id);
  const hasParts = ofBest < SURE_COVERAGE || isHandler || question.aspects.size > 0;
  const isBroad =
    subjects.length > 0 && question.words.size >= (hasParts ? FEWEST_TERMS_IN_PARTS : FEWEST_TERMS_OF_BROAD);
  const way = isBroad ? requestFor(graph, terms, symbols, flow) : undefined;
  const reading = isBroad ? readingFor(graph, question, terms, subjects, others, way) : undefined;

  const matched = strongest(
    (reading?.map((one) => relevanceOf(graph, one, terms, true)) ?? chosen).map(({ strengths }) => strengths),
  );
  const coverage = isBroad ? terms.coverageOf(matched) / TELLING_SHARE_OF_BROAD : ofBest;
  const isElsewhere = (other: CodeSymbol): boolean =>
    symbols.every(({ file }) => file !== other.file) && categoryOf(graph, other) !== 'test';
  const fileCount = new Set(symbols.map(({ file }) => file)).size;
  const lacking = [...question.words].flatMap(([stem, word]) =>
    matched.has(stem) || isCommonVerb(stem) ? [] : [word],
  );
  const lackingNames = lacking.filter((word) => question.properNames.includes(word));
  const isWeak = mentioned.length === 0 && coverage < WEAK_COVERAGE;
  return {
    subjects,
    reading: reading?.map((symbol) => subjectOf(graph, symbol, 1, terms, flow, LONGEST_WHOLE_TYPE)),
    way,
    flow,
    tests: testsOf(graph, symbols.slice(0, 4), terms),
    related: uniqueBy(others.filter(isElsewhere), ({ file }) => file).slice(0, Math.max(1, MOST_FILES - fileCount)),
    unmatched: reading && !isWeak ? lackingNames : lacking,
    isWeak,
    isPartial: mentioned.length === 0 && (coverage < SURE_COVERAGE || lackingNames.length > 0),
  };
}

/** The best of each kind first: of the matches, of the request's code and of the templates. None lies in another. */
function readingFor(
  graph: Graph,
  question: Question,
  terms: Terms,
  subjects: readonly Subject[],
  others: readonly CodeSymbol[],
  way?: RequestWay,
): CodeSymbol[] {
  const matches = subjects.flatMap(({ symbol, relevance }, rank) =>
    rank < 2 || relevance >= LEAST_RELEVANCE_TO_READ || terms.shareOf(symbol.name) === 1 ? symbol : [],
  );
  const onWay = way ? codeOnWay(graph, terms, way) : [];
  const templates = templatesFor(graph, terms, [...matches, ...onWay], others);
  // A request's way joins the parts of a question better than their words do.
  const kinds = [matches, way ? onWay : matchesOfRest(graph, question, terms, [...matches, ...templates]), templates];
  const inTurns = bestFirst(
    kinds.flatMap((kind) =>
      kind
        .filter((symbol) => symbol.kind !== 'route' || hasSource(graph, symbol))
        .map((symbol, rank) => ({ symbol, rank })),
    ),
    ({ rank }) => -rank,
  ).map(({ symbol }) => symbol);
  const overlap = (a: CodeSymbol, b: CodeSymbol) => a.file === b.file && (spansLine(a, b.line) || spansLine(b, a.line));
  return inTurns.filter((symbol, index) => !inTurns.slice(0, index).some((other) => overlap(symbol, other)));
}

/** A word that merely looks like a path is no reason to refuse the question. */
function mentionedSymbols(graph: Graph, name: string): CodeSymbol[] {
  if (/^[/\\]|\.\.[/\\]|^\w:/.test(name) && graph.matchRoutes(name).length === 0) return [];
  const found = resolveSymbol(graph, name);
  if (found.status === 'unknown') return [];
  return found.status === 'found' ? found.symbols.slice(0, 2) : found.candidates.length <= 2 ? found.candidates : [];
}

/** A short function that hands its work to a longer one beside it says little without that one. */
function withDelegates(chosen: readonly ScoredSymbol[], { steps }: Flow): ScoredSymbol[] {
  const lengthOf = ({ startLine, endLine }: CodeSymbol) => endLine - startLine + 1;
  const all = chosen.flatMap((one, index) => {
    const { symbol } = one;
    if (index > 2 || lengthOf(symbol) > LONGEST_WRAPPER) return [one];
    const callees = steps.flatMap(({ caller, callee }) =>
      caller.id === symbol.id && callee.file === symbol.file ? [callee] : [],
    );
    const [mainFunction] = bestFirst(callees, lengthOf);
    return mainFunction && lengthOf(mainFunction) > LONGEST_WRAPPER ? [one, { ...one, symbol: mainFunction }] : [one];
  });
  return uniqueBy(all, ({ symbol }) => symbol.id);
}

/** A type or file of more than `longestWhole` lines is given by its members. */
function subjectOf(
  graph: Graph,
  symbol: CodeSymbol,
  relevance: number,
  terms: Terms,
  flow: Flow,
  longestWhole = 0,
): Subject {
  const isContainer =
    symbol.kind === 'file' ? graph.file(symbol.file) : isTypeKind(symbol.kind) && symbol.kind !== 'component';
  const members = isContainer && symbol.endLine - symbol.startLine >= longestWhole ? ownMembersOf(graph, symbol) : [];
  const source = members.length === 0 && hasSource(graph, symbol) ? excerptOf(graph, symbol) : undefined;
  const mainMembers = new Set(
    bestFirst(members, (member) => relevanceOf(graph, member, terms, false).score).slice(0, MOST_MEMBERS),
  );
  return {
    symbol,
    relevance,
    source,
    lineScores: source ? scoreLines(graph, symbol, source, terms, flow) : [],
    members: members.filter((member) => mainMembers.has(member)),
  };
}

function testsOf(graph: Graph, symbols: readonly CodeSymbol[], terms: Terms): Place[] {
  const dispatch = new Dispatch(graph);
  const uses = symbols.flatMap((symbol) => directUses(graph, [symbol], dispatch, false));
  const inTests = uses.filter(({ category, kind }) => category === 'test' && kind !== 'import');
  const places = inTests.map((use) => ({ ...use, from: enclosingTest(graph, use.from) ?? use.from }));
  const byTest = uniqueBy(places, ({ from }) => from.id);
  return bestFirst(byTest, ({ from, file }) => terms.weighText(`${from.name} ${file}`) + Number(from.kind !== 'file'));
}
