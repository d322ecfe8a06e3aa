import type { CodeSymbol } from '../../model/symbols.js';
import type { Unused } from '../../query/find/unused.js';
import { byFile, fitListing, framed } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { labelOf, lineRange } from '../parts/symbols.js';
import { count } from '../text.js';

const LEFT_OUT = 'Fields, and whatever a framework or the users of a package may reach, are never listed.';

export function renderUnused({ symbols, completeness }: Unused, budget: number, offset = 0): string {
  const unsearched = completeness.complete ? '' : ' Nor is what the files that were not searched could use.';
  if (symbols.length === 0) return `No declaration is surely unused. ${LEFT_OUT}${unsearched}`;
  const head = `${count(symbols.length, 'declaration')} that no code names. ${LEFT_OUT}${unsearched}`;
  const form: Form<CodeSymbol> = (some) =>
    byFile(some, (inFile) => inFile.map((symbol) => `${lineRange(symbol)} ${symbol.kind} ${labelOf(symbol)}`));
  return framed(budget, head, (room) => fitListing({ entries: symbols, forms: [form], offset, narrows: true }, room));
}
