import { Use } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';
import { mergesArguments } from '../routes/by-files/settings.js';
import { DEEPEST_KEY, shortValue, withoutReplaced } from './settings.js';
import type { Setting } from './settings.js';

const SCRIPT_CONFIG = /(^|\/)[\w.-]+\.config\.[cm]?[jt]s$/;
const DEEPEST_STEP = 24;
/** Of a value that is shown. Past it stands `…`. */
const DEEPEST_VALUE = 5;
/** Objects that hold each other twice over multiply their keys, and must come to an end. */
const MOST_KEYS = 20_000;

/** A value that facts cannot tell. It is replaced by its source text, where that is found. */
export const COMPUTED = 'computed';

/** Terms have no lines, so a setting's line is found later: by looking for these keys in turn, from `line` on. */
export interface ScriptSetting extends Setting {
  trail: string[];
}

/** The values that lead to the one being read. */
type Above = readonly string[];

type Anchor = Pick<ScriptSetting, 'file' | 'line' | 'trail'>;

/** The settings that a `*.config.ts` exports, read from its facts and never run. */
export const scriptSettings: Observer<ScriptSetting[]> = {
  name: 'config',
  makes: () => ['config'],
  leads: () => undefined,
  observe(file) {
    const exported = SCRIPT_CONFIG.test(file.path) ? file.mainExport() : undefined;
    const settings = exported ? settingsOf(exported, [], { file: file.path, line: 1, trail: [] }, []) : [];
    return settings.length > 0 ? [...settings, ...assignments(file)] : undefined;
  },
};

/** `config.build.minify = false`, on the object that is exported. */
function assignments(file: ResolvedFile): ScriptSetting[] {
  const exported = file.mainExport()!;
  const objects = [exported, exported.returned(), ...(exported.followed().asCall()?.args ?? [])];
  const identities = new Set(objects.flatMap((object) => (object?.entries() ? [object.identity()] : [])));
  return file.facts.references.flatMap(({ kind, term, line, flags }) => {
    const keys: string[] = [];
    let member = kind === 'write' ? file.expression(term).asMember() : undefined;
    for (; member && !identities.has(member.owner.identity()); member = member.owner.asMember())
      keys.unshift(member.name);
    if (!member) return [];
    const path = [member.name, ...keys];
    const conditional = (flags & Use.Conditional) !== 0 || undefined;
    return [{ key: path.join('.'), value: COMPUTED, file: file.path, line, trail: path.slice(-1), conditional }];
  });
}

/** The settings below a key, from an object, a function that returns one, or a call that wraps or merges some. */
function settingsOf(expression: Expression, keys: readonly string[], outer: Anchor, above: Above): ScriptSetting[] {
  const end = expression.followed();
  const inside = entered(end, above);
  if (!inside || above.length > DEEPEST_STEP || keys.length >= DEEPEST_KEY) return [];
  const anchor = anchorOf(end, outer);
  const properties = end.properties();
  if (properties) return propertySettings(properties, keys, anchor, inside);
  // Below the top, a call or a function is a value of its own, like a plugin.
  if (keys.length > 0) return [];
  const call = end.asCall();
  const returned = (call?.callee ?? end).returned();
  const each = (call?.args ?? []).map((argument) => settingsOf(argument, keys, anchor, inside));
  const given =
    call && mergesArguments(call.callee.label()) ? each.flat() : (each.find((found) => found.length > 0) ?? []);
  return [...(returned ? settingsOf(returned, keys, anchor, inside) : []), ...given];
}

function propertySettings(
  properties: readonly [string, Expression][],
  keys: readonly string[],
  outer: Anchor,
  above: Above,
): ScriptSetting[] {
  let settings: ScriptSetting[] = [];
  const written = new Set<string>();
  for (const [name, property] of properties) {
    if (settings.length > MOST_KEYS) {
      return [...settings, { ...outer, key: [...keys, '…'].join('.'), value: `keys past ${MOST_KEYS} were not read` }];
    }
    const value = property.written();
    // The properties of a module lie in its file.
    const anchor = property.path === outer.file ? outer : { file: property.path, line: 1, trail: [] };
    const place = { ...anchor, trail: [...anchor.trail, name] };
    const path = [...keys, name];
    const added =
      name === ''
        ? spreadSettings(value, keys, anchor, above)
        : [
            { ...place, key: path.join('.'), value: shortValue(valueText(value, [])) },
            ...settingsOf(value, path, place, above),
          ];
    if (added.some(({ key }) => written.has(key)))
      settings = withoutReplaced(settings, added, () => false) as ScriptSetting[];
    else for (const setting of added) settings.push(setting);
    for (const { key } of added) written.add(key);
  }
  return settings;
}

/** What a spread adds: an object, what a function returns, or one of several. */
function spreadSettings(value: Expression, keys: readonly string[], anchor: Anchor, above: Above): ScriptSetting[] {
  const choices = value.choices();
  // A literal is spread only to leave it out on a condition: `...(isCi && { retries: 2 })`.
  const conditional = choices !== undefined || value.term?.[0] === 'object' || undefined;
  return (choices ?? [value]).flatMap((choice) => {
    const made = keys.length > 0 ? choice.followed().asCall()?.callee.returned() : undefined;
    const settings = settingsOf(made ?? choice, keys, anchor, above);
    return conditional ? settings.map((setting) => ({ ...setting, conditional })) : settings;
  });
}

/** Nothing, for an object that is inside itself. */
function entered({ path, id }: Expression, above: Above): Above | undefined {
  return above.includes(`${path}@${id}`) ? undefined : [...above, `${path}@${id}`];
}

/** The search starts anew where a value lies in a variable or in another file. */
function anchorOf(end: Expression, outer: Anchor): Anchor {
  const line = end.holderLine();
  return line !== undefined || end.path !== outer.file ? { file: end.path, line: line ?? 1, trail: [] } : outer;
}

/** A value as code. What depends on a condition is shown with all that it may be. */
function valueText(value: Expression, above: Above): string {
  const inside = value.choices() ? [...above, ''] : entered(value.followed(), above);
  const inner = (each: Expression): string => valueText(each.written(), inside!);
  if (!inside || above.length > DEEPEST_VALUE) return '…';
  const options = value.choices();
  if (options) return `one of ${options.map(inner).join(', ')}`;
  const text = value.text();
  if (text !== undefined) return JSON.stringify(text.replaceAll(UNKNOWN_TEXT, '${…}'));
  const items = value.items();
  if (items) return `[${items.map(inner).join(', ')}]`;
  const entries = value.entries();
  if (entries) return `{ ${[...entries].map(([name, each]) => `${name}: ${inner(each)}`).join(', ')} }`;
  const label = value.followed().label();
  return label === '…' ? (value.isFunction() ? 'a function' : COMPUTED) : label;
}
