import picomatch from 'picomatch';
import { baseName } from '../../../model/paths.js';
import { within, withoutEnding } from '../../routes/by-files/apps.js';
import type { Convention, FolderEntry, ModuleEntry } from './entries.js';

const ROUTE_MODULE = /(?<!\.d)\.([jt]sx?|mdx?)$/;

/** A dot or slash outside square brackets. */
const SEPARATOR = /[./](?![^[]*\])/;

/** A route module's name, in segments. Its parent is the module whose name is the longest start of it. */
interface Name {
  segments: string[];
  isIndex: boolean;
  mayBeParent: boolean;
}

/** Each gives nothing for a file that is no route. They get its path in the routes folder, without the ending. */
const NAMINGS: Readonly<Record<Convention, (stem: string) => Name | undefined>> = {
  flat(stem) {
    const [, name] = /^([^/]+)(?:\/(?:route|index))?$/.exec(stem) ?? [];
    return name === undefined ? undefined : named(name, /^_index$/);
  },
  hybrid(stem) {
    const flat = stem.replace(/(?<!_)_\+\//g, '_.').replaceAll('+/', '.');
    const isModule = /^(route|index|layout|page|_[^/]*)$|\.route$/.test(baseName(flat));
    if (flat.includes('/') && !isModule) return undefined;
    return named(flat.replace(/\/[^/]*$/, '').replace(/\._layout$/, ''), /^_?index$/);
  },
  folders(stem) {
    if (/(^|\/)\+/.test(stem)) return undefined;
    const name = stem.replace(/[./]_layout$/, '');
    return { ...named(name, /^_?index$/), mayBeParent: name !== stem || stem === '_layout' };
  },
  nested: (stem) => named(stem, /^index$/),
};

function named(name: string, index: RegExp): Name {
  const segments = name.split(SEPARATOR);
  const isIndex = index.test(segments.at(-1)!);
  return { segments, isIndex, mayBeParent: !isIndex };
}

/** The tree of routes that the files of a folder make. `files` are relative to that folder. */
export function entriesOfFolder({ convention, folder, ignored }: FolderEntry, files: readonly string[]): ModuleEntry[] {
  const isIgnored = picomatch(ignored.filter(Boolean), { dot: true });
  const modules = files.flatMap((file) => {
    const isModule = ROUTE_MODULE.test(file) && !/(^|\/)\./.test(file) && !isIgnored(file);
    const name = isModule && !isIgnored(within(folder, file)) ? NAMINGS[convention](withoutEnding(file)) : undefined;
    const entry: ModuleEntry = { file: within(folder, file), isIndex: name?.isIndex, children: [] };
    return name ? [{ name, entry }] : [];
  });
  const parents = new Map(
    modules.flatMap((each) => (each.name.mayBeParent ? [[each.name.segments.join('/'), each]] : [])),
  );
  return modules.flatMap(({ name: { segments, isIndex }, entry }) => {
    const starts = segments.map((_segment, length) => segments.slice(0, length).join('/'));
    const parent = starts.map((start) => parents.get(start)).findLast(Boolean);
    const own = segments.slice(parent?.name.segments.length ?? 0, isIndex ? -1 : undefined);
    entry.path = own.flatMap(urlSegment).join('/') || undefined;
    parent?.entry.children.push(entry);
    return parent ? [] : [entry];
  });
}

/** `_layout` has no place in the URL, `name_` is `name`, `$id` is a parameter, `(en)` is optional, `[.]` is just a dot. */
function urlSegment(segment: string): string[] {
  if (segment.startsWith('_')) return [];
  const bare = segment.replace(/_$/, '');
  const optional = /^\((.*)\)$/.exec(bare)?.[1];
  const name = optional ?? bare;
  const written = name === '$' ? '*' : name.replace(/\[([^\]]*)\]|\$/g, (_match, escaped?: string) => escaped ?? ':');
  return [optional === undefined ? written : `${written}?`];
}
