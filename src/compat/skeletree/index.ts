import * as z from 'zod';
import { messageOf } from '../../model/errors.js';
import { Flag } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import type { CodeSymbol, SymbolKind } from '../../model/symbols.js';
import { bestFirst } from '../../query/collections.js';
import { ownerOf, ownMembersOf } from '../../query/hierarchy.js';
import { isOutside, linksFrom, linksTo } from '../../query/trace/links.js';
import { rankSymbols } from '../../query/map/rank.js';
import { completenessOf } from '../../query/completeness/verdict.js';
import { mentionNotes } from '../../render/parts/completeness.js';
import { clip, lines } from '../../render/text.js';
import { adapt, ask, text, withNotes } from '../shared/adapter.js';
import { declarationLine } from '../shared/declarations.js';
import { textResult, type ServedTool, type ToolSet } from '../tool-set.js';

const MOST_ROWS = 500;
const LONGEST_NAME = 80;
const LONGEST_LINE = 300;
const CUT_MARK = '… (truncated to fit token budget)';

const KINDS: Readonly<Record<string, readonly SymbolKind[]>> = {
  function: ['function', 'macro'],
  class: ['class', 'struct', 'enum', 'component'],
  method: ['method', 'constructor', 'getter', 'setter'],
  interface: ['interface', 'trait'],
  type_alias: ['type'],
  constant: ['constant', 'variable'],
};

function kindOf({ kind, flags }: CodeSymbol): string | undefined {
  const found = Object.keys(KINDS).find((name) => KINDS[name]!.includes(kind));
  return found === 'constant' && flags & Flag.Local ? undefined : found;
}

/** The best ranked first. */
function symbolsWhere(graph: Graph, test: (lowerCaseName: string) => boolean): CodeSymbol[] {
  const named = graph.names().flatMap((name) => (test(name.toLowerCase()) ? graph.symbolsNamed(name) : []));
  const { scoreOf } = rankSymbols(graph);
  return bestFirst(named.filter(kindOf), ({ id }) => scoreOf(id));
}

/** Users, used symbols, members and the owner, nearest first and then by rank. */
function neighboursOf(graph: Graph, start: CodeSymbol, maxDepth: number): CodeSymbol[] {
  const reached = new Map([[start.id, { symbol: start, depth: 0 }]]);
  for (const { symbol, depth } of reached.values()) {
    if (depth >= maxDepth || reached.size > MOST_ROWS * 4) break;
    const linked = [...linksTo(graph, symbol).map(({ from }) => from), ...linksFrom(graph, symbol).map(({ to }) => to)];
    for (const next of [...linked, ownerOf(graph, symbol) ?? [], ownMembersOf(graph, symbol)].flat()) {
      if (!reached.has(next.id) && !isOutside(next) && kindOf(next))
        reached.set(next.id, { symbol: next, depth: depth + 1 });
    }
  }
  const { scoreOf } = rankSymbols(graph);
  const byRank = bestFirst([...reached.values()].slice(1), ({ symbol }) => scoreOf(symbol.id));
  return byRank.sort((a, b) => a.depth - b.depth).map(({ symbol }) => symbol);
}

const token_budget = z.int().min(0).default(1500);

function toolsFor(folder: string): ServedTool[] {
  const placeOf = ({ file, line }: CodeSymbol): string => `${folder.replace(/[\\/]+$/, '')}/${file}:${line}`;

  /** A row costs a quarter of its bytes, and the first is always given. */
  const rows = (graph: Graph, symbols: readonly CodeSymbol[], budget: number): string => {
    const shown: string[] = [];
    let spent = 0;
    for (const symbol of symbols) {
      const row = `${kindOf(symbol)} ${symbol.name}  ${placeOf(symbol)}  ${clip(declarationLine(graph, symbol).trim(), LONGEST_LINE)}`;
      spent += Math.ceil(Buffer.byteLength(row) / 4);
      if (shown.length === MOST_ROWS || (shown.length > 0 && spent > budget)) return [...shown, CUT_MARK].join('\n');
      shown.push(row);
    }
    return shown.join('\n') || '(nothing found)';
  };

  const tool = <Schema extends z.ZodType>(
    name: string,
    description: string,
    input: Schema,
    question: (graph: Graph, args: z.output<Schema>) => string,
  ): ServedTool =>
    adapt({
      name,
      description,
      input,
      answer: async (args, context) => withNotes(await ask(context, (graph) => question(graph, args))),
      fail: (error) => textResult(`error: ${messageOf(error)}`),
    });

  return [
    tool(
      'overview',
      'The most central symbols of the repository, best first.',
      z.object({ token_budget }),
      (graph, args) => rows(graph, rankSymbols(graph).symbols.filter(kindOf), args.token_budget),
    ),
    tool(
      'find',
      'Symbols whose name holds a text, in any case, best first.',
      z.object({ query: text, kind: text.describe(Object.keys(KINDS).join(', ')).optional(), token_budget }),
      (graph, { query, kind = '', token_budget: budget }) => {
        const found = symbolsWhere(graph, (name) => name.includes(query.toLowerCase()));
        return rows(graph, Object.hasOwn(KINDS, kind) ? found.filter((one) => kindOf(one) === kind) : found, budget);
      },
    ),
    tool(
      'neighbors',
      'What uses a symbol, what it uses and what it holds, up to a depth.',
      z.object({ symbol: text, depth: z.int().min(0).default(1), token_budget }),
      (graph, { symbol: wanted, depth, token_budget: budget }) => {
        const [symbol] = symbolsWhere(graph, (name) => name === wanted.toLowerCase());
        if (!symbol) return `no symbol named \`${clip(wanted, LONGEST_NAME)}\``;
        return lines(
          `${kindOf(symbol)} ${symbol.name} (${placeOf(symbol)})`,
          rows(graph, neighboursOf(graph, symbol, depth), budget),
          mentionNotes(completenessOf(graph, [symbol], { hasLinks: true })).map((note) => `Note: ${note}`),
        );
      },
    ),
  ];
}

export const skeletreeSet: ToolSet = {
  name: 'skeletree',
  flags: [{ syntax: '--watch', description: 'has no effect: every answer is current' }],
  start: ({ folder = '.' }) => ({ tools: toolsFor(folder), projectOptions: { ignoreFiles: ['.ignore'] } }),
};
