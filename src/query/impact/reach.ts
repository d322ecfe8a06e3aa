/** Follows a change outward, from each symbol to those that use it. */
import { languageOf } from '../../languages/index.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isCallableKind, isTypeKind, isTypeOnlyKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge, Hop } from '../../model/symbols.js';
import { conventionsOf } from '../conventions.js';
import { Dispatch, isConstructor } from '../trace/dispatch.js';
import { HiddenUses } from '../completeness/hidden-uses.js';
import { ancestorsOf, ownerOf, symbolsById } from '../hierarchy.js';
import { placeKey } from '../places.js';
import { categoryOf, categoryOfFile } from '../category.js';
import { whyCalledUnnamed } from '../completeness/unnamed-calls.js';
import { edgesOfUses, isDerived } from '../trace/uses.js';
import type { UsableName } from '../trace/uses.js';
import { onlyRegisters, routesAround } from './routes.js';
import { UnvisitedCalls } from './unvisited.js';

export interface Reached {
  symbol: CodeSymbol;
  /** 0 for what changed, 1 for what uses that. */
  distance: number;
  /** The symbol one step nearer to the change, and the line that uses it. */
  via?: Reached;
  line: number;
  /** It is only its making or loading that is affected, not each of its members. */
  byMember?: boolean;
  /** The way here passes a use on a receiver of unknown type. */
  possible?: boolean;
  /** It only sets up an application with a route that is reached. */
  byRegistration?: boolean;
  /** Set where it uses `via` through a channel. */
  hop?: Hop;
  /** The way here passes a request from code that is no test, so it lies on the other side of the wire. */
  remote?: boolean;
}

/** A search that can be continued from further starts. It never passes a symbol twice. */
export class Reach {
  readonly reached = new Map<string, Reached>();
  /** The uses of what changed. */
  readonly direct: { edge: Edge; name: UsableName }[] = [];
  private readonly dispatch: Dispatch;
  private readonly unvisited: UnvisitedCalls;
  private readonly registrations: Reached[] = [];

  constructor(private readonly graph: Graph) {
    this.dispatch = new Dispatch(graph);
    this.unvisited = new UnvisitedCalls(graph);
  }

  spread(starts: readonly Reached[]): void {
    const levels: Reached[][] = [];
    const add = (next: Reached) => {
      const known = this.reached.get(next.symbol.id);
      if (known && !isBetter(next, known)) return;
      if (next.remote && categoryOf(this.graph, next.symbol) === 'test') {
        // The other side's tests mostly mock the server. Only those of the very code that sends the request may not.
        if (next.via?.hop !== 'request') return;
        next.possible = true;
      }
      this.reached.set(next.symbol.id, next);
      (levels[next.distance] ??= []).push(next);
    };
    starts.forEach(add);
    for (let distance = 0; distance < levels.length; distance++) {
      for (const current of levels[distance] ?? []) {
        if (this.reached.get(current.symbol.id) === current) this.stepFrom(current, add);
      }
    }
  }

  /** Goes on from all that is reached by the uses that no edge shows, until there are no more. */
  spreadByHiddenUses(): void {
    const hidden = new HiddenUses(this.graph);
    // The loop also visits what it adds.
    for (const via of this.reached.values()) {
      const { symbol, distance, remote } = via;
      if (remote) continue;
      const users: Reached[] = hidden
        .of(symbol)
        .map(({ from, line }) => ({ symbol: from, distance: distance + 1, via, line, possible: true }));
      const owner = this.isAlsoCalledUnnamed(symbol) ? ownerOf(this.graph, symbol) : undefined;
      if (owner) users.push({ symbol: owner, distance, via, line: symbol.line, byMember: true, possible: true });
      if (users.length > 0) this.spread(users);
    }
  }

  /** Goes on from the code that registers the routes reached: whatever loads it may request them in a way unseen. */
  spreadByRegistrations(): void {
    this.spread(this.registrations.map((one) => ({ ...one, possible: true, byRegistration: true })));
  }

  /** A method of a well-known name that fills an interface of the repository is called through that. */
  private isAlsoCalledUnnamed(symbol: CodeSymbol): boolean {
    const isOfOwnInterface = () =>
      conventionsOf(this.graph, symbol.file).implicitInterfaces && ancestorsOf(this.graph, [symbol]).length > 0;
    return whyCalledUnnamed(this.graph, symbol) !== undefined && !isOfOwnInterface();
  }

