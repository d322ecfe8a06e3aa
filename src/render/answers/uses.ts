import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { uniqueBy } from '../../query/collections.js';
import type { Use, Uses } from '../../query/trace/uses.js';
import { doubtOf } from '../parts/completeness.js';
import { countFiles } from '../parts/extent.js';
import { fitListing, framed } from '../parts/listing.js';
import { placeListing, placesInline } from '../parts/places.js';
import { labelOf, plainLabelOf } from '../parts/symbols.js';
import { count, lines, someOf } from '../text.js';

const NOUNS = { callers: 'call', references: 'reference', writes: 'write' } as const;
const NONE = { callers: 'callers', references: 'references', writes: 'writes' } as const;
/** So few places need no count of their functions and files. */
const AT_A_GLANCE = 15;

export function renderUses(heading: string, result: Uses, budget: number, offset?: number): string {
  const listing = placeListing(result.uses, (use) => markOf(use, result));
  return framed(
    budget,
    lines(heading, summaryOf(result)),
    (room) => fitListing({ ...listing, offset }, room),
    (room) => (offset ? '' : footOf(result, room)),
  );
}

function markOf({ kind, relation, named, used, depth, hop }: Use, { direction, uses }: Uses): string {
  const marks: string[] = hop ? [hop] : [];
  if (direction === 'references' && kind !== 'reference' && !hop) marks.push(kind);
  if (relation === 'through') marks.push(`through ${labelOf(named)}`);
  else if (relation === 'implementation') marks.push(`on ${labelOf(named)}`);
  else if (depth > 1) marks.push(`→ ${labelOf(used)}`);
  else if (named.id.endsWith(')') && hasOverloads(uses))
    marks.push(`with ${named.id.slice(named.id.lastIndexOf('(') + 1, -1) || 'no arguments'}`);
  return marks.join(', ');
}

const overloaded = new WeakMap<readonly Use[], boolean>();

/** Whether the places name several overloads, so that each must say which. */
function hasOverloads(uses: readonly Use[]): boolean {
  if (!overloaded.has(uses)) {
    const direct = uses.filter((use) => use.depth === 1 && use.relation === 'direct');
    overloaded.set(uses, uniqueBy(direct, (use) => use.named.id).length > 1);
  }
  return overloaded.get(uses)!;
}

/** How many uses there are, of which sort. */
export function summaryOf(result: Uses, isListed = true): string {
  const { direction, uses, outOfScope } = result;
  const noun = NOUNS[direction];
  const near = groupBy(
    uses.filter((use) => use.depth === 1),
    (use) => use.relation,
  );
  const [direct, through, onOverrides] = [near.get('direct'), near.get('through'), near.get('implementation')];
  const deeper = uses.filter((use) => use.depth > 1);
  const names = (some: readonly Use[]) => someOf([...new Set(namedIn(some).map(plainLabelOf))], 2);
  return [
    direct ? extentOf(direct, noun, isListed) : uses.length > 0 ? `No direct ${noun}s.` : noneOf(result),
    through && `${direct ? 'Also ' : ''}${count(through.length, noun)} through ${names(through)}, which may reach it.`,
    onOverrides &&
      `Apart: ${count(onOverrides.length, noun)} made on ${count(namedIn(onOverrides).length, 'implementation')}.`,
    uses.length > 0 && result.isProtocol && 'The language or its library may call it too.',
    deeper.length > 0 && `Deeper: ${extentOf(deeper, noun, isListed)}`,
    outOfScope > 0 && `${outOfScope} more out of scope.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function namedIn(uses: readonly Use[]): CodeSymbol[] {
  return uniqueBy(uses, (use) => use.named.id).map((use) => use.named);
}

function extentOf(uses: readonly Use[], noun: string, isListed: boolean): string {
  const users = new Set(uses.flatMap(({ from, triggers = [from] }) => triggers.map(({ id }) => id))).size;
  const inferred = uses.filter((use) => use.confidence !== 'exact').length;
  const inTests = uses.filter((use) => use.category === 'test').length;
  const tests = inTests > 0 ? `; ${inTests} in tests` : '';
  if (!isListed) return `${count(uses.length, noun)}${tests}.`;
  const from = noun === 'call' && users !== uses.length ? ` from ${count(users, 'caller')}` : '';
  const spread = uses.length > AT_A_GLANCE ? `${from} in ${count(countFiles(uses), 'file')}` : '';
  const confidence = inferred === 0 ? 'exact' : inferred === uses.length ? 'inferred' : `${inferred} inferred`;
  return `${count(uses.length, noun)}${spread}, ${confidence}${tests}.`;
}

function noneOf({ direction, completeness, outOfScope }: Uses): string {
  const noun = NOUNS[direction];
  if (outOfScope > 0) return `No ${noun}s in this scope.`;
  return doubtOf(completeness, noun) ?? `No ${NONE[direction]}.`;
}

function footOf({ direction, otherUses, uses }: Uses, budget: number): string {
  const asValue =
    direction === 'callers'
      ? otherUses.filter(({ kind, from }) => kind === 'reference' && from.kind !== 'statement')
      : [];
  const others = otherUses.length - asValue.length;
  return lines(
    placesInline('Used as a value, so perhaps called from elsewhere', asValue, budget, 8),
    uses.length === 0 && others > 0 && `direction=references lists ${count(others, 'other use')}.`,
  );
}
