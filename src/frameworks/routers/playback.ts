import { flattened } from './arguments.js';
import type { Argument } from './arguments.js';
import type { Invocation, MethodCall, RouterFindings } from './observer.js';
import { withFilesLoaded } from './loading.js';
import type { Callee, Router, Runs } from './router.js';
import { Scope } from './scope.js';

/** Functions that call each other in a tangle are followed this far in all. */
const MOST_CALLS = 100_000;

type Call = MethodCall | Invocation;

/** Where a call is played. */
interface Frame {
  scope: Scope;
  /** The file whose code started it. */
  start: string;
  runs: Runs;
  /** The runs among those that stand in a branch. */
  branches: readonly string[];
}

export type PlayedCall = MethodCall & Omit<Frame, 'scope'>;

/**
 * All calls on routers in the order in which they are made, with what callers give filled in. A function is played at
 * each call of it, and one that nothing is seen to call, where it stands.
 */
export class Playback {
  readonly played: PlayedCall[] = [];
  /** By the id of a function, or the path of a file. */
  private readonly bodies = new Map<string, Call[]>();
  private readonly argumentsGiven = new Map<string, Map<string, Argument[]>>();
  private readonly madeRuns = new Set<string>();
  private callsLeft = MOST_CALLS;

  constructor(findings: ReadonlyMap<string, RouterFindings>, isTest: (file: string) => boolean) {
    const calls = [...findings.values()].flatMap((found) =>
      found.calls.flatMap((call) => withFilesLoaded(call, findings)),
    );
    const callees = calleesByFile(calls);
    for (const call of calls) {
      const body = bodyAround(call, callees.get(call.file) ?? []);
      if (!this.bodies.has(body)) this.bodies.set(body, []);
      this.bodies.get(body)!.push(call);
    }
    const scope = new Scope(new Map([...findings.values()].flatMap(({ fields }) => Object.entries(fields))));
    const called = calledFunctions(calls, isTest);
    for (const [body, [first]] of this.bodies) {
      if (!called.has(body)) this.play(body, { scope, start: first!.file, runs: {}, branches: [] });
    }
    this.bindLeftovers(scope);
  }

  private play(body: string, frame: Frame): void {
    for (const call of this.bodies.get(body) ?? []) {
      if (this.callsLeft-- <= 0) return;
      const turns = frame.scope.eachTurn((scope) => ({
        router: 'router' in call ? scope.boundRouter(call.router) : undefined,
        key: 'router' in call && call.key ? scope.bound(call.key) : undefined,
        args: call.args.map((argument) => scope.bound(argument)),
        // A loop over a list that a caller has written out always runs.
        conditional: call.conditional && !(call.isInLoop && scope.isInTurn) ? true : undefined,
      }));
      for (const { router, key, args: given, conditional } of turns) {
        const args = given.map((argument) => this.withRuns(argument, frame));
        const { start, runs, branches } = frame;
        const named = key?.is === 'text' ? { method: key.text.toLowerCase() } : {};
        if ('callee' in call)
          this.enter(call.callee, `${call.file}:${call.line}:${call.col}`, args, frame, conditional);
        else
          this.played.push({
            ...call,
            ...named,
            router: this.made(router!, frame),
            args,
            conditional,
            start,
            runs,
            branches,
          });
      }
    }
  }

  private enter({ id }: Callee, place: string, args: Argument[], frame: Frame, conditional?: boolean): void {
    if (id in frame.runs) return;
    const run = runOf(place, args);
    if (!this.argumentsGiven.has(id)) this.argumentsGiven.set(id, new Map());
    this.argumentsGiven.get(id)!.set(run, args);
    this.play(id, {
      scope: frame.scope.inside(id, args),
      start: frame.start,
      runs: { ...frame.runs, [id]: run },
      branches: conditional ? [...frame.branches, run] : frame.branches,
    });
  }

  private withRuns(argument: Argument, frame: Frame): Argument {
    if (argument.is === 'list') return { ...argument, items: argument.items.map((item) => this.withRuns(item, frame)) };
    if (argument.is !== 'router') return argument;
    return { ...argument, router: { runs: frame.runs, ...this.made(argument.router, frame) } };
  }

  /** Plays the function that makes a router, once for each router that it makes. */
  private made(router: Router, frame: Frame): Router {
    const { factory } = router;
    if (!factory || factory.router.runs) return router;
    const run = runOf(router.id, factory.args);
    const runs = { [factory.callee.id]: run };
    const inside = { ...frame, scope: frame.scope.inside(factory.callee.id, factory.args), runs, branches: [] };
    if (!this.madeRuns.has(run)) {
      this.madeRuns.add(run);
      this.enter(factory.callee, router.id, factory.args, { ...frame, start: router.file, runs: {}, branches: [] });
    }
    const inner = this.made(inside.scope.boundRouter(factory.router), inside);
    return { ...router, id: run, factory: { ...factory, router: { ...inner, runs } } };
  }

  /** A field keeps a parameter after its constructor has run. That is known if every call gives the same router. */
  private bindLeftovers(empty: Scope): void {
    for (const call of this.played) {
      const { given } = call.router;
      const calls = (given && this.argumentsGiven.get(given.owner)) || [];
      const routers = [...calls.values()].map((args) => empty.inside(given!.owner, args).boundRouter(call.router));
      if (new Set(routers.map(({ id }) => id)).size === 1) call.router = routers[0]!;
    }
  }
}

/** Tells one run of a function from the others. */
function runOf(place: string, args: readonly Argument[]): string {
  const brief = (argument: Argument): unknown => {
    if (argument.is === 'options') return Object.values(argument.entries).map(brief);
    return argument.is === 'router' ? argument.router.id : argument;
  };
  return `${place} ${JSON.stringify(flattened(args).map(brief))}`;
}

function calleesOf(call: Call): Callee[] {
  const routers = flattened(call.args).flatMap((argument) => (argument.is === 'router' ? [argument.router] : []));
  const factories = ({ factory }: Router): Callee[] => (factory ? [factory.callee, ...factories(factory.router)] : []);
  return [...('callee' in call ? [call.callee] : factories(call.router)), ...routers.flatMap(factories)];
}

/** The shortest first, so that the first around a line is the innermost. */
function calleesByFile(calls: readonly Call[]): Map<string, Callee[]> {
  const distinct = new Map(calls.flatMap(calleesOf).map((callee) => [callee.id, callee]));
  const length = ({ lines }: Callee): number => lines[1] - lines[0];
  const byFile = new Map<string, Callee[]>();
  for (const callee of [...distinct.values()].sort((a, b) => length(a) - length(b)))
    byFile.set(callee.file, [...(byFile.get(callee.file) ?? []), callee]);
  return byFile;
}

function bodyAround(call: Call, callees: readonly Callee[]): string {
  const own = calleesOf(call).map(({ id }) => id);
  const around = callees.find(({ id, lines }) => lines[0] <= call.line && call.line <= lines[1] && !own.includes(id));
  return around?.id ?? call.file;
}

/** The functions that run only where they are called. A plugin runs by itself, and so does what only tests call. */
function calledFunctions(calls: readonly Call[], isTest: (file: string) => boolean): Set<string> {
  const called = calls.flatMap((call) => calleesOf(call).filter(({ file }) => isTest(file) || !isTest(call.file)));
  const plugins = calls.flatMap((call) =>
    'method' in call && call.method === 'register' ? call.args.slice(0, 1) : [],
  );
  const registered = new Set(plugins.map((plugin) => plugin.is === 'handler' && plugin.handler.function?.id));
  return new Set(called.map(({ id }) => id).filter((id) => !registered.has(id)));
}
