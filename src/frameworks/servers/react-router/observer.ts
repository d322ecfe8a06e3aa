import type { Reference } from '../../../model/facts.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { exportsOf } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import { importsAny } from '../../shared/packages.js';
import { exportedValue } from '../../values/idioms/typescript.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import { entryOf, flattened, givenText, textsIn } from '../../values/value.js';
import type { Value } from '../../values/value.js';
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

export interface BrowserRouter {
  basename?: string;
  roots: RouteNode[];
  /** The component that renders it, if its paths go on from the route that shows that. */
  component?: string;
}

export interface RouterFindings extends ModuleFindings {
  config?: RouterConfig;
  /** Of a `routes.ts`. */
  entries?: Entry[];
  browserRouters?: BrowserRouter[];
}

export const routerObserver: Observer<RouterFindings> = {
  name: 'react-router',
  family: 'typescript',
  observe(file) {
    const scope = moduleScope(file);
    const settings = ROUTER_CONFIG.test(file.path) ? exportedSettings(file, scope) : vitePluginSettings(file);
    if (settings?.is === 'dictionary') return { config: configOf(settings, scope) };
    const isList = ROUTES_FILE.test(file.path) && importsAny(file, ROUTE_PACKAGES);
    const entries = isList ? entriesOf(exportedValue(file, 'default') ?? exportedValue(file, 'routes'), scope) : [];
    if (entries.length > 0) return { entries };
    const browserRouters = browserRoutersOf(file);
    const isModule =
      file.facts.aliases.some(({ name, reach }) => reach !== 'inside' && CODE_EXPORTS.includes(name)) ||
      /(^|\/)(app\/routes\/|root\.[jt]sx$)/.test(file.path);
    const exports = isModule ? exportsOf(file, ['default', ...CODE_EXPORTS], chainOf) : undefined;
    return exports || browserRouters ? { exports, browserRouters } : undefined;
  },
};

function chainOf(name: string, value: Value): Value[] | undefined {
  return MIDDLEWARE_EXPORTS.includes(name) ? flattened([value]) : undefined;
}

/** Remix 2 is configured through its plugin for Vite. */
function vitePluginSettings(file: ResolvedFile): Value | undefined {
  if (!VITE_CONFIG.test(file.path)) return undefined;
  const isPlugin = ({ term }: Reference): boolean => file.libraryTypeOf(term) === '@remix-run/dev.vitePlugin';
  return readCalls(file, isPlugin, ({ call }) => call.args)[0];
}

function configOf(settings: Value, scope: Scope): RouterConfig {
  return {
    appDirectory: textsIn(entryOf(settings, 'appDirectory'))[0],
    basename: givenText(entryOf(settings, 'basename')),
    ignored: textsIn(entryOf(settings, 'ignoredRouteFiles')),
    entries: entriesOf(entryOf(settings, 'routes'), scope),
  };
}
