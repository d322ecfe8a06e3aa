import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { exportsOf } from '../../routes/by-files/modules.js';
import type { ModuleFindings, Part } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import type { Settings } from '../../routes/by-files/settings.js';
import type { Observer } from '../../framework.js';
import { handlerOf } from '../../shared/handlers.js';
import { importsAny } from '../../shared/packages.js';
import { listed, textOf } from '../../shared/values.js';
import { browserRoutersOf } from './browser.js';
import { entriesOf } from './entries.js';
import type { Entry } from './entries.js';
import type { RouteNode } from './tree.js';

export const ROUTER_CONFIG = /(^|\/)(react-router|remix)\.config\.[cm]?[jt]s$/;
export const MIDDLEWARE_EXPORTS = ['middleware', 'unstable_middleware', 'clientMiddleware'];

const VITE_CONFIG = /(^|\/)vite\.config\.[cm]?[jt]s$/;
const ROUTES_FILE = /(^|\/)routes\.[cm]?[jt]s$/;
const ROUTE_PACKAGES = /^(@react-router\/|@remix-run\/|react-router-auto-routes|remix-flat-routes)/;
const CODE_EXPORTS = ['loader', 'clientLoader', 'action', 'clientAction', ...MIDDLEWARE_EXPORTS];

export interface RouterConfig {
  appDirectory?: string;
  basename?: string;
  ignored: string[];
  /** What the `routes` option of Remix adds. */
  entries: Entry[];
}

export interface RouterFindings extends ModuleFindings {
  config?: RouterConfig;
  /** Of a `routes.ts`. */
  entries?: Entry[];
  browserRouters?: { basename?: string; roots: RouteNode[] }[];
}

export const routerObserver: Observer<RouterFindings> = {
  name: 'react-router',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    const settings = ROUTER_CONFIG.test(file.path) ? exportedSettings(file) : vitePluginSettings(file);
    if (settings) return { config: configOf(settings) };
    const list = ROUTES_FILE.test(file.path) ? (file.exported('default') ?? file.exported('routes')) : undefined;
    const entries = list && importsAny(file, ROUTE_PACKAGES) ? entriesOf(list, 0) : [];
    if (entries.length > 0) return { entries };
    const browserRouters = browserRoutersOf(file);
    const isModule =
      file.facts.aliases.some(({ name, reach }) => reach !== 'inside' && CODE_EXPORTS.includes(name)) ||
      /(^|\/)(app\/routes\/|root\.[jt]sx$)/.test(file.path);
    const exports = isModule ? exportsOf(file, ['default', ...CODE_EXPORTS], chainOf) : undefined;
    return exports || browserRouters ? { exports, browserRouters } : undefined;
  },
};

function chainOf(name: string, value: Expression): Part[] | undefined {
  if (!MIDDLEWARE_EXPORTS.includes(name)) return undefined;
  return listed(value).map(({ item, conditional }) => ({ handler: handlerOf(item), conditional }));
}

/** Remix 2 is configured through its plugin for Vite. */
function vitePluginSettings(file: ResolvedFile): Settings | undefined {
  const calls = VITE_CONFIG.test(file.path) ? file.calls : [];
  return calls
    .flatMap(({ term }) => file.expression(term).asCall() ?? [])
    .find(
      ({ callee }) => callee.origin()?.package === '@remix-run/dev' && callee.origin()?.path.at(-1) === 'vitePlugin',
    )
    ?.args[0]?.entries();
}

function configOf(settings: Settings): RouterConfig {
  return {
    appDirectory: settings.get('appDirectory')?.text(),
    basename: textOf(settings.get('basename')),
    ignored: listed(settings.get('ignoredRouteFiles')).flatMap(({ item }) => item.text() ?? []),
    entries: entriesOf(settings.get('routes')?.returned(), 0),
  };
}
