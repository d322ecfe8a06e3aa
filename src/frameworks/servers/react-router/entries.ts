import path from 'node:path';
import type { Expression } from '../../../resolve/index.js';
import { calledExport } from '../../shared/packages.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { booleanOf, listed, textOf } from '../../shared/values.js';

const HELPERS = /^@react-router\/dev(\/routes)?$/;
const DEEPEST_ENTRY = 16;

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

export function entriesOf(list: Expression | undefined, depth: number): Entry[] {
  return (depth > DEEPEST_ENTRY ? [] : listed(list)).flatMap(({ item, conditional }) =>
    entriesOfItem(item.followed(), depth + 1).map((entry) => (conditional ? { ...entry, conditional } : entry)),
  );
}

function entriesOfItem(item: Expression, depth: number): Entry[] {
  if (item.term?.[0] === 'spread') return entriesOf(item.at(item.term[1]), depth);
  const call = item.asCall();
  if (!call) {
    const fields = item.entries();
    if (!fields) return entriesOf(item.returned(), depth);
    const place = { path: textOf(fields.get('path')), isIndex: booleanOf(fields.get('index')) };
    return moduleEntry(fields.get('file')?.text(), place, entriesOf(fields.get('children'), depth));
  }
  const scanner = SCANNERS.get(call.callee.origin()?.package);
  if (scanner) return [folderEntry(...scanner, call.args)];
  const [first, second] = call.args;
  const helper = calledExport(item, HELPERS);
  const children = (from: number): Entry[] => entriesOf(call.args.slice(from).find(isList), depth);
  if (helper === 'route') return moduleEntry(fileOf(call.callee, second), { path: textOf(first) }, children(2));
  if (helper === 'index') return moduleEntry(fileOf(call.callee, first), { isIndex: true }, []);
  if (helper === 'layout') return moduleEntry(fileOf(call.callee, first), {}, children(1));
  if (helper === 'prefix') return entriesOf(second, depth).map((entry) => prefixed(textOf(first) ?? '', entry));
  // A function of the repository, or an adapter that is given routes or a function that makes them.
  return [call.callee.returned(), ...call.args].flatMap((each) => entriesOf(each, depth));
}

function isList(argument: Expression): boolean {
  return argument.entries() === undefined;
}

function moduleEntry(file: string | undefined, place: Partial<ModuleEntry>, children: Entry[]): Entry[] {
  return file === undefined ? [] : [{ ...place, file, children }];
}

/** The helpers that `relative(import.meta.dirname)` gives name files from their own folder. Those start with `/`. */
function fileOf(helper: Expression, file: Expression | undefined): string | undefined {
  const written = file?.text();
  const isRelative = written !== undefined && helper.origin()?.path.includes('relative');
  return isRelative ? path.posix.join('/', path.posix.dirname(helper.path), written) : written;
}

function folderEntry(convention: Convention, folderOption: string, args: readonly Expression[]): FolderEntry {
  const options = args.map((argument) => argument.entries()).find(Boolean);
  return {
    convention,
    folder: (options?.get(folderOption) ?? args[0])?.text() ?? 'routes',
    ignored: listed(options?.get('ignoredRouteFiles') ?? options?.get('ignoredFilePatterns')).flatMap(
      ({ item }) => item.text() ?? [],
    ),
  };
}

/** A prefix passes through layouts to the first routes that have a place in the URL. */
export function prefixed(prefix: string, entry: Entry): Entry {
  if ('file' in entry && entry.path === undefined && !entry.isIndex)
    return { ...entry, children: entry.children.map((child) => prefixed(prefix, child)) };
  return { ...entry, path: joinPaths(prefix, entry.path ?? '').replace(/^\//, '') };
}
