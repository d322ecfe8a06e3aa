/** The aliases of bundlers and test runners. Their configurations are code, which is read as text and never run. */
import type { ModuleHost } from '../../../model/language.js';
import { addTo } from '../../../model/lazy.js';
import { memoize } from '../../../model/memoize.js';
import { baseName, folderOf } from '../../../model/paths.js';
import { below, childOf, follow, upwards } from './paths.js';

const CONFIG_NAME =
  /^(?:(?:vite|vitest|svelte|nuxt|vue|next|astro|craco|rollup|rspack|rsbuild|babel|jest)\.config|webpack(?:\.[\w-]+)*)\.[cm]?[jt]s$|^\.babelrc(?:\.js)?$|^(?:package|jest\.config)\.json$/;
/** Deno's import maps are such tables too. */
const IMPORT_MAP_NAME = /^(?:deno\.jsonc?|import_map\.json)$/;
/** Where a package keeps such files besides its own folder. */
const CONFIG_FOLDER = /(?:^|\/)(?:build|config|webpack)$/;
const ALIAS_TABLE = /\b(?:alias|_moduleAliases|moduleNameMapper)["']?\s*[:=]\s*(?=[[{])/g;
const IMPORT_MAP_TABLE = /"imports"\s*:\s*(?=\{)/g;
/** A table that is never closed is read to the end of its file. */
const MOST_TABLES = 32;
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|\/\^(?:\\.|[^\\/\n])*\/|"[^"\n]*"|'[^'\n]*'|`[^`]*`|[\w$]+|\S/g;
/** What stands for the root before a path, and for the rest of the specifier after it. */
const AROUND_PATH = /^(?:\$\{[^}]*\}|<rootDir>)?\/?|\/?(?:\*|\$1)$/g;

interface Alias {
  /** The start of a specifier, up to a slash. */
  prefix: string;
  /** Where it may lead. What the path starts from is not evaluated, so there can be two. */
  places: string[];
}

export class BundlerAliases {
  private readonly configsByFolder = new Map<string, string[]>();

  constructor(private readonly host: ModuleHost) {
    for (const file of host.files) {
      if (!CONFIG_NAME.test(baseName(file)) && !IMPORT_MAP_NAME.test(baseName(file))) continue;
      const home = folderOf(file).replace(CONFIG_FOLDER, '');
      addTo(this.configsByFolder, home, file);
    }
  }

  /** Where the configurations in and above a folder send a specifier, the nearest first. */
  placesOf(specifier: string, folder: string): string[] {
    if (this.configsByFolder.size === 0) return [];
    return [...upwards(folder)].flatMap(this.aliasesIn).flatMap(({ prefix, places }) => {
      const rest = below(prefix, specifier);
      return rest === undefined ? [] : places.flatMap((place) => follow(place, rest) ?? []);
    });
  }

  private readonly aliasesIn = memoize((home: string): Alias[] =>
    (this.configsByFolder.get(home) ?? []).flatMap((file) => {
      const table = IMPORT_MAP_NAME.test(baseName(file)) ? IMPORT_MAP_TABLE : ALIAS_TABLE;
      return tableEntries(this.host.read(file) ?? '', table).flatMap((entry) => aliasOf(entry, [folderOf(file), home]));
    }),
  );
}

/** The tokens of each entry in `alias: { … }` and `alias: [ … ]`. */
function tableEntries(text: string, table: RegExp): string[][] {
  return [...text.matchAll(table)].slice(0, MOST_TABLES).flatMap(({ 0: head, index }) => {
    const entries: string[][] = [[]];
    let depth = 0;
    for (const [token] of text.slice(index + head.length + 1).matchAll(TOKEN)) {
      if ('([{'.includes(token)) depth++;
      else if (')]}'.includes(token) && --depth < 0) break;
      if (token === ',' && depth === 0) entries.push([]);
      else if (!/^\/[/*]/.test(token)) entries.at(-1)!.push(token);
    }
    return entries;
  });
}

function isString(token: string): boolean {
  return /^["'`]./s.test(token);
}

/** The fixed start of `@app`, `@app/*`, `@app$` or `^@app\/(.*)$`. */
function prefixOf(key: string): string {
  const plain = key.replaceAll('\\', '').replace(/^\^|(?<=[\w)])\$$/g, '');
  return plain.replace(/\/?(?:\*|\(\.[*+]\))?$/, '');
}

/** From `key: path.resolve(here, 'a', 'b')` or `{ find: 'key', replacement: … }`: the strings make the path. */
function aliasOf(entry: readonly string[], folders: readonly string[]): Alias[] {
  const [key = '', ...value] = entry[0] === '{' ? entry.slice(entry.indexOf('find') + 2) : entry;
  const prefix = prefixOf(/^["'`/]./s.test(key) ? key.slice(1, -1) : key);
  const steps = value.filter(isString).map((token) => token.slice(1, -1).replace(AROUND_PATH, ''));
  if (prefix === '' || steps.length === 0) return [];
  const written = steps.reduce(childOf, '');
  return [{ prefix, places: [...new Set(folders)].flatMap((folder) => follow(folder, written) ?? []) }];
}
