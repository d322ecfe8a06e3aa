import { baseName } from '../../model/paths.js';
import { isTypeKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { partition, sumBy } from '../../query/collections.js';
import type { Layer, Overview, PackageSummary } from '../../query/map/overview.js';
import { mostThatFit, roomAfter } from '../budget.js';
import { byFile, fitListing } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { labelOf, qualifiedSignatureOf } from '../parts/symbols.js';
import { count, lines, paragraphs, someOf } from '../text.js';

/** The default budget shows 6 symbols, names the next 12 types, and 6 packages or folders. */
const TOKENS_PER_CENTRAL_SYMBOL = 320;
const TYPES_NAMED = 12;
const TOKENS_PER_FOLDER = 320;

export function renderOverview(title: string, overview: Overview, budget: number, offset = 0): string {
  const head = offset > 0 ? '' : structureOf(title, overview, budget);
  if (overview.central.length === 0) return head;
  const limit = Math.max(offset > 0 ? 24 : 6, Math.floor(budget / TOKENS_PER_CENTRAL_SYMBOL));
  const row = (symbol: CodeSymbol) => `${symbol.line} ${qualifiedSignatureOf(symbol, 70)}`;
  const typesAfter = (listed: number) =>
    overview.central
      .slice(offset + listed)
      .filter(({ kind }) => isTypeKind(kind))
      .slice(0, TYPES_NAMED)
      .map(labelOf);
  const form: Form<CodeSymbol> = (symbols) =>
    lines(
      symbols.length > 0 && 'Most central:',
      byFile(symbols, (inFile) => inFile.map(row)),
      symbols.length >= limit &&
        typesAfter(symbols.length).length > 0 &&
        `Then the types ${typesAfter(symbols.length).join(', ')}`,
    );
  return paragraphs(
    head,
    fitListing({ entries: overview.central, forms: [form], offset, limit }, roomAfter(head, budget)),
  );
}

function structureOf(title: string, overview: Overview, budget: number): string {
  const { entries, executables, mains, derived } = overview;
  const [auxiliary, products] = partition(overview.packages, ({ isAuxiliary }) => isAuxiliary);
  const packages = products.length > 0 ? products : auxiliary;
  // The row of a package says what that of its folder would.
  const layers = overview.layers.filter(
    ({ folder }) => folder === '' || !packages.some((one) => one.folder === folder),
  );
  const programs = [
    ...new Set([
      ...executables.filter((file) => !mains.some((main) => main.file === file)),
      ...mains.map((main) => `${main.file}:${main.line}`),
    ]),
  ];
  // Of a product with small companions, the folders tell more than the packages.
  const isOneProduct = 2 * (packages[0]?.files ?? 0) > sumBy(packages, (one) => one.files);
  const longest = Math.max(packages.length, layers.length, 6 * entries.length, 3 * programs.length);
  const most = Math.min(longest, Math.max(5, Math.floor(budget / TOKENS_PER_FOLDER)));
  return mostThatFit(Math.floor(budget * 0.55), most, (shown) =>
    paragraphs(
      lines(
        sizeOf(title, overview),
        derived.length > 0 && `find with kind lists: ${derived.map((one) => `${one.kind} (${one.count})`).join(', ')}`,
      ),
      shown > 0 &&
        [
          lines(
            packages.length === 1
              ? `Package: ${packageRow(packages[0]!)}`
              : section('Packages (→ depends on):', packages, packageRow, isOneProduct ? shown : 2 * shown),
            products.length > 0 &&
              auxiliary.length > 0 &&
              `${count(auxiliary.length, 'more package')} of examples or tests.`,
          ),
          layers.length > 1 &&
            section(
              'Folders (→ uses most):',
              layers,
              (layer) => layerRow(layer, overview.layers),
              packages.length > 2 * shown && !isOneProduct ? Math.ceil(shown / 2) : shown,
            ),
          lines(
            entries.length > 0 && `Entry points: ${someOf(entries, Math.ceil(shown / 6))}`,
            programs.length > 0 && `Programs: ${someOf(programs, Math.ceil(shown / 3))}`,
          ),
        ]
          .filter(Boolean)
          .join('\n\n'),
    ),
  );
}

function sizeOf(title: string, { files, lines: lineCount, languages, categories, gaps, unparsed }: Overview): string {
  const asText = Object.entries(unparsed).map(([language, amount]) => `${language} ${amount}`);
  const notParsed = asText.length > 0 && `Not parsed, only searched as text: ${someOf(asText, 8)}`;
  if (files === 0) return lines(`${title}: no source files in a supported language.`, notParsed);
  const others = (['test', 'generated', 'vendored'] as const).flatMap((name) =>
    categories.has(name) ? [`${categories.get(name)} ${name}`] : [],
  );
  const isWhole = gaps.skipped.length + gaps.partlyRead.length + asText.length === 0;
  return lines(
    `${title}: ${count(files, 'file')}${others.length > 0 ? ` (${others.join(', ')})` : ''}, ${count(lineCount, 'line')} indexed${isWhole ? ', none skipped' : ''}.`,
    `Languages: ${languages.map((one) => `${one.language} ${one.files}`).join(', ')}`,
    notParsed,
  );
}

function section<Entry extends { folder: string }>(
  heading: string,
  entries: readonly Entry[],
  row: (entry: Entry) => string,
  shown: number,
): string {
  if (entries.length === 0) return '';
  const rest = entries.slice(shown).map(({ folder }) => folder || '.');
  return lines(heading, entries.slice(0, shown).map(row), rest.length > 0 && `Then: ${someOf(rest, shown)}`);
}

function packageRow({ name, folder, files, uses }: PackageSummary): string {
  return `${name}  ${folder || '.'}/ ${count(files, 'file')}${uses.length > 0 ? ` → ${someOf(uses, 6)}` : ''}`;
}

function layerRow({ folder, files, uses }: Layer, layers: readonly Layer[]): string {
  const shortName = (used: string) =>
    layers.filter((layer) => baseName(layer.folder) === baseName(used)).length === 1 ? baseName(used) : used;
  return `${folder || '.'}/ ${count(files, 'file')}${uses.length > 0 ? ` → ${uses.slice(0, 3).map(shortName).join(', ')}` : ''}`;
}
