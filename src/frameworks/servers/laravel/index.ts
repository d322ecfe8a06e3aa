// Laravel. Each file gives its routes as a tree of groups; here the trees are joined and laid out in a row.
import path from 'node:path';
import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import { folderOf, isUnder } from '../../../model/paths.js';
import { escapeRegExp } from '../../../model/words.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { App, Framework, Route } from '../../framework.js';
import { packageFolderOf } from '../../shared/packages.js';
import { joinUris, noAttributes, within } from './attributes.js';
import { Controllers } from './controllers.js';
import type { Attributes, Entry, Finding } from './findings.js';
import { patternOf } from './paths.js';
import { Pipeline } from './pipeline.js';
import { mayRegister, routesIn } from './routes.js';
import { controllersIn, setupIn } from './setup.js';

/** Files that load each other in a tangle are opened this often in all. */
const MOST_LOADS = 10_000;

export const laravel: Framework<Finding> = {
  observer: {
    name: 'laravel',
    family: 'php',
    observe(file) {
      const finding = {
        ...(mayRegister(file) ? routesIn(file) : {}),
        setup: setupIn(file),
        controllers: controllersIn(file),
      };
      return Object.values(finding).some(Boolean) ? finding : undefined;
    },
  },

  assemble(findings, { graph }) {
    // What a test adds to the application is not there when it serves.
    const real = [...findings].filter(([file]) => !graph.file(file)?.test);
    const homes = real.flatMap(([file, { setup }]) => (setup?.isKernel ? [homeOf(file, graph)] : []));
    const folderFor = (file: string): string =>
      homes.filter((home) => isUnder(file, home)).sort((a, b) => b.length - a.length)[0] ?? homeOf(file, graph);
    const controllers = new Controllers(
      graph,
      new Map(real.flatMap(([, found]) => Object.entries(found.controllers ?? {}))),
    );
    const apps = [...groupBy(real, ([file]) => folderFor(file))].map(([folder, own]) =>
      new Layout(folder, new Map(own), controllers).app(),
    );
    return { apps: apps.filter(({ routes, isCutShort }) => routes.length > 0 || isCutShort) };
  },
};

function homeOf(file: string, graph: Graph): string {
  const byLayout = /^(?:(.*)\/)?(?:bootstrap\/app|app\/Http\/Kernel)\.php$/.exec(file);
  return byLayout ? (byLayout[1] ?? '') : packageFolderOf(file, graph);
}

type Laid = Entry & { is: 'route' };

class Layout {
  /** A later route for the same method and path takes the place of the earlier one. */
  private readonly laid = new Map<string, Laid>();
  private readonly patterns: Attributes['where'] = {};
  private readonly topLevels: ReadonlyMap<string, readonly Entry[]>;
  private loads = 0;

  constructor(
    private readonly folder: string,
    private readonly findings: ReadonlyMap<string, Finding>,
    private readonly controllers: Controllers,
  ) {
    this.topLevels = new Map(
      [...findings].flatMap(([file, { blocks }]) => (blocks?.[0]?.id === file ? [[file, blocks[0].entries]] : [])),
    );
  }

  app(): App {
    const all = [...this.findings];
    const file = (all.find(([, { setup }]) => setup?.isKernel) ?? all[0]!)[0];
    const followed = new Set(all.flatMap(([, found]) => found.followed ?? []));
    const blocks = all.flatMap(([, found]) => found.blocks ?? []).filter(({ id }) => !followed.has(id));
    const loadedIn = (entries: readonly Entry[]): string[] =>
      entries.flatMap((entry) =>
        entry.is === 'group' ? loadedIn(entry.entries) : entry.is === 'file' ? this.filesOf(entry) : [],
      );
    const loaded = new Set(blocks.flatMap(({ entries }) => loadedIn(entries)));
    const roots = blocks
      .filter(({ id }) => !loaded.has(id))
      .toSorted((a, b) => Number(b.isProvider ?? 0) - Number(a.isProvider ?? 0));
    for (const { id, entries, isProvider } of roots) {
      this.lay(
        entries,
        isProvider || this.findings.get(id)?.setup?.isKernel ? noAttributes() : presumedFor(id),
        false,
        [id],
      );
    }

    const pipeline = new Pipeline(
      all.flatMap(([, { setup }]) => setup ?? []),
      file,
    );
    const routes = [...this.laid.values()].sort((a, b) => Number(a.isFallback ?? 0) - Number(b.isFallback ?? 0));
    return {
      framework: 'laravel',
      file,
      folder: this.folder,
      isCutShort: this.loads > MOST_LOADS,
      routes: routes.map((route) => this.routeOf(route, pipeline)),
    };
  }

