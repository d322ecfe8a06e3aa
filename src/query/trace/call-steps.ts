import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { isCallableKind, isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { passesFunction, runs } from './callees.js';
import { perSymbol, uniqueBy } from '../collections.js';
import { Dispatch } from './dispatch.js';
import type { Call } from './dispatch.js';
import { ancestorsOf, ownerOf, symbolsById, withNested } from '../hierarchy.js';
import { mayBeMeantBy } from './open-uses.js';
import { placeOfEdge } from '../places.js';
import type { Place } from '../places.js';
import { mayReachTwin, twinsOf } from './twins.js';
import { isDerived } from './uses.js';

/** One hop of a call path. */
export interface CallStep {
  caller: CodeSymbol;
  callee: CodeSymbol;
  /** The first place where the one calls the other. */
  place: Place;
  /** The declaration that the call names, when `callee` overrides it. */
  through?: CodeSymbol;
  /** The callee is only handed on as a value here. */
  passed?: boolean;
}

/** A name with more members than this is no evidence of a call. */
const MOST_POSSIBLE_TARGETS = 3;

/** The steps that lead out of each symbol, worked out when first asked for. */
export class CallSteps {
  private readonly dispatch: Dispatch;

  /** `loose` also follows functions passed as values, and calls on receivers of unknown type. */
  constructor(
    private readonly graph: Graph,
    private readonly loose = false,
  ) {
    this.dispatch = new Dispatch(graph);
  }

  private readonly twinsOf = perSymbol((symbol) => twinsOf(this.graph, symbol));

  readonly from = perSymbol((caller): CallStep[] => {
    const code = this.bodyOf(caller);
    const sure = code.flatMap((part) => this.graph.edgesFrom(part).flatMap((edge) => this.stepsOf(caller, edge)));
    const all = this.withoutShortcuts(this.loose ? [...sure, ...this.possibleSteps(caller, code)] : sure);
    return uniqueBy(all, (step) => step.callee.id);
  });

  /** An `emit` is linked to its event and to the event's handlers. The way through the event tells more. */
  private withoutShortcuts(steps: CallStep[]): CallStep[] {
    const emits = steps.filter(({ callee }) => callee.kind === 'event' && isDerived(callee));
    if (emits.length === 0) return steps;
    const keyOf = ({ file, line }: Place, handler: string) => `${file}:${line} ${handler}`;
    const handled = new Set(
      emits.flatMap(({ place, callee }) => this.graph.edgesFrom(callee).map(({ to }) => keyOf(place, to))),
    );
    const isShortcut = ({ place, callee, through = callee }: CallStep) =>
      place.name !== through.name && handled.has(keyOf(place, through.id));
    return steps.filter((step) => !isShortcut(step));
  }

  /** A function's nested functions and object literals are taken to run with it; methods that override are dispatched to. */
  private bodyOf(symbol: CodeSymbol): CodeSymbol[] {
    if (!isCallableKind(symbol.kind) && symbol.kind !== 'test') return [symbol];
    const { graph } = this;
    const nested = withNested(graph, symbol);
    const isDispatchedTo = (member: CodeSymbol) => member.id !== symbol.id && ancestorsOf(graph, [member]).length > 0;
    const overriding = nested.filter((member) => member.kind === 'method' && isDispatchedTo(member));
    const apart = new Set(overriding.flatMap((member) => withNested(graph, member)));
    return nested.filter((part) => !apart.has(part));
  }

  private stepsOf(caller: CodeSymbol, edge: Edge): CallStep[] {
    if (edge.kind !== 'call' && edge.kind !== 'reference' && edge.kind !== 'write') return [];
    const named = this.graph.symbol(edge.to);
    if (!named) return [];
    const passed = !runs(edge, caller, named);
    if (passed && !(this.loose && passesFunction(edge, named))) return [];
    const place = placeOfEdge(this.graph, edge);
    const twins = this.twinsOf(named).filter((twin) => mayReachTwin(this.graph, edge, named, twin));
    return [named, ...twins].flatMap((callee) =>
      this.withOverrides({ caller, callee, place, ...(passed && { passed }) }, edge),
    );
  }

  private withOverrides(step: CallStep, edge: Call): CallStep[] {
    const named = step.callee;
    const through = isTypeKind(named.kind) ? undefined : named;
    return [step, ...this.dispatch.bodiesBehind(edge, named).map((callee) => ({ ...step, callee, through }))];
  }

  private possibleSteps(caller: CodeSymbol, code: readonly CodeSymbol[]): CallStep[] {
    const { graph } = this;
    const family = graph.file(caller.file)?.family;
    if (family === undefined) return [];
    const isTarget = (member: CodeSymbol) =>
      member.kind === 'method' &&
      !(member.flags & Flag.Abstract) &&
      graph.file(member.file)?.family === family &&
      ownerOf(graph, member) !== undefined;
    return graph.unresolvedIn(caller.file).flatMap((use) => {
      if (use.kind !== 'call' || use.outcome !== 'open' || !code.some(({ id }) => id === use.from)) return [];
      const place = placeOfEdge(graph, use);
      if (use.candidates) {
        return symbolsById(graph, use.candidates).flatMap((named) =>
          this.withOverrides({ caller, callee: named, place }, use),
        );
      }
      const targets = graph
        .declarationsNamed(use.name)
        .filter((member) => isTarget(member) && mayBeMeantBy(use, member));
      return targets.length > MOST_POSSIBLE_TARGETS ? [] : targets.map((callee) => ({ caller, callee, place }));
    });
  }
}
