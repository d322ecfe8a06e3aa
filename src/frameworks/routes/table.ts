import querystring from 'node:querystring';
import { Flag } from '../../model/facts.js';
import type { Graph, RouteMatch } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { symbolId } from '../../model/symbols.js';
import type { CodeSymbol, Edge } from '../../model/symbols.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { ANY_METHOD, servesMethod } from '../framework.js';
import type { App, Route, RouteStep } from '../framework.js';
import { packageFolderOf } from '../shared/packages.js';
import { shownStep, shownText, stepEdges } from '../shared/steps.js';
import { pathOfUrl } from './paths/pattern.js';
import type { PathPattern } from './paths/pattern.js';

interface Entry {
  route: Route;
  symbol: CodeSymbol;
  /** For a typical URL of the route. */
  steps: RouteStep[];
  /** Its place among the routes of its application. */
  order: number;
}

interface Served {
  app: App;
  folder: string;
  isTest: boolean;
  entries: Entry[];
}

/** The routes of all applications, as symbols with edges to what they run. */
export class RouteTable {
  private readonly served: Served[];
  /** What a request can be linked to. That a catch-all route serves it says nothing. */
  private readonly requestable: Served[];
  private byName: Map<string | undefined, Entry[]> | undefined;
  private readonly byStart = new Map<Served, Map<string, Entry[]>>();
  private readonly takenIds = new Map<string, number>();
  /** By name and place. A route that several applications serve is one symbol. */
  private readonly declared = new Map<string, { symbol: CodeSymbol; app: App }>();

  constructor(
    apps: readonly App[],
    private readonly graph: Graph,
  ) {
    this.served = apps.map((app) => {
      const isInline = app.routes.length > 0 && app.routes.every((route) => isInTestModule(route, graph));
      const isTest = isInline || (graph.file(app.file)?.test ?? false);
      // The real routes that a test mounts are symbols already.
      const own = app.routes.filter(({ file }) => isInline || !isTest || graph.file(file)?.test !== false);
      const folder = app.folder ?? packageFolderOf(app.file, graph);
      return { app, folder, isTest, entries: own.map((route, order) => ({ ...this.entryOf(route, app), order })) };
    });
    this.requestable = this.served
      .filter(({ app }) => !app.inBrowser)
      .map((served) => ({ ...served, entries: served.entries.filter(({ route }) => !route.pattern.isCatchAll) }));
  }

  symbols(): CodeSymbol[] {
    return [...new Set(this.served.flatMap(({ entries }) => entries.map(({ symbol }) => symbol)))];
  }

  edges(): Edge[] {
    const bySymbol = groupBy(
      this.served.flatMap(({ entries }) => entries),
      ({ symbol }) => symbol.id,
    );
    return [...bySymbol].flatMap(([id, entries]) =>
      stepEdges(
        id,
        entries.flatMap(({ steps }) => steps),
        this.graph,
      ),
    );
  }

