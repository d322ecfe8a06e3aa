/** The directions of `trace` that are about symbols. */
import type { CalleeItem, CallPathItem, RelativeItem, UseItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import type { CodeSymbol } from '../model/symbols.js';
import { findCallPaths } from '../query/trace/call-paths.js';
import { calleesOf } from '../query/trace/callees.js';
import { uniqueBy } from '../query/collections.js';
import { gapsIn } from '../query/completeness/gaps.js';
import { completenessOfSubtypes, completenessOfPaths } from '../query/completeness/questions.js';
import type { Completeness } from '../query/completeness/verdict.js';
import { attachSource, placeKey } from '../query/places.js';
import type { Place, Scope } from '../query/places.js';
import { relativesOf } from '../query/trace/relatives.js';
import type { Relatives } from '../query/trace/relatives.js';
import { usesOf } from '../query/trace/uses.js';
import type { Use, UseDirection, UseOptions } from '../query/trace/uses.js';
import { renderCallPaths } from '../render/answers/call-paths.js';
import { renderCallees } from '../render/answers/callees.js';
import { DEFAULT_BUDGET } from '../render/budget.js';
import { gapNotes } from '../render/parts/notes.js';
import { placesInline } from '../render/parts/places.js';
import { renderRelatives } from '../render/answers/relatives.js';
import { briefHeading, headingWithin } from '../render/parts/symbols.js';
import { count } from '../render/text.js';
import { renderUses } from '../render/answers/uses.js';
import { withCompleteness } from './completeness.js';
import { placeItem, symbolItem } from './define.js';
import type { Draft } from './define.js';

export interface TraceArguments extends Scope {
  /** As it was written. */
  symbol?: string;
  depth?: number;
  offset?: number;
  budget: number;
}

/** No place takes fewer with its source, so files are not read for lines that cannot be shown. */
const FEWEST_TOKENS_WITH_SOURCE = 14;

function attachSourceThatMayFit(graph: Graph, places: readonly Place[], { offset = 0, budget }: TraceArguments): void {
  const rest = places.slice(offset);
  const own = rest.filter((place) => place.category !== 'test');
  attachSource(graph, [rest, own].find((some) => some.length * FEWEST_TOKENS_WITH_SOURCE <= budget) ?? []);
}

export function traceUses(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  direction: UseDirection,
  args: TraceArguments & Pick<UseOptions, 'at'>,
): Draft<UseItem> {
  const result = usesOf(graph, symbols, { ...args, direction });
  attachSourceThatMayFit(graph, result.uses, args);
  // Calls are read against the signature.
  const heading = direction === 'callers' ? headingWithin : briefHeading;
  const draft: Draft<UseItem> = {
    render: (budget) => renderUses(heading(symbols, budget), result, budget, args.offset),
    items: result.uses.map((use) => ({
      ...placeItem(use),
      relation: use.relation,
      depth: use.depth,
      triggers: use.triggers?.map(({ id }) => id),
    })),
    offset: args.offset,
    notes: requestNotes(graph, result.uses, args.depth),
  };
  const whole = withCompleteness(draft, result.completeness);
  // Where it is handed on as a value, it may be called.
  const passedAsValue = result.completeness.isPassedAsValue
    ? result.otherUses.filter(({ kind }) => kind === 'reference')
    : [];
  const possible = passedAsValue.map((use) => placeItem({ ...use, confidence: 'possible' }));
  return { ...whole, possible: [...(whole.possible ?? []), ...possible] };
}

/** A list that ends at a route would hide the code on the other side of it. */
function requestNotes(graph: Graph, uses: readonly Use[], depth = 1): string[] {
  const routes = uses.flatMap((use) =>
    use.depth === depth && use.from.kind === 'route' ? (use.triggers ?? use.from) : [],
  );
  const requests = [...new Set(routes)].flatMap((route) => graph.edgesTo(route).filter(({ hop }) => hop));
  return requests.length > 0 ? [`Requested from ${count(requests.length, 'place')}: see depth=${depth + 1}.`] : [];
}

export function traceCallees(graph: Graph, symbols: readonly CodeSymbol[], args: TraceArguments): Draft<CalleeItem> {
  const result = calleesOf(graph, symbols, args);
  const inside = result.callees.flatMap(({ symbol, calls, depth }) =>
    calls.map((call) => ({ ...placeItem(call), depth, target: { file: symbol.file, line: symbol.line } })),
  );
  const outside = result.outside.map((call) => ({ ...placeItem(call), depth: 1, package: call.package }));
  return {
    render: (budget) => renderCallees(briefHeading(symbols, budget), result, budget, args.offset),
    items: [...inside, ...outside],
    possible: result.unresolved.map(placeItem),
    notes: gapNotes(
      gapsIn(
        graph,
        symbols.map(({ file }) => file),
      ),
    ),
    said: result.unresolved.length > 0 ? [placesInline('Unresolved', result.unresolved, DEFAULT_BUDGET, Infinity)] : [],
  };
}

export function traceRelatives(
  graph: Graph,
  symbols: readonly CodeSymbol[],
  direction: Relatives['direction'],
  args: TraceArguments,
): Draft<RelativeItem> {
  const result = relativesOf(graph, symbols, direction, args);
  const heading = (budget: number) => briefHeading(symbols, budget);
  if (direction === 'implementations') {
    return relativesDraft(heading, result, completenessOfSubtypes(graph, symbols, args), args);
  }
  const files = [...symbols, ...result.relatives].map(({ file }) => file);
  return { ...relativesDraft(heading, result, undefined, args), notes: gapNotes(gapsIn(graph, files)) };
}

export function relativesDraft(
  heading: (budget: number) => string,
  result: Relatives,
  completeness: Completeness | undefined,
  args: TraceArguments,
): Draft<RelativeItem> {
  const draft: Draft<RelativeItem> = {
    render: (budget) => renderRelatives(heading(budget), result, completeness, budget, args.offset),
    items: result.relatives.map(({ symbol, file, line, depth, via }) => ({
      ...symbolItem(symbol),
      file,
      line,
      depth,
      via: via?.id,
    })),
    offset: args.offset,
    notes: [],
  };
  return completeness ? withCompleteness(draft, completeness) : draft;
}

export function tracePaths(
  graph: Graph,
  from: readonly CodeSymbol[],
  to: readonly CodeSymbol[],
  args: TraceArguments,
): Draft<CallPathItem> {
  const result = findCallPaths(graph, from, to, { ...args, maxHops: args.depth });
  const forward = result.reversed ? [] : result.paths;
  const steps = forward.flatMap((path) => path.map((step, index) => ({ step, depth: index + 1 })));
  const completeness = forward.length === 0 ? completenessOfPaths(graph, to, args) : undefined;
  const render = (budget: number) => renderCallPaths(from[0]!, to[0]!, result, completeness, budget, args.offset);
  const draft: Draft<CallPathItem> = {
    render,
    items: uniqueBy(steps, ({ step }) => placeKey(step.place)).map(({ step, depth }) => ({
      ...placeItem(step.place),
      to: step.callee.id,
      through: step.through?.id,
      depth,
    })),
    notes: [],
  };
  if (!completeness) return draft;
  return withCompleteness(
    { ...draft, offset: args.offset, said: [render(DEFAULT_BUDGET)] },
    completeness,
    result.paths.length,
  );
}
