import { WHOLE_MODULE } from '../../model/facts.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';

const DEEPEST_WRAPPER = 8;

export type Settings = ReadonlyMap<string, Expression>;

/** The top-level settings that a configuration file exports. */
export function exportedSettings(file: ResolvedFile): Settings {
  return settingsIn(file.exported('default') ?? file.exported(WHOLE_MODULE), 0);
}

/** From an object, a function that returns one, or plugins that wrap one: `withMdx(withImages(config))`. */
function settingsIn(expression: Expression | undefined, depth: number): Settings {
  if (!expression || depth > DEEPEST_WRAPPER) return new Map();
  const options = expression.options();
  const call = expression.followed().asCall();
  const sources = options?.toReversed() ?? (call ? [call.callee.returned(), ...call.args] : [expression.returned()]);
  return (
    (options ? undefined : expression.entries()) ?? new Map(sources.flatMap((each) => [...settingsIn(each, depth + 1)]))
  );
}

/** The value of a nested key. */
export function settingAt(settings: Settings | undefined, ...keys: string[]): Expression | undefined {
  const [first = '', ...rest] = keys;
  const value = settings?.get(first);
  return rest.length === 0 ? value : settingAt(value?.entries(), ...rest);
}
