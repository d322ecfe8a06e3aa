import path from 'node:path';
import type { ExportOptions } from '../../model/api.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { rankedOwnFirst } from '../../query/map/central.js';
import { pathFilter } from '../../query/paths.js';
import { clipToBudget, DEFAULT_BUDGET, mostThatFit } from '../budget.js';
import { lineRange, qualifiedSignatureOf } from '../parts/symbols.js';
import { count, firstSentence, paragraphs } from '../text.js';

/** Inline code that no backtick in it can end. */
function code(text: string): string {
  const longest = Math.max(0, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length));
  const [fence, padding] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + padding + text.replace(/\s+/g, ' ') + padding + fence;
}

function prose(text: string): string {
  return text.replace(/[\\`*_[\]<>&]/g, '\\$&');
}

function row(symbol: CodeSymbol): string {
  const doc = symbol.doc ? `: ${prose(firstSentence(symbol.doc, 80))}` : '';
  return `- ${code(qualifiedSignatureOf(symbol, 140))} (${lineRange(symbol)})${doc}`;
}

/** The best-ranked symbols that fit the budget, under their files; the file with the best comes first. */
export function rankedMap(graph: Graph, { budget = DEFAULT_BUDGET, path: folder }: ExportOptions): string {
  const isWanted = pathFilter(graph, folder);
  const ranked = rankedOwnFirst(graph).filter((symbol) => isWanted(symbol.file));
  const render = (shown: number): string => {
    const sections = [...groupBy(ranked.slice(0, shown), (symbol) => symbol.file)].flatMap(([file, symbols]) => [
      `## ${code(file)}`,
      symbols
        .sort((a, b) => a.line - b.line)
        .map(row)
        .join('\n'),
    ]);
    const extent = shown < ranked.length ? `The ${shown} most central of` : 'All';
    const summary = `${extent} ${count(ranked.length, 'ranked symbol')}, with their lines.`;
    return `${paragraphs(`# Map of ${code(folder || path.basename(graph.root))}`, summary, sections)}\n`;
  };
  return clipToBudget(mostThatFit(budget, ranked.length, render), budget);
}
