import type { Direction, ToolItems } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { folderOf } from '../model/paths.js';
import type { CodeSymbol } from '../model/symbols.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { resolveSymbol } from '../query/naming/resolve-symbol.js';
import type { NotFound } from '../query/naming/resolve-symbol.js';
import { roomAfter, shareBudget } from '../render/budget.js';
import { gapNotes } from '../render/parts/notes.js';
import { othersNotes } from '../render/parts/symbols.js';
import { lines, paragraphs } from '../render/text.js';
import { askFor, defineTool, notFoundDraft } from './define.js';
import type { Draft } from './define.js';
import { traceCallees, tracePaths, traceRelatives, traceUses } from './trace-calls.js';
import type { TraceArguments } from './trace-calls.js';
import { traceImports, traceImportsOfPlace } from './trace-imports.js';
import { traceOutside } from './trace-outside.js';

const DIRECTIONS = [
  'callers',
  'callees',
  'references',
  'writes',
  'implementations',
  'supertypes',
  'importers',
  'imports',
] as const;

const USE_DIRECTIONS: readonly Direction[] = ['callers', 'references', 'writes'];
const MOST_TRACED_IN_TURN = 3;
/** Tokens. */
const LEAST_FOR_A_TURN = 200;

type Arguments = TraceArguments & { symbol: string; direction?: Direction; to?: string };

export const traceTool = defineTool({
  name: 'trace',
  description:
    'Each line that uses a symbol, file, route or env variable. Skips namesakes; follows interfaces and HTTP requests. With to: call paths.',
  parameters: {
    symbol: { type: 'string' },
    direction: { type: 'string', enum: DIRECTIONS },
    depth: { type: 'integer', minimum: 1 },
    to: { type: 'string' },
    path: { type: 'string' },
    tests: { type: 'boolean' },
    offset: { type: 'integer' },
  },
  required: ['symbol'],
  answer: (project, args, options) => askFor(project, (graph) => trace(graph, args), options),
});

function trace(graph: Graph, args: Arguments): Draft<ToolItems['trace']> {
  const { direction = 'callers', to } = args;
  if (to !== undefined && direction !== 'callers' && direction !== 'callees') {
    throw new UsageError(`"to" finds call paths, and does not go with the direction "${direction}". Leave one out.`);
  }
  const found = resolveSymbol(graph, args.symbol, besideOf(graph, to));
  const isFewNamesakes = found.status === 'ambiguous' && found.candidates.length <= MOST_TRACED_IN_TURN;
  if (isFewNamesakes && to === undefined && !args.offset && USE_DIRECTIONS.includes(direction)) {
    return traceInTurn(graph, found, args);
  }
  if (found.status !== 'found') {
    const isAboutImports = direction === 'importers' || direction === 'imports';
    const draft = isAboutImports ? traceImportsOfPlace(graph, args.symbol, direction, args) : undefined;
    const mayBeOutside = found.status === 'unknown' && to === undefined;
    return (
      draft ??
      (mayBeOutside ? traceOutside(graph, found.name, direction, args) : undefined) ??
      notFoundDraft(found, gapNotes(gapsOf(graph, undefined, [args.symbol])), args.offset)
    );
  }
  if (to !== undefined) {
    const target = resolveSymbol(graph, to, besideOf(graph, args.symbol));
    if (target.status !== 'found') return notFoundDraft(target, gapNotes(gapsOf(graph, undefined, [to])), args.offset);
    const draft = tracePaths(graph, found.symbols, target.symbols, args);
    return { ...draft, notes: [...draft.notes, ...othersNotes(found), ...othersNotes(target)] };
  }
  const draft = traceDirection(graph, found.symbols, direction, args);
  return { ...draft, notes: [...draft.notes, ...othersNotes(found)] };
}

/** The uses of each of a few namesakes spare a second question. As data, the name stays ambiguous. */
function traceInTurn(graph: Graph, found: NotFound & { status: 'ambiguous' }, args: Arguments): Draft<never> {
  const drafts = found.candidates.map(({ id }) => ({ id, ...trace(graph, { ...args, symbol: id }) }));
  const listed = notFoundDraft(
    found,
    drafts.flatMap(({ notes }) => notes),
  );
  const head = `${JSON.stringify(found.name)} is ambiguous. Each in turn; ask by its id for more:`;
  const parts = drafts.map(
    ({ id, render }) =>
      (room: number) =>
        lines(`# ${id}`, render(roomAfter(`# ${id}`, room))),
  );
  const render = (budget: number) =>
    budget < LEAST_FOR_A_TURN * parts.length
      ? listed.render(budget)
      : paragraphs(head, shareBudget(roomAfter(head, budget), parts));
  return { ...listed, render };
}

/** Of namesakes at one end of a path, that in the folder of the other end is meant. */
function besideOf(graph: Graph, otherEnd: string | undefined): ((symbol: CodeSymbol) => boolean) | undefined {
  const other = otherEnd === undefined ? undefined : resolveSymbol(graph, otherEnd);
  if (other?.status !== 'found') return undefined;
  return ({ kind, file }) => kind !== 'file' && folderOf(file) === folderOf(other.symbols[0]!.file);
}

function traceDirection(
  graph: Graph,
  symbols: CodeSymbol[],
  direction: Direction,
  args: TraceArguments,
): Draft<ToolItems['trace']> {
  switch (direction) {
    case 'callees':
      return traceCallees(graph, symbols, args);
    case 'implementations':
    case 'supertypes':
      return traceRelatives(graph, symbols, direction, args);
    case 'importers':
    case 'imports':
      return traceImports(graph, symbols, direction, args);
    default:
      // A file is not called: whoever asks wants its importers.
      if (symbols[0]!.kind === 'file') return traceImports(graph, symbols, 'importers', args);
      return traceUses(graph, symbols, direction, args);
  }
}
