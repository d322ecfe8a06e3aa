/** A request's way in bands, from the top down. It draws the ends of each chain of calls, and the panel lists the rest. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, Step } from '../../model/symbols.js';
import { partition, uniqueBy } from '../../query/collections.js';
import type { Arrow } from '../../query/export/arrows.js';
import { chainTo, type WayNode } from '../../query/way/walk.js';
import type { Access, RequestWay } from '../../query/way/request-way.js';
import { clip, oneLine } from '../../render/text.js';
import type { Entry, SceneNode } from '../scene.js';
import { entryAt, fileEntry, symbolNode } from './parts.js';

export const BANDS = [
  'Page',
  'Used in',
  'Sent by',
  'Request',
  'Middleware',
  'Handler',
  'Calls',
  'Sets off',
  'In turn',
  'Through',
  'Tables',
] as const;

type Band = (typeof BANDS)[number];

const LONGEST_STEP = 30;
const TOUCHES = { reads: 'read', writes: 'written', names: undefined };

/** Without its arguments, and without the modules before its name. */
function shortStep(label: string): string {
  const call = oneLine(label, 200).replace(/\(.*/, '(…)');
  return clip(call.replace(/^(?:\w+(?:[.\\]|::))+(?=\w)/, ''), LONGEST_STEP);
}

export function stepEntry(graph: Graph, { symbol, label, role, file, line, conditional }: Step, index: number): Entry {
  const declared = graph.symbol(symbol ?? '');
  return {
    id: `step ${index + 1}`,
    kind: declared?.kind ?? 'function',
    label: label.length > LONGEST_STEP ? shortStep(label) : label,
    detail: `${conditional ? 'conditional ' : ''}${role} · ${fileEntry(file).label}:${line}`,
    place: declared ? { at: declared.id } : { at: file, line },
  };
}

export function tableEntry({ table, name }: Access): Entry {
  const isModel = table.kind === 'class';
  return { id: `table ${name}`, kind: isModel ? 'model' : 'table', label: name, place: { at: table.id } };
}

/** The nodes and links of the picture, each node in the first band that it is put in. */
class Bands {
  readonly nodes = new Map<string, SceneNode>();
  readonly links: Arrow[] = [];

  constructor(private readonly graph: Graph) {}

  add(band: Band, node: Entry & Partial<SceneNode>): string {
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, { ...node, rank: 0, lane: BANDS.indexOf(band) });
    return node.id;
  }

  addSymbol(band: Band, symbol: CodeSymbol, place?: WayNode['place']): string {
    return this.add(band, { ...symbolNode(this.graph, symbol), place: entryAt(symbol, place).place });
  }

  link(from: string, to: string, label?: string): void {
    this.links.push({ from, to, weight: 1, label });
  }

  /** From the nearest symbol on the way to `end` that is drawn already, or else from `start`. */
  linkDown(start: string, end: WayNode, to: string): void {
    const lane = this.nodes.get(to)!.lane!;
    const isAbove = ({ symbol }: WayNode): boolean =>
      (this.nodes.get(symbol.id)?.lane ?? lane) < lane && this.nodes.get(symbol.id)!.lane! >= BANDS.indexOf('Handler');
    const before = chainTo(end).slice(1, -1);
    const from = before.findLast(isAbove);
    this.link(from?.symbol.id ?? start, to, end.hop ?? (from === before.at(-1) ? undefined : 'indirect'));
  }
}

function drawOrigins(bands: Bands, { origins }: RequestWay, route: CodeSymbol, most: number): void {
  const shown = origins.slice(0, most);
  for (const { sender } of shown)
    bands.link(bands.addSymbol('Sent by', sender.symbol, sender.place), route.id, 'request');
  const labelOf = (upper: WayNode, lower: WayNode) => (upper.previous === lower ? undefined : 'indirect');
  const pages = uniqueBy(
    shown.flatMap((origin) => origin.pages.map((page) => ({ page, origin }))),
    ({ page }) => page.symbol.id,
  ).slice(0, most);
  const userOf = ({ page, origin }: (typeof pages)[number]) => chainTo(page).find((one) => origin.users.includes(one));
  const users = [...pages.flatMap((one) => userOf(one) ?? []), ...shown.flatMap((origin) => origin.users)];
  const wanted = new Set(
    uniqueBy(users, ({ symbol }) => symbol.id)
      .slice(0, most)
      .map(({ symbol }) => symbol.id),
  );
  for (const user of users.filter(({ symbol }) => wanted.has(symbol.id))) {
    const [sender] = chainTo(user);
    bands.link(bands.addSymbol('Used in', user.symbol, user.place), sender!.symbol.id, labelOf(user, sender!));
  }
  for (const one of pages) {
    const [{ page }, below] = [one, userOf(one) ?? one.origin.sender];
    bands.link(bands.addSymbol('Page', page.symbol), below.symbol.id, labelOf(page, below));
  }
}

function drawWork(bands: Bands, { later, tables, callees }: RequestWay, handler: string, most: number): void {
  const [direct, further] = partition(later, (one) => !chainTo(one.previous!).some((link) => later.includes(link)));
  const first = direct.slice(0, most);
  // Where all the work goes through one function, as it does behind a thin handler, that one is drawn too.
  const ways = [...first, ...tables.slice(0, most).map(([access]) => access!.by)].map((end) =>
    chainTo(end).slice(1, -1),
  );
  const shared = ways[0]?.find((one) => !one.hop && ways.every((way) => way.includes(one)));
  if (shared) bands.linkDown(handler, shared, bands.addSymbol('Calls', shared.symbol));
  for (const one of first) bands.linkDown(handler, one, bands.addSymbol('Sets off', one.symbol));
  const next = further.filter((one) => chainTo(one).some((link) => first.includes(link))).slice(0, most);
  for (const one of next) bands.linkDown(handler, one, bands.addSymbol('In turn', one.symbol));
  for (const [access, ...others] of tables.slice(0, most)) {
    const { by, how } = access!;
    const table = bands.add('Tables', { ...tableEntry(access!), detail: TOUCHES[how] });
    // The drivers behind an interface are drawn as that interface.
    const hasPeers = others.some((other) => other.by.through?.id === by.through?.id);
    const from = by.previous ? bands.addSymbol('Through', (hasPeers && by.through) || by.symbol) : handler;
    if (bands.nodes.get(from)!.lane === BANDS.indexOf('Through')) bands.linkDown(handler, by, from);
    bands.link(from, table);
  }
  if (later.length + tables.length > 0) return;
  for (const { symbol } of callees.slice(0, most)) bands.link(handler, bands.addSymbol('Calls', symbol));
}

export function pictureOf(graph: Graph, route: CodeSymbol, way: RequestWay, most: number): Bands {
  const bands = new Bands(graph);
  bands.add('Request', { ...symbolNode(graph, route), isFocus: true });
  const last = way.handler ? way.steps.indexOf(way.handler) : way.steps.length;
  way.steps.slice(0, last).forEach((step, index) => {
    bands.add('Middleware', {
      ...stepEntry(graph, step, index),
      detail: undefined,
      order: index + 1,
      isConditional: step.conditional,
    });
  });
  const handler = way.body
    ? bands.addSymbol('Handler', way.body)
    : way.handler && bands.add('Handler', stepEntry(graph, way.handler, last));
  if (handler) bands.link(route.id, handler);
  drawWork(bands, way, handler ?? route.id, most);
  drawOrigins(bands, way, route, most);
  return bands;
}
