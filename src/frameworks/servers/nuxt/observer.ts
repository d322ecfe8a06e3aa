import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { exportsOf } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings, settingAt } from '../../routes/by-files/settings.js';
import type { Observer } from '../../framework.js';
import { handlerOf } from '../../shared/handlers.js';
import type { Handler } from '../../shared/handlers.js';
import { booleanOf, listed, textOf } from '../../shared/values.js';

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
  middleware: (string | Handler)[];
  layout?: string | false;
  path?: string;
  aliases: string[];
  redirect?: string;
}

export interface NuxtFindings extends ModuleFindings {
  config?: NuxtConfig;
  page?: PageMeta;
  /** What a server handler runs first, as in `defineEventHandler({ onRequest: [auth], handler })`. */
  onRequest?: Handler[];
}

export const nuxtObserver: Observer<NuxtFindings> = {
  name: 'nuxt',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    if (NUXT_CONFIG.test(file.path)) return { config: configOf(file) };
    const page = /(^|\/)pages\//.test(file.path) ? pageMetaOf(file) : undefined;
    if (page) return { page };
    const exports = HANDLER_FILE.test(file.path) ? exportsOf(file, ['default']) : undefined;
    if (!exports) return undefined;
    const options = file.exported('default')?.followed().asCall()?.args[0]?.entries();
    const onRequest = listed(options?.get('onRequest') ?? options?.get('middleware')).map(({ item }) =>
      handlerOf(item),
    );
    const handler = options?.get('handler');
    if (handler) exports.default!.parts = [{ handler: handlerOf(handler) }];
    return { exports, onRequest: onRequest.length > 0 ? onRequest : undefined };
  },
};

function configOf(file: ResolvedFile): NuxtConfig {
  const settings = exportedSettings(file);
  const tables = [settings.get('routeRules'), settingAt(settings, 'nitro', 'routeRules')];
  const rules = tables
    .flatMap((table) => [...(table?.entries() ?? [])])
    .flatMap(([source, rule]) => ruleOf(source, rule));
  return {
    srcDir: settings.get('srcDir')?.text(),
    serverDir: settings.get('serverDir')?.text(),
    baseURL: textOf(settingAt(settings, 'app', 'baseURL')),
    layers: listed(settings.get('extends')).flatMap(({ item }) => item.text() ?? []),
    rules,
  };
}

function ruleOf(source: string, rule: Expression): NuxtConfig['rules'] {
  const options = rule.entries();
  const target = options?.get('redirect') ?? options?.get('proxy');
  const destination = textOf(target?.entries()?.get('to') ?? target);
  return destination === undefined
    ? []
    : [{ source, role: options!.has('redirect') ? 'redirect' : 'rewrite', destination }];
}

function pageMetaOf(file: ResolvedFile): PageMeta | undefined {
  const call = file.calls.find(({ name }) => name === 'definePageMeta');
  const meta = call && file.expression(call.term).asCall()?.args[0]?.entries();
  if (!meta) return undefined;
  return {
    line: call.line,
    middleware: listed(meta.get('middleware')).map(({ item }) => item.text() ?? handlerOf(item)),
    layout: booleanOf(meta.get('layout')) === false ? false : textOf(meta.get('layout')),
    path: textOf(meta.get('path')),
    aliases: listed(meta.get('alias')).flatMap(({ item }) => item.text() ?? []),
    redirect: textOf(meta.get('redirect')),
  };
}
