import type { ExploredItem } from '../model/api.js';
import type { CodeSymbol } from '../model/symbols.js';
import { uniqueBy } from '../query/collections.js';
import { explore } from '../query/explore/explore.js';
import type { Exploration } from '../query/explore/explore.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { renderExploration } from '../render/answers/explore.js';
import { gapNotes } from '../render/parts/notes.js';
import { askFor, defineTool, symbolItem } from './define.js';

export const exploreTool = defineTool({
  name: 'explore',
  description: 'How something works or fails, in plain words: flow, decisive source, templates.',
  parameters: { question: { type: 'string' } },
  required: ['question'],
  defaultBudget: 4000,
  answer: (project, { question }, options) =>
    askFor(
      project,
      (graph) => {
        const exploration = explore(graph, question);
        const isMiss = exploration.isWeak || exploration.subjects.length === 0;
        return {
          render: (budget) => renderExploration(exploration, budget),
          items: itemsOf(exploration),
          notes: isMiss ? gapNotes(gapsOf(graph, undefined, exploration.unmatched)) : [],
          said: isMiss ? ['Nothing matches this question well.'] : [],
        };
      },
      options,
    ),
});

function itemsOf({ subjects, reading = [], flow, tests, related, isWeak }: Exploration): ExploredItem[] {
  const itemAs = (role: ExploredItem['role'], symbol: CodeSymbol) => ({ role, ...symbolItem(symbol) });
  const own = subjects.map(({ symbol }) => itemAs('subject', symbol));
  const others = related.map((symbol) => itemAs('related', symbol));
  if (isWeak) return [...own, ...others];
  const inFlow = flow.steps.flatMap(({ caller, callee }) => [itemAs('flow', caller), itemAs('flow', callee)]);
  const inTests = tests.map(({ from }) => itemAs('test', from));
  const read = reading.map(({ symbol }) => itemAs('flow', symbol));
  return uniqueBy([...own, ...others, ...inFlow, ...read, ...inTests], (item) => item.id);
}
