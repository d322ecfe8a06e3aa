import { Use } from '../../model/facts.js';
import type { TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { idiomsOf } from './idioms/index.js';
import { currentReading, mayGoOn, remembered } from './reading.js';
import type { Reading, Remembering } from './reading.js';
import type { BodyId, Statement } from './statements.js';
import { itemsOf, UNKNOWN } from './value.js';
import type { Value } from './value.js';

/** One run of a function. */
export interface Frame extends Remembering {
  /** Tells this run from others, and so the objects that it makes. It is empty where no call is known. */
  id: string;
  body: BodyId;
  /** By the `local` term of each. */
  parameters: ReadonlyMap<TermId, Value>;
  self?: Value;
  /** The run of the function around it. */
  outer?: Frame;
}

/** One turn of the loops that a statement stands in. */
interface Turn extends Remembering {
  /** For each loop, what it runs over and how far it has come. */
  items: ReadonlyMap<string, { key: Value; item: Value }>;
  /** A loop that was met and has no item in this turn. */
  waiting?: { loop: string; items: readonly { key: Value; item: Value }[] };
}

const NO_ITEMS: Turn['items'] = new Map();

/** Where and when an expression is read. */
export interface Scope {
  file: ResolvedFile;
  frame?: Frame;
  /** Statements from this offset on have not run yet. */
  before: number;
  /** What is being worked out on the way here, so that nothing is followed into itself. */
  callers: readonly string[];
  turn: Turn;
  reading: Reading;
}

/** The end of a module. */
export function moduleScope(file: ResolvedFile): Scope {
  return scopeIn(file, undefined, { callers: [], reading: currentReading() });
}

/** The end of a function's body, or without a frame, of a module. */
export function scopeIn(
  file: ResolvedFile,
  frame: Frame | undefined,
  { callers, reading }: Pick<Scope, 'callers' | 'reading'>,
): Scope {
  return { file, frame, before: Infinity, callers, turn: turnWith(NO_ITEMS), reading };
}

/** The same run, where the statements from an offset on are still to come. */
export function scopeBefore(before: number, { file, frame, callers, turn, reading }: Scope): Scope {
  return { file, frame, before, callers, turn, reading };
}

function turnWith(items: Turn['items']): Turn {
  return { items, waiting: undefined, memo: undefined };
}

/** Works something out once for a run, by default the scope's. What may rest on a loop is kept for its turn alone. */
export function oncePerRun<Result>(
  key: string | number,
  { file, frame, turn, reading }: Scope,
  work: () => Result,
  run = frame,
): Result | undefined {
  if (turn.memo?.has(key)) return turn.memo.get(key) as Result;
  const holder: Remembering = run ?? remembered(reading, file.path, () => ({}))!;
  const isKnown = holder.memo?.has(key);
  const result = remembered(holder, key, work);
  if (!isKnown && (turn.items.size > 0 || turn.waiting)) {
    holder.memo!.delete(key);
    (turn.memo ??= new Map()).set(key, result);
  }
  return result;
}

export function frameAround({ frame }: Scope, test: (frame: Frame) => boolean): Frame | undefined {
  let found = frame;
  while (found && !test(found)) found = found.outer;
  return found;
}

/** Does the work once, or once for each item of each literal table whose loop variable it reads. */
export function eachTurn<Result>(scope: Scope, work: (scope: Scope) => Result): Result[] {
  const results: Result[] = [];
  const { file, frame, before, callers, reading } = scope;
  const take = (turn: Turn): void => {
    const result = work({ file, frame, before, callers, turn, reading });
    const { items, waiting } = turn;
    if (!waiting) return void results.push(result);
    for (const item of waiting.items) if (mayGoOn(reading)) take(turnWith(new Map([...items, [waiting.loop, item]])));
  };
  take(turnWith(scope.turn.items));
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
