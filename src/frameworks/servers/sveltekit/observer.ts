import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { exportsOf, METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { ModuleFindings, Part } from '../../routes/by-files/modules.js';
import { exportedSettings, settingAt } from '../../routes/by-files/settings.js';
import type { Observer } from '../../framework.js';
import { handlerOf } from '../../shared/handlers.js';
import { calledExport } from '../../shared/packages.js';
import { listed, textOf } from '../../shared/values.js';
import { acceptedBy } from './matchers.js';

export const SVELTE_CONFIG = /(^|\/)svelte\.config\.[cm]?[jt]s$/;

const ROUTE_FILE = /(^|\/)\+(page|layout|server)[^/]*$/;
const HOOKS_FILE = /(^|\/)hooks(\.server)?(\/index)?\.[jt]s$/;
const MATCHER_FILE = /(^|\/)params\/\w+\.[jt]s$/;
const ROUTE_EXPORTS = ['default', 'load', 'actions', 'fallback', ...METHOD_EXPORTS];
const DEEPEST_SEQUENCE = 4;

/** Where an application differs from the usual layout. */
export interface KitConfig {
  base?: string;
  routes?: string;
  params?: string;
  serverHooks?: string;
}

export interface KitFindings extends ModuleFindings {
  config?: KitConfig;
  /** For a matcher: the regular expression for the values that it accepts. */
  accepts?: string;
}

export const kitObserver: Observer<KitFindings> = {
  name: 'sveltekit',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    if (SVELTE_CONFIG.test(file.path)) return { config: configOf(file) };
    if (ROUTE_FILE.test(file.path)) return { exports: exportsOf(file, ROUTE_EXPORTS, actionsOf) };
    if (MATCHER_FILE.test(file.path))
      return { exports: exportsOf(file, ['match']), accepts: acceptedBy(file.exported('match')) };
    const exports =
      HOOKS_FILE.test(file.path) && exportsOf(file, ['handle', 'reroute'], (_name, hook) => sequenceOf(hook));
    return exports ? { exports } : undefined;
  },
};

function configOf(file: ResolvedFile): KitConfig {
  const kit = exportedSettings(file).get('kit')?.entries();
  return {
    base: textOf(settingAt(kit, 'paths', 'base')),
    routes: settingAt(kit, 'files', 'routes')?.text(),
    params: settingAt(kit, 'files', 'params')?.text(),
    serverHooks: settingAt(kit, 'files', 'hooks', 'server')?.text(),
  };
}

function actionsOf(name: string, value: Expression): Part[] | undefined {
  const actions = name === 'actions' ? value.entries() : undefined;
  return (
    actions && [...actions].map(([key, action]) => ({ handler: { ...handlerOf(action), label: `actions.${key}` } }))
  );
}

/** The hooks of `sequence(first, second)`. */
function sequenceOf(hook: Expression, depth = 0): Part[] | undefined {
  const call = hook.followed();
  if (depth > DEEPEST_SEQUENCE || calledExport(call, /^@sveltejs\/kit(\/|$)/) !== 'sequence') return undefined;
  return call.asCall()!.args.flatMap((argument) => {
    const { term } = argument;
    const hooks = term?.[0] === 'spread' ? listed(argument.at(term[1])) : [{ item: argument }];
    return hooks.flatMap(({ item }) => sequenceOf(item, depth + 1) ?? [{ handler: handlerOf(item) }]);
  });
}
