// Remix, and React Router, which it became.
import { parse } from 'jsonc-parser';
import { appFolders, appOf, filesIn, lineOfString, scriptAt, within } from '../../routes/by-files/apps.js';
import { RouteModules } from '../../routes/by-files/modules.js';
import type { App, Framework, RepositoryState, RouteStep } from '../../framework.js';
import { entriesOfFolder } from './conventions.js';
import { outermost } from './descendants.js';
import { prefixed } from './entries.js';
import type { Entry, FolderEntry } from './entries.js';
import { MIDDLEWARE_EXPORTS, ROUTER_CONFIG, routerObserver } from './observer.js';
import type { RouterFindings } from './observer.js';
import { routesOfTree } from './tree.js';
import type { RouteNode } from './tree.js';

const DEPENDENCIES = [
  '@react-router/dev',
  '@react-router/node',
  '@remix-run/dev',
  '@remix-run/react',
  '@remix-run/node',
];

type Findings = ReadonlyMap<string, RouterFindings>;

interface Site {
  repository: RepositoryState;
  modules: RouteModules;
  appDirectory: string;
}

export const reactRouter: Framework<RouterFindings> = {
  observer: routerObserver,
  assemble(findings, repository) {
    const usual = [...findings].flatMap(
      ([file, { entries }]) => (entries && /^(.*?)\/?app\/routes\.\w+$/.exec(file)?.[1]) ?? [],
    );
    const folders = new Set([
      ...appFolders(repository, { dependencies: DEPENDENCIES, config: ROUTER_CONFIG }),
      ...usual,
    ]);
    const served = [...folders].map((folder) => servedApp(folder, findings, repository));
    return { apps: [...served, ...browserApps(findings, repository)] };
  },
};

function servedApp(folder: string, findings: Findings, repository: RepositoryState): App {
  const foundIn = (stem: string): RouterFindings | undefined => findings.get(scriptAt(stem, repository) ?? '');
  const config = ['react-router', 'vite', 'remix']
    .map((name) => foundIn(within(folder, `${name}.config`))?.config)
    .find(Boolean);
  const appDirectory = within(folder, config?.appDirectory ?? 'app');
  const site = { repository, appDirectory, modules: new RouteModules(findings, repository.graph) };
  const configured = foundIn(within(appDirectory, 'routes'))?.entries;
  const usual: FolderEntry = {
    convention: isRemixOne(folder, repository) ? 'nested' : 'flat',
    folder: 'routes',
    ignored: config?.ignored ?? [],
  };
  const children = (configured ?? [usual, ...(config?.entries ?? [])]).flatMap((entry) => nodesOf(entry, site));
  const rootFile = scriptAt(within(appDirectory, 'root'), repository);
  const roots = rootFile === undefined ? children : [{ ...moduleNode(rootFile, site), path: '', children }];
  return appOf(
    configured ? 'react-router' : 'remix',
    folder,
    { routes: routesOfTree(roots, config?.basename) },
    repository,
  );
}

/** Flat routes came with Remix 2, and before that with a flag. */
function isRemixOne(folder: string, repository: RepositoryState): boolean {
  const manifest = parse(repository.read(within(folder, 'package.json')) ?? '');
  const config = scriptAt(within(folder, 'remix.config'), repository);
  const hasFlag =
    config !== undefined && repository.graph.lines(config).some((line) => /v2_routeConvention: true/.test(line));
  return /^\D?1\./.test(manifest?.dependencies?.['@remix-run/react']) && !hasFlag;
}

function nodesOf(entry: Entry, site: Site): RouteNode[] {
  const { repository, appDirectory } = site;
  const { path, conditional } = entry;
  if ('convention' in entry) {
    const found = entriesOfFolder(entry, filesIn(within(appDirectory, entry.folder), repository));
    return found.flatMap((each) => nodesOf({ ...(path ? prefixed(path, each) : each), conditional }, site));
  }
  const file = entry.file.startsWith('/') ? entry.file.slice(1) : within(appDirectory, entry.file);
  const children = entry.children.flatMap((child) => nodesOf(child, site));
  const exists = repository.graph.file(file) !== undefined || repository.files.includes(file);
  return exists ? [{ ...moduleNode(file, site), path, isIndex: entry.isIndex, conditional, children }] : [];
}

function moduleNode(file: string, { modules }: Site): RouteNode {
  const steps = (role: string, ...names: string[]) => names.flatMap((name) => modules.steps(role, file, name));
  return {
    file,
    middleware: steps('middleware', ...MIDDLEWARE_EXPORTS),
    loaders: steps('loader', 'clientLoader', 'loader'),
    actions: steps('action', 'clientAction', 'action'),
    component: steps('layout', 'default'),
    children: [],
  };
}

function browserApps(findings: Findings, repository: RepositoryState): App[] {
  const placed = (node: RouteNode, parentLine?: number): RouteNode => {
    const line = node.path
      ? lineOfString(node.file, node.path, repository, 'path', node.line)
      : (parentLine ?? node.line ?? 1);
    const moved = (steps: RouteStep[]): RouteStep[] => steps.map((step) => ({ ...step, line }));
    return {
      ...node,
      line,
      middleware: moved(node.middleware),
      loaders: moved(node.loaders),
      actions: moved(node.actions),
      component: moved(node.component),
      children: node.children.map((child) => placed(child, line)),
    };
  };
  const routers = [...findings].flatMap(([file, { browserRouters = [] }]) =>
    browserRouters.map((router) => ({ ...router, file, roots: router.roots.map((root) => placed(root)) })),
  );
  return outermost(routers).map(({ file, roots, basename }) => ({
    framework: 'react-router',
    file,
    routes: routesOfTree(roots, basename),
    inBrowser: true,
    picksByPath: true,
  }));
}
