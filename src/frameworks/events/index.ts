import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import type { Contribution, Framework } from '../framework.js';
import { stepOf } from '../shared/handlers.js';
import { shownStep, stepEdges } from '../shared/steps.js';
import { eventUses, NEST_EMITTER } from './observer.js';
import type { Emitter, EventUse } from './observer.js';

/** One event of one emitter. */
interface Channel {
  emits: EventUse[];
  listeners: EventUse[];
}

/** Links `emit('x')` to the `on('x')` handlers of the same emitter, through a symbol for the event. */
export const events: Framework<EventUse[]> = {
  observer: eventUses,
  assemble(findings, { graph }) {
    const takenIds = new Map<string, number>();
    const namesakes = groupsOf(withWildcardsFilled([...findings.values()].flat()), ({ event, key }) => key ?? event);
    const parts = namesakes.flatMap(channelsOf).map((channel) => {
      const { event, at } = channel.emits[0] ?? channel.listeners[0]!;
      const id = symbolId(at.file, `event:${event}`);
      takenIds.set(id, (takenIds.get(id) ?? 0) + 1);
      return eventOf(takenIds.get(id) === 1 ? id : `${id}~${takenIds.get(id)}`, channel, graph);
    });
    return { symbols: parts.flatMap((part) => part.symbols), edges: parts.flatMap((part) => part.edges) };
  },
};

function groupsOf(uses: readonly EventUse[], keyOf: (use: EventUse) => unknown): EventUse[][] {
  return [...groupBy(uses, keyOf).values()];
}

/** Nest's `@OnEvent('order.*')` becomes a listener of each emitted event that it matches. */
function withWildcardsFilled(uses: readonly EventUse[]): EventUse[] {
  const isOfNest = ({ emitter }: EventUse): boolean => emitter.object === NEST_EMITTER;
  const emitted = [...new Set(uses.filter((use) => isOfNest(use) && !use.listener).map(({ event }) => event))];
  return uses.flatMap((use) => {
    const pattern = use.listener && isOfNest(use) && use.event.includes('*') ? use.event.split('.') : undefined;
    const matched = pattern ? emitted.filter((event) => fits(event.split('.'), pattern)) : [];
    return matched.length > 0 ? matched.map((event) => ({ ...use, event })) : [use];
  });
}

function fits(parts: readonly string[], pattern: readonly string[]): boolean {
  const isOpenEnded = pattern.at(-1) === '**';
  const fixed = isOpenEnded ? pattern.slice(0, -1) : pattern;
  const isLongEnough = isOpenEnded ? parts.length >= fixed.length : parts.length === fixed.length;
  return isLongEnough && fixed.every((part, index) => part === '*' || part === parts[index]);
}

/** Sorts the uses of one name by their emitters. */
function channelsOf(uses: readonly EventUse[]): Channel[] {
  const byEmitter = ({ emitter }: EventUse): unknown => emitter.object ?? emitter.types[0] ?? emitter.parameter?.key;
  const known = new Set(uses.filter(({ emitter }) => !emitter.parameter).map(byEmitter));
  const listeners = uses.filter(({ listener }) => listener);
  const emitted = groupsOf(
    uses.filter(({ listener }) => !listener),
    byEmitter,
  ).map((emits) => ({
    emits,
    listeners: listeners.filter(({ emitter }) => mayBeSame(emitter, emits[0]!.emitter, known.size <= 1)),
  }));
  // Only the repository's own emitters are listened to in vain: a server or a stream emits from inside its package.
  const unheard = listeners.filter(
    (use) => use.emitter.object && !emitted.some((each) => each.listeners.includes(use)),
  );
  return [...emitted, ...groupsOf(unheard, byEmitter).map((group) => ({ emits: [], listeners: group }))];
}

/**
 * `this` or a parameter may be any object of its class, or of a class derived from it. A parameter that is just some
 * emitter is taken for the one that has this event, if only one has.
 */
function mayBeSame(a: Emitter, b: Emitter, isUnambiguous: boolean): boolean {
  if (a.object !== undefined && b.object !== undefined) return a.object === b.object;
  if (a.parameter && a.parameter.owner === b.parameter?.owner) return a.parameter.key === b.parameter.key;
  if (a.parameter || b.parameter) return isUnambiguous;
  return a.types.includes(b.types[0]!) || b.types.includes(a.types[0]!);
}

function eventOf(
  id: string,
  { emits, listeners }: Channel,
  graph: Graph,
): Required<Pick<Contribution, 'symbols' | 'edges'>> {
  const { event, at: first } = emits[0] ?? listeners[0]!;
  const steps = listeners.map(({ listener, at, conditional }) => stepOf('handler', listener!, { ...at, conditional }));
  const symbol: CodeSymbol = {
    id,
    name: event,
    qualifiedName: event,
    kind: 'event',
    file: first.file,
    line: first.line,
    startLine: first.line,
    endLine: first.line,
    flags: 0,
    steps: steps.map((step) => shownStep(step, graph)),
  };
  const called = new Set([id, ...steps.flatMap((step) => step.symbol ?? [])]);
  const calls = emits.flatMap(({ at }) =>
    [...called].map((to): Edge => ({ kind: 'call', ...at, to, confidence: 'inferred' })),
  );
  return { symbols: [symbol], edges: [...calls, ...stepEdges(id, steps, graph)] };
}
