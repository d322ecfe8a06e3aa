/** Which lines of a long function to show. */
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol } from '../../model/symbols.js';
import { withNested } from '../hierarchy.js';
import type { Excerpt } from '../read/show.js';
import type { Flow } from './flow.js';
import type { Terms } from './terms.js';

const COMMENT = /^\s*(?:\/\/|\/?\*|#\s)/;
const LOGGING = /^\s*(?:[\w$]+\.)*_?(?:log|logging|console|debug|trace)[.!(]|\b_?logger\.\w+\(/i;
const CONTROL = /^\s*(?:\} )?(?:if|else|for|while|switch|match|return)\b/;
const LONGEST_LINE = 400;

/** A line scores if it matches the question, calls the repository's own code, or branches. Comments and logging count little. */
export function scoreLines(graph: Graph, symbol: CodeSymbol, source: Excerpt, terms: Terms, flow: Flow): number[] {
  const unit = Math.max(1, ...terms.weights.values());
  const edges = withNested(graph, symbol).flatMap((part) => graph.edgesFrom(part));
  const calls = new Set(
    edges.filter((edge) => edge.kind === 'call' && edge.package === undefined).map(({ line }) => line),
  );
  const inFlow = new Set(flow.steps.filter(({ caller }) => caller.id === symbol.id).map(({ place }) => place.line));
  const weights = source.lines.map((text) => terms.weighText(text.slice(0, LONGEST_LINE)) / unit);
  // Where every line matches the question, that tells none apart.
  const rarity = 1 - weights.filter((weight) => weight > 0).length / weights.length;
  // A call that logs runs on to the line that closes it.
  let openBrackets = 0;
  return source.lines.map((whole, index) => {
    const [text, line] = [whole.slice(0, LONGEST_LINE), source.firstLine + index];
    const matched = Math.min(1.5, weights[index]!) * rarity;
    if (COMMENT.test(text)) return matched * 0.2;
    if (openBrackets > 0 || (LOGGING.test(text) && !inFlow.has(line))) {
      openBrackets = Math.max(0, openBrackets + text.split('(').length - text.split(')').length);
      return -0.3;
    }
    return matched + Number(inFlow.has(line)) * 2 + Number(calls.has(line)) * 1.5 + Number(CONTROL.test(text)) * 0.3;
  });
}
