// Which files `@fastify/autoload` takes from a folder, in which order, and under which prefix.
import path from 'node:path';
import { baseName, folderOf, foldersAround } from '../../model/paths.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { optionsOf, pathsOf } from '../routers/arguments.js';
import type { Argument, Options } from '../routers/arguments.js';
import type { Exports } from '../routers/exports.js';
import { joinPaths } from '../shared/path-pattern.js';
import { matcherOf } from '../shared/expressions.js';

const INDEX = /^index\.\w+$/i;
const HOOKS = /^[_.]?auto_?hooks\.\w+$/i;

export interface Autoloaded {
  file: string;
  plugin: Argument;
  prefix: string;
  /** The `autohooks` plugins that apply to it, the outermost first. */
  hooks: Argument[];
  /** An option or a neighbouring index file leaves it out. */
  isSkipped: boolean;
}

/** `from` is the file that registers the loader. */
export function autoloaded(from: string, options: Options, modules: ReadonlyMap<string, Exports>): Autoloaded[] {
  const folder = folderNamed(pathsOf(options.dir, false)?.[0] ?? UNKNOWN_TEXT, from, modules);
  if (folder === undefined) return [];
  const inside = [...modules].flatMap(([file, exports]) =>
    file.startsWith(`${folder}/`) ? [{ file, name: file.slice(folder.length + 1), exports }] : [],
  );
  const inFolder = (own: string, pattern: RegExp) =>
    inside.find(({ name }) => folderOf(name) === own && pattern.test(baseName(name)));
  const hooksFor = (name: string): Argument[] => {
    const folders = isOn(options.cascadeHooks) ? foldersAround(name).toReversed() : [folderOf(name)];
    const hooks = folders.flatMap((each) => inFolder(each, HOOKS)?.exports.default ?? []);
    return isOn(options.overwriteHooks) ? hooks.slice(-1) : hooks;
  };
  return inside
    .filter(({ name }) => !isOn(options.autoHooks) || !HOOKS.test(baseName(name)))
    .sort((a, b) => Number(orderOf(a.name) > orderOf(b.name)) - Number(orderOf(a.name) < orderOf(b.name)))
    .map(({ file, name, exports }) => {
      const index = options.indexPattern ? undefined : inFolder(folderOf(name), INDEX);
      const isBesideIndex = index !== undefined && index.name !== name;
      return {
        file,
        plugin: exports.default,
        prefix: prefixOf(folderOf(name), exports, options),
        hooks: isOn(options.autoHooks) ? hooksFor(name) : [],
        isSkipped: isBesideIndex || HOOKS.test(baseName(name)) || isOff(exports.autoload) || isIgnored(name, options),
      };
    });
}

/** The start of a `dir` is computed: it is mostly the file's own folder, and else one around that. */
function folderNamed(dir: string, from: string, modules: ReadonlyMap<string, Exports>): string | undefined {
  const relative = dir.replace(new RegExp(`^${UNKNOWN_TEXT}/`), '');
  return foldersAround(from)
    .map((start) => path.posix.join(start, relative, '.'))
    .find((folder) => [...modules.keys()].some((file) => file.startsWith(`${folder}/`)));
}

/** The files of a folder come before its subfolders. */
function orderOf(name: string): string {
  return `${folderOf(name).replaceAll('/', ' ')}\n${baseName(name)}`;
}

function prefixOf(folder: string, exports: Exports, options: Options): string {
  const textOf = (value: Argument | undefined): string | undefined => pathsOf(value, true)?.[0];
  const isComputed = options.dirNameRoutePrefix !== undefined && options.dirNameRoutePrefix.is !== 'text';
  const ofFolder = isOff(options.dirNameRoutePrefix) ? '' : isComputed && folder !== '' ? UNKNOWN_TEXT : folder;
  const common = textOf(optionsOf(options.options).prefix ?? optionsOf(exports.autoConfig).prefix) ?? '';
  const prefix = textOf(exports.prefixOverride) ?? joinPaths(common, textOf(exports.autoPrefix) ?? ofFolder);
  if (!isOn(options.routeParams)) return prefix;
  return prefix.includes('__') ? prefix.replaceAll('__', ':') : prefix.replaceAll('/_', '/:');
}

function isIgnored(name: string, { ignorePattern, ignoreFilter, matchFilter, maxDepth }: Options): boolean {
  const isTooDeep = maxDepth?.is === 'text' && name.split('/').length - 1 > Number(maxDepth.text);
  const isNamed = name.split('/').some((part) => passes(part, ignorePattern)) || passes(name, ignorePattern);
  return (
    isTooDeep || (isNamed ?? false) || passes(`/${name}`, ignoreFilter) || passes(`/${name}`, matchFilter) === false
  );
}

/** Nothing is known of a filter that is a function. */
function passes(name: string, filter: Argument | undefined): boolean | undefined {
  if (filter?.is !== 'text') return undefined;
  if (filter.expression === undefined) return name.includes(filter.text);
  return matcherOf(filter.expression)(name) !== undefined;
}

function isOn(option: Argument | undefined): boolean {
  return option !== undefined && !isOff(option);
}

function isOff(option: Argument | undefined): boolean {
  return option?.is === 'text' && option.text === 'false';
}
