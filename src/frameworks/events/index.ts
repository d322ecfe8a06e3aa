import type { Graph } from '../../model/graph.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import type { Contribution, Framework } from '../framework.js';
import { stepOf } from '../shared/handlers.js';
import { shownStep, stepEdges } from '../shared/steps.js';
import { eventUses } from './observer.js';
import type { Emitter, EventUse } from './observer.js';

/** Links `emit('x')` to the `on('x')` handlers of the same emitter, through a symbol for the event. */
export const events: Framework<EventUse[]> = {
  observer: eventUses,
  assemble(findings, { graph }) {
    const uses = [...findings.values()].flat();
    const emitted = new Map<string, EventUse[]>();
    for (const use of uses.filter(({ listener }) => !listener)) {
      const key = `${use.event} ${use.emitter.object ?? use.emitter.types[0]}`;
      emitted.set(key, [...(emitted.get(key) ?? []), use]);
    }
    const takenIds = new Map<string, number>();
    const parts = [...emitted.values()].map((emits) => {
      const { event, emitter, at } = emits[0]!;
      const listeners = uses.filter((use) => use.listener && use.event === event && mayBeSame(use.emitter, emitter));
      const id = symbolId(at.file, `event:${event}`);
      takenIds.set(id, (takenIds.get(id) ?? 0) + 1);
      return eventOf(takenIds.get(id) === 1 ? id : `${id}~${takenIds.get(id)}`, emits, listeners, graph);
    });
    return { symbols: parts.flatMap((part) => part.symbols), edges: parts.flatMap((part) => part.edges) };
  },
};

/** `this` or a parameter may be any object of its class, or of a class derived from it. */
function mayBeSame(a: Emitter, b: Emitter): boolean {
  if (a.object !== undefined && b.object !== undefined) return a.object === b.object;
  return a.types.includes(b.types[0]!) || b.types.includes(a.types[0]!);
}

function eventOf(
  id: string,
  emits: readonly EventUse[],
  listeners: readonly EventUse[],
  graph: Graph,
): Required<Pick<Contribution, 'symbols' | 'edges'>> {
  const {
    event,
    at: { file, line },
  } = emits[0]!;
  const steps = listeners.map(({ listener, at, conditional }) => stepOf('handler', listener!, { ...at, conditional }));
  const symbol: CodeSymbol = {
    id,
    name: event,
    qualifiedName: event,
    kind: 'event',
    file,
    line,
    startLine: line,
    endLine: line,
    flags: 0,
    steps: steps.map((step) => shownStep(step, graph)),
  };
  const called = new Set([id, ...steps.flatMap((step) => step.symbol ?? [])]);
  const calls = emits.flatMap(({ at }) =>
    [...called].map((to): Edge => ({ kind: 'call', ...at, to, confidence: 'inferred' })),
  );
  return { symbols: [symbol], edges: [...calls, ...stepEdges(id, steps, graph)] };
}
