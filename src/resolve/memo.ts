import { sortedKeys } from '../model/keys.js';

/** What a result was worked out from: one key, or several trails. Results share their parts' trails. */
type Trail = number | { parts: Trail[]; visit: number };

/** Chains of inference longer than this give no type, instead of overflowing the stack. */
const DEEPEST = 350;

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
 * turn of the cycle gave would make results depend on which file was resolved first.
 */
export class Memo {
  private readonly log: Trail[] = [];
  private readonly unfinished: Cell<unknown>[] = [];
  private earliestReached = NONE_REACHED;
  private depth = 0;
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
    return this.depth < DEEPEST ? this.fill(cell, compute) : undefined;
  }

  /** The same, for a cell that is kept under a key. */
  getIn<Key, Result>(cells: Map<Key, Cell<Result>>, key: Key, compute: () => Result | undefined): Result | undefined {
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = new Cell()));
    return this.get(cell, compute);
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

  private fill<Result>(cell: Cell<Result>, compute: () => Result | undefined): Result | undefined {
    const position = this.unfinished.push(cell) - 1;
    const logStart = this.log.length;
    const reachedBefore = this.earliestReached;
    cell.state = position;
    this.earliestReached = NONE_REACHED;

    this.depth++;
    const value = compute();
    this.depth--;

    const reached = this.earliestReached;
    if (reached < position) {
      this.earliestReached = Math.min(reachedBefore, reached);
      return undefined;
    }
    this.earliestReached = reachedBefore;
    if (this.log.length > logStart + 1) this.log.push({ parts: this.takeLogFrom(logStart), visit: 0 });
    while (this.unfinished.length > position) {
      const finished = this.unfinished.pop()!;
      finished.state = DONE;
      finished.trail = this.log[logStart];
    }
    if (reached !== position) cell.value = value;
    return cell.value;
  }

  /** `splice` would shrink the log's storage, only for it to grow again. */
  private takeLogFrom(start: number): Trail[] {
    const { log } = this;
    const parts = log.slice(start);
    while (log.length > start) log.pop();
    return parts;
  }
}
