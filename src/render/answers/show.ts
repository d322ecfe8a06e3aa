import { Flag } from '../../model/facts.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { partition } from '../../query/collections.js';
import type { NotFound } from '../../query/naming/resolve-symbol.js';
import type { Declaration, Shown } from '../../query/read/show.js';
import { firstThatFits, fits, roomAfter, shareBudget } from '../budget.js';
import { doubtsInBrief } from '../parts/completeness.js';
import { byFile, fitListing } from '../parts/listing.js';
import type { Form } from '../parts/listing.js';
import { renderNotFound } from '../parts/not-found.js';
import { fitMembers } from './outline.js';
import { placesInline } from '../parts/places.js';
import { fitSource, holdsDoc, numberedLines } from '../parts/source.js';
import { requestSteps, stepRows } from '../parts/steps.js';
import {
  headingOf,
  labelOf,
  lineRange,
  namingsOf,
  othersNotes,
  placeOf,
  plainLabelOf,
  signatureOf,
} from '../parts/symbols.js';
import { clip, count, firstSentence, lines, oneLine, paragraphs, someOf, withoutMarkup } from '../text.js';
import { renderWay } from '../parts/way.js';
import { summaryOf } from './uses.js';

/** Tokens. */
const SHORT_LIST = 120;
const LONGEST_DOC = 1500;
/** Of more overloads than this, each gets only the first sentence of its doc. */
const MOST_DOCUMENTED = 2;
const LONGEST_OVERLOAD = 500;
/** Rust's examples run to the end of the doc, and are mostly set-up. */
const EXAMPLES = /^#+ Examples?$[^]*/m;
/** The target of a Markdown link, and a tag that only names a parameter. */
const REDUNDANT_LINE = /^\s*(?:\[[^\]]+\]: \S+|@param \S+|@returns?)$/;

export function renderShown(results: readonly (Shown | NotFound)[], budget: number): string {
  const parts = results.flatMap((result) => {
    if ('status' in result) return [(room: number) => renderNotFound(result, room)];
    const declarations = withoutPrototypes(result.declarations);
    const facts = factsOf(result);
    const isOneOfMany = declarations.length > MOST_DOCUMENTED;
    if (isOneOfMany && declarations.every(({ source, symbol }) => !source && !symbol.steps)) {
      return [
        (room: number) =>
          renderOverloads(
            declarations.map(({ symbol }) => symbol),
            facts,
            room,
          ),
      ];
    }
    return declarations.map(
      (declaration, index) => (room: number) =>
        renderDeclaration(declaration, index === 0 ? facts : '', room, isOneOfMany),
    );
  });
  return paragraphs(shareBudget(budget, parts));
}

function isPrototype({ symbol }: Declaration): boolean {
  return (symbol.flags & Flag.Prototype) !== 0;
}

/** A prototype adds only its doc and its place to its definition. */
function withoutPrototypes(declarations: readonly Declaration[]): readonly Declaration[] {
  const [prototypes, definitions] = partition(declarations, isPrototype);
  if (prototypes.length !== 1 || definitions.length === 0) return declarations;
  const { doc, tags } = prototypes[0]!.symbol;
  return definitions.map((one, index) =>
    index > 0 || one.symbol.doc ? one : { ...one, symbol: { ...one.symbol, doc, tags } },
  );
}

/** Many signatures of one name, with the doc of the first. */
function renderOverloads(symbols: readonly CodeSymbol[], facts: string, budget: number): string {
  const doc = firstSentence(symbols.find((symbol) => symbol.doc)?.doc ?? '', 200);
  const head = lines(`${plainLabelOf(symbols[0]!)}, ${count(symbols.length, 'declaration')}`, doc, facts);
  const form =
    (length: number): Form<CodeSymbol> =>
    (some) =>
      byFile(some, (inFile) => inFile.map((symbol) => `${lineRange(symbol)} ${signatureOf(symbol, length)}`));
  const listing = {
    entries: symbols,
    forms: [form(LONGEST_OVERLOAD), form(100)],
    moreHint: 'A larger budget lists them.',
  };
  return lines(head, fitListing(listing, roomAfter(head, budget)));
}

