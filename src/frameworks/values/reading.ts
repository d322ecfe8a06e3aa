// The work on one observed file. All its observers share one memo and one budget of steps. Both start afresh with each
// file, so what is found does not depend on the order of files.
import type { ResolvedFile } from '../../resolve/index.js';

/** A step reads one term or makes one turn of a loop. A file that puts an application together reads many others. */
const BUDGET = { steps: 200_000, perTerm: 20 };
/** The stack holds this many terms and calls within each other. */
const DEEPEST = 400;
/** Once the budget is spent, terms are still read this deep, so that what is written out plainly is found. */
const DEEPEST_WHEN_SPENT = 6;

/** What results are remembered with, for as long as it lives: a run, a turn, an object, the reading. */
export interface Remembering {
  memo?: Map<string | number, unknown>;
}

/** A dependency that observers know by the names of its classes. */
export interface Library {
  /** That of its package. */
  name: string;
  /** With that name and a dot before each. */
  classes: RegExp;
}

export interface Reading extends Remembering {
  libraries: readonly Library[];
  stepsLeft: number;
  depth: number;
  /** Something was left out for want of steps or stack. */
  isCutShort: boolean;
}

/** Files are observed one at a time. */
let current: Reading;

export function startReading({ facts }: ResolvedFile, libraries: readonly Library[]): Reading {
  const stepsLeft = BUDGET.steps + BUDGET.perTerm * facts.terms.length;
  return (current = { libraries, stepsLeft, depth: 0, isCutShort: false, memo: undefined });
}

export function currentReading(): Reading {
  return current;
}

/** Takes a step, if there is one left at this depth. */
export function takeStep(reading: Reading, depth = reading.depth): boolean {
  const isAllowed = depth <= (reading.stepsLeft-- > 0 ? DEEPEST : DEEPEST_WHEN_SPENT);
  reading.isCutShort ||= !isAllowed;
  return isAllowed;
}

/** The same for a step that leads to many more: into a function, or the next turn of a loop. */
export function mayGoOn(reading: Reading, calls = 0): boolean {
  return takeStep(reading, Math.max(reading.depth + calls, DEEPEST_WHEN_SPENT + 1));
}

/** Works a result out once. One that leads back to itself finds nothing there. */
export function remembered<Result>(holder: Remembering, key: string | number, work: () => Result): Result | undefined {
  const memo = (holder.memo ??= new Map());
  const known = memo.get(key) as Result | undefined;
  if (known !== undefined || memo.has(key)) return known;
  memo.set(key, undefined);
  const result = work();
  memo.set(key, result);
  return result;
}
