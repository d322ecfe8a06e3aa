import { Flag } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { baseName } from '../../model/paths.js';
import { isCallableKind } from '../../model/symbols.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { escapeRegExp } from '../../model/words.js';
import { partition } from '../../query/collections.js';
import { isOutside } from '../../query/trace/links.js';
import type { Found } from '../../query/naming/resolve-symbol.js';
import { keyOf } from '../../query/naming/symbol-names.js';
import { isDerived } from '../../query/trace/uses.js';
import { fits } from '../budget.js';
import { GO_RECEIVER, shortened } from './signature.js';
import { clip, lines, oneLine, someOf } from '../text.js';

const LONGEST_SIGNATURE = 240;
/** A list of at most so many is read row by row, and names each symbol in full. */
const SHORT_LIST = 4;

/** `41-58`, or `41` for one line. */
export function lineRange({ startLine, endLine }: Pick<CodeSymbol, 'startLine' | 'endLine'>): string {
  return endLine > startLine ? `${startLine}-${endLine}` : `${startLine}`;
}

/** `src/store.ts:41-58` */
export function placeOf(symbol: CodeSymbol): string {
  return symbol.kind === 'file' ? symbol.file : `${symbol.file}:${lineRange(symbol)}`;
}

/** The name within its file, which the tools accept back: `Store.save`. A test goes by its title. */
export function labelOf(symbol: CodeSymbol): string {
  if (symbol.kind === 'file') return '(top level)';
  if (symbol.kind === 'test') return JSON.stringify(oneLine(symbol.name, 80));
  return oneLine(isDerived(symbol) ? symbol.qualifiedName : keyOf(symbol) || symbol.qualifiedName, 120);
}

/** Without what tells overloads and twins apart. */
export function plainLabelOf(symbol: CodeSymbol): string {
  if (symbol.kind === 'file' || symbol.kind === 'test' || isDerived(symbol)) return labelOf(symbol);
  return oneLine((keyOf(symbol) || symbol.qualifiedName).replace(/(?<!operator)\([^()]*\)|~\d+(?=$|\.)/g, ''), 120);
}

/**
 * Labels for the rows of a list of `size` entries, asked for in order. In a long list, `.save` leaves out the container
 * that the file's name or the row above has just given.
 */
export function rowLabeller(size: number): (symbol: CodeSymbol) => string {
  let above = { file: '', container: '' };
  return (symbol) => {
    const { file, name } = symbol;
    const label = plainLabelOf(symbol);
    const container = label.endsWith(`.${name}`) && !isDerived(symbol) ? label.slice(0, -name.length) : '';
    const given = above.file === file ? above.container : baseName(file).replace(/\w+$/, '');
    above = { file, container };
    return size > SHORT_LIST && container !== '' && container === given ? `.${name}` : label;
  };
}

/** The declaration's head, or its kind and name where it has none. */
export function signatureOf(symbol: CodeSymbol, length = LONGEST_SIGNATURE): string {
  if (symbol.kind === 'file') return symbol.file;
  if (symbol.kind === 'test') return `test ${labelOf(symbol)}`;
  const head = symbol.signature ?? `${symbol.kind} ${symbol.name}${isCallableKind(symbol.kind) ? '()' : ''}`;
  const value = symbol.value === undefined || head.includes(symbol.value) ? '' : ` = ${symbol.value}`;
  return shortened(oneLine(head + value, Infinity).replace(/ =>$/, ''), symbol.name, length);
}

/** The signature with the container's name before the symbol's own: `async Store.save(item: Item)`. */
export function qualifiedSignatureOf(symbol: CodeSymbol, length = LONGEST_SIGNATURE): string {
  // The label says what Go's receiver does.
  const signature = signatureOf(symbol, length).replace(GO_RECEIVER, 'func ');
  const label = plainLabelOf(symbol);
  if (symbol.kind === 'file' || signature.includes(label) || signature.includes(`::${symbol.name}`)) return signature;
  const beforeParameters = isCallableKind(symbol.kind) ? String.raw`(?=\??\s*[(<[=:])` : String.raw`(?![\w$])`;
  const ownName = new RegExp(
    String.raw`(?<![\w$.])(?:(?:self|cls|this)\.)?${escapeRegExp(symbol.name)}${beforeParameters}`,
  );
  const qualified = signature.replace(ownName, () => label);
  return qualified === signature ? `${label}: ${signature}` : qualified;
}

/** The first line of an answer about one symbol. */
export function headingOf(symbol: CodeSymbol, length?: number): string {
  return symbol.kind === 'file' ? symbol.file : `${qualifiedSignatureOf(symbol, length)}  ${placeOf(symbol)}`;
}

/** Names the namesakes that an answer is not about. */
export function othersLine({ symbols, others }: Found): string | undefined {
  if (others.length === 0) return undefined;
  // Each package of a workspace has the same keys.
  if (others.every((other) => other.kind === 'config' && keyOf(other) === keyOf(symbols[0]!)))
    return `Also set in ${someOf(
      others.map(({ file }) => file),
      1,
    )}`;
  return `Same name, not meant here: ${someOf(
    others.map(({ id }) => clip(id, 160)),
    2,
  )}`;
}

export function othersNotes(found: Found): string[] {
  const line = othersLine(found);
  return line === undefined ? [] : [line];
}

/** The `.env*` files that name an environment variable. */
export function namingsOf({ steps = [] }: CodeSymbol): string {
  const places = steps.map(({ file, line }) => `${file}:${line}`);
  return places.length > 0 ? `Named in ${someOf(places, 12)}.` : '';
}

/** The heading for all declarations of one thing. */
export function headingOfAll(symbols: readonly CodeSymbol[]): string {
  if (symbols[0]!.kind === 'env') return lines(`env ${symbols[0]!.name}`, namingsOf(symbols[0]!));
  const [prototypes, definitions] = partition(symbols, ({ flags }) => (flags & Flag.Prototype) !== 0);
  if (prototypes.length > 0 && definitions.length > 0) {
    return `${headingOfAll(definitions)}, declared at ${someOf(prototypes.map(placeOf), 2)}`;
  }
  if (symbols.length <= 2) return lines(symbols.map((symbol) => headingOf(symbol)));
  const places = Array.from(
    groupBy(symbols, ({ file }) => file),
    ([file, inFile]) => `${file}:${inFile.map(({ line }) => line).join(', ')}`,
  );
  return `${plainLabelOf(symbols[0]!)}, all ${symbols.length} declarations  ${someOf(places, 3, '; ')}`;
}

/** For an answer that needs no signature: it only says which symbol was meant. */
export function briefHeading(symbols: readonly CodeSymbol[], budget: number): string {
  const [symbol] = symbols as [CodeSymbol];
  if (symbols.length > 1 || symbol.kind === 'file' || isDerived(symbol) || isOutside(symbol)) {
    return headingWithin(symbols, budget);
  }
  const located = `${labelOf(symbol)} ${symbol.file}:${symbol.line}`;
  return fits(located, budget / 3) ? located : plainLabelOf(symbol);
}

/** In a small budget, the signature gives way to the answer. */
export function headingWithin(symbols: readonly CodeSymbol[], budget: number): string {
  if (isOutside(symbols[0]!)) return `${clip(symbols[0]!.id, 160)}, declared outside the repository`;
  const full = headingOfAll(symbols);
  if (fits(full, budget / 5) || symbols[0]!.kind === 'file') return full;
  const located = `${plainLabelOf(symbols[0]!)}  ${placeOf(symbols[0]!)}`;
  return fits(located, budget / 3) ? located : plainLabelOf(symbols[0]!);
}
