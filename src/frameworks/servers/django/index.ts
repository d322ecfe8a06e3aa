import type { Graph } from '../../../model/graph.js';
import { addTo } from '../../../model/lazy.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { App, Framework, RouteStep } from '../../framework.js';
import { routesOf } from '../../routes/endpoints.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { Program } from '../../routes/by-calls/program.js';
import { markedIf } from '../../routes/views.js';
import type { DjangoFindings, Settings } from './findings.js';
import { djangoObserver } from './observer.js';
import { DEFAULT_POLICY } from './policies.js';
import { settingEdges } from './setting-uses.js';
import { moduleFile, UrlConf } from './url-conf.js';
import type { Urls } from './url-conf.js';

/** Settings that are there to be built on, and not to be run with. */
const SHARED_SETTINGS = /(^|\/)_?(base|common|defaults?|shared)(_settings)?\.py$/;

const WHOLLY_UNKNOWN = `${UNKNOWN_TEXT}/${UNKNOWN_TEXT}`;

export const django: Framework<DjangoFindings> = {
  observer: djangoObserver,
  assemble(findings, { graph }) {
    const urls: Urls = {
      modules: partOf(findings, 'patterns'),
      routers: new Program(partOf(findings, 'routers'), graph),
      converters: Object.assign({}, ...partOf(findings, 'converters').values()),
    };
    const projects = [...projectsOf(partOf(findings, 'settings'), urls, graph)].map(([file, variants]) => {
      const conf = new UrlConf(urls, agreedTexts(variants));
      return { ...appOf(file, conf.endpointsOf(file, '/'), variants), isCutShort: conf.isCutShort };
    });
    const edges = settingEdges(partOf(findings, 'settingUses'), partOf(findings, 'settings'), graph);
    return { apps: [...projects, ...looseApps(urls, projects, graph)], edges };
  },
};

function partOf<Key extends keyof DjangoFindings>(
  findings: ReadonlyMap<string, DjangoFindings>,
  key: Key,
): Map<string, NonNullable<DjangoFindings[Key]>> {
  return new Map([...findings].flatMap(([file, { [key]: part }]) => (part ? [[file, part] as const] : [])));
}

/** Each `ROOT_URLCONF`, with the settings that it may be run with. Those for tests count only if there is no other. */
function projectsOf(all: ReadonlyMap<string, Settings>, urls: Urls, graph: Graph): Map<string, Settings[]> {
  const isForTests = (file: string): boolean => graph.file(file)?.test === true || /[/_]test(s|ing)?\.py$/.test(file);
  const byRoot = new Map<string, [string, Settings][]>();
  for (const [file, settings] of all) {
    const root = moduleFile(settings.texts.ROOT_URLCONF ?? '', file, urls);
    if (root !== undefined) addTo(byRoot, root, [file, settings]);
  }
  return new Map(
    [...byRoot].map(([root, found]) => {
      const usual = found.every(([file]) => isForTests(file)) ? found : found.filter(([file]) => !isForTests(file));
      const isBuiltOn = (file: string): boolean =>
        SHARED_SETTINGS.test(file) && usual.some(([, { bases }]) => bases.includes(file));
      return [root, usual.filter(([file]) => !isBuiltOn(file)).map(([, settings]) => settings)];
    }),
  );
}

function agreedTexts(variants: readonly Settings[]): Record<string, string> {
  const texts = Object.entries(variants[0]?.texts ?? {});
  return Object.fromEntries(texts.filter(([name, text]) => variants.every((each) => each.texts[name] === text)));
}

/** The steps of several settings as one list. Those that some lack are conditional. */
function mergedSteps(lists: readonly RouteStep[][]): RouteStep[] {
  const merged: RouteStep[] = [];
  for (const list of lists) {
    let next = 0;
    for (const step of list) {
      const known = merged.findIndex(({ label }) => label === step.label);
      if (known < 0) merged.splice(next, 0, step);
      next = (known < 0 ? next : known) + 1;
    }
  }
  const isInAll = ({ label }: RouteStep): boolean =>
    lists.every((list) => list.some((step) => step.label === label && !step.conditional));
  return merged.flatMap((step) => markedIf(!isInAll(step), [step]));
}

function appOf(file: string, endpoints: readonly Endpoint[], variants: readonly Settings[]): App {
  const middleware = mergedSteps(variants.map((each) => each.middleware));
  const filled = (step: RouteStep): RouteStep[] =>
    step.role === DEFAULT_POLICY
      ? markedIf(step.conditional, mergedSteps(variants.map(({ policies }) => policies[step.label] ?? [])))
      : [step];
  const complete = endpoints.map((endpoint): Endpoint => ({
    ...endpoint,
    methods: endpoint.methods.map(([method, steps]) => [method, [...middleware, ...steps.flatMap(filled)]]),
  }));
  const appendsSlash =
    variants.every((each) => each.appendsSlash) && middleware.some(({ label }) => label.endsWith('.CommonMiddleware'));
  const routes = routesOf(complete, { ignoresMethod: true, redirects: appendsSlash ? 'to slash' : undefined });
  return { framework: 'django', decodes: true, file, routes };
}

/** The patterns that no project is seen to include, as in a reusable application. What they are below is unknown. */
function looseApps(urls: Urls, projects: readonly App[], graph: Graph): App[] {
  const placeOf = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`;
  const served = new Set(projects.flatMap(({ routes }) => routes.map(placeOf)));
  const reach = (endpoints: Endpoint[]): number => endpoints.reduce((sum, { path }) => sum + path.length, 0);
  const rank = (file: string): number => Number(graph.file(file)?.test);
  // A module that includes another has all its paths, and longer ones.
  return [...urls.modules.keys()]
    .map((file) => {
      const conf = new UrlConf(urls, {});
      return { file, endpoints: conf.endpointsOf(file, `${UNKNOWN_TEXT}/`), isCutShort: conf.isCutShort };
    })
    .sort((a, b) => rank(a.file) - rank(b.file) || reach(b.endpoints) - reach(a.endpoints))
    .map(({ file, endpoints, isCutShort }) => {
      const own = endpoints.filter((endpoint) => !served.has(placeOf(endpoint)) && endpoint.path !== WHOLLY_UNKNOWN);
      for (const endpoint of own) served.add(placeOf(endpoint));
      return { ...appOf(file, own, []), isCutShort };
    });
}
