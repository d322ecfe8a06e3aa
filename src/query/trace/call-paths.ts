/** How one symbol comes to call another. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { CallSteps } from './call-steps.js';
import type { CallStep } from './call-steps.js';
import { codeOf } from './callees.js';
import { partition, uniqueBy } from '../collections.js';
import { withDescendants } from '../hierarchy.js';
import { junctionsOf } from './junctions.js';
import type { Junction } from './junctions.js';
import { scopeFilter } from '../places.js';
import type { Scope } from '../places.js';
import { categoryOf } from '../category.js';

/** The shortest path is often a side road, so longer ones count too. */
const EXTRA_HOPS = 2;
const DEFAULT_MAX_HOPS = 20;

export type CallPath = CallStep[];

export interface CallPaths {
  /** One for each function that makes the last call, shortest first; then those that add another step on the way. */
  paths: CallPath[];
  /** The paths run from the target to the start. */
  reversed: boolean;
  /** The search ended at `maxHops`, and not for want of calls. */
  stoppedAt?: number;
  /** When there is no path: what both ends touch. */
  junctions: Junction[];
}

interface Search {
  steps: CallSteps;
  starts: readonly CodeSymbol[];
  goals: ReadonlySet<string>;
  maxHops: number;
  mayPass(symbol: CodeSymbol): boolean;
}

/** Tries sure calls first, then loose steps (which are marked), then the other way round. */
export function findCallPaths(
  graph: Graph,
  from: readonly CodeSymbol[],
  to: readonly CodeSymbol[],
  options: Scope & { maxHops?: number } = {},
): CallPaths {
  const { maxHops = DEFAULT_MAX_HOPS } = options;
  const involvesTests = [...from, ...to].some((symbol) => categoryOf(graph, symbol) === 'test');
  const isInScope = scopeFilter(graph, { path: options.path, tests: options.tests ?? involvesTests });
  const search = (steps: CallSteps, first: readonly CodeSymbol[], last: readonly CodeSymbol[]) =>
    distinctPaths({
      steps,
      starts: goalsOf(graph, first),
      goals: new Set(goalsOf(graph, last).map((symbol) => symbol.id)),
      maxHops,
      mayPass: (symbol) => isInScope({ file: symbol.file, category: categoryOf(graph, symbol) }),
    });

  const sure = new CallSteps(graph);
  let forward = search(sure, from, to);
  if (forward.paths.length === 0) forward = search(new CallSteps(graph, true), from, to);
  if (forward.paths.length > 0) return { paths: forward.paths, reversed: false, junctions: [] };
  const { paths } = search(sure, to, from);
  const junctions = paths.length > 0 || forward.isCut ? [] : junctionsOf(graph, from, to);
  return { paths, reversed: paths.length > 0, stoppedAt: forward.isCut ? maxHops : undefined, junctions };
}

function isContainer({ kind }: CodeSymbol): boolean {
  return isTypeKind(kind) || kind === 'file' || kind === 'module' || kind === 'namespace';
}

/** A type or file stands for all that it holds, and a member without a body for its overrides too. */
function goalsOf(graph: Graph, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  const goals = symbols.flatMap((symbol) => {
    if (isContainer(symbol)) return codeOf(graph, symbol);
    return symbol.flags & Flag.Abstract ? withDescendants(graph, [symbol]) : [symbol];
  });
  return uniqueBy(goals, (symbol) => symbol.id);
}

function distinctPaths(search: Search): { paths: CallPath[]; isCut: boolean } {
  const { taken, pathTo, limit, isCut } = searchForward(search);
  const pathFrom = searchBackward(taken, search.goals);
  const paths = taken.flatMap((step) => {
    const rest = pathFrom.get(step.callee.id);
    const before = pathTo.get(step.caller.id)!;
    // The step before it has given this very path.
    if (before.length > 0 && pathFrom.get(step.caller.id)?.[0] === step) return [];
    const path = rest && [...before, step, ...rest];
    return path && path.length <= limit && isSimple(path) ? [path] : [];
  });
  paths.sort((a, b) => a.length - b.length || detoursOf(a) - detoursOf(b));
  // The overrides of one member make variants of one path, and must not crowd out the others.
  const byLastCall = new Set(uniqueBy(paths, (path) => path.at(-1)!.caller.name));
  const [main, others] = partition(paths, (path) => byLastCall.has(path));
  const covered = new Set(main.flat());
  const addsStep = (path: CallPath) => {
    const before = covered.size;
    for (const step of path) covered.add(step);
    return covered.size > before;
  };
  const names = new Set(main.flatMap((path) => path.map((step) => step.callee.name)));
  const [novel, variants] = partition(others.filter(addsStep), (path) =>
    path.some((step) => !names.has(step.callee.name)),
  );
  return { paths: [...main, ...novel, ...variants], isCut };
}

/** Breadth first, until the paths would be too long. */
function searchForward({ steps, starts, goals, maxHops, mayPass }: Search) {
  const pathTo = new Map<string, CallPath>(starts.map((symbol) => [symbol.id, []]));
  const taken: CallStep[] = [];
  const queue = [...starts];
  let limit = maxHops;
  let isCut = false;
  for (const caller of queue) {
    const path = pathTo.get(caller.id)!;
    isCut = path.length >= limit;
    if (isCut) break;
    for (const step of steps.from(caller)) {
      const { callee } = step;
      if (goals.has(callee.id)) {
        // A call that names a goal is not listed again for each of its overrides.
        if (!(step.through && goals.has(step.through.id))) taken.push(step);
        limit = Math.min(limit, path.length + 1 + EXTRA_HOPS);
      } else if (pathTo.has(callee.id)) {
        taken.push(step);
      } else if (mayPass(callee)) {
        taken.push(step);
        pathTo.set(callee.id, [...path, step]);
        queue.push(callee);
      }
    }
  }
  return { taken, pathTo, limit, isCut };
}

/** The shortest way from each symbol to a goal. */
function searchBackward(taken: readonly CallStep[], goals: ReadonlySet<string>): Map<string, CallPath> {
  const stepsTo = groupBy(taken, (step) => step.callee.id);
  const pathFrom = new Map<string, CallPath>([...goals].map((id) => [id, []]));
  for (const [id, path] of pathFrom) {
    for (const step of stepsTo.get(id) ?? []) {
      if (!pathFrom.has(step.caller.id)) pathFrom.set(step.caller.id, [step, ...path]);
    }
  }
  return pathFrom;
}

/** How many steps lie under another top folder than both ends, as those in samples and extensions do. */
function detoursOf(path: CallPath): number {
  const topOf = ({ file }: CodeSymbol) => file.slice(0, file.indexOf('/') + 1);
  const homes = [topOf(path[0]!.caller), topOf(path.at(-1)!.callee)];
  return path.filter(({ callee }) => !homes.includes(topOf(callee))).length;
}

/** No function is passed twice, though a path may end where it began. */
function isSimple(path: CallPath): boolean {
  return new Set(path.map((step) => step.caller.id)).size === path.length;
}
