import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { exportsOf, METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import { returnedBy } from '../../values/calls.js';
import { exportedValue } from '../../values/idioms/typescript.js';
import { moduleScope } from '../../values/scope.js';
import { entriesIn, entryOf, flattened, givenText, textOf, truthOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

export const NEXT_CONFIG = /(^|\/)next\.config\.[cm]?[jt]s$/;
export const DATA_EXPORTS = ['getServerSideProps', 'getStaticProps'];

const ROUTE_FILE = /(^|\/)pages\/|(^|\/)app\/(.*\/)?(page|route|layout|template)\.[\w.]+$/;
const MIDDLEWARE_FILE = /(^|\/)(middleware|proxy)\.[\w.]+$/;
const ROUTE_EXPORTS = ['default', ...METHOD_EXPORTS, ...DATA_EXPORTS];
const REWRITE_PHASES = ['beforeFiles', 'afterFiles', 'fallback'] as const;

/** The paths that a middleware, redirect or rewrite applies to. */
export interface Matcher {
  source: string;
  /** It also asks for a header, a cookie or a query. */
  conditional?: boolean;
}

export interface Rule extends Matcher {
  phase: 'redirect' | (typeof REWRITE_PHASES)[number];
  destination: string;
  withoutBasePath?: boolean;
  file: string;
}

export interface NextConfig {
  basePath?: string;
  pageExtensions?: string[];
  rules: Rule[];
}

export interface NextFindings extends ModuleFindings {
  config?: NextConfig;
  matchers?: Matcher[];
}

export const nextObserver: Observer<NextFindings> = {
  name: 'next',
  family: 'typescript',
  observe(file) {
    if (NEXT_CONFIG.test(file.path)) return { config: configOf(file) };
    if (ROUTE_FILE.test(file.path)) {
      const exports = exportsOf(file, ROUTE_EXPORTS);
      return exports && { exports };
    }
    if (!MIDDLEWARE_FILE.test(file.path)) return undefined;
    const matcher = entryOf(exportedValue(file, 'config'), 'matcher');
    return {
      exports: exportsOf(file, ['default', 'middleware', 'proxy']),
      matchers: matcher && flattened([matcher]).map(matcherOf),
    };
  },
};

function matcherOf(written: Value): Matcher {
  const asksMore = entryOf(written, 'has') ?? entryOf(written, 'missing');
  return { source: textOf(entryOf(written, 'source') ?? written), conditional: asksMore && true };
}

function configOf(file: ResolvedFile): NextConfig {
  const scope = moduleScope(file);
  const settings = exportedSettings(file, scope);
  const rewrites = returnedBy(entryOf(settings, 'rewrites'), scope);
  const phases = rewrites?.is === 'dictionary' ? entriesIn(rewrites) : new Map([['afterFiles', rewrites]]);
  const extensions = entryOf(settings, 'pageExtensions');
  return {
    basePath: givenText(entryOf(settings, 'basePath')),
    pageExtensions: extensions?.is === 'list' ? extensions.items.map(textOf) : undefined,
    rules: [
      ...rulesOf('redirect', returnedBy(entryOf(settings, 'redirects'), scope)),
      ...REWRITE_PHASES.flatMap((phase) => rulesOf(phase, phases.get(phase))),
    ],
  };
}

function rulesOf(phase: Rule['phase'], list: Value | undefined): Rule[] {
  return flattened([list]).flatMap((item): Rule[] => {
    const destination = givenText(entryOf(item, 'destination'));
    if (item.is !== 'dictionary' || !item.file || !entryOf(item, 'source') || destination === undefined) return [];
    const withoutBasePath = truthOf(entryOf(item, 'basePath')) === false || undefined;
    const { source, conditional = item.conditional } = matcherOf(item);
    return [{ source, conditional, phase, destination, withoutBasePath, file: item.file }];
  });
}