  private stepFrom(current: Reached, add: (next: Reached) => void): void {
    const { graph } = this;
    const { symbol, distance, possible, byRegistration, remote } = current;
    if (symbol.kind === 'test') return;
    const edges = this.edgesFor(current);
    const step = (user: CodeSymbol, line: number, hop?: Hop): Reached => ({
      symbol: user,
      distance: distance + 1,
      via: current,
      line,
      possible,
      byRegistration,
      hop,
      remote: remote || (hop === 'request' && categoryOf(graph, user) !== 'test'),
    });
    for (const atPlace of groupBy(edges, placeKey).values()) {
      const edge = atPlace[0]!;
      const users = atPlace.flatMap(({ from }) => graph.symbol(from) ?? []);
      const routes = [...users.filter(({ kind }) => kind === 'route'), ...routesAround(graph, edge)];
      for (const route of routes) add(step(route, edge.line));
      const isSetUp = !byRegistration && categoryOfFile(graph, edge.file) !== 'test';
      for (const written of atPlace) {
        const user = users.find(({ id, kind }) => id === written.from && kind !== 'route');
        if (user && isSetUp && onlyRegisters(user, written, routes)) this.registrations.push(step(user, edge.line));
        else if (user) add(step(user, edge.line, written.hop));
      }
    }
    if (symbol.kind === 'route' && distance === 0) {
      const file = graph.symbol(symbol.file);
      if (file) this.registrations.push(step(file, symbol.line));
    }
    const tests = isDerived(symbol) ? undefined : languageOf(symbol.file)?.testsRunning?.(symbol, graph);
    for (const test of symbolsById(graph, tests ?? [])) add(step(test, test.line));
    const owner = tests ? undefined : this.ownerThatRuns(symbol, edges.length > 0 || this.unvisited.hasReached(symbol));
    if (owner)
      add({
        symbol: owner,
        distance,
        via: current,
        line: symbol.line,
        byMember: true,
        possible,
        byRegistration,
        remote,
      });
  }

  private edgesFor({ symbol, distance, byMember, via }: Reached): Edge[] {
    const { graph } = this;
    const isChanged = distance === 0 && !byMember;
    const uses = edgesOfUses(graph, [symbol], this.dispatch, false, this.unvisited.edgesOf);
    for (const use of uses) {
      this.unvisited.visit(use);
      if (distance === 0 && !via && (isChanged || use.edge.kind !== 'overrides')) this.direct.push(use);
    }
    return uses.flatMap(({ edge }) => {
      // Code outside any function runs in whatever loads the file.
      if (symbol.kind === 'file') return edge.kind === 'import' || edge.kind === 'reexport' ? [edge] : [];
      if (edge.kind === 'import' || edge.kind === 'reexport' || edge.kind === 'doc') return [];
      if (edge.kind === 'overrides') return isChanged ? [edge] : [];
      // A struct is created wherever its type is written, with no call.
      const followsTypes = isChanged || isTypeOnlyKind(symbol.kind) || symbol.kind === 'struct';
      if (edge.kind === 'type' || edge.kind === 'implements') return followsTypes ? [edge] : [];
      return [edge];
    });
  }

  /** What runs a symbol without naming it: the function around it, the making of its object, or a framework. */
  private ownerThatRuns(symbol: CodeSymbol, isUsed: boolean): CodeSymbol | undefined {
    const { graph } = this;
    if (isDerived(symbol) || symbol.kind === 'file') return undefined;
    const owner = ownerOf(graph, symbol);
    if (!owner) {
      const isSetUp = symbol.flags & Flag.Local && categoryOfFile(graph, symbol.file) === 'test';
      return isSetUp || whyCalledUnnamed(graph, symbol) ? graph.symbol(symbol.file) : undefined;
    }
    if (isCallableKind(owner.kind) || owner.kind === 'test' || owner.kind === 'component') return owner;
    if (owner.kind === 'namespace' || owner.kind === 'module' || isTypeOnlyKind(owner.kind) || isConstructor(symbol))
      return undefined;
    const isField = symbol.kind === 'field' || symbol.kind === 'property';
    const runsOnCreation = isField && graph.edgesFrom(symbol).some(({ kind }) => kind === 'call');
    // An object literal is handed on whole, and a decorator registers what it marks.
    const isPassedAsValue = !isUsed && (!isTypeKind(owner.kind) || symbol.decorators !== undefined);
    return runsOnCreation || isPassedAsValue || (!isUsed && whyCalledUnnamed(graph, symbol)) ? owner : undefined;
  }
}

/** A way that stays on this side of the wire comes first, as only that leads on to tests. */
function isBetter(next: Reached, known: Reached): boolean {
  if (next.possible) return false;
  return !next.remote === !known.remote ? next.distance < known.distance : !next.remote;
}
