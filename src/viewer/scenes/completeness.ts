import type { Graph } from '../../model/graph.js';
import { partition } from '../../query/collections.js';
import { isInCode } from '../../query/completeness/mentions.js';
import type { Mention } from '../../query/completeness/mentions.js';
import type { Completeness } from '../../query/completeness/verdict.js';
import { sourceOf } from '../../render/places.js';
import type { Row, Section } from '../scene.js';
import { fileEntry, quotesOf, section, symbolEntry } from './parts.js';

/** The places that may use a symbol, and have no link to it. */
export function doubtSections(graph: Graph, { possible, mentions }: Completeness): Section[] {
  const rowOf = (mention: Mention): Row => ({
    ...fileEntry(mention.file),
    detail: `${mention.why} · ${mention.file}`,
    quotes: [{ line: mention.line, text: sourceOf(mention) }],
    isPlain: graph.file(mention.file) === undefined,
  });
  const [inCode, inText] = partition(mentions, isInCode);
  return [
    ...section('Possible uses, receiver untyped', possible, (use) => ({
      ...symbolEntry(use.from),
      quotes: quotesOf(graph, [use]),
    })),
    ...section('Mentions, not linked', inCode, rowOf),
    ...section('Named in comments and docs', inText, rowOf),
  ];
}
