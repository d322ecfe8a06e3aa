import type { Expression } from './expression.js';

/** Tables are unrolled up to this many turns in all. */
const MOST_TURNS = 5000;

/** One turn of the loops over literal tables that an expression stands in. */
export class Iteration {
  /** A loop that was met and has no item in this turn. */
  private unrolled: { key: string; items: readonly Expression[] } | undefined;
  private readonly examined = new Set<string>();

  /** Whether a loop of this turn is over a table that a test has thinned out. */
  isFiltered = false;

  private constructor(private readonly items: ReadonlyMap<string, Expression>) {}

  /** Runs the work once, or once for each item of each literal table whose loop variable it follows. */
  static each<Result>(work: (iteration: Iteration, isUnrolled: boolean) => Result): Result[] {
    const results: Result[] = [];
    const pending = [new Iteration(new Map())];
    for (let turn = pending.shift(); turn && results.length < MOST_TURNS; turn = pending.shift()) {
      const { items } = turn;
      const result = work(turn, items.size > 0);
      const loop = turn.unrolled;
      if (loop) pending.unshift(...loop.items.map((item) => new Iteration(new Map([...items, [loop.key, item]]))));
      else results.push(result);
    }
    return results;
  }

  /** What `table.map(…)` gives for each item of a literal table. */
  static mapped(call: Expression, depth: number): Expression[] | undefined {
    const { callee, args } = call.asCall() ?? {};
    const method = callee?.asMember();
    const result = method?.name === 'map' ? args![0]?.returned() : undefined;
    if (!method || !result) return undefined;
    const loop: Loop = { list: method.owner, over: 'callback' };
    const outer = call.iteration?.items ?? [];
    // A callback with a name knows nothing of its caller.
    const items =
      args![0]!.term?.[0] === 'function' && unfiltered(loop.list) === loop.list ? itemsOf(loop, depth) : undefined;
    return items?.map((item) => result.during(new Iteration(new Map([...outer, [keyOf(loop), item]]))));
  }

  /** An item of a mapped table brings the turn of that mapping with it. */
  private around({ iteration }: Expression): Iteration {
    const isKnown = [...(iteration?.items.keys() ?? [])].every((key) => this.items.has(key));
    return isKnown ? this : iteration!;
  }

  /** What a loop's variable holds in this turn. */
  itemFor(variable: Expression): Expression | undefined {
    const loop = loopOf(variable);
    if (!loop) return undefined;
    const key = keyOf(loop);
    const item = this.items.get(key);
    if (item && unfiltered(loop.list) !== loop.list) this.isFiltered = true;
    if (item || this.unrolled || this.examined.has(key)) return item?.during(this.around(item));
    this.examined.add(key);
    const items = itemsOf(loop);
    if (items) this.unrolled ??= { key, items };
    return undefined;
  }
}

interface Loop {
  list: Expression;
  /** `callback` differs from `items` for a `Map`, whose `forEach` gives no pairs. */
  over: 'items' | 'callback' | 'keys';
}

function keyOf({ list, over }: Loop): string {
  return `${list.path}@${list.id} ${over}`;
}

/** The loop of `for (const x of list)`, `for (const key in table)`, `list.forEach((x) => …)` and `list[i]`. */
function loopOf(variable: Expression): Loop | undefined {
  const { term } = variable;
  if (term?.[0] === 'unwrap') {
    const list = variable.at(term[1]);
    if (term[2] === 'key') return { list, over: 'keys' };
    return term[2] === 'element' || isCounter(variable.at(term[3])) ? { list, over: 'items' } : undefined;
  }
  if (term?.[0] !== 'callbackParameter' || term[2] !== 0 || term[3] !== 0) return undefined;
  const method = variable.at(term[1]).asCall()?.callee.asMember();
  return method?.name === 'forEach' || method?.name === 'map' ? { list: method.owner, over: 'callback' } : undefined;
}

/** A local that starts at zero. */
function isCounter(key: Expression): boolean {
  const start = key.term?.[0] === 'local' ? key.at(key.term[1]).term : undefined;
  return start?.[0] === 'literal' && start[2] === '0';
}

/** The `table` of `table.filter(…)`; any other list itself. */
function unfiltered(list: Expression): Expression {
  const method = list.followed().asCall()?.callee.asMember();
  return method?.name === 'filter' ? method.owner : list;
}

function itemsOf({ list: written, over }: Loop, depth = 0): Expression[] | undefined {
  const list = unfiltered(written);
  if (over === 'keys') return propertiesOf(list, 'Object.keys');
  const call = list.followed().asCall();
  if (!call?.args[0] || call.callee.asMember()?.name === 'map') return list.items(depth);
  const method = call.callee.label();
  return method === 'Map' && over === 'items' ? call.args[0].items() : propertiesOf(call.args[0], method);
}

/** The items of `Object.entries(table)`, `Object.keys(table)` and `Object.values(table)`. */
function propertiesOf(table: Expression, method: string): Expression[] | undefined {
  const entries = /^Object\.(entries|keys|values)$/.test(method) ? table.entries() : undefined;
  if (method === 'Object.values') return entries && [...entries.values()];
  return entries && [...entries].map(([name, value]) => (method === 'Object.keys' ? value.at() : value).namedAs(name));
}
