/** The calls that lead to the subjects of a question, join them, and carry them out. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { CallSteps } from '../trace/call-steps.js';
import type { CallStep } from '../trace/call-steps.js';
import { bestFirst, uniqueBy } from '../collections.js';
import { languageIn } from '../conventions.js';
import { Dispatch } from '../trace/dispatch.js';
import { ownerOf } from '../hierarchy.js';
import { categoryOf } from '../category.js';
import { directUses, isDerived } from '../trace/uses.js';
import { priorOf } from './prior.js';
import { relevanceOf } from './relevance.js';
import type { Terms } from './terms.js';

export interface Flow {
  /** A forest: no symbol is the callee of two steps. */
  steps: CallStep[];
}

const MOST_HOPS_BETWEEN = 3;
/** How many callers to go up from each of the first subjects, and how many of its callees to name. */
const HOPS_UP = [3, 1, 1];
const CALLEES_DOWN = [5, 2, 1];
const MOST_CROSSINGS = 2;
const MOST_SEARCHED = 150;
/** A function that more files use is a general helper, and is left out of the flow. */
const MOST_USERS = 12;

export function flowOf(graph: Graph, subjects: readonly CodeSymbol[], terms: Terms): Flow {
  const calls = new CallSteps(graph);
  const forest = new Forest();
  const interest = (symbol: CodeSymbol) => relevanceOf(graph, symbol, terms, true).score + 2 * priorOf(graph, symbol);
  const runnable = subjects.filter(
    ({ kind }) => isCallableKind(kind) || kind === 'route' || kind === 'component' || kind === 'getter',
  );
  const links = runnable.flatMap((subject) => pathsToOthers(graph, calls, subject, runnable));
  for (const path of links.sort((a, b) => a.length - b.length)) forest.addPath(path);

  runnable.slice(0, HOPS_UP.length).forEach((subject, index) => {
    for (let hops = forest.depthOf(subject); hops < HOPS_UP[index]!; hops++) {
      const [step] = bestFirst(
        stepsInto(graph, forest.rootOf(subject)),
        ({ caller }) => interest(caller) + (forest.has(caller) ? 10 : 0),
      );
      if (!step || !forest.add(step)) break;
    }
  });
  // No search of the text could follow a request, a job or an event to where it is handled.
  for (const subject of runnable) {
    const crossings = bestFirst(crossingsFrom(graph, calls, subject), (path) => interest(path.at(-1)!.callee));
    for (const path of crossings.slice(0, MOST_CROSSINGS)) {
      const isInformative = terms.weighText(path.at(-1)!.callee.name) > terms.totalWeight / 3;
      if (isInformative || subject === runnable[0]) forest.addPath(path);
    }
  }
  runnable.slice(0, CALLEES_DOWN.length).forEach((subject, index) => {
    const onward = calls
      .from(subject)
      .filter(({ callee }) => isWorthNaming(graph, callee) && !isUtility(graph, terms, callee) && !forest.has(callee));
    // Of the declarations behind one call, only the best.
    const distinct = uniqueBy(
      bestFirst(onward, ({ callee }) => interest(callee) * (callee.file === subject.file ? 1.5 : 1)),
      ({ callee, through }) => (through ?? callee).id,
    );
    for (const step of distinct.slice(0, CALLEES_DOWN[index])) forest.add(step);
  });
  return { steps: forest.steps() };
}

/** The ways from a function, or from one that it calls, over a channel to a handler. A schema handles nothing. */
function crossingsFrom(graph: Graph, calls: CallSteps, subject: CodeSymbol): CallStep[][] {
  const onward = (path: CallStep[]) => calls.from(path.at(-1)!.callee).map((step) => [...path, step]);
  const own = calls.from(subject).map((step) => [step]);
  return [...own, ...own.filter(([step]) => !step!.place.hop).flatMap(onward)]
    .filter((path) => path.at(-1)!.place.hop)
    .flatMap((path) => (isDerived(path.at(-1)!.callee) ? onward(path) : [path]))
    .filter((path) => !languageIn(graph, path.at(-1)!.callee.file)?.isOutlined);
}

export function isUtility(graph: Graph, terms: Terms, symbol: CodeSymbol): boolean {
  return graph.quickUseCount(symbol) > MOST_USERS && terms.ofText(symbol.name).size === 0;
}

function isWorthNaming(graph: Graph, symbol: CodeSymbol): boolean {
  const isFunction = (symbol.kind === 'function' || symbol.kind === 'method') && !(symbol.flags & Flag.Local);
  return isFunction && symbol.endLine - symbol.startLine >= 2 && categoryOf(graph, symbol) === 'source';
}

function pathsToOthers(
  graph: Graph,
  calls: CallSteps,
  start: CodeSymbol,
  subjects: readonly CodeSymbol[],
): CallStep[][] {
  const wanted = new Set(subjects.map(({ id }) => id));
  const paths = new Map<string, CallStep[]>([[start.id, []]]);
  const queue = [start];
  for (const [searched, caller] of queue.entries()) {
    const path = paths.get(caller.id)!;
    if (path.length === MOST_HOPS_BETWEEN || searched > MOST_SEARCHED) break;
    for (const step of calls.from(caller)) {
      if (paths.has(step.callee.id)) continue;
      paths.set(step.callee.id, [...path, step]);
      if (!wanted.has(step.callee.id) && categoryOf(graph, step.callee) !== 'test') queue.push(step.callee);
    }
  }
  return subjects.flatMap(({ id }) => (paths.get(id)?.length ? [paths.get(id)!] : []));
}

function stepsInto(graph: Graph, callee: CodeSymbol): CallStep[] {
  const uses = directUses(graph, [callee], new Dispatch(graph), false);
  return uses.flatMap((place) => {
    const isCall = place.kind === 'call' || place.from.kind === 'route';
    if (!isCall || place.category !== 'source' || place.from.kind === 'file') return [];
    let caller = place.from;
    while (caller.flags & Flag.Local && ownerOf(graph, caller)) caller = ownerOf(graph, caller)!;
    const through = place.relation === 'through' ? place.named : undefined;
    return caller.id === callee.id ? [] : [{ caller, callee, place, through }];
  });
}

/** Steps without cycles, in which each symbol has one caller at most. */
class Forest {
  private readonly stepInto = new Map<string, CallStep>();

  has({ id }: CodeSymbol): boolean {
    return this.stepInto.has(id) || this.steps().some(({ caller }) => caller.id === id);
  }

  rootOf(symbol: CodeSymbol): CodeSymbol {
    const step = this.stepInto.get(symbol.id);
    return step ? this.rootOf(step.caller) : symbol;
  }

  depthOf(symbol: CodeSymbol): number {
    const step = this.stepInto.get(symbol.id);
    return step ? this.depthOf(step.caller) + 1 : 0;
  }

  add(step: CallStep): boolean {
    const fitsIn = !this.stepInto.has(step.callee.id) && this.rootOf(step.caller).id !== step.callee.id;
    if (fitsIn) this.stepInto.set(step.callee.id, step);
    return fitsIn;
  }

  /** From its end, for as long as it brings something new. */
  addPath(path: readonly CallStep[]): void {
    for (const step of path.toReversed()) if (!this.add(step)) return;
  }

  steps(): CallStep[] {
    return [...this.stepInto.values()];
  }
}
