/** A request's whole way as one picture, from the top down. */
import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import type { CodeSymbol, Step } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import { gapsOf } from '../../query/completeness/gaps.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import type { Link } from '../../query/export/links.js';
import { chainTo, type Reached } from '../../query/way/reached.js';
import { requestWay, type Access, type RequestWay } from '../../query/way/request-way.js';
import { count, oneLine } from '../../render/text.js';
import type { Place } from '../place.js';
import type { Entry, Row, Scene, SceneNode, Section } from '../scene.js';
import { doubtSections, unreadSection } from './completeness.js';
import { drawingOf, entryAt, folderEntry, quotesOf, section, symbolEntry, symbolNode, userRow } from './parts.js';
import { sourceOf } from './source.js';

const BANDS = [
  'Page',
  'Used in',
  'Sent by',
  'Request',
  'Middleware',
  'Handler',
  'Calls',
  'Sets off',
  'Through',
  'Tables',
] as const;
/** So many of a band fit side by side. */
const USUAL_PER_BAND = 4;

type Band = (typeof BANDS)[number];

const TOUCHES = { reads: 'read', writes: 'written', names: undefined };

function stepEntry(graph: Graph, { symbol, label, role, file, line, conditional }: Step, index: number): Entry {
  const declared = graph.symbol(symbol ?? '');
  return {
    id: `step ${index + 1}`,
    kind: declared?.kind ?? 'function',
    label: oneLine(label, 120),
    detail: `${conditional ? 'conditional ' : ''}${role} · ${baseName(file)}:${line}`,
    place: declared ? { at: declared.id } : { at: file, line },
  };
}

function tableEntry({ table, name }: Access): Entry {
  const isModel = table.kind === 'class';
  return { id: `table ${name}`, kind: isModel ? 'model' : 'table', label: name, place: { at: table.id } };
}

/** The nodes and links of the picture, each node in the first band that it is put in. */
class Bands {
  readonly nodes = new Map<string, SceneNode>();
  readonly links: Link[] = [];

  constructor(private readonly graph: Graph) {}

  add(band: Band, node: Entry & Partial<SceneNode>): string {
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, { ...node, rank: 0, lane: BANDS.indexOf(band) });
    return node.id;
  }

  addSymbol(band: Band, symbol: CodeSymbol, place?: Reached['place']): string {
    return this.add(band, { ...symbolNode(this.graph, symbol), place: entryAt(symbol, place).place });
  }

  link(from: string, to: string, label?: string): void {
    this.links.push({ from, to, weight: 1, label });
  }

  /** From the nearest symbol on the way to `end` that is drawn already, or else from `start`. */
  linkDown(start: string, end: Reached, to: string): void {
    const lane = this.nodes.get(to)!.lane!;
    const isAbove = ({ symbol }: Reached): boolean =>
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
  const labelOf = (upper: Reached, lower: Reached) => (upper.previous === lower ? undefined : 'indirect');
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
  // Where all the work goes through one function, as it does behind a thin handler, that one is drawn too.
  const ways = [...later.slice(0, most), ...tables.slice(0, most).map(([access]) => access!.by)].map((end) =>
    chainTo(end).slice(1, -1),
  );
  const shared = ways[0]?.find((one) => !one.hop && ways.every((way) => way.includes(one)));
  if (shared) bands.linkDown(handler, shared, bands.addSymbol('Calls', shared.symbol));
  for (const one of later.slice(0, most)) bands.linkDown(handler, one, bands.addSymbol('Sets off', one.symbol));
  for (const [access] of tables.slice(0, most)) {
    const { by, how } = access!;
    const table = bands.add('Tables', { ...tableEntry(access!), detail: TOUCHES[how] });
    // The drivers behind an interface are drawn as that interface.
    const from = by.previous ? bands.addSymbol('Through', by.through ?? by.symbol) : handler;
    if (bands.nodes.get(from)!.lane === BANDS.indexOf('Through')) bands.linkDown(handler, by, from);
    bands.link(from, table);
  }
  if (later.length + tables.length > 0) return;
  for (const { symbol } of callees.slice(0, most)) bands.link(handler, bands.addSymbol('Calls', symbol));
}

