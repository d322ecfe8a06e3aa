import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { exportsOf, METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import type { Observer } from '../../framework.js';
import { booleanOf, listed, textOf, textsOf } from '../../shared/values.js';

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
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    if (NEXT_CONFIG.test(file.path)) return { config: configOf(file) };
    if (ROUTE_FILE.test(file.path)) {
      const exports = exportsOf(file, ROUTE_EXPORTS);
      return exports && { exports };
    }
    if (!MIDDLEWARE_FILE.test(file.path)) return undefined;
    const matcher = file.exported('config')?.entries()?.get('matcher');
    return {
      exports: exportsOf(file, ['default', 'middleware', 'proxy']),
      matchers: matcher && listed(matcher).map(({ item }) => matcherOf(item)),
    };
  },
};

function matcherOf(written: Expression): Matcher {
  const entries = written.entries();
  return {
    source: textOf(entries?.get('source') ?? written)!,
    conditional: entries?.has('has') || entries?.has('missing') || undefined,
  };
}

function configOf(file: ResolvedFile): NextConfig {
  const settings = exportedSettings(file);
  const rewrites = settings.get('rewrites')?.returned();
  const phases = rewrites?.entries() ?? new Map([['afterFiles', rewrites]]);
  return {
    basePath: textOf(settings.get('basePath')),
    pageExtensions: settings.get('pageExtensions')?.items() && textsOf(settings.get('pageExtensions')),
    rules: [
      ...rulesOf('redirect', settings.get('redirects')?.returned()),
      ...REWRITE_PHASES.flatMap((phase) => rulesOf(phase, phases.get(phase))),
    ],
  };
}

function rulesOf(phase: Rule['phase'], list: Expression | undefined): Rule[] {
  return listed(list).flatMap(({ item, conditional }): Rule[] => {
    const entries = item.entries();
    const destination = textOf(entries?.get('destination'));
    if (!entries?.has('source') || destination === undefined) return [];
    const withoutBasePath = booleanOf(entries.get('basePath')) === false || undefined;
    const matcher = matcherOf(item);
    const file = item.followed().path;
    return [{ ...matcher, conditional: conditional ?? matcher.conditional, phase, destination, withoutBasePath, file }];
  });
}
