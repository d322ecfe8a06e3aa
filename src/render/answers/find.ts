import { groupBy } from '../../model/groups.js';
import type { Hit } from '../../query/find/find.js';
import { byFile, fitListing, framed, inSections } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { labelOf, lineRange, qualifiedSignatureOf } from '../parts/symbols.js';
import { count, firstSentence, lines } from '../text.js';

/** Beside an exact hit, the near ones are seldom wanted. */
const NEAR_HITS_BESIDE_EXACT = 2;
const HITS_ON_A_PAGE = 20;

const MATCH_NAMES: Record<Hit['match'], string> = {
  exact: 'exact',
  case: 'similar',
  prefix: 'similar',
  humps: 'similar',
  part: 'similar',
  typo: 'by a typo',
  words: 'by words of name or doc',
  someWords: 'by only some of the words',
  cites: 'citing',
  listed: '',
};

export function renderHits(hits: readonly Hit[], budget: number, offset = 0): string {
  const exact = hits.filter((hit) => hit.match === 'exact').length;
  const isAnswered = offset === 0 && exact > 0 && !['property', 'field'].includes(hits[0]!.symbol.kind);
  const isRanked = hits[0]!.match !== 'listed' && hits[0]!.match !== 'cites';
  const page = isAnswered ? exact + NEAR_HITS_BESIDE_EXACT : Math.max(pageOf(hits[0]!, budget), exact - offset);
  const form =
    (row: (hit: Hit) => string): Form<Hit> =>
    (some) =>
      inSections(
        some,
        (hit) => (exact > 0 && hit.match !== 'exact' ? 'Similar:' : ''),
        (inSection) =>
          inSection[0]!.symbol.kind === 'file'
            ? lines(inSection.map((hit) => hit.file))
            : byFile(inSection, (inFile) => inFile.sort(exactInSourceOrder).map(row)),
      );
  const signed = ({ symbol, match }: Hit) =>
    `${lineRange(symbol)} ${qualifiedSignatureOf(symbol, match === 'exact' ? 400 : 100)}${detailOf(symbol)}`;
  const named = ({ symbol }: Hit) => `${lineRange(symbol)} ${labelOf(symbol)}`;
  const isSecondary = (hit: Hit) => isAnswered && hit.match !== 'exact';
  const withDoc = (hit: Hit) =>
    isSecondary(hit)
      ? named(hit)
      : (hit.match === 'words' || hit.match === 'someWords') && hit.symbol.doc
        ? `${signed(hit)}  // ${firstSentence(hit.symbol.doc, 100)}`
        : signed(hit);
  const forms = [form(withDoc), form(signed), form(named)];
  return framed(budget, hits.length === 1 && exact === 1 ? '' : summaryOf(hits), (room) =>
    fitListing(
      {
        entries: hits,
        forms,
        offset,
        narrows: true,
        limit: isRanked ? page : undefined,
        matters: ({ category }) => category !== 'test',
      },
      room,
    ),
  );
}

function pageOf(best: Hit, budget: number): number {
  const page = Math.max(HITS_ON_A_PAGE, Math.floor(budget / 100));
  return best.match === 'someWords' ? Math.ceil(page / 3) : page;
}

function exactInSourceOrder(a: Hit, b: Hit): number {
  return a.match === 'exact' && b.match === 'exact' ? a.line - b.line : 0;
}

function detailOf({ overloads, steps }: Hit['symbol']): string {
  const handler = steps?.findLast((step) => step.role === 'handler' && step.symbol !== undefined);
  if (handler) return ` → ${handler.label}`;
  return overloads && overloads.length > 1 ? ` (${overloads.length} overloads)` : '';
}

function summaryOf(hits: readonly Hit[]): string {
  const { match, symbol } = hits[0]!;
  if (match === 'cites') return `Cited by ${count(hits.length, 'declaration')}.`;
  if (match === 'listed')
    return `${count(hits.length, hits.every((hit) => hit.symbol.kind === symbol.kind) ? `${symbol.kind} symbol` : 'symbol')}.`;
  const sorts = Array.from(
    groupBy(hits, (hit) => MATCH_NAMES[hit.match]),
    ([name, group]) => `${group.length} ${name}`,
  );
  return `${match === 'exact' ? 'Found' : 'No exact match. Found'} ${sorts.join(', ')}.`;
}
