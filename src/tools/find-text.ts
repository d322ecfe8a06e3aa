/** `find` in the text of files. */
import type { TextItem } from '../model/api.js';
import type { Graph } from '../model/graph.js';
import { verdictOn } from '../query/completeness/verdict.js';
import { pathFilter } from '../query/paths.js';
import type { Scope } from '../query/places.js';
import { attachSymbols, patternIn } from '../query/find/text/search.js';
import type { LineTest, TextHits } from '../query/find/text/search.js';
import { gapNotes } from '../render/parts/notes.js';
import { renderTextHits, unsearchedNotes } from '../render/answers/text-hits.js';
import { clip, count } from '../render/text.js';
import type { Draft } from './define.js';

/** So many hits from the offset on are given their symbol, for which their files must be parsed. */
const MOST_WITH_SYMBOL = 2000;

/** The engine is loaded only for a query that needs it. */
export async function patternOf(query: string): Promise<LineTest | undefined> {
  const written = patternIn(query);
  return written && (await import('../query/find/text/pattern.js')).compilePattern(...written);
}

export function textDraft(
  graph: Graph,
  found: TextHits,
  { query, path, offset = 0 }: Scope & { query: string; offset?: number },
  lead = '',
): Draft<TextItem> {
  const { hits, match } = found;
  attachSymbols(graph, hits.slice(offset, offset + MOST_WITH_SYMBOL));
  const isInside = pathFilter(graph, path);
  const { gaps } = verdictOn(graph, { mentions: [] }, []);
  const skipped = gaps.skipped.filter((file) => isInside(file.path));
  const notes = [...unsearchedNotes(found), ...gapNotes({ ...gaps, skipped })];
  const where = `${path === undefined ? '' : ` in ${path}`}${notes.length > 0 ? ' that was searched' : ''}`;
  const miss = `No line${where} ${match === 'pattern' ? 'matches' : 'holds'} ${JSON.stringify(clip(query, 120))}.`;
  return {
    render: (budget) => (hits.length > 0 ? renderTextHits(lead, found, budget, offset) : miss),
    items: hits.map(({ file, line, col, source, symbol }) => {
      return { file, line, col, kind: 'text', match, text: clip(source, 1000), from: symbol?.id };
    }),
    offset,
    complete: notes.length === 0,
    notes: [...notes, ...(match === 'literal' ? otherCaseNotes(graph, query, isInside) : [])],
    said: hits.length > 0 ? [] : [miss],
  };
}

/** A feature's name is also written `Name` and `NAME`. */
function otherCaseNotes(graph: Graph, query: string, isInside: (file: string) => boolean): string[] {
  const spellings = /^[a-z]+$/.test(query) ? [query[0]!.toUpperCase() + query.slice(1), query.toUpperCase()] : [];
  const files = new Set(spellings.flatMap((spelling) => graph.filesWithText(spelling)).filter(isInside));
  return files.size > 0 ? [`In another case in ${count(files.size, 'file')}: /${query}/i finds all.`] : [];
}
