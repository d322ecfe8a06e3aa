import type { Expression } from './expression.js';

/** Tables are unrolled up to this many turns in all. */
const MOST_TURNS = 500;

/** One turn of the loops over literal tables that an expression stands in. */
export class Iteration {
  /** A loop that was met and has no item in this turn. */
  private unrolled: { key: string; items: readonly Expression[] } | undefined;
  private readonly examined = new Set<string>();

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

  /** What a loop's variable holds in this turn. */
  itemFor(variable: Expression): Expression | undefined {
    const list = listOf(variable);
    if (!list) return undefined;
    const key = `${list.path}@${list.id}`;
    const item = this.items.get(key);
    if (item || this.unrolled || this.examined.has(key)) return item?.during(this);
    this.examined.add(key);
    const items = list.items() ?? propertiesOf(list);
    if (items) this.unrolled ??= { key, items };
    return undefined;
  }
}

/** The list of `for (const x of list)` and of `list.forEach((x) => …)`. */
function listOf(variable: Expression): Expression | undefined {
  const { term } = variable;
  if (term?.[0] === 'unwrap' && term[2] === 'element') return variable.at(term[1]);
  if (term?.[0] !== 'callbackParameter' || term[2] !== 0 || term[3] !== 0) return undefined;
  const method = variable.at(term[1]).asCall()?.callee.asMember();
  return method?.name === 'forEach' || method?.name === 'map' ? method.owner : undefined;
}

/** The items of `Object.entries(table)` and `Object.values(table)`. */
function propertiesOf(list: Expression): Expression[] | undefined {
  const call = list.followed().asCall();
  const method = call?.callee.label();
  const entries = method === 'Object.entries' || method === 'Object.values' ? call!.args[0]?.entries() : undefined;
  return entries && [...entries].map(([name, value]) => (method === 'Object.values' ? value : value.namedAs(name)));
}
