import type { Argument } from './arguments.js';
import { flattened } from './arguments.js';
import type { Place, RouterCall } from './observer.js';
import type { Router, RouterOrigin } from './router.js';

export type MethodCall = Place & { router: Router; method: string; args: Argument[] };

/** Routers that mount each other in a tangle are followed this far in all. */
const MOST_VISITS = 20_000;

/** All calls on routers in the repository, by the router that they are made on. */
export class RouterProgram {
  private readonly calls = new Map<string, RouterCall[]>();
  private readonly routers = new Map<string, Router>();
  /** Routers that are a part of another, or stand for one. */
  private readonly inner = new Set<string>();
  private visits = 0;

  constructor(findings: ReadonlyMap<string, readonly RouterCall[]>) {
    for (const call of [...findings.values()].flat()) {
      const { router } = call;
      if (!this.calls.has(router.id)) this.calls.set(router.id, []);
      this.calls.get(router.id)!.push(call);
      this.add(router);
      if ('parameter' in call) this.inner.add(call.parameter);
      for (const argument of 'args' in call ? flattened(call.args) : []) {
        if (argument.is === 'router') this.inner.add(this.add(argument.router).id);
      }
    }
    // A file that imports a router runs after the one that makes it.
    for (const [id, calls] of this.calls) {
      const isOwn = (call: RouterCall): number => Number(call.file === this.routers.get(id)!.file);
      calls.sort((a, b) => isOwn(b) - isOwn(a));
    }
  }

  /** The routers of these origins that nothing mounts. */
  roots(...origins: RouterOrigin[]): Router[] {
    return [...this.routers.values()].filter(
      ({ id, origin }) => origin && origins.includes(origin) && !this.inner.has(id),
    );
  }

  /** The routers that are first parameters and that no call fills. */
  looseParameters(): Router[] {
    return [...this.routers.values()].filter(({ id, parameter }) => parameter?.index === 0 && !this.inner.has(id));
  }

  /** The calls on a router in running order: those of its factory, its own, and those of the functions it is handed to. */
  callsOn({ id, factory }: Pick<Router, 'id' | 'factory'>, above: readonly string[] = []): MethodCall[] {
    if (above.includes(id) || this.visits++ > MOST_VISITS) return [];
    const own = (this.calls.get(id) ?? []).flatMap((call): MethodCall[] => {
      if ('args' in call) return [call];
      const inside = this.callsOn({ id: call.parameter }, [...above, id]);
      const { basePath } = call.router;
      return inside.map((each) => ({
        ...each,
        conditional: each.conditional ?? call.conditional,
        router:
          basePath === undefined ? each.router : { ...each.router, basePath: basePath + (each.router.basePath ?? '') },
      }));
    });
    return factory ? [...this.callsOn(factory, [...above, id]), ...own] : own;
  }

  private add(router: Router): Router {
    if (!this.routers.has(router.id)) this.routers.set(router.id, router);
    if (router.factory) this.inner.add(this.add(router.factory).id);
    return router;
  }
}
