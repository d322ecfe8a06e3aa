import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer, RouteStep } from '../../framework.js';
import { exportsOf } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import { handlerStep } from '../../routes/handlers.js';
import { exportedValue } from '../../values/idioms/typescript.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import { entriesIn, entryOf, flattened, givenText, textsIn, truthOf } from '../../values/value.js';
import type { Value } from '../../values/value.js';

export const NUXT_CONFIG = /(^|\/)nuxt\.config\.[cm]?[jt]s$/;

const HANDLER_FILE = /(^|\/)(server\/(api|routes)|middleware)\//;

export interface NuxtConfig {
  srcDir?: string;
  serverDir?: string;
  baseURL?: string;
  /** The folders that it extends. */
  layers: string[];
  /** The `routeRules` that send a request elsewhere. */
  rules: { source: string; role: 'redirect' | 'rewrite'; destination: string }[];
}

/** What `definePageMeta` says. */
export interface PageMeta {
  line: number;
  /** By name, or written in place. */
  middleware: (string | RouteStep)[];
  layout?: string | false;
  path?: string;
  aliases: string[];
  redirect?: string;
}

export interface NuxtFindings extends ModuleFindings {
  config?: NuxtConfig;
  page?: PageMeta;
  /** What a server handler runs first, as in `defineEventHandler({ onRequest: [auth], handler })`. */
  onRequest?: RouteStep[];
}

export const nuxtObserver: Observer<NuxtFindings> = {
  name: 'nuxt',
  family: 'typescript',
  observe(file) {
    if (NUXT_CONFIG.test(file.path)) return { config: configOf(file) };
    const page = /(^|\/)pages\//.test(file.path) ? pageMetaOf(file) : undefined;
    if (page) return { page };
    const exports = HANDLER_FILE.test(file.path) ? exportsOf(file, ['default']) : undefined;
    if (!exports) return undefined;
    const main = exportedValue(file, 'default');
    const [options] = (main?.via ?? (main?.is === 'call' ? main : undefined))?.args ?? [];
    const at = { file: file.path, line: exports.default!.line };
    const hooks = flattened([entryOf(options, 'onRequest') ?? entryOf(options, 'middleware')]);
    const handler = entryOf(options, 'handler');
    if (handler) exports.default!.parts = [{ step: handlerStep('handler', handler, at) }];
    return {
      exports,
      onRequest: hooks.length > 0 ? hooks.map((hook) => handlerStep('onRequest', hook, at)) : undefined,
    };
  },
};

function configOf(file: ResolvedFile): NuxtConfig {
  const settings = exportedSettings(file, moduleScope(file));
  const tables = [entryOf(settings, 'routeRules'), entryOf(settings, 'nitro', 'routeRules')];
  return {
    srcDir: textsIn(entryOf(settings, 'srcDir'))[0],
    serverDir: textsIn(entryOf(settings, 'serverDir'))[0],
    baseURL: givenText(entryOf(settings, 'app', 'baseURL')),
    layers: textsIn(entryOf(settings, 'extends')),
    rules: tables.flatMap((table) => [...entriesIn(table)]).flatMap(([source, rule]) => ruleOf(source, rule)),
  };
}

function ruleOf(source: string, rule: Value): NuxtConfig['rules'] {
  const redirect = entryOf(rule, 'redirect');
  const target = redirect ?? entryOf(rule, 'proxy');
  const destination = givenText(entryOf(target, 'to') ?? target);
  return destination === undefined ? [] : [{ source, role: redirect ? 'redirect' : 'rewrite', destination }];
}

function pageMetaOf(file: ResolvedFile): PageMeta | undefined {
  const [call] = readCalls(
    file,
    ({ name }) => name === 'definePageMeta',
    (site) => [site.call],
  );
  const [meta] = call?.args ?? [];
  if (!call || meta?.is !== 'dictionary') return undefined;
  const layout = entryOf(meta, 'layout');
  return {
    line: call.line,
    middleware: flattened([entryOf(meta, 'middleware')]).map((each) =>
      each.is === 'text' ? each.text : handlerStep('middleware', each, { file: file.path, line: call.line }),
    ),
    layout: truthOf(layout) === false ? false : givenText(layout),
    path: givenText(entryOf(meta, 'path')),
    aliases: textsIn(entryOf(meta, 'alias')),
    redirect: givenText(entryOf(meta, 'redirect')),
  };
}
