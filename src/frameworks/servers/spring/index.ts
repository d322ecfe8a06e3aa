import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { App, Framework, RepositoryState, Route, RouteStep } from '../../framework.js';
import { annotatedRoutesIn } from '../../routes/by-annotations/controllers.js';
import type { AnnotatedRoute } from '../../routes/by-annotations/controllers.js';
import { projectsOf } from '../../routes/by-annotations/projects.js';
import type { Project } from '../../routes/by-annotations/projects.js';
import { bracedParts, constrainedParameter } from '../../routes/paths/braces.js';
import { joinPaths, PathPattern } from '../../routes/paths/pattern.js';
import type { PathPart } from '../../routes/paths/pattern.js';
import { mostSpecificFirst } from '../../routes/specificity.js';
import { markedIf } from '../../routes/views.js';
import { importsAny } from '../../shared/packages.js';
import { controllers } from './controllers.js';
import type { ControllerType } from './controllers.js';
import { filterBeans, registeredFilters } from './filters.js';
import type { Filter } from './filters.js';
import { pathPrefixesIn, prefixOf } from './prefixes.js';
import type { PathPrefix } from './prefixes.js';
import { Properties } from './properties.js';

interface Findings {
  routes: AnnotatedRoute<ControllerType>[];
  prefixes: PathPrefix[];
  filters: Filter[];
  isStart: boolean;
}

const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/;

/** Before Spring Boot 3, a last slash made no difference. */
const OLD_BOOT =
  /spring(framework)?[.-]?boot(-starter-parent|-dependencies)?\W{0,9}(artifactId\W{0,40})?version\W{1,9}[12]\./i;

const BASE_PATHS = ['server.servlet.context-path', 'spring.mvc.servlet.path', 'spring.webflux.base-path'];

export const spring: Framework<Findings> = {
  observer: { name: 'spring', family: 'java', observe },
  assemble(findings, repository) {
    const projects = projectsOf([...findings.keys()], (file) => findings.get(file)!.isStart, BUILD_FILE, repository);
    return { apps: projects.map((project) => appOf(project, findings, repository)) };
  },
};

function observe(file: ResolvedFile): Findings | undefined {
  const written = file.facts.declarations.flatMap(({ kind, decorators = [] }) => (kind === 'class' ? decorators : []));
  const isMarked = (name: RegExp): boolean => written.some((each) => name.test(each));
  const mayServe = isMarked(/^@?[\w.]*Controller\b/) || importsAny(file, /^org\.springframework\.web\.bind\./);
  const mayFilter = importsAny(file, /^(org\.springframework|(javax|jakarta)\.servlet)\./);
  const routes = mayServe ? annotatedRoutesIn(file, controllers) : [];
  const filters = mayFilter ? [...registeredFilters(file), ...filterBeans(file)] : [];
  const prefixes = mayFilter ? pathPrefixesIn(file) : [];
  const isStart = isMarked(/^@?[\w.]*\b(SpringBootApplication|EnableAutoConfiguration)\b/);
  return isStart || routes.length + filters.length + prefixes.length > 0
    ? { routes, filters, prefixes, isStart }
    : undefined;
}

function appOf(project: Project, findings: ReadonlyMap<string, Findings>, repository: RepositoryState): App {
  const found = project.files.map((file) => findings.get(file)!);
  const properties = new Properties(project.folder, repository);
  const base = BASE_PATHS.map((key) => properties.get(key) ?? '');
  const fullPath = (path: string): string => joinPaths(...base, properties.filled(path).replace(/^\/+(?=[/\0])/, ''));
  const isLenient = OLD_BOOT.test(project.build);
  const patternOf = (path: string): PathPattern =>
    new PathPattern(partsOf(fullPath(path)), { strictSlash: !isLenient || /.\/$/.test(path) });
  const filters = inRunningOrder(found.flatMap((each) => each.filters)).map((each) => stepsByUrl(each, patternOf));
  const prefixes = found.flatMap((each) => each.prefixes);
  const routes = found
    .flatMap((each) => each.routes)
    .map(({ method, path: own, steps, handler, details }): Route => {
      const prefix = prefixOf(details, prefixes);
      const path = prefix === '' ? own : joinPaths(prefix, own);
      const stepsFor = (url: string): RouteStep[] => [...filters.flatMap((each) => each(url)), ...steps, handler];
      return {
        method,
        path: fullPath(path),
        pattern: patternOf(path),
        file: handler.file,
        line: handler.line,
        stepsFor,
      };
    });
  const ordered = mostSpecificFirst(routes).sort((a, b) => vaguenessOf(a) - vaguenessOf(b));
  return { framework: 'spring', file: project.file, folder: project.folder, decodes: true, routes: ordered };
}

/** Spring counts the variables of a whole path, wherever they stand. What takes several segments comes last. */
function vaguenessOf({ path }: Route): number {
  const count = (sign: RegExp): number => path.match(sign)?.length ?? 0;
  return /\*\*|\{\*/.test(path) ? Number.MAX_SAFE_INTEGER : count(/\{[a-z_]/gi) + 100 * count(/\*(?![^{]*\})/g);
}

function inRunningOrder(filters: readonly Filter[]): Filter[] {
  const isReplaced = ({ isAutomatic, step }: Filter): boolean =>
    isAutomatic === true && filters.some((other) => !other.isAutomatic && other.step.symbol === step.symbol);
  const phase = ({ step }: Filter): number => Number(step.role === 'interceptor');
  return filters.filter((each) => !isReplaced(each)).sort((a, b) => phase(a) - phase(b) || a.order - b.order);
}

/** A filter with a pattern that is not known may apply. */
function stepsByUrl(
  { step, included, excluded }: Filter,
  patternOf: (path: string) => PathPattern,
): (url: string) => RouteStep[] {
  const [wanted, unwanted] = [included.map(patternOf), excluded.map(patternOf)];
  const isOpen = (paths: readonly string[]): boolean => paths.some((path) => path.includes(UNKNOWN_TEXT));
  return (url) => {
    const isWanted = wanted.length === 0 || wanted.some((pattern) => pattern.matches(url));
    if (unwanted.some((pattern) => pattern.matches(url)) || !(isWanted || isOpen(included))) return [];
    return markedIf(!isWanted || isOpen(excluded), [step]);
  };
}

/** `{id}`, `{id:\d+}`, `{*rest}`, `?`, `*` within a segment, and `**` for any number of segments. */
function partsOf(path: string): PathPart[] {
  const wildcards = (text: string): PathPart[] =>
    text.split(/(\/\*\*|[*?])/).map((piece): PathPart => {
      if (piece === '/**') return { kind: 'optional', parts: [{ kind: 'text', text: '/' }, { kind: 'rest' }] };
      if (piece === '?') return { kind: 'parameter', name: '', accepts: '[^/]' };
      return piece === '*' ? { kind: 'rest', inSegment: true } : { kind: 'text', text: piece };
    });
  const variable = (inside: string): PathPart[] => [
    inside.startsWith('*') ? { kind: 'optional', parts: [{ kind: 'rest' }] } : constrainedParameter(inside),
  ];
  return bracedParts(path, variable, wildcards);
}
