import { Flag, INCLUDED, Use } from '../../../model/facts.js';
import type { Reference } from '../../../model/facts.js';
import { evaluate } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { MODULE_GRAPH } from '../../../resolve/core/keys.js';
import { preludeNamed } from '../../../resolve/core/library.js';
import { isTarget } from '../../../resolve/core/meaning.js';
import { preferring } from '../../../resolve/core/values.js';
import type { Known, Named } from '../../../resolve/core/values.js';
import { definitionOf } from '../../../resolve/links/prototypes.js';
import { platformNumbering } from '../../shared/platforms.js';

/**
 * All files add to one space, but each sees only what it includes. This keeps the declarations that the
 * asking file sees. If it sees none, the build may still force a header on it, so what a header announces is kept,
 * unless the library has a namesake.
 */
export function narrowToIncluded(value: Named, asker: FileView): Known {
  if (asker.isPrelude) return value;
  const { name } = value.found[0]!.declared.data;
  // Code for other platforms makes up for what their libraries lack: `#define open _open`.
  const standIn =
    value.found.every(({ declared }) => declared.has(Flag.Inactive)) && preludeNamed(asker, name, 'value');
  if (standIn) return standIn;
  const isAtHand = ({ file, parent }: Declared): boolean =>
    file === asker || file.isPrelude || (parent !== undefined && parent.data.space === undefined);
  if (value.found.every(({ declared }) => isAtHand(declared))) {
    const found = preferring(
      value.found,
      ({ declared }) => declared.data.kind !== 'function' || !declared.has(Flag.Inactive),
    );
    return found.length < value.found.length ? { ...value, found } : value;
  }

  // A portable header includes those of all platforms, whose macros stand in for the library's: `#define SIGKILL 9`.
  const usable = value.found.filter(
    ({ declared }) => declared.data.kind !== 'macro' || !isForAnotherPlatform(declared.file, asker),
  );
  const seen = usable.filter(({ declared }) => isAtHand(declared) || includes(asker, declared.file));
  const best = forPlatformOf(
    asker,
    seen.map(({ declared }) => declared),
  );
  const isStandIn = best.length > 0 && best.every(({ file }) => file !== asker && isForAnotherPlatform(file, asker));
  const original = isStandIn && preludeNamed(asker, name, 'value');
  if (original) return original;
  if (seen.length > 0) return { ...value, found: seen.filter(({ declared }) => best.includes(declared)) };
  const announced = usable.filter(({ declared }) => mayBeMeant(declared, asker));
  const library = preludeNamed(asker, name, 'any');
  return library ?? (announced.length > 0 ? { ...value, found: announced, link: 'inferred' } : undefined);
}

/**
 * Whether a call most likely means a library's function, which the repository merely announces again, or declares for
 * other platforms only.
 */
export function callsStandIn(asker: FileView, { kind, flags }: Reference, target: Declared, callee: Known): boolean {
  if (kind !== 'call' || callee?.kind !== 'named') return false;
  const isPrototypeInC = target.has(Flag.Prototype) && target.data.signatures?.[0]?.forms === undefined;
  if (isPrototypeInC && preludeNamed(asker, target.data.name, 'value')) return true;
  const isPortable = !(flags & Use.Inactive) && platformOf(asker) === 0;
  return isPortable && callee.found.every(({ declared }) => declared.has(Flag.Inactive));
}

/** Where an include was taken for the nearest of several headers: what the others declare in the target's place. */
export function inRivalHeaders(asker: FileView, target: Declared, value: Known): Declared[] {
  const seen = value?.kind === 'named' ? value.found[0]!.declared : undefined;
  if (!seen || seen.file === asker || seen.file.isPrelude) return [];
  const ways = includedBy(asker).flatMap(({ rivals }) => (rivals.has(seen.file) ? [rivals.get(seen.file)!] : []));
  if (ways.length === 0 || ways.some((paths) => paths.length === 0)) return [];
  const others = ways[0]!
    .flatMap((path) => asker.repository.file(path)?.named(seen.data.name) ?? [])
    .filter((other) => isTarget(other) && other.parent?.data.name === seen.parent?.data.name)
    .filter((other) => !includes(asker, other.file))
    .map((other) => definitionOf(other, asker));
  const isSame = (other: Declared): boolean =>
    other === target || (other.has(Flag.Prototype) && target.has(Flag.Prototype));
  return others.some(isSame) ? [] : others;
}

