// The first way to register routes: by calls on a router. A framework gives a table, and this makes its routes.
import { groupBy } from '../../../model/groups.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { Dispatch, Framework, Route, RouteStep, Serving } from '../../framework.js';
import { lastName } from '../../values/value.js';
import { joinPaths, PathPattern } from '../paths/pattern.js';
import type { PatternOptions } from '../paths/pattern.js';
import { markedIf } from '../views.js';
import type { Entry, MiddlewareEntry, Options, Reader, RouteEntry } from './entries.js';
import { CONSTRUCTOR } from './kind.js';
import type { KnownRouter, Registered, RouterKind, RouterSigns } from './kind.js';
import { servingOf } from './layers.js';
import type { Layer } from './layers.js';
import { Program } from './program.js';
import { registrationsIn } from './walk.js';

export interface RouterTable extends RouterSigns {
  /** The types of the routers that are applications. Any other that nothing mounts has an unknown prefix. */
  applications: RegExp;
  /** By a method's name, what a call of it on a router adds. `CONSTRUCTOR` stands for the making of one. */
  calls: Readonly<Record<string, Reader>>;
  /** Which of several routes that fit a URL gets it: the one that was registered first, or the most specific. */
  picks: 'first' | 'specific';
  /** For a framework's own order of routes, and for redirects. */
  arrangeRoutes?(routes: Route[], options: Options): Route[];
  /** The last word on the steps of a request. */
  arrangeSteps?(steps: RouteStep[]): RouteStep[];
  dispatch?: Dispatch;
  /** Reads a full path in the framework's syntax. */
  pattern(path: string, use: PathUse): PathPattern;
  /** Puts a path below a prefix, where `joinPaths` does not do it rightly. */
  join?(prefix: string, path: string): string;
  /** The middleware of a router runs before that of the routers inside it, whenever it is added. */
  outerFirst?: boolean;
  /** A mounted router registers the routers inside it after its own routes. */
  nestsLast?: boolean;
  /** The roles of steps in running order, where that is not the order of registration. */
  phases?: readonly string[];
  /** Whether a router that nothing mounts is served at the root, where its type does not say. */
  isServed?(root: KnownRouter, program: Program<Entry>): boolean;
}

export interface PathUse {
  /** As it is written, without prefixes. */
  own: string;
  isMiddleware: boolean;
  /** What the options of its router say, and those of the application. */
  matching: PatternOptions | undefined;
  appMatching: PatternOptions | undefined;
  /** For each router around it, from the outermost: how far its part of the path goes, and its options. */
  around: readonly { prefix: string; matching: PatternOptions | undefined }[];
}

export function byCalls(table: RouterTable): Framework<Registered<Entry>> {
  const { name, calls } = table;
  const kind: RouterKind<Entry> = {
    ...table,
    methods: new Set(Object.keys(calls).filter((method) => method !== CONSTRUCTOR)),
    read: (registration) => calls[registration.method]?.(registration) ?? [],
  };
  return {
    observer: {
      name,
      family: table.language,
      library: { name, classes: table.makers },
      observe: (file) => registrationsIn(file, kind),
    },
    assemble(findings, { graph }) {
      const program = new Program(findings, graph);
      return { apps: program.apps(name, (root) => new Layout(table, program, root).serving()) };
    },
  };
}

/** What the routers around an entry give it. */
interface Mount {
  prefix: string;
  host?: string;
  conditional?: boolean;
  above: readonly string[];
  /** The mounts around it that keep their middleware to themselves, each by a number. */
  scopes: readonly number[];
  around: PathUse['around'];
  /** The mount that copies its routes. */
  copiedBy?: Entry;
  skips?: Layer['skips'];
  replacesPrefix?: boolean;
}

/** Lays the routers of one application out in a row. */
class Layout {
  private readonly laid: Layer[] = [];
  private readonly aliases = new Map<string, RouteStep>();
  private readonly handlers = new Map<string | undefined, RouteStep[]>();
  private readonly globals = new Set<string>();
  private readonly appMatching: PatternOptions | undefined;
  private scopeCount = 1;

  constructor(
    private readonly table: RouterTable,
    private readonly program: Program<Entry>,
    private readonly root: KnownRouter,
  ) {
    this.appMatching = this.optionsOf(root.id).matching;
  }

  serving(): Serving {
    const { table, root } = this;
    const isServed = table.isServed?.(root, this.program) ?? table.applications.test(root.type);
    this.lay(root.id, { prefix: isServed ? '' : UNKNOWN_TEXT, above: [], scopes: [0], around: [] });
    const layers = this.laid.map((layer) => ({
      ...layer,
      steps: (this.handlers.get(layer.borrowed) ?? layer.steps).map((step) => this.unaliased(step)),
    }));
    const serving = servingOf(layers, table);
    const options = this.optionsOf(root.id);
    const routes = table.arrangeRoutes?.([...serving.routes], options) ?? serving.routes;
    return { ...table.dispatch, ...options.dispatch, ...serving, routes };
  }

  private optionsOf(router: string): Options {
    const options = this.program.entriesOf(router).filter((entry) => entry.is === 'options');
    return Object.assign({}, ...options, { matching: Object.assign({}, ...options.map(({ matching }) => matching)) });
  }

