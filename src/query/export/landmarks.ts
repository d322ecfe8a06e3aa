import type { CodeSymbol } from '../../model/symbols.js';
import { perRevision } from '../collections.js';
import { rankSymbols } from '../rank.js';

/** What a map shows, the best-ranked first. A namespace is opened anew in each file, and ranks only by what it holds. */
export const landmarksOf = perRevision((graph): readonly CodeSymbol[] =>
  rankSymbols(graph).symbols.filter(({ kind }) => kind !== 'namespace'),
);