  private lay(entries: readonly Entry[], outer: Attributes, isConditional: boolean, above: readonly string[]): void {
    for (const entry of entries) {
      const conditional = isConditional || entry.at.conditional === true;
      if (entry.is === 'pattern') Object.assign(this.patterns, entry.where);
      if (entry.is === 'group') this.lay(entry.entries, within(outer, entry.attributes), conditional, above);
      for (const file of entry.is === 'file' ? this.filesOf(entry) : []) {
        if (!above.includes(file) && this.loads++ < MOST_LOADS)
          this.lay(this.topLevels.get(file)!, outer, conditional, [...above, file]);
      }
      if (entry.is !== 'route') continue;
      // A prefix that is put on the route itself goes before those of its groups.
      const attributes = within(outer, { ...entry.attributes, prefix: '' });
      const uri = joinUris(entry.attributes.prefix ?? '', attributes.prefix!, entry.path).replace(
        /(?<=\{\w+):\w+/g,
        '',
      );
      attributes.where = {
        ...this.patterns,
        ...attributes.where,
        ...(entry.isFallback ? { fallbackPlaceholder: '.*' } : {}),
      };
      const at = { ...entry.at, conditional: conditional || undefined };
      for (const method of entry.methods) {
        const isSure = !conditional && !attributes.hasDomain && !uri.includes(UNKNOWN_TEXT);
        const route = {
          ...entry,
          at,
          methods: [method],
          attributes,
          path: uri.startsWith(UNKNOWN_TEXT) ? uri : `/${uri}`,
        };
        this.laid.set(`${method} ${uri} ${isSure ? '' : `${at.file}:${at.line}`}`, route);
      }
    }
  }

  /** A star, as `glob` takes it, stands for any name. */
  private filesOf({ path: written, at }: Entry & { is: 'file' }): string[] {
    const starts = written.startsWith('/') ? ['.'] : [this.folder, folderOf(at.file)];
    const paths = starts.map((start) => path.posix.join(start || '.', written));
    if (!written.includes('*')) return paths.filter((each) => this.topLevels.has(each)).slice(0, 1);
    const pattern = new RegExp(`^${paths[0]!.split(/\*+/).map(escapeRegExp).join('[^/]*')}$`);
    return [...this.topLevels.keys()].filter((file) => pattern.test(file));
  }

  private routeOf({ methods, path: uri, action, attributes, at }: Laid, pipeline: Pipeline): Route {
    const { step, middleware } = this.controllers.handlerOf(action, attributes, at);
    const before = pipeline.of([...attributes.middleware, ...middleware], attributes.without);
    const steps = [...before.map((each) => this.controllers.stepOf(each)), { ...step, conditional: at.conditional }];
    return {
      method: methods[0]!,
      path: uri,
      pattern: patternOf(uri, attributes.where),
      // Its host, or the branch that it stands in, is not known here.
      mayDecline: attributes.hasDomain ?? at.conditional,
      naming: attributes.name ? { name: attributes.name, namespaces: [] } : undefined,
      file: at.file,
      line: at.line,
      stepsFor: () => steps,
    };
  }
}

/** For routes that nothing is seen to load: what the two usual files get, and else an unknown prefix. */
function presumedFor(file: string): Attributes {
  const name = /(?:^|\/)routes\/(web|api)\.php$/.exec(file)?.[1];
  if (name === undefined) return { ...noAttributes(), prefix: UNKNOWN_TEXT };
  return { ...noAttributes(), prefix: name === 'api' ? name : '', middleware: [{ name, label: name, file, line: 1 }] };
}