  private lay(router: string, outer: Mount): void {
    const { table, appMatching } = this;
    const join = table.join ?? joinPaths;
    const { scopes, conditional, around, copiedBy } = outer;
    const entries = this.program
      .entriesOf(router, outer.above)
      .filter((entry) => !copiedBy || entry.is === 'options' || !this.program.isAfter(entry, copiedBy));
    const { prefix: ownPrefix, matching } = this.optionsOf(router);
    const prefix = ownPrefix === undefined || outer.replacesPrefix ? outer.prefix : join(outer.prefix, ownPrefix);
    const hooks = entries.flatMap((entry) =>
      entry.is === 'middleware' && entry.parameter !== undefined ? [entry] : [],
    );
    const rank = (entry: Entry): number =>
      Number(entry.is === 'mount' && table.nestsLast === true && outer.above.length > 0);
    for (const entry of withoutBasePaths(entries, this.program).sort((a, b) => rank(a) - rank(b))) {
      if (entry.is === 'alias') this.aliases.set(entry.name, entry.step);
      if (entry.is === 'alias' || entry.is === 'options' || (entry.is === 'middleware' && entry.parameter)) continue;
      const path = join(prefix, entry.path ?? '');
      const host = (entry.is !== 'middleware' && entry.host) || outer.host;
      const place = { path, host, scopes, file: entry.at.file, line: entry.at.line };
      const own = (entry.is === 'route' && entry.matching) || matching;
      const pattern = (isMiddleware: boolean): PathPattern =>
        table.pattern(path, { own: entry.path!, isMiddleware, matching: own, appMatching, around });
      const skips =
        entry.is !== 'middleware' && entry.skips ? { role: entry.skips, depth: scopes.length } : outer.skips;
      const named = entry.path?.match(/(?<=:)\w+/g) ?? [];
      const loaders = named.flatMap((name) => hooks.flatMap((hook) => (hook.parameter === name ? hook.steps : [])));
      if (entry.is === 'route') {
        const steps = markedIf(conditional, [...loaders, ...entry.steps]);
        this.addRoute({ ...place, pattern: pattern(false), steps, skips }, entry);
      } else if (entry.is === 'middleware') {
        const steps = markedIf(conditional, entry.steps);
        this.addMiddleware({ ...place, pattern: entry.path === undefined ? undefined : pattern(true), steps }, entry);
      } else {
        const inside = entry.isOpen ? scopes : [...scopes, this.scopeCount++];
        const steps = markedIf(conditional, entry.steps ?? []);
        if (steps.length > 0) this.laid.push({ ...place, scopes: inside, method: ANY_METHOD, steps, reach: 'all' });
        if (loaders.length > 0)
          this.laid.push({ ...place, method: ANY_METHOD, pattern: pattern(true), steps: loaders, reach: 'later' });
        const above = [...outer.above, router];
        this.lay(entry.router, {
          prefix: path,
          host,
          conditional: conditional ?? entry.at.conditional,
          above,
          scopes: inside,
          around: [...around, { prefix: path, matching }],
          copiedBy: entry.isCopy ? entry : undefined,
          skips,
          replacesPrefix: entry.replacesPrefix,
        });
      }
    }
  }

  private addRoute(layer: Omit<Layer, 'method'>, { method, passesOn, handlerName, borrows }: RouteEntry): void {
    if (handlerName !== undefined && !borrows && !this.handlers.has(handlerName))
      this.handlers.set(handlerName, layer.steps);
    this.laid.push({ ...layer, method, passesOn, borrowed: borrows ? handlerName : undefined });
  }

  private addMiddleware(layer: Omit<Layer, 'method'>, { reach, exceptMethod, isGlobal, steps }: MiddlewareEntry): void {
    if (isGlobal && this.globals.has(JSON.stringify(steps))) return;
    if (isGlobal) this.globals.add(JSON.stringify(steps));
    this.laid.push({ ...layer, method: ANY_METHOD, reach, exceptMethod, scopes: isGlobal ? [0] : layer.scopes });
  }

  private unaliased(step: RouteStep): RouteStep {
    const meant = step.symbol === undefined && !step.inline ? this.aliases.get(lastName(step.label)) : undefined;
    return meant ? { ...step, symbol: meant.symbol, inline: meant.inline, uses: meant.uses } : step;
  }
}

/** A router that one branch mounts below a setting, and another at a known path, is always served. The known path counts. */
function withoutBasePaths(entries: readonly Entry[], { routers }: Program<Entry>): Entry[] {
  const mounts = entries.filter((entry) => entry.is === 'mount').filter(({ at }) => at.conditional);
  const makingOf = (router: string): string => `${routers.get(router)?.file}:${routers.get(router)?.line}`;
  const byMaking = groupBy(mounts, ({ router }) => makingOf(router));
  return entries.flatMap((entry): Entry[] => {
    if (entry.is !== 'mount' || !entry.at.conditional) return [entry];
    const kinds = new Set(byMaking.get(makingOf(entry.router))!.map(({ path }) => path.includes(UNKNOWN_TEXT)));
    if (kinds.size === 1) return [entry];
    const steps = entry.steps?.map((step) => ({ ...step, conditional: undefined }));
    return entry.path.includes(UNKNOWN_TEXT) ? [] : [{ ...entry, at: { ...entry.at, conditional: undefined }, steps }];
  });
}
