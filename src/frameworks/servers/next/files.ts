import { addTo } from '../../../model/lazy.js';
import { baseName, folderOf } from '../../../model/paths.js';
import { filesIn, foldersDownTo, within } from '../../routes/by-files/apps.js';
import { bracketPattern, isGroup } from '../../routes/paths/brackets.js';
import { METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { RouteModules } from '../../routes/by-files/modules.js';
import { ANY_METHOD } from '../../framework.js';
import type { RepositoryState, Route, RouteStep } from '../../framework.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { DATA_EXPORTS } from './observer.js';

/** Files of the app router that serve a URL of their own name. */
const METADATA_PATHS = new Map([
  ['sitemap', 'sitemap.xml'],
  ['robots', 'robots.txt'],
  ['manifest', 'manifest.webmanifest'],
  ...['icon', 'apple-icon', 'opengraph-image', 'twitter-image'].map((name) => [name, name] as const),
]);

/** A private folder, or one that intercepts another route while the user navigates. */
const UNROUTED_FOLDER = /(^|\/)(_|\(\.+\))/;

export interface Site {
  repository: RepositoryState;
  modules: RouteModules;
  basePath: string;
  pageExtensions: readonly string[];
}

/** The files below a folder that Next.js looks at, by their path from there without the ending. */
function sourcesIn(folder: string, { repository, pageExtensions }: Site): Map<string, string> {
  const entries = filesIn(folder, repository).flatMap((file): [string, string][] => {
    const ending = pageExtensions.filter((each) => file.endsWith(`.${each}`)).sort((a, b) => b.length - a.length)[0];
    return ending && !file.endsWith('.d.ts') ? [[file.slice(0, -ending.length - 1), within(folder, file)]] : [];
  });
  return new Map(entries);
}

export function appRouterRoutes(folder: string, site: Site): Route[] {
  const { modules } = site;
  const sources = new Map([...sourcesIn(folder, site)].filter(([stem]) => !UNROUTED_FOLDER.test(folderOf(stem))));
  const pages = new Map<string, string[]>();
  const routes = [...sources].flatMap(([stem, file]) => {
    const path = urlOfFolder(folderOf(stem));
    const name = baseName(stem);
    if (name === 'page') addTo(pages, path, stem);
    if (name === 'route') return METHOD_EXPORTS.flatMap((method) => routeOf(site, method, path, file, method));
    const served = METADATA_PATHS.get(name);
    const isServed = served !== undefined && (stem === name || (name !== 'robots' && name !== 'manifest'));
    return isServed ? routeOf(site, 'GET', joinPaths(path, served), file, 'default') : [];
  });
  const pageRoutes = [...pages].flatMap(([path, stems]) => {
    // The pages of parallel routes are rendered beside the main one, at the same URL.
    const [main, ...slots] = stems.toSorted((a, b) => Number(/(^|\/)@/.test(a)) - Number(/(^|\/)@/.test(b)));
    const layouts = foldersDownTo(folderOf(main!)).flatMap((above) =>
      ['layout', 'template'].flatMap((name) => modules.steps('layout', sources.get(within(above, name)))),
    );
    const beside = slots.flatMap((slot) => modules.steps('slot', sources.get(slot)));
    return routeOf(site, 'GET', path, sources.get(main!)!, 'default', [...layouts, ...beside]);
  });
  return [...routes, ...pageRoutes];
}

function urlOfFolder(folder: string): string {
  const segments = folder.split('/').filter((segment) => !isGroup(segment) && !segment.startsWith('@'));
  return joinPaths(...segments).replace(/%5F/gi, '_');
}

export function pagesRouterRoutes(folder: string, site: Site): Route[] {
  const { modules } = site;
  const sources = sourcesIn(folder, site);
  return [...sources].flatMap(([stem, file]) => {
    if (/^_(app|document|error)$/.test(stem)) return [];
    const path = joinPaths(stem.replace(/(^|\/)index$/, ''));
    if (/^api(\/|$)/.test(stem)) return routeOf(site, ANY_METHOD, path, file, 'default');
    const loaders = DATA_EXPORTS.flatMap((name) => modules.steps('loader', file, name));
    return routeOf(site, 'GET', path, file, 'default', [...loaders, ...modules.steps('layout', sources.get('_app'))]);
  });
}

/** The route that an export serves, if the file has that export. */
function routeOf(
  site: Site,
  method: string,
  own: string,
  file: string,
  name: string,
  before: RouteStep[] = [],
): Route[] {
  const line = site.modules.lineOf(file, name);
  if (line === undefined) return [];
  const path = joinPaths(site.basePath, own);
  const steps = [...before, ...site.modules.handlerSteps(file, name)];
  return [{ method, path, pattern: bracketPattern(path), file, line, stepsFor: () => steps }];
}
