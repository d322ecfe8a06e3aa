import type { Graph } from '../../../model/graph.js';
import { addTo } from '../../../model/lazy.js';
import type { App, Serving } from '../../framework.js';
import { packageFolderOf } from '../../shared/packages.js';
import type { KnownRouter, Registered } from './kind.js';

/** Routers that include each other in a tangle are opened this often in all. */
const MOST_VISITS = 200_000;

/** What is registered on each router of one framework, from all files. */
export class Program<Entry extends object> {
  readonly routers = new Map<string, KnownRouter>();
  private readonly entries = new Map<string, Entry[]>();
  /** Where each entry stands among those of one run of the code. */
  private readonly turns = new Map<Entry, { run: string; index: number }>();
  private visits = 0;
  private knownRoots: KnownRouter[] | undefined;

  constructor(
    findings: ReadonlyMap<string, Registered<Entry>>,
    private readonly graph: Graph,
  ) {
    const followed = new Set([...findings].flatMap(([file, found]) => (this.isTest(file) ? [] : found.followed)));
    for (const found of findings.values()) for (const router of found.routers) this.routers.set(router.id, router);
    const all = [...findings].flatMap(([file, found]) =>
      found.entries
        .filter(({ within }) => !within?.some((id) => followed.has(id)))
        // What a test adds to the application is not there when it serves.
        .filter(({ router }) => !this.isTest(file) || this.isTest(homeOf(router)))
        // A file that imports a router runs after the one that makes it.
        .map((each) => ({
          ...each,
          run: `${file} ${each.within?.join()}`,
          rank: each.isFirst ? 0 : homeOf(each.router) === file ? 1 : 2,
        })),
    );
    all.forEach(({ entry, run }, index) => this.turns.set(entry, { run, index }));
    // Several files may lead to the same call.
    const distinct = new Map(
      all.sort((a, b) => a.rank - b.rank).map((each) => [each.router + JSON.stringify(each.entry), each]),
    );
    for (const { router, entry } of distinct.values()) addTo(this.entries, router, entry);
  }

  /** In running order. Nothing, for a router that would be inside itself. */
  entriesOf(router: string, above: readonly string[] = []): readonly Entry[] {
    return above.includes(router) || this.visits++ > MOST_VISITS ? [] : (this.entries.get(router) ?? []);
  }

  get isCutShort(): boolean {
    return this.visits > MOST_VISITS;
  }

  /** Whether one entry is sure to be added after another. */
  isAfter(entry: Entry, other: Entry): boolean {
    const [a, b] = [this.turns.get(entry), this.turns.get(other)];
    return a !== undefined && a.run === b?.run && a.index > b.index;
  }

  routersWith(test: (entry: Entry) => boolean): string[] {
    return [...this.entries].flatMap(([id, entries]) => (!this.isOfTest(id) && entries.some(test) ? [id] : []));
  }

  /** The routers that no other takes in. */
  roots(): KnownRouter[] {
    if (this.knownRoots) return this.knownRoots;
    const inner = new Set<unknown>();
    for (const [id, entries] of this.entries) {
      const takenIn = entries.flatMap((entry) => ('router' in entry ? [String(entry.router)] : []));
      for (const child of takenIn) if (!this.isOfTest(id) || this.isOfTest(child)) inner.add(child);
    }
    return (this.knownRoots = [...this.routers.values()].filter(({ id }) => this.entries.has(id) && !inner.has(id)));
  }

  packageOf({ file }: KnownRouter): string {
    return packageFolderOf(file, this.graph);
  }

  isOfTest(router: string): boolean {
    return this.isTest(homeOf(router));
  }

  /** One application for each root. The products of one factory count as one. */
  apps(framework: string, servingOf: (router: KnownRouter) => Serving): App[] {
    const made = this.roots().map((router) => ({
      router,
      isTest: this.isOfTest(router.id),
      ...servingOf(router),
      isCutShort: this.isCutShort,
    }));
    const size = ({ routes }: (typeof made)[number]): number =>
      routes.reduce((sum, route) => sum + route.stepsFor(route.pattern.sample, route.method).length, 0);
    const seen = new Set<string>();
    return made
      .map((app) => ({ ...app, size: size(app) }))
      .sort((a, b) => Number(a.isTest) - Number(b.isTest) || b.size - a.size)
      .map(({ router, isTest, routes, size: _size, ...serving }) => ({
        ...serving,
        framework,
        file: isTest ? homeOf(router.id) : router.file,
        routes: routes.filter(({ file, line, method, host, path }) => {
          const key = [router.file, router.line, file, line, method, host, path].join();
          return !seen.has(key) && seen.add(key);
        }),
      }));
  }

  private isTest(file: string): boolean {
    return this.graph.file(file)?.test ?? false;
  }
}

/** The file whose code leads to the making of a router. */
function homeOf(router: string): string {
  return router.slice(0, router.search(/@\d/));
}
