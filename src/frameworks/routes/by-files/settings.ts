import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { mergesArguments } from '../../shared/values.js';

const DEEPEST_WRAPPER = 8;

export type Settings = ReadonlyMap<string, Expression>;

/** The top-level settings that a configuration file exports. */
export function exportedSettings(file: ResolvedFile): Settings {
  return settingsIn(file.mainExport(), 0);
}

/** From an object, a function that returns one, or plugins that wrap one: `withMdx(withImages(config))`. */
function settingsIn(expression: Expression | undefined, depth: number): Settings {
  if (!expression || depth > DEEPEST_WRAPPER) return new Map();
  const choices = expression.choices();
  const entries = choices ? undefined : expression.entries();
  if (entries) return entries;
  const call = expression.followed().asCall();
  const inner = (each: Expression | undefined): Settings => settingsIn(each, depth + 1);
  if (choices || !call) return merged((choices?.toReversed() ?? [expression.returned()]).map(inner));
  const given = call.args.map(inner).filter(({ size }) => size > 0);
  return merged([inner(call.callee.returned()), ...(mergesArguments(call.callee) ? given : given.slice(0, 1))]);
}

function merged(parts: readonly Settings[]): Settings {
  return new Map(parts.flatMap((part) => [...part]));
}

/** The value of a nested key. */
export function settingAt(settings: Settings | undefined, ...keys: string[]): Expression | undefined {
  const [first = '', ...rest] = keys;
  const value = settings?.get(first);
  return rest.length === 0 ? value : settingAt(value?.entries(), ...rest);
}
