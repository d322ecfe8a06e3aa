import type { Framework, Route, Serving } from '../../framework.js';
import { appFolders, appOf } from '../../routes/by-files/apps.js';
import { RouteModules } from '../../routes/by-files/modules.js';
import { layersOf, scan } from './layers.js';
import type { Site } from './layers.js';
import { NUXT_CONFIG, nuxtObserver } from './observer.js';
import type { NuxtFindings } from './observer.js';
import { Pages } from './pages.js';
import { ruleRoutes, serverRoutes } from './server.js';

export const nuxt: Framework<NuxtFindings> = {
  observer: nuxtObserver,
  assemble(findings, repository) {
    const modules = new RouteModules(findings, repository.graph);
    const stacks = appFolders(repository, { dependencies: ['nuxt'], config: NUXT_CONFIG }).map((folder) =>
      layersOf(folder, findings, repository),
    );
    const extended = new Set(stacks.flatMap((layers) => layers.slice(1).map(({ folder }) => folder)));
    const apps = stacks.flatMap((layers) => {
      const { folder, config } = layers[0]!;
      const site = { repository, findings, modules, layers, baseURL: config?.baseURL ?? '' };
      return extended.has(folder) ? [] : [appOf('nuxt', folder, servingOf(site), repository)];
    });
    return { apps };
  },
};

/** Server middleware runs for every request, those for pages too. */
function servingOf(site: Site): Serving {
  const files = [...scan(site, 'server', 'middleware').values()];
  const middleware = files.flatMap((file) => site.modules.steps('server middleware', file));
  const served = [...serverRoutes(site), ...new Pages(site).routes()].map((route): Route => ({
    ...route,
    stepsFor: (...request) => [...middleware, ...route.stepsFor(...request)],
  }));
  return { routes: [...ruleRoutes(site), ...served], unroutedSteps: () => middleware, picksByPath: false };
}
