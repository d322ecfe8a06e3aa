import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Argument } from './arguments.js';
import { EACH, keyOfGiven } from '../shared/given.js';
import type { Given } from '../shared/given.js';
import type { Router } from './router.js';

/** What the parameters of the functions that are running stand for. */
export class Scope {
  /** A list that was met, and has no item in this turn. */
  private unrolled: { key: string; items: readonly Argument[] } | undefined;
  /** Whether an item of a list was used. */
  isInTurn = false;

  constructor(
    private readonly fields: ReadonlyMap<string, Argument>,
    /** By the id of a function: its arguments. */
    private readonly calls: ReadonlyMap<string, readonly Argument[]> = new Map(),
    private readonly turns: ReadonlyMap<string, Argument> = new Map(),
  ) {}

  inside(callee: string, args: readonly Argument[]): Scope {
    return new Scope(this.fields, new Map([...this.calls, [callee, args]]), this.turns);
  }

  /** Reads once, or once for each item of each given list whose items are asked for. */
  eachTurn<Result>(read: (scope: Scope) => Result): Result[] {
    const scope = new Scope(this.fields, this.calls, this.turns);
    const result = read(scope);
    if (!scope.unrolled) return [result];
    const { key, items } = scope.unrolled;
    return items.flatMap((item) =>
      new Scope(this.fields, this.calls, new Map([...this.turns, [key, item]])).eachTurn(read),
    );
  }

  /** An argument with what is given filled in. */
  bound(argument: Argument): Argument {
    switch (argument.is) {
      case 'given': {
        const { given, preset, otherwise, conditional } = argument;
        const isLeftOut = preset !== undefined && (this.calls.get(given.owner)?.length ?? Infinity) <= given.index;
        const value = isLeftOut
          ? { is: 'text' as const, text: preset }
          : (this.valueOf(given) ?? this.bound(otherwise));
        return conditional ? { ...value, conditional } : value;
      }
      case 'joined': {
        const parts = argument.parts.map((part) => this.bound(part));
        return { is: 'text', text: parts.map((part) => (part.is === 'text' ? part.text : UNKNOWN_TEXT)).join('') };
      }
      case 'list':
        return { ...argument, items: argument.items.map((item) => this.bound(item)) };
      case 'options': {
        const entries = Object.entries(argument.entries).map(([name, value]) => [name, this.bound(value)]);
        return { ...argument, entries: Object.fromEntries(entries) };
      }
      case 'router':
        return { ...argument, router: this.boundRouter(argument.router) };
      default:
        return argument;
    }
  }

  boundRouter(router: Router): Router {
    const value = router.given && this.valueOf(router.given);
    const outer = value?.is === 'router' ? value.router : value?.is === 'handler' ? value.router : undefined;
    if (outer) {
      const basePath = (outer.basePath ?? '') + (router.basePath ?? '') || undefined;
      return {
        ...outer,
        origin: outer.origin ?? router.origin,
        basePath,
        chainPath: router.chainPath ?? outer.chainPath,
      };
    }
    const { factory } = router;
    return factory
      ? { ...router, factory: { ...factory, args: factory.args.map((each) => this.bound(each)) } }
      : router;
  }

  private valueOf(given: Given): Argument | undefined {
    let value = this.calls.get(given.owner)?.[given.index];
    given.path.forEach((step, depth) => {
      const key = keyOfGiven({ ...given, path: given.path.slice(0, depth) });
      value = step === EACH ? this.itemOf(value, key) : this.memberOf(value, step);
    });
    return value;
  }

  private itemOf(list: Argument | undefined, key: string): Argument | undefined {
    if (list?.is === 'list' && !this.turns.has(key)) this.unrolled ??= { key, items: list.items };
    this.isInTurn ||= this.turns.has(key);
    return this.turns.get(key);
  }

  private memberOf(owner: Argument | undefined, name: string): Argument | undefined {
    if (owner?.is === 'options') return Object.hasOwn(owner.entries, name) ? owner.entries[name] : undefined;
    if (owner?.is !== 'instance') return undefined;
    const field = owner.types.map((type) => this.fields.get(`${type}.${name}`)).find(Boolean);
    return field?.is === 'router' ? { ...field, router: { ...field.router, heldBy: owner.types } } : field;
  }
}
