/** Where a URL's path is written, for routers that are not understood. */
import type { Graph } from '../../../model/graph.js';
import { bestFirst } from '../../collections.js';
import type { Mention } from '../../completeness/mentions.js';
import { occurrencesIn } from '../../completeness/occurrences.js';
import { categoryOfText } from '../../category.js';

const REQUEST = /^(?:([A-Za-z]+)\s+)?(https?:\/\/[^/\s]+)?(\/\S*)$/;
/** A path, perhaps after an origin or a computed start. The parts that are caught exclude those. */
const WRITTEN_PATH = /(?:https?:\/\/[^/\s]+|\$\{[^{}]*\}(?=\/))?((?:[\w.~%$:*@/-]|\{[^{}\s]*\}|<[\w:]+>)+)/g;
const PARAMETER = /^(?:[:*$%]|[{<].*[>}]$)/;
const LONGEST_LINE = 1000;

/** The parts of `GET /users/42`, or of a URL without a method. */
export function parseRequest(request: string): { url: string; method?: string; origin?: string } | undefined {
  const [, method, origin, url] = REQUEST.exec(request) ?? [];
  return url === undefined ? undefined : { url, method: method?.toUpperCase(), origin };
}

/** The lines with the whole path, then those with its end, which a router may put under a prefix. */
export function placesOfUrl(graph: Graph, request: string): Mention[] {
  const { url = '', method } = parseRequest(request) ?? {};
  const segments = segmentsOf(url.replace(/[?#].*/, ''));
  const words = new Set(segments.filter((segment) => /\p{L}/u.test(segment) && !PARAMETER.test(segment)));
  const found = new Map<string, Mention & { score: number }>();
  for (const word of words) {
    for (const file of graph.filesWithWord(word)) {
      const category = categoryOfText(graph, file);
      for (const { line, col, kind: why, source } of occurrencesIn(graph, file, word)) {
        if ((why !== 'string' && why !== 'unread' && why !== 'macro') || source.length > LONGEST_LINE) continue;
        const fit = Math.max(0, ...Array.from(source.matchAll(WRITTEN_PATH), ([, path]) => fitOf(path!, segments)));
        const namesMethod = method !== undefined && source.toUpperCase().includes(method);
        const score = fit + (namesMethod ? 0.6 : 0) + (category === 'source' ? 0.3 : 0) + (graph.file(file) ? 0.2 : 0);
        const mention = { file, line, col, name: url, why, category, source, likely: fit > 0.7 || namesMethod, score };
        if (fit > 0) found.set(`${file}:${line}`, mention);
      }
    }
  }
  return bestFirst(found.values(), ({ score }) => score);
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

/** The share of the URL's segments that a written path spells out, if it fits their end. A parameter counts half. */
function fitOf(path: string, segments: readonly string[]): number {
  const written = path.includes('/') ? segmentsOf(path) : [];
  const end = segments.slice(-written.length);
  if (written.length === 0 || written.length > segments.length) return 0;
  if (!written.every((part, index) => part === end[index] || PARAMETER.test(part))) return 0;
  const spelled = written.filter((part, index) => part === end[index]).length;
  return spelled === 0 ? 0 : (spelled + written.length) / 2 / segments.length;
}
