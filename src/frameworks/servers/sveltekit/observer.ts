import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { exportsOf, METHOD_EXPORTS } from '../../routes/by-files/modules.js';
import type { ModuleFindings } from '../../routes/by-files/modules.js';
import { exportedSettings } from '../../routes/by-files/settings.js';
import { returnedBy } from '../../values/calls.js';
import { exportedValue } from '../../values/idioms/typescript.js';
import { moduleScope } from '../../values/scope.js';
import { calledName, entriesIn, entryOf, flattened, givenText, textsIn } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { acceptedBy } from './matchers.js';

export const SVELTE_CONFIG = /(^|\/)svelte\.config\.[cm]?[jt]s$/;

const ROUTE_FILE = /(^|\/)\+(page|layout|server)[^/]*$/;
const HOOKS_FILE = /(^|\/)hooks(\.server)?(\/index)?\.[jt]s$/;
const MATCHER_FILE = /(^|\/)params\/\w+\.[jt]s$/;
const ROUTE_EXPORTS = ['default', 'load', 'actions', 'fallback', ...METHOD_EXPORTS];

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
  family: 'typescript',
  observe(file) {
    if (SVELTE_CONFIG.test(file.path)) return { config: configOf(file) };
    if (ROUTE_FILE.test(file.path)) return { exports: exportsOf(file, ROUTE_EXPORTS, actionsOf) };
    if (MATCHER_FILE.test(file.path))
      return {
        exports: exportsOf(file, ['match']),
        accepts: acceptedBy(returnedBy(exportedValue(file, 'match'), moduleScope(file))),
      };
    const exports =
      HOOKS_FILE.test(file.path) && exportsOf(file, ['handle', 'reroute'], (_name, hook) => sequenceOf(hook));
    return exports ? { exports } : undefined;
  },
};

function configOf(file: ResolvedFile): KitConfig {
  const kit = entryOf(exportedSettings(file, moduleScope(file)), 'kit');
  const [routes, params, serverHooks] = [['routes'], ['params'], ['hooks', 'server']].map(
    (keys) => textsIn(entryOf(kit, 'files', ...keys))[0],
  );
  return { base: givenText(entryOf(kit, 'paths', 'base')), routes, params, serverHooks };
}

function actionsOf(name: string, value: Value): Value[] | undefined {
  if (name !== 'actions' || value.is !== 'dictionary') return undefined;
  return [...entriesIn(value)].map(([key, action]) => ({ ...action, holder: { name: `actions.${key}` } }));
}

/** The hooks of `sequence(first, second)`. */
function sequenceOf(hook: Value): Value[] | undefined {
  if (hook.is !== 'call' || !/^@sveltejs\/kit\b.*\.sequence$/.test(calledName(hook))) return undefined;
  return flattened(hook.args).flatMap((each) => sequenceOf(each) ?? [each]);
}
