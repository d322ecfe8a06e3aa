import { appFolders, appOf, scriptAt, within } from '../../routes/by-files/apps.js';
import { RouteModules } from '../../routes/by-files/modules.js';
import type { Framework, RepositoryState } from '../../framework.js';
import { acceptedByComparisons } from './matchers.js';
import { kitObserver, SVELTE_CONFIG } from './observer.js';
import type { KitFindings } from './observer.js';
import { RouteTree } from './routes.js';
import type { Kit } from './routes.js';

export const svelteKit: Framework<KitFindings> = {
  observer: kitObserver,
  assemble(findings, repository) {
    const folders = appFolders(repository, { dependencies: ['@sveltejs/kit'], config: SVELTE_CONFIG });
    const apps = folders.map((folder) => {
      const kit = kitAt(folder, findings, repository);
      return appOf(
        'sveltekit',
        folder,
        { routes: new RouteTree(kit).routes(), unroutedSteps: () => kit.hooks },
        repository,
      );
    });
    return { apps };
  },
};

function kitAt(folder: string, findings: ReadonlyMap<string, KitFindings>, repository: RepositoryState): Kit {
  const modules = new RouteModules(findings, repository.graph);
  const script = (stem: string): string | undefined =>
    scriptAt(within(folder, stem), repository) ?? scriptAt(within(folder, stem, 'index'), repository);
  const config = findings.get(script('svelte.config') ?? '')?.config ?? {};
  const { base = '', routes = 'src/routes', params = 'src/params', serverHooks = 'src/hooks.server' } = config;
  return {
    repository,
    modules,
    base,
    routesFolder: within(folder, routes),
    hooks: [
      ...modules.steps('hook', script('src/hooks'), 'reroute'),
      ...modules.steps('hook', script(serverHooks.replace(/\.[jt]s$/, '')), 'handle'),
    ],
    matcher(name) {
      const file = script(within(params, name));
      const accepts =
        file && (findings.get(file)?.accepts ?? acceptedByComparisons(repository.graph.lines(file).join('\n')));
      return { steps: modules.steps('matcher', file, 'match').map((step) => ({ ...step, label: name })), accepts };
    },
  };
}
