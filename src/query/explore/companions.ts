/** What a broad question needs beside its best matches: the request that it tells of, the templates, and the code between. */
import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import { handlerAmong, isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { categoryOf, categoryOfText, isSample } from '../category.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { isUnparsedTemplate } from '../map/unparsed.js';
import { textFileSymbol } from '../places.js';
import { excerptOf } from '../read/show.js';
import { requestWay } from '../way/request-way.js';
import type { RequestWay } from '../way/request-way.js';
import { chainTo } from '../way/walk.js';
import { isSubstantial } from './choose.js';
import { isUtility } from './flow.js';
import type { Flow } from './flow.js';
import { isCommonVerb } from './lexicon.js';
import { parseQuestion } from './question.js';
import type { Question } from './question.js';
import { relevanceOf, relevantSymbols } from './relevance.js';
import { strongest, Terms } from './terms.js';

/** The share of the question that a route's path and handler must spell, and a template hold. */
const LEAST_FOR_A_ROUTE = 0.18;
const LEAST_FOR_A_TEMPLATE = 0.2;
/** The share of its handler's name, or of its path's last part, that the question must spell. */
const LEAST_FIT_OF_A_ROUTE = 0.7;
/** What it is worth that the best matches lead to the route, or name the template. */
const LINK_WORTH = 1.4;
const TEMPLATE_FOLDER = /(?:^|\/)(?:views|templates)\//i;
const MOST_TEMPLATES_READ = 400;
const MOST_TEMPLATES = 3;
const LEAST_SHARE_OF_BEST_TEMPLATE = 0.7;
const MOST_NODES_READ = 80;
const WORTH_AFTER_A_CALL = 0.7;
const MOST_CALLEES = 4;
const MOST_OF_REST = 2;
const LEAST_SHARE_OF_FIRST = 0.5;
const LEAST_STRENGTH_HELD = 0.4;

/** The best matches for the words that `known` lacks. Its rarer ones crowd them out of a single search. */
export function matchesOfRest(
  graph: Graph,
  question: Question,
  terms: Terms,
  known: readonly CodeSymbol[],
): CodeSymbol[] {
  const scored = known.map((symbol) => relevanceOf(graph, symbol, terms, true));
  const held = strongest(scored.map(({ strengths }) => strengths));
  const isHeld = (stem: string) => (held.get(stem) ?? 0) >= LEAST_STRENGTH_HELD;
  const lacking = [...question.words].filter(
    ([stem]) => !isHeld(stem) && !isCommonVerb(stem) && !question.aspects.has(stem),
  );
  if (lacking.length < 2) return [];
  const rest = parseQuestion(lacking.map(([, word]) => word).join(' '));
  const found = relevantSymbols(graph, rest, new Terms(graph, rest))
    .filter(({ symbol }) => known.every(({ file }) => file !== symbol.file) && isSubstantial(symbol))
    .map(({ symbol, score }) => ({ ofRest: score, ...relevanceOf(graph, symbol, terms, true) }))
    // Without a word of the subject, it is about something else.
    .filter(
      ({ strengths, score }) => [...strengths.keys()].some(isHeld) && score >= scored[0]!.score * LEAST_SHARE_OF_FIRST,
    );
  const ranked = bestFirst(found, ({ score, ofRest }) => score * score * ofRest).map(({ symbol }) => symbol);
  return uniqueBy(ranked, ({ file }) => file).slice(0, MOST_OF_REST);
}

/** The way of the one request that the question is about, if any. */
export function requestFor(graph: Graph, terms: Terms, subjects: readonly CodeSymbol[], flow: Flow) {
  const known = [...subjects, ...flow.steps.flatMap((step) => [step.caller, step.callee])].map(({ id }) => id);
  const scoreOf = (route: CodeSymbol) => {
    const handler = handlerAmong(route.steps);
    const handlerName = handler?.symbol === undefined ? '' : handler.label.split('.').at(-1)!;
    const path = route.name.replace(/^\w+ |[:{<[*][^/]*/g, '');
    const share = terms.weighText(`${path} ${handlerName}`) / terms.totalWeight;
    if (share < LEAST_FOR_A_ROUTE || categoryOf(graph, route) !== 'source') return 0;
    const isIt = (id: string) => id === route.id || id === handler?.symbol;
    const [ofHandler, ofEnd] = [terms.shareOf(handlerName), terms.shareOf(baseName(path.replace(/\/+$/, '')))];
    // The nouns of any question spell the path of some route, so the path alone is no evidence.
    const isMeant = known.some(isIt)
      ? Math.max(ofHandler, ofEnd) >= LEAST_FIT_OF_A_ROUTE
      : ofHandler >= LEAST_FIT_OF_A_ROUTE && terms.ofText(handlerName).size > 1;
    const worth = isIt(subjects[0]!.id) ? LINK_WORTH ** 2 : known.some(isIt) ? LINK_WORTH : 1;
    return isMeant ? share * (ofHandler + ofEnd + terms.shareOf(path)) * worth : 0;
  };
  const [route] = bestFirst(graph.symbolsOfKind('route'), scoreOf);
  return route && scoreOf(route) > 0 ? requestWay(graph, route, false) : undefined;
}

/** The code that decides a request: its handler, what that hands the work to, and what sends it. */
export function codeOnWay(graph: Graph, terms: Terms, way: RequestWay): CodeSymbol[] {
  const interest = (symbol: CodeSymbol) => relevanceOf(graph, symbol, terms, true).score;
  const writers = new Set(way.tables.flatMap(([first]) => (first!.how === 'writes' ? chainTo(first!.by) : [])));
  const near = way.nodes.slice(1, MOST_NODES_READ).filter(({ symbol }) => symbol.endLine - symbol.line > 1);
  const callees = bestFirst(
    near.filter(
      ({ symbol }) => isCallableKind(symbol.kind) && symbol.kind !== 'constructor' && !isUtility(graph, terms, symbol),
    ),
    (node) => interest(node.symbol) * WORTH_AFTER_A_CALL ** chainTo(node).length * (writers.has(node) ? LINK_WORTH : 1),
  );
  const senders = way.origins.flatMap(({ sender, users }) => [sender, ...users]).map(({ symbol }) => symbol);
  return [
    way.body ?? way.route,
    ...callees.slice(0, MOST_CALLEES).map(({ symbol }) => symbol),
    ...bestFirst(senders, interest).slice(0, 1),
  ];
}

/** Best first. Parsed ones, such as Blade's, are among the `matches`. The others are in no index of passages. */
export function templatesFor(
  graph: Graph,
  terms: Terms,
  subjects: readonly CodeSymbol[],
  matches: readonly CodeSymbol[],
): CodeSymbol[] {
  const parsed = matches.filter(({ kind, file }) => kind === 'file' && TEMPLATE_FOLDER.test(file));
  const files = graph
    .textFiles()
    .filter((file) => isUnparsedTemplate(graph, file) && categoryOfText(graph, file) === 'source' && !isSample(file));
  const code = subjects.flatMap((symbol) => (graph.file(symbol.file) ? excerptOf(graph, symbol).lines : []));
  const quoted = new Set(code.join('\n').match(/(?<=["'/])[\w-]+(?=(?:\.\w+)*["'])/g));
  const scored = bestFirst(files, (file) => terms.weighText(file))
    .slice(0, MOST_TEMPLATES_READ)
    .map((file) => textFileSymbol(graph, file))
    .concat(parsed)
    .map((symbol) => relevanceOf(graph, symbol, terms, true))
    .filter(({ strengths }) => terms.weigh(strengths) >= terms.totalWeight * LEAST_FOR_A_TEMPLATE)
    .map(({ symbol, score }) => {
      const title = baseName(symbol.file).replace(/^_|\..*/g, '');
      const isNamed = quoted.has(title) || subjects.some(({ name }) => name.includes('_') && title.includes(name));
      return { symbol, score: score * (isNamed ? LINK_WORTH : 1) };
    });
  return bestFirst(scored, ({ score }) => score)
    .slice(0, MOST_TEMPLATES)
    .filter(({ score }, _, [best]) => score >= best!.score * LEAST_SHARE_OF_BEST_TEMPLATE)
    .map(({ symbol }) => symbol);
}
