import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import type { App, Framework } from '../../framework.js';
import { packageFolderOf } from '../../shared/packages.js';
import type { Module, NestFindings, Settings } from './findings.js';
import { nestObserver } from './observer.js';
import { routesOf } from './routes.js';

export const nest: Framework<NestFindings> = {
  observer: nestObserver,
  assemble(findings, { graph }) {
    const all = [...findings.values()];
    const modules = new Map(all.flatMap((found) => found.modules).map((module) => [module.id, module]));
    const controllers = groupBy(
      all.flatMap((found) => found.routes),
      ({ controller }) => controller,
    );
    const applied = groupBy(
      all.flatMap((found) => found.middleware),
      ({ module }) => module,
    );
    const starts = [...findings].flatMap(([file, { roots }]) =>
      roots.map((root) => ({ file, modules: reachedFrom(root, modules) })),
    );
    const usable = starts.filter((start) => !graph.file(start.file)?.test && start.modules.length > 0);
    // Checked-in build output starts the same module a second time.
    const servers = usable.filter(
      (start) =>
        !/\.[cm]?js$/.test(start.file) ||
        !usable.some((other) => /\.[cm]?ts$/.test(other.file) && other.modules[0] === start.modules[0]),
    );

    // Modules that are put together at run time hide their controllers: those go to the one server of their package.
    const listed = new Set(servers.flatMap((server) => server.modules.flatMap((module) => module.controllers)));
    const loose = new Map<string, string[]>();
    for (const [file, found] of findings) {
      const ids = [...new Set(found.routes.map(({ controller }) => controller))].filter((id) => !listed.has(id));
      const own = graph.file(file)?.test ? [] : servers.filter((server) => isSamePackage(server.file, file, graph));
      // Scripts such as seeders start modules too, but those serve nothing.
      const near =
        own.length > 1 ? own.filter((server) => server.modules.some((each) => each.controllers.length > 0)) : own;
      const home = near.length === 1 ? near[0]!.file : file;
      if (ids.length > 0) loose.set(home, [...(loose.get(home) ?? []), ...ids]);
    }

    const homes = [
      ...servers,
      ...[...loose.keys()]
        .filter((file) => !servers.some((server) => server.file === file))
        .map((file) => ({ file, modules: [] })),
    ];
    const apps = homes.map(({ file, modules: own }): App => {
      const settings: Settings = own.length > 0 ? settingsOf(file, findings, graph) : { globals: [] };
      const middleware = inMiddlewareOrder(own).flatMap(({ id }) => applied.get(id) ?? []);
      const unlisted = loose.get(file) ?? [];
      return {
        framework: 'nest',
        file,
        decodes: settings.fastify !== undefined,
        routes: routesOf({ modules: own, unlisted, controllers, middleware, settings }),
      };
    });
    return { apps };
  },
};

function isSamePackage(a: string, b: string, graph: Graph): boolean {
  return packageFolderOf(a, graph) === packageFolderOf(b, graph);
}

/** The modules in the order in which Nest scans them: each before its imports. */
function reachedFrom(root: string, modules: ReadonlyMap<string, Module>): Module[] {
  const reached = new Set<Module>();
  const visit = (id: string): void => {
    const module = modules.get(id);
    if (!module || reached.has(module)) return;
    reached.add(module);
    module.imports.forEach(visit);
  };
  visit(root);
  return [...reached];
}

/** Global modules first, then by the longest chain of imports from the root. */
function inMiddlewareOrder(modules: readonly Module[]): Module[] {
  const byId = new Map(modules.map((module) => [module.id, module]));
  const depths = new Map<Module, number>();
  const visit = (module: Module | undefined, above: readonly Module[]): void => {
    if (!module || above.includes(module) || (depths.get(module) ?? -1) >= above.length) return;
    depths.set(module, above.length);
    for (const id of module.imports) visit(byId.get(id), [...above, module]);
  };
  visit(modules[0], []);
  const rank = (module: Module): number => (module.isGlobal ? -1 : depths.get(module)!);
  return modules.toSorted((a, b) => rank(a) - rank(b));
}

/** What the starting file sets, and what the helper files that it imports do. */
function settingsOf(start: string, findings: ReadonlyMap<string, NestFindings>, graph: Graph): Settings {
  const imported = [...graph.modulesOf(start).values()].flatMap((target) =>
    target.kind === 'file' ? [target.path] : [],
  );
  const parts = [...new Set([...imported, start])].flatMap((file) => findings.get(file)?.settings ?? []);
  return Object.assign({}, ...parts, { globals: parts.flatMap((part) => part.globals) });
}
