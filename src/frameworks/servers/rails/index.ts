import { groupBy } from '../../../model/groups.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { App, Framework, Route } from '../../framework.js';
import { Controllers, controllersIn } from './controllers.js';
import type { Controller } from './controllers.js';
import type { DrawnRoute } from './dsl.js';
import { below, normalPath, patternOf } from './paths.js';
import { routeSetsIn } from './walk.js';
import type { RouteSet } from './walk.js';

interface Findings {
  sets: RouteSet[];
  controllers: Controller[];
}

const API_ONLY = /^\s*config\.api_only\s*=\s*true/m;

export const rails: Framework<Findings> = {
  observer: {
    name: 'rails',
    family: 'ruby',
    observe(file) {
      const findings = { sets: routeSetsIn(file), controllers: controllersIn(file) };
      return findings.sets.length + findings.controllers.length > 0 ? findings : undefined;
    },
  },

  assemble(findings, { graph, read }) {
    const controllers = new Controllers(
      [...findings.values()].flatMap((found) => found.controllers),
      graph,
    );
    const sets = [...findings].flatMap(([file, found]) => found.sets.map((set) => ({ ...set, file })));
    const engines = groupBy(sets, ({ engine }) => engine);
    const mounted = new Set<string>();

    /** A mounted engine's routes take the place of the mount. */
    function routesOf(drawn: readonly DrawnRoute[], prefix: string, above: readonly string[]): Route[] {
      return drawn.flatMap((route) => {
        const { mounts, to, file, line, mayDecline } = route;
        const path = normalPath(below(prefix, route.path));
        const inside = mounts === undefined || above.includes(mounts) ? undefined : engines.get(mounts);
        if (inside) {
          mounted.add(mounts!);
          return routesOf(
            inside.flatMap((set) => set.routes),
            path,
            [...above, mounts!],
          );
        }
        const namespace = above.at(-1)?.replace(/\.?\w+$/, '') ?? '';
        const steps = typeof to === 'string' ? controllers.stepsOf(to, namespace, route) : [to];
        const pattern = patternOf(path, route.constraints, route.format, mounts !== undefined);
        return route.methods.map((method) => ({
          method,
          path,
          pattern,
          file,
          line,
          mayDecline,
          stepsFor: () => steps,
        }));
      });
    }

    const homeOf = ({ file }: { file: string }): string =>
      graph.file(file)?.test ? file : file.replace(/(?:config|lib)\/.*/, '');
    const apps = Array.from(groupBy(engines.get(undefined) ?? [], homeOf), ([home, own]): App => {
      const isApi = API_ONLY.test(read(`${home}config/application.rb`) ?? '');
      const drawn = own.flatMap((set) => set.routes).filter(({ isForm }) => !(isApi && isForm));
      return { framework: 'rails', file: own[0]!.file, routes: routesOf(drawn, '', []) };
    });
    for (const [engine, own] of engines) {
      if (engine === undefined || mounted.has(engine)) continue;
      const routes = routesOf(
        own.flatMap((set) => set.routes),
        UNKNOWN_TEXT,
        [engine],
      );
      apps.push({ framework: 'rails', file: own[0]!.file, routes });
    }
    return { apps };
  },
};
