import type { DeclarationId, TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { UNKNOWN } from './values.js';
import type { Value } from './values.js';

/** Tables are unrolled up to this many turns. */
const MOST_TURNS = 500;

/** One run of a function. */
export interface Frame {
  /** The id of the call; empty where no call is known. */
  id: string;
  owner: DeclarationId;
  /** By the `local` term of each. */
  parameters: ReadonlyMap<TermId, Value>;
  self?: Value;
  /** The run of the function around it. */
  outer?: Frame;
}

/** One turn of the loops that a statement stands in. */
interface Turn {
  items: ReadonlyMap<string, Value>;
  /** A loop that was met and has no item in this turn. */
  waiting?: { key: string; items: readonly Value[] };
}

/** What all the work on one observed file shares. */
export interface Reading {
  /** The terms that have been read, which bounds the work on tangled code. */
  steps: number;
  depth: number;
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
  turn: Turn;
  reading: Reading;
}

/** The end of a module, at the start of the work on it. */
export function moduleScope(file: ResolvedFile): Scope {
  const reading = { steps: 0, depth: 0, variables: new Map() };
  return { file, before: Infinity, calls: 0, turn: { items: new Map() }, reading };
}

/** The end of a function's body, or without a frame, of a module. */
export function scopeIn(file: ResolvedFile, frame: Frame | undefined, from: Scope): Scope {
  return { ...from, file, frame, before: Infinity, turn: { items: new Map() } };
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
    if (waiting) pending.unshift(...waiting.items.map((item) => ({ items: new Map([...items, [waiting.key, item]]) })));
    else results.push(result);
  }
  return results;
}

/** What the variable of the loop over a term holds in this turn. */
export function itemInTurn(table: TermId, { file, turn }: Scope, read: () => Value): Value {
  const key = `${file.path}@${table}`;
  const item = turn.items.get(key);
  if (item || turn.waiting) return item ?? UNKNOWN;
  const value = read();
  const items = value.is === 'dictionary' ? value.pairs.map(([name]) => name) : value.is === 'list' && value.items;
  if (items) turn.waiting ??= { key, items };
  return UNKNOWN;
}

/** Whether this turn has an item that is in its table only on some condition. */
export function isConditionalTurn({ turn }: Scope): boolean {
  return [...turn.items.values()].some((item) => item.conditional);
}
