import { Use } from '../../model/facts.js';
import type { TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { idiomsOf } from './idioms/index.js';
import type { BodyId, Statement } from './statements.js';
import { itemsOf, UNKNOWN } from './value.js';
import type { Value } from './value.js';

/** Tables are unrolled up to this many turns. */
const MOST_TURNS = 5_000;
/** Attempts of this many steps count as long, and work is given up when those add up to so many. */
const WASTE = { long: 200, most: 3_000 };

/** One run of a function. */
export interface Frame {
  /** Tells this run from others, and so the objects that it makes. It is empty where no call is known. */
  id: string;
  body: BodyId;
  /** By the `local` term of each. */
  parameters: ReadonlyMap<TermId, Value>;
  /** What its other locals were found to start out as. */
  locals?: Map<TermId, Value>;
  self?: Value;
  /** The run of the function around it. */
  outer?: Frame;
}

/** One turn of the loops that a statement stands in. */
interface Turn {
  /** For each loop, what it runs over and how far it has come. */
  items: ReadonlyMap<string, { key: Value; item: Value }>;
  /** A loop that was met and has no item in this turn. */
  waiting?: { loop: string; items: readonly { key: Value; item: Value }[] };
}

const NO_ITEMS: Turn['items'] = new Map();

/** What all the work on one observed file shares. */
export interface Reading {
  observed: ResolvedFile;
  /** The terms that have been read, which bounds the work on tangled code. */
  steps: number;
  depth: number;
  /** How many calls are being followed for their results, and the step at which the outermost began. */
  following: { depth: number; since: number };
  /** The steps that each kind of work has taken in long attempts which found nothing. */
  wasted: Map<string, number>;
  /** The variables of modules that have run to their end. */
  variables: Map<string, Value | undefined>;
}

/** Where and when an expression is read. */
export interface Scope {
  file: ResolvedFile;
  frame?: Frame;
  /** Statements from this offset on have not run yet. */
  before: number;
  /** How many calls deep it is. */
  calls: number;
  /** What is being worked out on the way here, so that nothing is followed into itself. */
  callers: readonly string[];
  turn: Turn;
  reading: Reading;
}

/** The observed files of which a bound has left something out. */
export const cutShort = new WeakSet<ResolvedFile>();

/** The end of a module, at the start of the work on it. */
export function moduleScope(file: ResolvedFile): Scope {
  const reading = {
    observed: file,
    steps: 0,
    depth: 0,
    following: { depth: 0, since: 0 },
    wasted: new Map(),
    variables: new Map(),
  };
  return { file, frame: undefined, before: Infinity, calls: 0, callers: [], turn: { items: NO_ITEMS }, reading };
}

/** The end of a function's body, or without a frame, of a module. */
export function scopeIn(file: ResolvedFile, frame: Frame | undefined, { calls, callers, reading }: Scope): Scope {
  return { file, frame, before: Infinity, calls, callers, turn: { items: NO_ITEMS }, reading };
}

/** Notes that an attempt at some work, begun at step `since`, has found nothing. */
export function noteWaste(work: string, since: number, { reading: { steps, wasted } }: Scope): void {
  if (steps - since >= WASTE.long) wasted.set(work, (wasted.get(work) ?? 0) + steps - since);
}

/** A file may call one tangled function a thousand times, as a framework's tests do. */
export function isInVain(work: string, { reading }: Scope): boolean {
  return (reading.wasted.get(work) ?? 0) > WASTE.most;
}

export function frameAround({ frame }: Scope, test: (frame: Frame) => boolean): Frame | undefined {
  let found = frame;
  while (found && !test(found)) found = found.outer;
  return found;
}

/** Does the work once, or once for each item of each literal table whose loop variable it reads. */
export function eachTurn<Result>(scope: Scope, work: (scope: Scope) => Result): Result[] {
  const results: Result[] = [];
  const pending: Turn[] = [{ items: scope.turn.items }];
  for (let turn = pending.shift(); turn && results.length < MOST_TURNS; turn = pending.shift()) {
    const result = work({ ...scope, turn });
    const { items, waiting } = turn;
    if (waiting)
      pending.unshift(...waiting.items.map((item) => ({ items: new Map([...items, [waiting.loop, item]]) })));
    else results.push(result);
  }
  if (results.length >= MOST_TURNS) cutShort.add(scope.reading.observed);
  return results;
}

/** What the variables of a loop hold in this turn. `loop` tells it from the other loops of its file. */
export function itemInTurn(
  loop: TermId | string,
  { file, turn }: Scope,
  read: () => Value,
): { key: Value; item: Value } {
  const id = `${file.path}@${loop}`;
  const known = turn.items.get(id);
  if (known) return known;
  const table = turn.waiting ? UNKNOWN : read();
  if (table.is === 'dictionary')
    turn.waiting ??= { loop: id, items: table.pairs.map(([key, value]) => ({ key, item: value() })) };
  if (table.is === 'list') turn.waiting ??= { loop: id, items: itemsOf(table).map((item) => ({ key: UNKNOWN, item })) };
  return { key: UNKNOWN, item: UNKNOWN };
}

/** Whether a condition decides that a statement runs in this turn. A loop over a table that is written out is none. */
export function isConditional({ flags }: Statement, { file, turn }: Scope): boolean {
  const isUnrolled = turn.items.size > 0 && idiomsOf(file).marksLoops;
  if (flags & (isUnrolled ? Use.Branched : Use.Branched | Use.Conditional)) return true;
  return [...turn.items.values()].some(({ item }) => item.conditional);
}
