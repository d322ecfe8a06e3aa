import { sortedKeys } from '../../model/keys.js';

/** What a result was worked out from: one key, or several trails. Results share their parts' trails. */
type Trail = number | { parts: Trail[]; visit: number };

/** A result that is being worked out. */
interface Frame {
  cell: Cell<unknown>;
  compute: () => unknown;
  logStart: number;
  reachedBefore: number;
}

/** This many results are worked out within each other on the call stack. Longer chains go on from an empty stack. */
const MOST_NESTED = 100;
const STACK_IS_FULL = Symbol('the stack is full');

/** From this many look-ups on, `summarised` records its few wide keys in their place. */
const MANY_LOOKUPS = 300;

/** From this length on, it pays to remember what was made of a list. */
export const LONG_LIST = 24;

const FRESH = -1;
const DONE = -2;
/** Beyond every position, and small enough to be stored unboxed. */
const NONE_REACHED = 2 ** 29;

/** The size of the table that weeds out repeated keys, of which a file has many. */
const RECENT_KEYS = 4096;
const NO_KEY = 2 ** 30;

/** The place of one memoised result. */
export class Cell<Result> {
  value: Result | undefined = undefined;
  trail: Trail | undefined = undefined;
  /** `FRESH`, `DONE`, or its position among the unfinished cells. */
  state = FRESH;
}

/**
 * Memoises results together with the look-ups they rest on, so that a file which reuses a result depends on them too.
 *
 * Every result that is part of a cycle is unknown (the cycles are found as in Tarjan's algorithm). Keeping what one
 * turn of the cycle gave would make results depend on which file was resolved first. For the same reason a chain
 * of results has no greatest length. A computation may be broken off and run again, so it must have no side effects.
 */
export class Memo {
  private readonly log: Trail[] = [];
  private readonly unfinished: Cell<unknown>[] = [];
  private earliestReached = NONE_REACHED;
  private readonly frames: Frame[] = [];
  /** How many frames wait outside the call stack. */
  private waiting = 0;
  private readonly byList = new WeakMap<readonly unknown[], Map<unknown, Cell<unknown>>>();
  private visit = 0;
  private readonly recent = new Int32Array(RECENT_KEYS);

  record(key: number): void {
    this.log.push(key);
  }

  get<Result>(cell: Cell<Result>, compute: () => Result | undefined): Result | undefined {
    if (cell.state === DONE) {
      if (cell.trail !== undefined) this.log.push(cell.trail);
      return cell.value;
    }
    if (cell.state !== FRESH) {
      this.earliestReached = Math.min(this.earliestReached, cell.state);
      return undefined;
    }
    cell.state = this.unfinished.push(cell) - 1;
    const depth = this.frames.push({ cell, compute, logStart: this.log.length, reachedBefore: this.earliestReached });
    this.earliestReached = NONE_REACHED;
    if (depth === 1) this.finishAll();
    else if (depth - this.waiting > MOST_NESTED) throw STACK_IS_FULL;
    else this.finishInnermost();
    return cell.value;
  }

  /** The same, for a cell that is kept under a key. */
  getIn<Key, Result>(cells: Map<Key, Cell<Result>>, key: Key, compute: () => Result | undefined): Result | undefined {
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = new Cell()));
    return this.get(cell, compute);
  }

  /** The same, for what is made of a list that many places share, such as the overloads of a name. */
  getFor<Result>(list: readonly unknown[], key: unknown, compute: () => Result | undefined): Result | undefined {
    if (list.length < LONG_LIST) return compute();
    let cells = this.byList.get(list);
    if (!cells) this.byList.set(list, (cells = new Map()));
    return this.getIn(cells as Map<unknown, Cell<Result>>, key, compute);
  }

  /**
   * Runs work that may read much of the repository. `wideKey` must change whenever anything that it reads does. Without
   * it, every user of a barrel would store a key for each file behind the barrel.
   */
  summarised<Result>(wideKey: number, compute: () => Result): Result {
    const start = this.log.length;
    const result = compute();
    if (this.log.length - start > MANY_LOOKUPS) this.log.splice(start, Infinity, wideKey);
    return result;
  }

  /** The sorted keys that all work since the last call rested on. */
  takeLookups(): Int32Array {
    const { log } = this;
    const keys: number[] = [];
    const visit = ++this.visit;
    const recent = this.recent.fill(NO_KEY);
    const pending: Trail[][] = [log];
    for (let trails = pending.pop(); trails !== undefined; trails = pending.pop()) {
      for (let index = 0; index < trails.length; index++) {
        const trail = trails[index]!;
        if (typeof trail === 'number') {
          if (recent[trail & (RECENT_KEYS - 1)] !== trail) keys.push((recent[trail & (RECENT_KEYS - 1)] = trail));
        } else if (trail.visit !== visit) {
          trail.visit = visit;
          pending.push(trail.parts);
        }
      }
    }
    log.length = 0;
    return sortedKeys(keys);
  }

  /** When the stack is full, the innermost frame starts on an empty one. Those around it then find its result. */
  private finishAll(): void {
    while (this.frames.length > 0) {
      this.waiting = this.frames.length;
      try {
        this.finishInnermost();
      } catch (error) {
        if (error !== STACK_IS_FULL) throw error;
      }
    }
  }

  private finishInnermost(): void {
    const { cell, compute, logStart, reachedBefore } = this.frames[this.frames.length - 1]!;
    const value = compute();
    this.frames.pop();

    const position = cell.state;
    const reached = this.earliestReached;
    if (reached < position) {
      this.earliestReached = Math.min(reachedBefore, reached);
      return;
    }
    this.earliestReached = reachedBefore;
    if (this.log.length > logStart + 1) this.log.push({ parts: this.takeLogFrom(logStart), visit: 0 });
    while (this.unfinished.length > position) {
      const finished = this.unfinished.pop()!;
      finished.state = DONE;
      finished.trail = this.log[logStart];
    }
    if (reached !== position) cell.value = value;
  }

  /** `splice` would shrink the log's storage, only for it to grow again. */
  private takeLogFrom(start: number): Trail[] {
    const { log } = this;
    const parts = log.slice(start);
    while (log.length > start) log.pop();
    return parts;
  }
}