  /** The route that each application would pick. Those of tests count only where no other serves the URL. */
  match(url: string, method?: string): RouteMatch[] {
    const path = pathOfUrl(url);
    const query = /\?([^#]*)/.exec(url)?.[1];
    const picked = this.picked(this.served, path, method, hostOf(url)).flatMap(({ served, entries }) =>
      entries.map((entry) => ({ served, entry })),
    );
    const real = picked.filter(({ served }) => !served.isTest);
    // An application that serves everything says least about this URL.
    const isVague = ({ entry }: { entry: Entry }): number => Number(entry.route.pattern.isCatchAll);
    const chosen = (real.length > 0 ? real : picked).sort((a, b) => isVague(a) - isVague(b));
    const hasNeighbour = ({ app, folder }: Served): boolean =>
      chosen.some(
        ({ served }) =>
          served.folder === folder && served.app.framework === app.framework && served.app.file !== app.file,
      );
    const matches = chosen.map(({ served, entry: { route, symbol } }) => ({
      route: symbol,
      method: method ?? shownText(route.method),
      framework: served.app.framework,
      inBrowser: served.app.inBrowser,
      isCatchAll: route.pattern.isCatchAll,
      app: hasNeighbour(served) ? served.app.file : served.folder,
      steps: route
        .stepsFor(seenBy(served.app, path), method ?? route.method, query)
        .map((step) => shownStep(step, this.graph)),
    }));
    const alike = groupBy(matches, (match) => JSON.stringify([match.route.id, match.method, match.app, match.steps]));
    return [...alike.values()].map(([first]) => first!);
  }

  /** What each application runs for a URL that none of its routes serves. */
  unrouted(url: string, method = ANY_METHOD): Omit<RouteMatch, 'route'>[] {
    return this.served.flatMap(({ app, folder, isTest }) => {
      const steps = isTest ? [] : (app.unroutedSteps?.(pathOfUrl(url), method) ?? []);
      const shown = steps.map((step) => shownStep(step, this.graph));
      return shown.length > 0 ? [{ method, framework: app.framework, app: folder, steps: shown }] : [];
    });
  }

  /**
   * The route that would serve a request from a file: in its own package if there is one, else if only one would.
   * With `isLocal`, it is handed straight to an application that the file makes.
   */
  reachedBy(url: string, method: string | undefined, from: string, isLocal = false): CodeSymbol[] {
    // A computed start is a base URL, which the path of the route follows.
    const path = pathOfUrl(url.replace(new RegExp(`^${UNKNOWN_TEXT}+(?=/)`), ''));
    if (!path.startsWith('/')) return [];
    const inReach = this.requestable.filter(({ app, isTest }) => !isTest || app.file === from);
    const local = isLocal ? this.served.flatMap(({ app }) => (app.file === from ? app.routes : [])) : undefined;
    const isMeant = ({ route }: Entry): boolean =>
      local?.some(({ file, line }) => file === route.file && line === route.line) ?? true;
    const candidates = this.picked(inReach, path, method, hostOf(url))
      .filter(({ entries }) => entries.every(isMeant))
      .filter(
        ({ served, entries }) => !path.includes(UNKNOWN_TEXT) || !entries.some((entry) => isFallback(entry, served)),
      );
    const folder = candidates.length > 0 ? this.homeOf(from) : '';
    const own = candidates.filter(({ served }) => served.folder === folder);
    const chosen = own.length > 0 ? own : candidates;
    const ids = new Set(chosen.map(({ entries }) => entries.map(({ symbol }) => symbol.id).join()));
    return ids.size === 1 ? chosen[0]!.entries.map(({ symbol }) => symbol) : [];
  }

  /** The routes that code calls by a name, with its namespaces before it. */
  named(name: string, method: string | undefined): CodeSymbol[] {
    this.byName ??= groupBy(
      this.served.flatMap((served) => served.entries),
      ({ route }) => route.naming?.name,
    );
    const namespaces = name.split(':');
    const isMeant = ({ route }: Entry): boolean =>
      namespaces.every((each) => route.naming!.namespaces.includes(each)) &&
      namespaces.length > 0 === route.naming!.namespaces.length > 0 &&
      (method === undefined || servesMethod(route, method));
    return (this.byName.get(namespaces.pop()) ?? []).filter(isMeant).map(({ symbol }) => symbol);
  }

  /** What each application picks. A path with unknown parts counts only where no known one fits. */
  private picked(
    apps: readonly Served[],
    path: string,
    method?: string,
    host?: string,
  ): { served: Served; entries: Entry[] }[] {
    const among = (fits: (pattern: PathPattern, seen: string) => boolean) =>
      apps.flatMap((served) => {
        const seen = seenBy(served.app, path);
        const matching = this.candidates(served, seen).filter(
          ({ route }) => fits(route.pattern, seen) && servesHost(route, host),
        );
        const entries = pick(served.app, matching, method, host);
        return entries.length > 0 ? [{ served, entries }] : [];
      });
    const known = among((pattern, seen) => pattern.matches(seen));
    const isSpecific = known.some(({ entries }) => entries.some(({ route }) => !route.pattern.isCatchAll));
    return isSpecific ? known : among((pattern, seen) => pattern.matches(seen) || pattern.mayMatch(seen));
  }

  /** The entries whose fixed first segments are those of a path, in their order. */
  private candidates(served: Served, path: string): Entry[] {
    if (!this.byStart.has(served))
      this.byStart.set(
        served,
        groupBy(served.entries, ({ route }) => route.pattern.start),
      );
    const segments = path.toLowerCase().split('/').filter(Boolean);
    const starts = ['', ...segments.map((_segment, index) => segments.slice(0, index + 1).join('/'))];
    return starts.flatMap((start) => this.byStart.get(served)!.get(start) ?? []).sort((a, b) => a.order - b.order);
  }

  /** The innermost application or package around a file. */
  private homeOf(file: string): string {
    const apps = this.served.map(({ folder }) => folder).filter((folder) => file.startsWith(`${folder}/`));
    return [packageFolderOf(file, this.graph), ...apps].reduce((a, b) => (b.length > a.length ? b : a));
  }

  private entryOf(route: Route, app: App): Omit<Entry, 'order'> {
    const { file, line } = route;
    const name = shownText(`${route.method} ${route.host ?? ''}${route.path}`);
    const steps = route.stepsFor(route.pattern.sample, route.method);
    const place = `${symbolId(file, name)}:${line}`;
    const known = this.declared.get(place);
    if (known && known.app !== app) return { route, symbol: known.symbol, steps };
    const twins = (this.takenIds.get(symbolId(file, name)) ?? 0) + 1;
    this.takenIds.set(symbolId(file, name), twins);
    const inline = steps.findLast((step) => step.role === 'handler')?.inline;
    const symbol: CodeSymbol = {
      id: symbolId(file, twins === 1 ? name : `${name}~${twins}`),
      name,
      qualifiedName: name,
      kind: 'route',
      file,
      line,
      startLine: line,
      endLine: inline?.file === file ? Math.max(line, inline.lines[1]) : line,
      flags: 0,
      steps: steps.map((step) => shownStep(step, this.graph)),
    };
    this.declared.set(place, { symbol, app });
    return { route, symbol, steps };
  }
}

function hostOf(url: string): string | undefined {
  return /^[a-z]+:\/\/([^/:?#]+)/i.exec(url)?.[1];
}

/** A URL without a host may be meant for any. */
function servesHost({ host }: Route, wanted: string | undefined): boolean {
  return host === undefined || wanted === undefined || host === wanted || (host + wanted).includes(UNKNOWN_TEXT);
}

/** An escaped slash stays within its segment. */
function seenBy({ decodes }: App, path: string): string {
  return decodes
    ? path
        .split(/%2f/i)
        .map((part) => querystring.unescape(part))
        .join('%2F')
    : path;
}

/** A test may stand in a file with other code, as it does in Rust. */
function isInTestModule({ file, line }: Route, graph: Graph): boolean {
  const isAround = (symbol: CodeSymbol): boolean => symbol.startLine <= line && line <= symbol.endLine;
  return (
    graph.file(file)?.test === false &&
    graph.symbolsIn(file).some((symbol) => (symbol.flags & Flag.Test) !== 0 && isAround(symbol))
  );
}

/** It takes what the routes below it leave, as `/api/*` does. A path with an unknown part is as likely one of theirs. */
function isFallback({ route: { pattern, path } }: Entry, { entries }: Served): boolean {
  const isBelow = ({ route }: Entry): boolean => route.path !== path && pattern.matches(route.pattern.sample);
  return pattern.matches(`${pattern.sample}/${UNKNOWN_TEXT}/${UNKNOWN_TEXT}`) && entries.some(isBelow);
}

/** The first of the routes that match a path, and those before it that may: for one method, or for each. */
function pick(app: App, matching: readonly Entry[], method: string | undefined, host: string | undefined): Entry[] {
  const mayDecline = (route: Route): boolean => route.mayDecline || (route.host !== undefined && route.host !== host);
  const owner = app.picksByPath ? matching.find(({ route }) => !mayDecline(route)) : undefined;
  const serving = matching.filter(
    ({ route }, index) => !owner || index < matching.indexOf(owner) || route.path === owner.route.path,
  );
  const firstFor = (wanted: string): Entry[] => {
    const able = serving.filter(({ route }) => servesMethod(route, wanted));
    if (able.length === 0 && wanted === 'HEAD' && !app.refusesHead) return firstFor('GET');
    const certain = able.findIndex(
      ({ route }) => !mayDecline(route) && !(route.method + route.path).includes(UNKNOWN_TEXT),
    );
    return certain < 0 ? able : able.slice(0, certain + 1);
  };
  const methods = method === undefined ? serving.map(({ route }) => route.method) : [method];
  return [...new Set(methods.flatMap(firstFor))];
}
