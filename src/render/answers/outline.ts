import { groupBy } from '../../model/groups.js';
import { baseName, folderOf } from '../../model/paths.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import type { FileContents, FolderContents, OutlineEntry, Reexport, TypeContents } from '../../query/read/outline.js';
import { containersOf } from '../../query/naming/symbol-names.js';
import { firstThatFits, mostThatFit } from '../budget.js';
import { targetOf } from './imports.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form, Paging } from '../parts/listing.js';
import { GO_RECEIVER, parameterNames } from '../parts/signature.js';
import { headingOf, labelOf, lineRange, qualifiedSignatureOf, signatureOf } from '../parts/symbols.js';
import { clip, count, firstSentence, lines, oneLine, someOf } from '../text.js';

type Row = (symbol: CodeSymbol) => string;

/** `self.size = size` says no more than its name. */
const REDUNDANT_VALUE = /^(self\._?(\w+)) = \2$/;

/** `const add = (a, b)` is read as a function is. */
const ARROW_FUNCTION = /^const (\S+) = (?=[(<])/;

/** Methods outside their type's body stand under its name, and that of the trait that they belong to. */
function blockOf(symbol: CodeSymbol): string {
  const owner = symbol.parent === undefined && symbol.kind === 'method' ? containersOf(symbol).at(-1) : undefined;
  const clause = symbol.decorators?.[0]?.startsWith('impl ') ? symbol.decorators[0] : undefined;
  if (owner === undefined) return '';
  return clause === undefined ? `Methods of ${owner}:` : `${clause} for ${owner}:`;
}

function headOf(symbol: CodeSymbol, length?: number): string {
  const standsApart = symbol.parent === undefined && blockOf(symbol) === '';
  const signature = standsApart ? qualifiedSignatureOf(symbol, length) : signatureOf(symbol, length);
  const head = symbol.kind === 'function' ? signature.replace(ARROW_FUNCTION, '$1') : signature;
  return head.replace(GO_RECEIVER, 'func ').replace(REDUNDANT_VALUE, '$1');
}

const signed: Row = (symbol) => {
  const overloads = symbol.overloads && symbol.overloads.length > 1 ? ` (${symbol.overloads.length} overloads)` : '';
  return headOf(symbol) + overloads;
};
const clipped: Row = (symbol) => headOf(symbol, 70);
const named: Row = (symbol) => oneLine(symbol.name, 70);
const withParameters = (symbol: CodeSymbol, length = 60) =>
  named(symbol) +
  (isCallableKind(symbol.kind) ? clip(parameterNames(symbol.signature ?? '', symbol.name), length) : '');
const withPublicParameters: Row = (symbol) =>
  symbol.visibility === 'private' || /^[_#]/.test(symbol.name) ? named(symbol) : withParameters(symbol, 36);
const ROWS: Row[] = [signed, clipped, withParameters, withPublicParameters, named];
/** The rows that have room for a last line. In the others, the next row tells about where it is. */
const RANGED_ROWS = new Set([signed, clipped]);

function treeOf(entries: readonly OutlineEntry[], row: Row): string {
  let block = '';
  return lines(
    entries.map(({ symbol, level, isExport }) => {
      const above = block;
      if (level === 0) block = blockOf(symbol);
      // An empty line ends a block, since its rows are not indented.
      const heading = block === above ? '' : `${block}\n`;
      const place = RANGED_ROWS.has(row) ? lineRange(symbol) : symbol.startLine;
      return `${heading}${' '.repeat(level)}${place} ${isExport ? 'export ' : ''}${row(symbol)}`;
    }),
  );
}

/** The declarations of a type or file, one a row. The limit makes a cut list end with a count, and not with files. */
export function fitMembers(entries: readonly OutlineEntry[], home: string, budget: number, paging: Paging): string {
  const form =
    (row: Row): Form<OutlineEntry> =>
    (some) =>
      inSections(
        some,
        ({ inheritedFrom, file }) =>
          inheritedFrom
            ? `Inherited from ${labelOf(inheritedFrom)}${file === home ? '' : `, ${file}`}:`
            : file === home
              ? ''
              : `${file}:`,
        (inSection) => treeOf(inSection, row),
      );
  const forms = ROWS.map(form);
  const rest = entries.slice(paging.offset);
  const whole =
    rest.length > 0
      ? firstThatFits(
          budget,
          forms.map((one) => () => one(rest)),
        )
      : undefined;
  return whole ?? fitListing({ entries, forms, ...paging, limit: rest.length - 1 }, budget);
}

export function renderFileOutline(
  { file, imports, reexports, entries }: FileContents,
  budget: number,
  offset = 0,
): string {
  const category = file.test ? ', test' : file.generated ? ', generated' : file.vendored ? ', vendored' : '';
  const title = `${file.path}  ${file.language}, ${count(file.lines, 'line')}${category}`;
  const imported = [...new Set(imports.filter(({ form }) => form !== 'reexport').map(targetOf))];
  const offered = reexportNames(reexports, file.path);
  const head = mostThatFit(
    Math.floor(budget * (entries.length > 0 ? 0.25 : 0.9)),
    offset > 0 ? 0 : Math.max(imported.length, offered.length),
    (most) =>
      lines(
        title,
        offset === 0 && imported.length > 0 && `Imports: ${importList(imported, most)}`,
        offset === 0 && offered.length > 0 && `Re-exports: ${someOf(offered, most)}`,
      ),
  );
  return framed(budget, head, (room) =>
    entries.length > 0 ? fitMembers(entries, file.path, room, { offset }) : 'No declarations.',
  );
}

/** Paths of one folder stand together: `src/api/{orders.ts, users.ts}`. */
function importList(targets: readonly string[], most: number): string {
  const groups = groupBy(targets.slice(0, most), (target) => (/\.\w+$/.test(target) && folderOf(target)) || target);
  const parts = Array.from(groups, ([folder, group]) =>
    group.length > 1 ? `${folder}/{${group.map(baseName).join(', ')}}` : group.join(', '),
  );
  return [...parts, ...(targets.length > most ? [`+${targets.length - most} more`] : [])].join(', ');
}

/** The names of one origin stand together, the last with its file. */
function reexportNames(reexports: readonly Reexport[], home: string): string[] {
  return Array.from(groupBy(reexports, ({ origin }) => origin?.file)).flatMap(([file, group]) =>
    group.map(({ name, origin }, index) => {
      const renamed = origin && origin.kind !== 'file' && origin.name !== name ? `${origin.name} as ${name}` : name;
      return index < group.length - 1 || file === undefined || file === home ? renamed : `${renamed} (from ${file})`;
    }),
  );
}

export function renderFolderOutline(
  folder: string,
  { files, testsLeftOut, entries }: FolderContents,
  budget: number,
  offset?: number,
): string {
  const declared = (inFile: OutlineEntry[]) => inFile.map(({ symbol }) => symbol).filter(({ kind }) => kind !== 'file');
  const withRows =
    (length: number): Form<OutlineEntry> =>
    (some) =>
      byFile(some, (inFile) =>
        declared(inFile).map((symbol) => `${lineRange(symbol)} ${qualifiedSignatureOf(symbol, length)}`),
      );
  const withNames: Form<OutlineEntry> = (some) =>
    lines(
      Array.from(
        groupBy(some, (entry) => entry.file),
        ([file, inFile]) =>
          `${file} ${declared(inFile)
            .map((symbol) => `${labelOf(symbol)} ${symbol.line}`)
            .join(', ')}`.trimEnd(),
      ),
    );
  const tests =
    testsLeftOut > 0 ? `; left out: ${count(testsLeftOut, 'test file')}, which find with kind=file lists` : '';
  return framed(budget, `${folder || '.'}/  ${count(files, 'file')}, with what each offers${tests}`, (room) =>
    fitListing({ entries, forms: [withRows(240), withRows(100), withRows(60), withNames], offset }, room),
  );
}

export function renderTypeOutline(
  { symbol, entries, outsideSupertypes }: TypeContents,
  budget: number,
  offset?: number,
): string {
  const inherited = entries.filter((entry) => entry.inheritedFrom).length;
  const head = lines(
    headingOf(symbol),
    symbol.doc && firstSentence(symbol.doc),
    entries.length === 0
      ? 'No members. show gives its source.'
      : `${count(entries.length, 'member')}${inherited > 0 ? `, ${inherited} of them inherited` : ''}.`,
    outsideSupertypes.length > 0 && `Not listed: what it inherits from ${outsideSupertypes.join(', ')}.`,
  );
  return framed(budget, head, (room) => fitMembers(entries, symbol.file, room, { offset }));
}