function pictureOf(graph: Graph, route: CodeSymbol, way: RequestWay, most: number): Bands {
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

function through(chain: readonly Reached[]): string | undefined {
  const names = chain.map(({ symbol }) => symbolEntry(symbol).label).filter((name, at, all) => name !== all[at - 1]);
  return names.length > 0 ? `through ${names.join(' → ')}` : undefined;
}

function sectionsOf(graph: Graph, { origins, steps, later, tables }: RequestWay): Section[] {
  const pages = uniqueBy(
    origins.flatMap((origin) => origin.pages),
    ({ symbol }) => symbol.id,
  );
  const accessRow = ({ by, how, place }: Access): Row => ({
    ...userRow(graph, by.symbol, [place]),
    detail: `${how} · ${place.file}`,
    way: through(chainTo(by).slice(1, -1)),
  });
  return [
    ...section('Pages', pages, (page) => ({
      ...symbolEntry(page.symbol),
      way: through(chainTo(page).slice(0, -1).reverse()),
    })),
    ...section('Sent by', origins, ({ sender: { symbol, place } }) => userRow(graph, symbol, [place!])),
    ...section('Runs, in order', steps, (step) => stepEntry(graph, step, steps.indexOf(step))),
    ...section('Sets off', later, (one) => ({
      ...symbolEntry(one.symbol),
      detail: `${one.hop} · ${one.symbol.file}`,
      way: through(chainTo(one).slice(1, -1)),
      quotes: quotesOf(graph, [one.place!]),
    })),
    ...tables.flatMap((accesses) => {
      const { kind, label } = tableEntry(accesses[0]!);
      return section(`${kind === 'model' ? 'Model' : 'Table'} ${label}`, accesses, accessRow);
    }),
  ];
}

export function requestScene(graph: Graph, [route, ...others]: readonly CodeSymbol[], place: Place): Scene {
  const way = requestWay(graph, route!, place.tests);
  const most = place.limit ?? USUAL_PER_BAND;
  const { nodes, links } = pictureOf(graph, route!, way, most);
  const drawing = drawingOf({ hide: [] }, Infinity, [...nodes.values()], links);
  const total = pictureOf(graph, route!, way, Infinity).nodes.size;
  const completeness = completenessOf(graph, [route!], { hasLinks: way.origins.length > 0 });
  const followed = new Set([route!.file, ...way.files]);
  const isPage = way.steps.length > 1 && way.steps.every(({ role }) => role === 'layout' || role === 'handler');
  const notes = [
    way.origins.length === 0 && !isPage && 'No code here is seen to send this request.',
    !place.tests &&
      way.testSenders > 0 &&
      `${count(way.testSenders, 'sender')} in tests hidden. Tick Tests to see them.`,
    way.unresolved > 0 && `${count(way.unresolved, 'call')} on the way could not be resolved, and may lead further.`,
    way.isCut && 'The handler reaches so much code that only the nearer part was followed.',
  ];
  return {
    ...drawing,
    links: drawing.links.map((link) => ({ ...link, isWeak: false })),
    total,
    moreLimit: 2 * most,
    kinds: [],
    subject: symbolEntry(route!),
    trail: [folderEntry(graph, ''), { id: '', kind: 'requests', label: 'Requests', place: { view: 'requests' } }],
    layout: 'flat',
    shape: 'bands',
    bands: BANDS.map((band) => (band === 'Middleware' && isPage ? 'Layouts' : band)),
    caption:
      'What this request can run, from the top down. A dashed arrow skips calls, or crosses the wire or a queue.',
    source: sourceOf(graph, route!, place.line),
    sections: [
      ...section('Also serves this URL', others, symbolEntry),
      ...sectionsOf(graph, way),
      ...doubtSections(graph, completeness),
      ...unreadSection(
        graph,
        gapsOf(graph, (file) => followed.has(file)),
      ),
    ],
    notes: notes.filter((note) => note !== false),
  };
}
