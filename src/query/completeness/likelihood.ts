/** How likely a mention is to be a use. It decides the order only: no mention is dropped for a low score. */
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { baseName } from '../../model/paths.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { indexOfWord } from '../../model/words.js';
import { ownerOf } from '../hierarchy.js';
import { isSample } from '../category.js';
import type { UnlinkedName } from './unlinked.js';

/** From this score on, a mention is worth its line of source. */
export const LIKELY = 3;

const COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d][_.:-][A-Za-z]/;
/** Of a name with more declarations than this, nobody can tell which is meant. */
const FEW_NAMESAKES = 3;
const LONGEST_WRITTEN_LINE = 400;
const IMPORT_PATH = /(?:\bfrom|\bimport|#\s*include)\s*["'<][^"']*$/;
const RECORD_FILE = /\.(?:lock|sum|snap|map|svg|csv|tsv|log|patch|diff)$|-lock\.\w+$|(?:^|\/)(?:locales?|i18n)\//;
/** How far around a mention its line is read. */
const CONTEXT = 80;

/** Made of several words, and so seldom met by chance. */
export function isCompound(name: string): boolean {
  return COMPOUND.test(name);
}

export function likelihoodFor(graph: Graph, name: string, symbol?: CodeSymbol): (mention: UnlinkedName) => number {
  const owner = symbol && ownerOf(graph, symbol);
  const home = owner?.name ?? (symbol && baseName(symbol.file).replace(/\..*/, ''));
  const filesNamingHome = new Set(home === undefined || home === name ? [] : graph.filesWithWord(home));
  const family = symbol && graph.file(symbol.file)?.family;
  const isRare = graph.declarationsNamed(name).length <= FEW_NAMESAKES;
  const isInformative = isCompound(name);
  const isPrivate = symbol?.visibility === 'private' || ((symbol?.flags ?? 0) & (Flag.Local | Flag.FileLocal)) !== 0;

  return ({ file, col, why, category, source }) => {
    const before = source.slice(Math.max(0, col - 1 - CONTEXT), col - 1);
    const after = source.slice(col - 1 + name.length, col - 1 + name.length + CONTEXT);
    const isAtHome = file === symbol?.file;
    const itsFamily = graph.file(file)?.family;
    const isInSentence = why !== 'macro' && why !== 'unresolved' && (/\w $/.test(before) || /^ \w/.test(after));
    const signs: [holds: boolean, weight: number][] = [
      [isInformative, isRare ? 4 : 2],
      [why === 'macro', 1],
      [isAtHome || filesNamingHome.has(file), 1],
      [filesNamingHome.has(file) && indexOfWord(before, home!) !== -1, owner ? 2 : 1],
      // A mapper or a template is named after the type that it serves.
      [owner !== undefined && why === 'unread' && baseName(file).startsWith(owner.name), 1],
      [after.startsWith('(') && why !== 'string', 1],
      [/["'`]$/.test(before) && /^["'`]/.test(after), 1],
      [isInSentence && !after.startsWith('('), isInformative ? -1 : -2],
      [/[\w-]-$/.test(before) || /^-\w/.test(after), -2],
      [IMPORT_PATH.test(before), -4],
      // A key or a member cannot name what belongs to no type.
      [why === 'unresolved' && symbol !== undefined && !owner, -1],
      [why === 'unresolved' && family !== undefined && itsFamily !== family, -2],
      [isPrivate && !isAtHome && itsFamily !== undefined, -2],
      [category === 'test' || isSample(file), -0.5],
      [category === 'generated' || category === 'vendored', -1],
      [source.length > LONGEST_WRITTEN_LINE || RECORD_FILE.test(file), -3],
    ];
    return signs.reduce((score, [holds, weight]) => (holds ? score + weight : score), 0);
  };
}
