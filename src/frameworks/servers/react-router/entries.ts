import path from 'node:path';
import { readTable } from '../../routes/by-table.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { returnedBy } from '../../values/calls.js';
import type { Scope } from '../../values/scope.js';
import { entryOf, givenText, isCode, lastName, libraryNameOf, textsIn, truthOf } from '../../values/value.js';
import type { Call, Value } from '../../values/value.js';

const HELPERS = /^@react-router\/dev(\/routes)?\./;

/** For each package that makes routes of the files in a folder: its convention, and its option that names the folder. */
const SCANNERS = new Map<string | undefined, [Convention, string]>([
  ['@react-router/fs-routes', ['flat', 'rootDirectory']],
  ['react-router-auto-routes', ['folders', 'routesDir']],
  ['@remix-run/v1-route-convention', ['nested', 'routesDirectory']],
  ['remix-flat-routes', ['hybrid', 'routeDir']],
]);

export type Convention = 'flat' | 'hybrid' | 'folders' | 'nested';

/** A route module, by its path from the application's folder. */
export interface ModuleEntry {
  file: string;
  path?: string;
  isIndex?: boolean;
  conditional?: boolean;
  children: Entry[];
}

/** Stands for the routes that the files of a folder make. */
export interface FolderEntry {
  convention: Convention;
  folder: string;
  ignored: string[];
  path?: string;
  conditional?: boolean;
}

export type Entry = ModuleEntry | FolderEntry;

export function entriesOf(list: Value | undefined, scope: Scope): Entry[] {
  return readTable<Entry>(list, undefined, (item, below) =>
    entriesOfItem(item, (inner) => below(inner), scope).map((entry) =>
      item.conditional ? { ...entry, conditional: true } : entry,
    ),
  );
}

function entriesOfItem(item: Value, inner: (list: Value | undefined) => Entry[], scope: Scope): Entry[] {
  if (item.is === 'dictionary') {
    const place = { path: givenText(entryOf(item, 'path')), isIndex: truthOf(entryOf(item, 'index')) };
    return moduleEntry(textsIn(entryOf(item, 'file'))[0], place, inner(entryOf(item, 'children')));
  }
  if (item.is !== 'call') return isCode(item) ? inner(returnedBy(item, scope)) : [];
  const name = libraryNameOf(item.callee);
  const scanner = SCANNERS.get(name.split('.')[0]);
  if (scanner) return [folderEntry(...scanner, item.args)];
  const [first, second] = item.args;
  const helper = HELPERS.test(name) ? lastName(name) : undefined;
  const children = (from: number): Entry[] => inner(item.args.slice(from).find(({ is }) => is !== 'dictionary'));
  if (helper === 'route') return moduleEntry(fileOf(item, second), { path: givenText(first) }, children(2));
  if (helper === 'index') return moduleEntry(fileOf(item, first), { isIndex: true }, []);
  if (helper === 'layout') return moduleEntry(fileOf(item, first), {}, children(1));
  if (helper === 'prefix') return inner(second).map((entry) => prefixed(givenText(first) ?? '', entry));
  // An adapter that is given routes, or a function that makes them.
  return item.args.flatMap(inner);
}

function moduleEntry(file: string | undefined, place: Partial<ModuleEntry>, children: Entry[]): Entry[] {
  return file === undefined ? [] : [{ ...place, file, children }];
}

/** The helpers that `relative(import.meta.dirname)` gives name files from their own folder. Those start with `/`. */
function fileOf(call: Call, file: Value | undefined): string | undefined {
  const [written] = textsIn(file);
  const isRelative = written !== undefined && libraryNameOf(call.callee).includes('.relative.');
  return isRelative ? path.posix.join('/', path.posix.dirname(call.file), written) : written;
}

function folderEntry(convention: Convention, folderOption: string, args: readonly Value[]): FolderEntry {
  const options = args.find(({ is }) => is === 'dictionary');
  return {
    convention,
    folder: textsIn(entryOf(options, folderOption) ?? args[0])[0] ?? 'routes',
    ignored: textsIn(entryOf(options, 'ignoredRouteFiles') ?? entryOf(options, 'ignoredFilePatterns')),
  };
}

/** A prefix passes through layouts to the first routes that have a place in the URL. */
export function prefixed(prefix: string, entry: Entry): Entry {
  if ('file' in entry && entry.path === undefined && !entry.isIndex)
    return { ...entry, children: entry.children.map((child) => prefixed(prefix, child)) };
  return { ...entry, path: joinPaths(prefix, entry.path ?? '').replace(/^\//, '') };
}