function factsOf({ found, declarations, uses, implementations, overridden }: Shown): string {
  const labels = (symbols: readonly CodeSymbol[]) => someOf([...new Set(symbols.map(plainLabelOf))], 3);
  const kept = withoutPrototypes(declarations);
  // Routes and config keys are used from outside the code.
  const goesWithoutUses = ['route', 'config'].includes(found.symbols[0]!.kind) && uses?.uses.length === 0;
  return lines(
    uses &&
      !goesWithoutUses &&
      `${kept.length > 1 ? `Of all ${kept.length}: ` : ''}${summaryOf(uses, false)}${doubtsInBrief(uses.completeness, uses.uses.length > 0)}`,
    implementations.length > 0 && `${count(implementations.length, 'implementation')}: ${labels(implementations)}`,
    overridden.length > 0 && `Implements ${labels(overridden)}`,
    kept.length < declarations.length && `Declared at ${placeOf(declarations.find(isPrototype)!.symbol)}`,
    othersNotes(found),
    placesInline('Another router may serve it. Its path is written at', found.mentions ?? [], SHORT_LIST, 5),
  );
}

function renderDeclaration(declaration: Declaration, counts: string, budget: number, isOneOfMany: boolean): string {
  const { symbol, source, members, isRange, way } = declaration;
  const [fullDoc, shortDoc] = isRange ? ['', ''] : [docOf(symbol), firstSentence(symbol.doc ?? '', 200)];
  const docs = isOneOfMany ? [shortDoc, ''] : [fullDoc, shortDoc, ''];
  const facts = lines(stepsOf(declaration), way && renderWay(way, budget / 2), counts);
  if (!source) {
    const forms = docs.map((doc) => () => lines(headOf(symbol), doc, facts));
    return firstThatFits(budget, forms) ?? forms.at(-1)!();
  }

  // The source holds the signature, the decorators and the overloads.
  const title = symbol.kind === 'file' ? symbol.file : `${isRange ? 'In ' : ''}${labelOf(symbol)} ${placeOf(symbol)}`;
  const rows = source.lines.length <= budget ? numberedLines(source) : undefined;
  const whole =
    rows &&
    firstThatFits(
      budget,
      (holdsDoc(symbol, source) ? [''] : docs).map((doc) => () => lines(title, doc, facts, rows)),
    );
  if (whole !== undefined) return whole;
  const doc = fits(docs[0]!, budget / 6) ? docs[0] : fits(shortDoc, budget / 4) && shortDoc;
  if (members.length > 0) {
    const head = lines(
      headOf(symbol),
      doc,
      facts,
      `Its ${source.lines.length} lines exceed the budget. Members, to show one by one:`,
    );
    return lines(head, fitMembers(members, symbol.file, roomAfter(head, budget), { moreHint: 'outline lists them.' }));
  }
  const head = lines(title, !holdsDoc(symbol, source) && doc, facts);
  return lines(head, fitSource(symbol.file, source, roomAfter(head, budget)));
}

function headOf(symbol: CodeSymbol): string {
  const { overloads = [], decorators = [] } = symbol;
  const marks = decorators.map((decorator) => `@${oneLine(decorator, 120)}`).join(' ');
  if (overloads.length === 0) return lines(headingOf(symbol, 2000), marks);
  return lines(
    `${labelOf(symbol)}  ${placeOf(symbol)}, ${count(overloads.length, 'overload')}:`,
    overloads.map((overload) => `  ${oneLine(overload, LONGEST_OVERLOAD)}`),
    marks,
  );
}

function docOf({ doc = '', tags = [] }: CodeSymbol): string {
  const missingTags = tags
    .map(({ name, text }) => `@${name} ${text}`.trim())
    .filter((tag) => !doc.includes(tag) && !REDUNDANT_LINE.test(tag));
  return clip(
    lines(
      withoutMarkup(doc.replace(EXAMPLES, '(examples left out)'))
        .split('\n')
        .map((line) => line.trimEnd())
        .filter((line) => !REDUNDANT_LINE.test(line)),
      missingTags,
    ),
    LONGEST_DOC,
  );
}

function stepsOf({ symbol, requests }: Declaration): string {
  if (symbol.kind === 'env') return namingsOf(symbol);
  const [first, second] = symbol.steps ?? [];
  // The heading of a key that is set once holds its value.
  if (symbol.kind === 'config' && first && !second && !first.conditional && first.label === symbol.value) {
    return first.file === symbol.file && first.line === symbol.line ? '' : `Set at ${first.file}:${first.line}`;
  }
  if (requests.length === 0) return lines(stepRows(symbol.steps ?? []));
  return lines(requests.map(requestSteps));
}
