// Which files `@fastify/autoload` takes from a folder, in which order, and under which prefix.
import path from 'node:path';
import { WHOLE_MODULE } from '../../../model/facts.js';
import { groupBy } from '../../../model/groups.js';
import { baseName, folderOf, foldersAround } from '../../../model/paths.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { matcherOf } from '../../routes/paths/expressions.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { evaluate } from '../../values/evaluate.js';
import { scopeIn } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { entryOf, expressionOf, givenText, textOf, truthOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';

const INDEX = /^index\.\w+$/i;
const HOOKS = /^[_.]?auto_?hooks\.\w+$/i;

export interface Autoloaded {
  file: string;
  line: number;
  plugin: Value;
  prefix: string;
  /** The `autohooks` plugins that apply to it, the outermost first. */
  hooks: Value[];
  /** An option or a neighbouring index file leaves it out. */
  isSkipped: boolean;
}

/** Gives an option of the loader, or a setting that a file exports beside its plugin. */
type Options = (name: string) => Value | undefined;

export function autoloaded(written: Value | undefined, scope: Scope): Autoloaded[] {
  const option: Options = (name) => entryOf(written, name);
  const folder = folderNamed(textOf(option('dir') ?? UNKNOWN), scope.file);
  const inside = (folder === undefined ? [] : scope.file.pathsUnder(folder)).flatMap((file) => {
    const loaded = file === scope.file.path ? undefined : moduleAt(file, scope);
    return loaded ? [{ ...loaded, file, name: path.posix.relative(folder!, file) }] : [];
  });
  const byFolder = groupBy(inside, ({ name }) => folderOf(name));
  const inFolder = (own: string, pattern: RegExp) =>
    byFolder.get(own)?.find(({ name }) => pattern.test(baseName(name)));
  const hooksFor = (name: string): Value[] => {
    const folders = isOn(option('cascadeHooks')) ? foldersAround(name).toReversed() : [folderOf(name)];
    const hooks = folders.flatMap((each) => inFolder(each, HOOKS)?.plugin ?? []);
    return isOn(option('overwriteHooks')) ? hooks.slice(-1) : hooks;
  };
  return inside
    .sort((a, b) => Number(orderOf(a.name) > orderOf(b.name)) - Number(orderOf(a.name) < orderOf(b.name)))
    .map(({ file, line, name, plugin, setting }) => {
      const index = option('indexPattern') ? undefined : inFolder(folderOf(name), INDEX);
      const isBesideIndex = index !== undefined && index.name !== name;
      const isOff = truthOf(setting('autoload')) === false;
      return {
        file,
        line,
        plugin,
        prefix: prefixOf(folderOf(name), setting, option),
        hooks: isOn(option('autoHooks')) ? hooksFor(name) : [],
        isSkipped: isBesideIndex || HOOKS.test(baseName(name)) || isOff || isIgnored(name, option),
      };
    });
}

function moduleAt(at: string, from: Scope): { plugin: Value; line: number; setting: Options } | undefined {
  const file = from.file.other(at)!;
  const { aliases, declarations } = file.facts;
  const main = aliases.find(({ name, reach }) => reach !== 'inside' && (name === 'default' || name === WHOLE_MODULE));
  const scope = scopeIn(file, undefined, from);
  const setting: Options = (name) => {
    // It may be assigned to the plugin: `plugin.autoPrefix = '/a'`.
    const term =
      file.exported(name)?.id ?? declarations.find((each) => each.name === name && each.kind === 'property')?.type;
    return term === undefined ? undefined : evaluate(term, scope);
  };
  return main && { plugin: evaluate(main.target, scope), line: main.line, setting };
}

/** The start of a `dir` is computed: it is mostly the file's own folder, and else one around that. */
function folderNamed(dir: string, from: ResolvedFile): string | undefined {
  const relative = dir.replace(new RegExp(`^${UNKNOWN_TEXT}/`), '');
  return foldersAround(from.path)
    .map((start) => path.posix.join(start, relative, '.'))
    .find((folder) => from.pathsUnder(folder).length > 0);
}

/** The files of a folder come before its subfolders. */
function orderOf(name: string): string {
  return `${folderOf(name).replaceAll('/', ' ')}\n${baseName(name)}`;
}

function prefixOf(folder: string, setting: Options, option: Options): string {
  const named = option('dirNameRoutePrefix');
  const isComputed = named !== undefined && truthOf(named) === undefined;
  const ofFolder = truthOf(named) === false ? '' : isComputed && folder !== '' ? UNKNOWN_TEXT : folder;
  const common = givenText(entryOf(option('options'), 'prefix') ?? entryOf(setting('autoConfig'), 'prefix')) ?? '';
  const prefix =
    givenText(setting('prefixOverride')) ?? joinPaths(common, givenText(setting('autoPrefix')) ?? ofFolder);
  if (!isOn(option('routeParams'))) return prefix;
  return prefix.includes('__') ? prefix.replaceAll('__', ':') : prefix.replaceAll('/_', '/:');
}

function isIgnored(name: string, option: Options): boolean {
  const isTooDeep = name.split('/').length - 1 > Number(textOf(option('maxDepth') ?? UNKNOWN));
  const isNamed = [...name.split('/'), name].some((part) => passes(part, option('ignorePattern')));
  return (
    isTooDeep ||
    isNamed ||
    passes(`/${name}`, option('ignoreFilter')) ||
    passes(`/${name}`, option('matchFilter')) === false
  );
}

/** Nothing is known of a filter that is a function. */
function passes(name: string, filter: Value | undefined): boolean | undefined {
  const source = expressionOf(filter);
  if (source !== undefined) return matcherOf(source)(name) !== undefined;
  return filter?.is === 'text' ? name.includes(filter.text) : undefined;
}

function isOn(option: Value | undefined): boolean {
  return option !== undefined && truthOf(option) !== false;
}
