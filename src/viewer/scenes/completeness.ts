/** What an answer leaves open, as the text answers give it. */
import type { Graph } from '../../model/graph.js';
import { partition } from '../../query/collections.js';
import type { Gaps } from '../../query/completeness/gaps.js';
import { isInCode, type Mention } from '../../query/completeness/mentions.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import { sourceOf } from '../../render/parts/places.js';
import { count } from '../../render/text.js';
import type { Row, Section } from '../scene.js';
import { fileEntry, section, userRow } from './parts.js';

/** The places that may use a symbol, and have no link to it. */
export function doubtSections(
  graph: Graph,
  { possible, mentions }: Pick<Completeness, 'possible' | 'mentions'>,
): Section[] {
  const rowOf = (mention: Mention): Row => {
    const { file, line, col, why } = mention;
    const place = graph.file(file) && { at: file, line, col };
    const quotes = [{ line, text: sourceOf(mention), place }];
    return { ...fileEntry(file), detail: `${why} · ${file}`, quotes, place, isPlain: !place };
  };
  const [inCode, inText] = partition(mentions, isInCode);
  const [likely, unlikely] = partition(inCode, (mention) => mention.likely);
  return [
    ...section('Possible uses, receiver untyped', possible, (use) => userRow(graph, use.from, [use])),
    ...section('Mentions, not linked', likely, rowOf),
    ...section('Mentions, perhaps of a namesake', unlikely, rowOf),
    ...section('Named in comments and docs', inText, rowOf).map((one) => ({ ...one, isFolded: true })),
  ].map((one) => ({ ...one, isDoubt: true }));
}

/** The files that were skipped or only partly read, and the languages that have no parser. */
export function unreadSection(graph: Graph, gaps: Gaps, unparsed: Record<string, number> = {}): Section[] {
  const files = [...gaps.skipped, ...gaps.partlyRead].map(({ path, reason }): Row => ({
    ...fileEntry(path),
    way: reason,
    isPlain: !graph.file(path),
  }));
  const languages = Object.entries(unparsed).map(([language, amount]): Row => {
    const detail = `${count(amount, 'file')}, only searched as text`;
    return { id: '', kind: 'file', label: language, detail, isPlain: true };
  });
  return section('Not read, or only in part', [...languages, ...files], (row) => row).map((one) => ({
    ...one,
    isDoubt: true,
  }));
}
