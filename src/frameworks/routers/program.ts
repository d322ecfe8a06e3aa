import type { Graph } from '../../model/graph.js';
import { packageFolderOf } from '../shared/packages.js';
import { flattened } from './arguments.js';
import type { Exports } from './exports.js';
import type { RouterOrigin } from './makers.js';
import type { MethodCall, RouterFindings } from './observer.js';
import { Playback } from './playback.js';
import type { PlayedCall } from './playback.js';
import type { Router } from './router.js';

/** Routers that mount each other in a tangle are followed this far in all. */
const MOST_VISITS = 20_000;

/** The three frameworks get the same findings, which are played once. */
const programs = new WeakMap<object, RouterProgram>();

type Known = Pick<Router, 'id' | 'factory' | 'runs' | 'heldBy'>;

/** All calls on routers in the repository, by the router that they are made on. */
export class RouterProgram {
  /** What each file that has to do with routers exports. */
  readonly modules = new Map<string, Exports>();
  private readonly calls = new Map<string, PlayedCall[]>();
  private readonly routers = new Map<string, Router>();
  /** Routers that are a part of another. */
  private readonly inner = new Set<string>();
  private visits = 0;

  static of(findings: ReadonlyMap<string, RouterFindings>, graph: Graph): RouterProgram {
    if (!programs.has(findings)) programs.set(findings, new RouterProgram(findings, graph));
    return programs.get(findings)!;
  }

  private constructor(
    findings: ReadonlyMap<string, RouterFindings>,
    private readonly graph: Graph,
  ) {
    const isTest = (file: string): boolean => this.isTest(file);
    for (const [file, { exports }] of findings) if (exports) this.modules.set(file, exports);
    for (const call of new Playback(findings, isTest).played) {
      const { id, file } = call.router;
      // What a test adds to the real application is no part of it.
      if (isTest(call.start) && !isTest(file)) continue;
      if (!this.calls.has(id)) this.calls.set(id, []);
      this.calls.get(id)!.push(call);
      this.add(call.router);
      for (const argument of flattened(call.args)) {
        if (argument.is === 'router') this.addInside(call.router, argument.router);
      }
    }
    // A file that imports a router runs after the one that makes it.
    for (const [id, calls] of this.calls) {
      const { file } = this.routers.get(id)!;
      const makers = new Set(calls.flatMap((call) => (call.file === file ? [call.start] : [])));
      const rank = ({ start }: PlayedCall): number => (start === file ? 0 : makers.has(start) ? 1 : 2);
      calls.sort((a, b) => rank(a) - rank(b));
    }
  }

  /** The routers of these origins that nothing mounts. */
  roots(...origins: RouterOrigin[]): Router[] {
    return this.unmounted().filter((root) => root.origin && origins.includes(root.origin) && !this.isNamesake(root));
  }

  /** The routers that are first parameters and that no call fills. */
  looseParameters(): Router[] {
    return this.unmounted().filter(({ given }) => given?.index === 0 && given.path.length === 0);
  }

  /** The calls on a router in running order: those of its factory, then its own. */
  callsOn(router: Known): MethodCall[] {
    if (this.visits++ > MOST_VISITS) return [];
    const calls = (this.calls.get(router.id) ?? []).filter((call) => concerns(call, router));
    // A branch that all calls stand in holds the router too, and so decides nothing.
    const deciding = (branch: string): boolean => !calls.every(({ branches }) => branches.includes(branch));
    const distinct = new Map<string, MethodCall>();
    for (const call of calls) {
      const key = JSON.stringify([call.file, call.line, call.col, call.method, call.args], withoutRuns);
      if (!distinct.has(key)) distinct.set(key, call.branches.some(deciding) ? { ...call, conditional: true } : call);
    }
    const { factory, heldBy } = router;
    return [...(factory ? this.callsOn({ ...factory.router, heldBy }) : []), ...distinct.values()];
  }

  private isTest(file: string): boolean {
    return this.graph.file(file)?.test ?? false;
  }

  /** Its maker has the name and place of a framework's, in a package that is not that framework. */
  private isNamesake({ frameworkFile, origin }: Router): boolean {
    const folder = frameworkFile === undefined ? undefined : packageFolderOf(frameworkFile, this.graph);
    return (
      folder !== undefined &&
      !this.graph.packages().some((each) => each.folder === folder && each.name === origin?.split(' ')[0])
    );
  }

  private unmounted(): Router[] {
    return [...this.routers.values()].filter(({ id }) => !this.inner.has(id));
  }

  private add(router: Router): void {
    if (!this.routers.has(router.id)) this.routers.set(router.id, { ...router, runs: undefined, heldBy: undefined });
    if (router.factory) this.addInside(router, router.factory.router);
  }

  private addInside(outer: Router, router: Router): void {
    this.add(router);
    if (this.isTest(router.file) || !this.isTest(outer.file)) this.inner.add(router.id);
  }
}

/** One expression makes a router for each run of its function, and for each object of its class. */
function concerns(call: PlayedCall, { runs = {}, heldBy }: Known): boolean {
  const own = call.router.heldBy;
  const isSameRun = Object.entries(runs).every(([callee, run]) => (call.runs[callee] ?? run) === run);
  return isSameRun && (!own || !heldBy || heldBy.includes(own[0]!) || own.includes(heldBy[0]!));
}

function withoutRuns(key: string, value: unknown): unknown {
  return key === 'runs' ? undefined : value;
}
