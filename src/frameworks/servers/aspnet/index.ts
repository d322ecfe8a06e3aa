import type { ResolvedFile } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { App, Dispatch, Framework, Route, RouteStep } from '../../framework.js';
import { annotatedRoutesIn } from '../../routes/by-annotations/controllers.js';
import type { AnnotatedRoute } from '../../routes/by-annotations/controllers.js';
import { projectsOf } from '../../routes/by-annotations/projects.js';
import type { Entry } from '../../routes/by-calls/entries.js';
import type { Registered } from '../../routes/by-calls/kind.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { mostSpecificFirst } from '../../routes/specificity.js';
import { controllers, FILTER_ROLES, globalFiltersIn } from './controllers.js';
import type { Action } from './controllers.js';
import { ANONYMOUS_ALLOWED, CONTROLLERS, endpoints } from './endpoints.js';
import { conventionalPaths, patternOf } from './templates.js';

interface Findings {
  registered: Registered<Entry> | undefined;
  actions: AnnotatedRoute<Action>[];
  filters: RouteStep[];
}

/** Where an application maps its controllers. */
interface Mapping {
  prefix: string;
  steps: RouteStep[];
  template: string;
}

const DISPATCH: Dispatch = { refusesHead: true, decodes: true };

export const aspnet: Framework<Findings> = {
  observer: { name: 'aspnet', family: 'csharp', observe },
  assemble(findings, repository) {
    const registered = [...findings].flatMap(([file, found]) =>
      found.registered ? [[file, found.registered] as const] : [],
    );
    const built = endpoints.assemble(new Map(registered), repository).apps!;
    const hosts = built.filter((app) => app.routes.some(mappingOf));
    const files = [...new Set([...findings.keys(), ...hosts.map(({ file }) => file)])];
    const projects = projectsOf(files, (file) => hosts.some((host) => host.file === file), /\.csproj$/, repository);
    const served = projects.map(({ file, folder, files: own }): App => {
      const found = own.flatMap((each) => findings.get(each) ?? []);
      const host = hosts.find((each) => each.file === file);
      const mappings = host?.routes.flatMap((route) => mappingOf(route) ?? []) ?? [
        { prefix: '', steps: [], template: '' },
      ];
      const filters = found.flatMap((each) => each.filters);
      const actions = found.flatMap((each) => each.actions).flatMap((action) => routesOf(action, mappings, filters));
      const routes = mostSpecificFirst([...minimalRoutesOf(host), ...actions]);
      return { ...DISPATCH, framework: 'aspnet', file, folder, routes };
    });
    const others = built.filter(
      (app) => !projects.some(({ file }) => hosts.find((host) => host.file === file) === app),
    );
    return { apps: [...served, ...others.map((app) => ({ ...app, ...DISPATCH, routes: minimalRoutesOf(app) }))] };
  },
};

function observe(file: ResolvedFile): Findings | undefined {
  const mayServe = file.facts.declarations.some(
    ({ kind, signature = '', decorators = [] }) =>
      kind === 'class' && /Controller|^Route\b/.test(`${decorators.join()} ${signature}`),
  );
  const actions = mayServe ? annotatedRoutesIn(file, controllers) : [];
  const [registered, filters] = [endpoints.observer.observe(file), globalFiltersIn(file)];
  return registered || actions.length + filters.length > 0 ? { registered, actions, filters } : undefined;
}

function mappingOf({ path, stepsFor }: Route): Mapping | undefined {
  const steps = stepsFor(path, ANY_METHOD);
  const last = steps.pop()!;
  return last.role === CONTROLLERS ? { prefix: path, steps, template: last.label } : undefined;
}

function minimalRoutesOf(app: App | undefined): Route[] {
  const routes = app?.routes.filter((route) => !mappingOf(route)) ?? [];
  return routes.map((route) => ({ ...route, stepsFor: (url, method) => running(route.stepsFor(url, method), false) }));
}

function routesOf(
  action: AnnotatedRoute<Action>,
  mappings: readonly Mapping[],
  filters: readonly RouteStep[],
): Route[] {
  const { method, handler, details } = action;
  const ordered = [...filters, ...action.steps].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const own = FILTER_ROLES.flatMap((role) => ordered.filter((step) => step.role === role));
  return (details.conventional ? mappings : mappings.slice(0, 1)).flatMap(({ prefix, steps, template }) => {
    const paths = details.conventional ? conventionalPaths(template, details.conventional) : [action.path];
    const stepsFor = (): RouteStep[] => running([...steps, ...own, handler], details.allowsAnonymous);
    return paths
      .map((path) => joinPaths(prefix, path))
      .map((path) => ({ method, path, pattern: patternOf(path), file: handler.file, line: handler.line, stepsFor }));
  });
}

function running(steps: readonly RouteStep[], allowsAnonymous: boolean): RouteStep[] {
  const isOpen = allowsAnonymous || steps.some(({ role }) => role === ANONYMOUS_ALLOWED);
  return steps.filter(({ role }) => !isOpen || (role !== 'authorize' && role !== ANONYMOUS_ALLOWED));
}
