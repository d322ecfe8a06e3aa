import { folderOf } from '../../../model/paths.js';
import { appFolders, appOf, filesIn, scriptAt, within } from '../../routes/by-files/apps.js';
import { RouteModules } from '../../routes/by-files/modules.js';
import type { Framework } from '../../framework.js';
import { appRouterRoutes, pagesRouterRoutes } from './files.js';
import type { Site } from './files.js';
import { NEXT_CONFIG, nextObserver } from './observer.js';
import type { NextFindings } from './observer.js';
import { pipelineOf } from './pipeline.js';
import type { Middleware } from './pipeline.js';

const SIGNS = { dependencies: ['next'], config: NEXT_CONFIG, command: /\bnext\b/ };
const PAGE_EXTENSIONS = ['tsx', 'ts', 'jsx', 'js'];

export const next: Framework<NextFindings> = {
  observer: nextObserver,
  assemble(findings, repository) {
    const modules = new RouteModules(findings, repository.graph);
    const apps = appFolders(repository, SIGNS).map((folder) => {
      const config = findings.get(scriptAt(within(folder, 'next.config'), repository) ?? '')?.config;
      const { basePath = '', pageExtensions = PAGE_EXTENSIONS, rules = [] } = config ?? {};
      const site = { repository, modules, basePath, pageExtensions };
      // A folder beside the configuration hides its namesake in `src`.
      const [app, pages] = ['app', 'pages'].map((name) =>
        [within(folder, name), within(folder, 'src', name)].find((each) => filesIn(each, repository).length > 0),
      );
      const files = [...(app ? appRouterRoutes(app, site) : []), ...(pages ? pagesRouterRoutes(pages, site) : [])];
      const middleware = middlewareIn(folderOf(pages ?? app ?? within(folder, 'app')), site, findings);
      return appOf('next', folder, pipelineOf(site, files, rules, middleware), repository);
    });
    return { apps };
  },
};

function middlewareIn(folder: string, site: Site, findings: ReadonlyMap<string, NextFindings>): Middleware {
  const file = ['proxy', 'middleware']
    .flatMap((name) => site.pageExtensions.map((ending) => within(folder, `${name}.${ending}`)))
    .find((each) => findings.has(each));
  const exported = ['proxy', 'middleware', 'default'].map((name) => site.modules.steps('middleware', file, name));
  return { steps: exported.find((steps) => steps.length > 0) ?? [], matchers: findings.get(file ?? '')?.matchers };
}
