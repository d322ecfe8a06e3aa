import type { ChangeItem, DanglingItem, ReachedItem, TestFileItem, ToolItems } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import { partition } from '../query/collections.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { readDiff } from '../query/impact/diff.js';
import type { Diff } from '../query/impact/diff.js';
import { impactOf } from '../query/impact/impact.js';
import type { Impact } from '../query/impact/impact.js';
import type { Reached } from '../query/impact/reach.js';
import { resolveSymbol } from '../query/naming/resolve-symbol.js';
import type { Found, NotFound } from '../query/naming/resolve-symbol.js';
import { roomAfter, shareBudget } from '../render/budget.js';
import { impactNotes, renderImpact } from '../render/answers/impact.js';
import { renderNotFound } from '../render/parts/not-found.js';
import { gapNotes } from '../render/parts/notes.js';
import { othersNotes } from '../render/parts/symbols.js';
import { paragraphs } from '../render/text.js';
import { askFor, defineTool, mentionItem, notFoundNote, placeItem } from './define.js';
import type { Draft } from './define.js';
import { renameDraft } from './rename.js';

export const impactTool = defineTool({
  name: 'impact',
  description:
    'Callers, routes and tests that a change reaches. Give symbols before an edit, nothing (or a git diff range) after. rename=newName lists edits.',
  parameters: {
    symbols: { type: 'array', items: { type: 'string' } },
    diff: { type: 'string', description: 'git revision or range' },
    rename: { type: 'string', description: 'new name: lists the edits' },
    offset: { type: 'integer' },
  },
  required: [],
  async answer(project, { symbols = [], diff, rename, offset }, options) {
    if (rename !== undefined) {
      if (symbols.length !== 1 || diff !== undefined) throw new UsageError('"rename" takes one symbol, and no "diff".');
      return renameDraft(project, symbols[0]!, rename, offset, options);
    }
    const diffs = symbols.length > 0 && diff === undefined ? undefined : await readDiff(project, diff, options);
    return askFor(project, (graph) => draft(graph, symbols, diffs, offset), options);
  },
});

function draft(
  graph: Graph,
  names: readonly string[],
  diffs: Diff | undefined,
  offset?: number,
): Draft<ToolItems['impact']> {
  const outcomes = [...new Set(names)].map((name) => resolveSymbol(graph, name));
  const [found, missing] = partition(outcomes, ({ status }) => status === 'found') as [Found[], NotFound[]];
  const impact =
    found.length > 0 || diffs
      ? impactOf(
          graph,
          found.flatMap(({ symbols }) => symbols),
          diffs,
        )
      : undefined;
  return {
    render(budget) {
      const misses = missing.map((outcome) => (room: number) => renderNotFound(outcome, room));
      const head = paragraphs(shareBudget(impact ? Math.ceil(budget / 4) : budget, misses));
      return paragraphs(head, impact && renderImpact(impact, roomAfter(head, budget), offset));
    },
    items: impact ? itemsOf(impact) : [],
    possible: impact?.completeness.possible.map(placeItem),
    mentions: impact?.completeness.mentions.map(mentionItem),
    complete: impact?.completeness.complete,
    notes: [
      ...found.flatMap(othersNotes),
      ...(impact ? impactNotes(impact) : []),
      ...(missing.length > 0 ? gapNotes(gapsOf(graph), 1) : []),
    ],
    said: missing.map(notFoundNote),
  };
}

function itemsOf({ changes, dangling, affected, exports, routes, tests }: Impact): ToolItems['impact'][] {
  const reachedItem =
    (role: ReachedItem['role']) =>
    ({ symbol, line, distance, via }: Reached): ReachedItem => {
      const { id, name, kind, file } = symbol;
      return {
        role,
        file,
        line: role === 'affected' ? line : symbol.line,
        id,
        name,
        kind,
        distance,
        via: via?.symbol.id,
      };
    };
  return [
    ...changes.map(({ status, id, name, kind, file, line, symbol }): ChangeItem => ({
      role: 'changed',
      file,
      line,
      id,
      name,
      kind,
      status,
      now: symbol?.id,
    })),
    ...dangling.map((place): DanglingItem => ({ role: 'dangling', ...placeItem(place) })),
    ...affected.filter(({ symbol }) => symbol.kind !== 'route').map(reachedItem('affected')),
    ...exports.map(reachedItem('export')),
    ...routes.map(reachedItem('route')),
    ...tests.map((test): TestFileItem => ({ role: 'test', ...test, tests: test.tests.map(({ name }) => name) })),
  ];
}
