import type { ResolvedFile } from '../../../resolve/index.js';
import { returnedBy } from '../../values/calls.js';
import { asDictionary, defaultExportOf } from '../../values/idioms/typescript.js';
import type { Scope } from '../../values/scope.js';
import { labelOf } from '../../values/value.js';
import type { Dictionary, Value } from '../../values/value.js';
import { moduleValue } from '../../values/variables.js';

const DEEPEST_WRAPPER = 16;

/** The settings that a configuration file exports. */
export function exportedSettings(file: ResolvedFile, scope: Scope): Dictionary {
  return settingsIn(defaultExportOf(moduleValue(file, scope), scope), scope, 0);
}

/** From an object, a function that returns one, or plugins that wrap one: `withMdx(withImages(config))`. */
function settingsIn(value: Value | undefined, scope: Scope, depth: number): Dictionary {
  const inner = (each: Value | undefined): Dictionary => settingsIn(each, scope, depth + 1);
  if (!value || depth > DEEPEST_WRAPPER) return merged([]);
  if (value.choices) return merged(value.choices.toReversed().map(inner));
  const own = asDictionary(defaultExportOf(value, scope), scope) ?? inner(returnedBy(value, scope));
  const call = value.is === 'call' ? value : value.via;
  // What a function of the repository makes of its arguments is known, unless it hands them to a dependency.
  if (!call || (value.is === 'dictionary' && !value.isOpen)) return own;
  const given = call.args.map(inner).filter(({ pairs }) => pairs.length > 0);
  const around = call === value && value.via ? value.via.args.map(inner) : [];
  return merged([...around.slice(0, 1), ...(mergesArguments(labelOf(call.callee)) ? given : given.slice(0, 1)), own]);
}

function merged(parts: readonly Dictionary[]): Dictionary {
  return { is: 'dictionary', pairs: parts.flatMap(({ pairs }) => pairs) };
}

/** Whether a function merges all its arguments. Those of a plugin are the configuration, and then its own options. */
export function mergesArguments(name: string): boolean {
  return /merge|assign|extend/i.test(name);
}
