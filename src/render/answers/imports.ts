import { groupBy } from '../../model/groups.js';
import { folderOf } from '../../model/paths.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import type { ImportedModule, ImportPlace } from '../../query/trace/imports.js';
import { mostThatFit } from '../budget.js';
import { doubtOf } from '../parts/completeness.js';
import { countFiles, fileRows } from '../parts/extent.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { lineNumbers, sectionOf } from '../parts/places.js';
import { count, lines } from '../text.js';

const MOST_INDIRECT = 20;
const MOST_NAMES = 3;
/** A longer list is read for its files, and an import is easy to find in one. */
const MOST_WITH_NAMES = 4;

/** `indirect` are the files that use it without an import of their own. */
export function renderImporters(
  heading: string,
  places: readonly ImportPlace[],
  indirect: readonly string[],
  completeness: Completeness,
  budget: number,
  offset?: number,
): string {
  const nameLists = new Set(places.map(({ names }) => names?.join(', ')));
  const sharedNames = places.length > 1 && nameLists.size === 1 ? [...nameLists][0] : undefined;
  const withNames = places.length <= MOST_WITH_NAMES && !sharedNames;
  const form: Form<ImportPlace> = (some) =>
    inSections(some, sectionOf, (inSection) =>
      lines(
        withNames || inSection[0]!.depth > 1
          ? inSection.map(importerRow)
          : fileRows(
              inSection,
              places.length > MOST_WITH_NAMES
                ? reexportMark
                : (inFile) => `:${lineNumbers(inFile)}${reexportMark(inFile)}`,
            ),
      ),
    );
  const direct = places.filter((place) => place.depth === 1);
  const deeper = places.length > direct.length ? ` ${places.length - direct.length} more import those.` : '';
  const summary =
    direct.length > 0
      ? `Imported by ${count(countFiles(direct), 'file')}${sharedNames ? `, each for ${sharedNames}` : ''}.${deeper}`
      : (doubtOf(completeness, 'import') ?? 'No direct imports.');
  const foot = (room: number) =>
    mostThatFit(room, Math.min(indirect.length, MOST_INDIRECT), (shown) =>
      lines(
        'Used through a re-export, or in the same package, by:',
        fileRows(indirect.slice(0, shown).map((file) => ({ file }))),
        shown < indirect.length && `+${indirect.length - shown} more; path narrows.`,
      ),
    );
  return framed(
    budget,
    lines(heading, summary),
    (room) =>
      fitListing(
        {
          entries: places,
          forms: [form],
          offset,
          narrows: true,
          matters: ({ category }) => category !== 'test',
        },
        room,
      ),
    indirect.length > 0 && !offset ? foot : undefined,
  );
}

function reexportMark(places: readonly ImportPlace[]): string {
  return places.some(({ reexport }) => reexport) ? ' (re-export)' : '';
}

function importerRow(place: ImportPlace): string {
  const { file, line, depth, imported, names = [] } = place;
  if (depth > 1) return `${file}:${line} → ${imported}`;
  const taken = names.length > MOST_NAMES ? `(${names.length} names)` : names.join(', ');
  return `${file}:${line}${taken && ` ${taken}`}${reexportMark([place])}`;
}

/** What a specifier turned out to name. */
export function targetOf({ specifier, target }: ImportedModule): string {
  switch (target?.kind) {
    case 'file':
      return target.path;
    case 'folder':
      return `${target.path}/`;
    case 'space':
      return target.files[0] === undefined ? specifier : `${folderOf(target.files[0]) || '.'}/`;
    case 'package':
    case 'asset':
      return specifier;
    default:
      return `${specifier} (${target?.kind === 'missing' && target.ignoredFile ? 'ignored' : 'not found'})`;
  }
}

export function renderImports(
  heading: string,
  modules: readonly ImportedModule[],
  budget: number,
  offset?: number,
): string {
  const row = (group: ImportedModule[]) => {
    const { form, target } = group[0]!;
    const marks = [
      target?.kind === 'package' && 'dependency',
      form === 'reexport' && 're-export',
      form === 'dynamic' && 'dynamic',
      form === 'sideEffect' && 'for its effects',
    ].filter(Boolean);
    return `${lineNumbers(group)} ${targetOf(group[0]!)}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
  };
  const rows = (inFile: readonly ImportedModule[]) =>
    [...groupBy(inFile, (one) => `${one.form} ${targetOf(one)}`).values()].map(row);
  const isOneFile = countFiles(modules) === 1 && heading === modules[0]!.file;
  const form: Form<ImportedModule> = (some) =>
    isOneFile
      ? lines(rows(some))
      : inSections(
          some,
          ({ depth }) => (depth > 1 ? `Depth ${depth}:` : ''),
          (inSection) => byFile(inSection, rows),
        );
  const direct = modules.filter((one) => one.depth === 1).length;
  const deeper = modules.length > direct ? `, and ${modules.length - direct} deeper` : '';
  return framed(budget, lines(heading, direct > 0 ? `${count(direct, 'import')}${deeper}.` : 'No imports.'), (room) =>
    fitListing({ entries: modules, forms: [form], offset }, room),
  );
}
