import type { Graph } from '../../model/graph.js';
import type { Edge, Step } from '../../model/symbols.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { RouteStep } from '../framework.js';
import { ANONYMOUS } from '../routes/handlers.js';

export function shownText(text: string): string {
  return text.replaceAll(UNKNOWN_TEXT, '<unknown>');
}

/** A step with the place where its code is. */
export function shownStep({ inline, uses: _uses, order: _order, ...written }: RouteStep, graph: Graph): Step {
  const step = { ...written, label: shownText(written.label) };
  const declared = step.symbol === undefined ? undefined : graph.symbol(step.symbol);
  if (declared) return { ...step, file: declared.file, line: declared.line };
  if (!inline) return step;
  const label = step.label === ANONYMOUS ? ownNameOf(inline, graph) : undefined;
  return { ...step, label: label ?? step.label, file: inline.file, line: inline.lines[0] };
}

/** The name of `function notFound() {}` as an argument. Facts do not keep it, so it is read where no other is in its line. */
function ownNameOf({ file, lines }: NonNullable<RouteStep['inline']>, graph: Graph): string | undefined {
  const heads = [...(graph.lines(file)[lines[0] - 1] ?? '').matchAll(/=>|\bfunction\b[\s*]*([\w$]*)/g)];
  return (heads.length === 1 && heads[0]![1]) || undefined;
}

/** The edges from a route or event to what its steps name, and to what its anonymous functions call. */
export function stepEdges(from: string, steps: readonly RouteStep[], graph: Graph): Edge[] {
  const edges = new Map<string, Edge>();
  const add = (edge: Omit<Edge, 'kind' | 'from' | 'confidence'>): void => {
    if (!edges.has(edge.to)) edges.set(edge.to, { ...edge, kind: 'reference', from, confidence: 'inferred' });
  };
  for (const { symbol, uses = [], inline, file, line } of steps) {
    for (const to of symbol === undefined ? uses : [symbol, ...uses]) {
      const written = edgesOfFile(file, graph).find(
        (edge) => edge.to === to && edge.line >= line && edge.line <= line + NEARBY_LINES && edge.kind !== 'import',
      );
      const name = graph.symbol(to)?.name;
      if (name !== undefined) add(written ?? { to, name, file, line, col: 1, flags: 0 });
    }
    for (const edge of inline ? edgesOfFile(inline.file, graph) : []) {
      const isInside = edge.line >= inline!.lines[0] && edge.line <= inline!.lines[1];
      // In `const show = wrap(() => …)` the calls are those of `show`, which the route already leads to.
      if (isInside && edge.kind === 'call' && edge.package === undefined && edge.from !== symbol) add(edge);
    }
  }
  return [...edges.values()];
}

/** The arguments of a registration stand within this many lines of its start. */
const NEARBY_LINES = 12;

const edgesByRevision = new WeakMap<object, Map<string, readonly Edge[]>>();

/** Every route of a file asks for the same edges. */
function edgesOfFile(file: string, graph: Graph): readonly Edge[] {
  let known = edgesByRevision.get(graph.revision);
  if (!known) edgesByRevision.set(graph.revision, (known = new Map()));
  if (!known.has(file)) known.set(file, graph.file(file) ? graph.quickEdgesIn(file) : []);
  return known.get(file)!;
}