/** Of twins, those for the asking file's platform, or else for the default one. */
export function forPlatformOf(asker: FileView, twins: readonly Declared[]): readonly Declared[] {
  const own = preferring(twins, ({ file }) => file === asker || !isForAnotherPlatform(file, asker));
  const special = platformOf(asker) === 0 ? own : preferring(own, ({ file }) => platformOf(file) !== 0);
  return preferring(special, (declared) => !declared.has(Flag.Inactive));
}

function isForAnotherPlatform(file: FileView, asker: FileView): boolean {
  if (platformOf(file) === 0 || platformOf(file) === platformOf(asker)) return false;
  return !includesIn(asker).some(({ header }) => header === file);
}

/** Words in the paths of code for other platforms than Linux, a group for each platform. */
const OTHER_PLATFORM =
  /(?:^|[/_.-])(?:(win(?:32|64|dows)?|msvc|cygwin)|(darwin|apple|mac(?:os)?|osx|ios)|(android)|(\w*bsd)|(aix|ibmi)|(sunos|solaris)|(os390|zos)|(wasm|wasi|emscripten)|(haiku|qnx|hurd|fuchsia))[/_.-]/i;

/** Zero for Linux and for portable code, and otherwise a small number that is the same for files of one platform. */
export const platformOfPath = platformNumbering(OTHER_PLATFORM);

const platforms = new WeakMap<FileView, number>();

function platformOf(file: FileView): number {
  if (!platforms.has(file)) platforms.set(file, platformOfPath(file.path));
  return platforms.get(file)!;
}

function includesIn(file: FileView): readonly { header: FileView; others: readonly string[] }[] {
  const all = file.memoised('headers', () =>
    file.aliasesNamed(INCLUDED).flatMap(({ target }) => {
      const [term, module] = [file.term(target), evaluate(file, target)];
      if (term?.[0] !== 'module' || module?.kind !== 'module') return [];
      const included = file.repository.moduleTarget(file, term[1]);
      return [{ header: module.file, others: (included.kind === 'file' && included.rivals) || [] }];
    }),
  );
  return all ?? [];
}

/** A header that includes this many others is an umbrella. All its users share one list of what lies behind it. */
const MANY_HEADERS = 16;

interface Included {
  files: ReadonlySet<FileView>;
  /** Those that are no headers. */
  sources: readonly FileView[];
  /** For each header, the others that its includes may mean. None if one of those includes is certain. */
  rivals: ReadonlyMap<FileView, readonly string[]>;
}

/** Whether a file is the other one or includes it, however indirectly. */
export function includes(file: FileView, other: FileView): boolean {
  return includedBy(file).some(({ files }) => files.has(other));
}

export function includedSources(file: FileView): FileView[] {
  return includedBy(file).flatMap(({ sources }) => sources.filter((source) => source !== file));
}

function includedBy(start: FileView): readonly Included[] {
  const parts = start.memoised('includes', () => {
    const near = reachedFrom(start, (file) => !isUmbrella(file));
    const umbrellas = [...near.files]
      .filter(isUmbrella)
      .map((umbrella) =>
        umbrella.memoised('umbrella', () =>
          start.repository.memo.summarised(MODULE_GRAPH, () => reachedFrom(umbrella, () => true)),
        )!,
      );
    return [near, ...umbrellas];
  });
  return parts ?? [];
}

function isUmbrella(file: FileView): boolean {
  return file.aliasesNamed(INCLUDED).length >= MANY_HEADERS;
}

function reachedFrom(start: FileView, isOpened: (file: FileView) => boolean): Included {
  const files = new Set([start]);
  const rivals = new Map<FileView, readonly string[]>();
  for (const file of files) {
    for (const { header, others } of isOpened(file) ? includesIn(file) : []) {
      files.add(header);
      if (rivals.get(header)?.length !== 0) rivals.set(header, others);
    }
  }
  return { files, rivals, sources: [...files].filter((file) => !isHeader(file.path)) };
}

/**
 * A type that was only announced may be defined anywhere. So may a function, if a macro announced it in a header that
 * both files include.
 */
function mayBeMeant(declared: Declared, asker: FileView): boolean {
  const { file, parent } = declared;
  if (declared.isType || isHeader(file.path)) return true;
  if (
    !declared.isFunction ||
    parent ||
    declared.has(Flag.Inactive | Flag.Prototype) ||
    isForAnotherPlatform(file, asker)
  )
    return false;
  return includedBy(file).some(({ files }) => [...files].some((header) => includes(asker, header)));
}

function isHeader(path: string): boolean {
  return !/\.c(?:c|pp|xx|u|\+\+)?$/.test(path);
}
