// Whatever is called later or elsewhere has one shape: senders and receivers that meet at a key. A channel says how
// both are found in a file, and where equal keys are not enough, which senders reach which receivers.
import type { Reference } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge, Hop } from '../../model/symbols.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import type { Contribution, Observer, RouteStep, Purpose } from '../framework.js';
import { RouteTable } from '../routes/table.js';
import { shownStep, stepEdges } from '../shared/steps.js';
import type { Place } from '../values/value.js';

export interface Channel<Sent extends Sender = Sender, Received extends Receiver = Receiver> extends Omit<
  Observer<Partial<Ends<Sent, Received>>>,
  'observe'
> {
  /** What its edges are marked as. */
  hop: Hop;
  /** Its observer's work. */
  read(file: ResolvedFile, purpose?: Purpose): Partial<Ends<Sent, Received>> | undefined;
  /** Without it, each sender reaches the receivers of its key, and each key is a symbol. */
  connect?(ends: Ends<Sent, Received>, context: Connecting): Delivery[];
}

export interface Ends<Sent, Received> {
  senders: Sent[];
  receivers: Received[];
}

/** The place of an edge, and the symbol that it starts from. */
export type EdgePlace = Pick<Edge, 'from' | 'name' | 'file' | 'line' | 'col' | 'flags'>;

export interface Sender {
  /** A URL, the name of an event or queue, the id of a token. */
  key: string;
  at: EdgePlace;
}

export interface Receiver {
  key: string;
  /** What runs, and where it is registered. */
  step: RouteStep;
}

export interface Connecting {
  graph: Graph;
  /** The receivers of HTTP. */
  routes: RouteTable;
}

/** These senders reach these steps. */
export interface Delivery {
  senders: readonly Sender[];
  steps: readonly RouteStep[];
  /** They may reach these too, which makes `possible` links. */
  guessed?: readonly RouteStep[];
  /** Makes it a symbol of the kind `event`, which also leads to what anonymous receivers call. */
  name?: string;
  /** Where that symbol stands. By default, at the first sender. */
  place?: Place;
}

/** Where a call stands, under the name that it is written with or another. */
export function edgePlaceOf(
  file: ResolvedFile,
  { from, line, col, flags, name: written }: Reference,
  name = written,
): EdgePlace {
  return { from: file.symbolAt(from), name, file: file.path, line, col, flags };
}

export function observerOf({ read, ...signs }: Channel): Observer<Partial<Ends<Sender, Receiver>>> {
  return {
    ...signs,
    observe(file, purpose) {
      const ends = read(file, purpose);
      return ends?.senders?.length || ends?.receivers?.length ? ends : undefined;
    },
  };
}

/** The symbols and edges of one channel, from what was found in each file. */
export function linksOf(
  channel: Channel,
  found: readonly Partial<Ends<Sender, Receiver>>[],
  context: Connecting,
  takenIds: Map<string, number>,
): Contribution {
  const ends = {
    senders: found.flatMap((each) => each.senders ?? []),
    receivers: found.flatMap((each) => each.receivers ?? []),
  };
  const symbols: CodeSymbol[] = [];
  const edges = (channel.connect ?? byKey)(ends, context).flatMap(({ senders, steps, guessed = [], name, place }) => {
    const symbol =
      name === undefined
        ? undefined
        : symbolFor(name, place ?? senders[0]?.at ?? steps[0]!, steps, context.graph, takenIds);
    if (symbol) symbols.push(symbol);
    const edgesTo = (reached: readonly RouteStep[], own?: string): Edge[] => {
      const targets = [...new Set([own, ...reached.map((step) => step.symbol)])].filter((id) => id !== undefined);
      const calls = senders.flatMap(({ at }) =>
        targets.map((to): Edge => ({ kind: 'call', ...at, to, confidence: 'inferred', hop: channel.hop })),
      );
      return [...calls, ...(symbol ? stepEdges(symbol.id, reached, context.graph) : [])];
    };
    return [
      ...edgesTo(steps, symbol?.id),
      ...edgesTo(guessed).map((edge): Edge => ({ ...edge, confidence: 'possible' })),
    ];
  });
  return { symbols, edges };
}

function byKey({ senders, receivers }: Ends<Sender, Receiver>): Delivery[] {
  const [sent, received] = [groupBy(senders, ({ key }) => key), groupBy(receivers, ({ key }) => key)];
  const keys = [...new Set([...sent.keys(), ...received.keys()])].filter((key) => !key.includes(UNKNOWN_TEXT));
  return keys.map((key) => ({
    name: key,
    senders: sent.get(key) ?? [],
    steps: (received.get(key) ?? []).map(({ step }) => step),
  }));
}

function symbolFor(
  name: string,
  { file, line }: Place,
  steps: readonly RouteStep[],
  graph: Graph,
  takenIds: Map<string, number>,
): CodeSymbol {
  const id = symbolId(file, `event:${name}`);
  const twins = (takenIds.get(id) ?? 0) + 1;
  takenIds.set(id, twins);
  return {
    id: twins === 1 ? id : `${id}~${twins}`,
    name,
    qualifiedName: name,
    kind: 'event',
    file,
    line,
    startLine: line,
    endLine: line,
    flags: 0,
    steps: steps.map((step) => shownStep(step, graph)),
  };
}

/** The step for a receiver that is known only as a symbol. */
export function stepTo(symbol: string, file: string): RouteStep {
  return { role: 'handler', label: symbol.slice(symbol.indexOf('#') + 1), symbol, file, line: 1 };
}
