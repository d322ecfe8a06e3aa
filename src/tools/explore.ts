import { uniqueBy } from '../query/collections.js';
import { explore } from '../query/explore/explore.js';
import type { Exploration } from '../query/explore/explore.js';
import { gapsOf } from '../query/completeness/gaps.js';
import { renderExploration } from '../render/explore.js';
import { gapNotes } from '../render/notes.js';
import { askFor, defineTool, symbolItem } from './define.js';
import type { Item } from './tool.js';

export const exploreTool = defineTool({
  name: 'explore',
  description: 'How something works, asked in plain words: call flow and decisive source.',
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
          notes: isMiss ? gapNotes(gapsOf(graph)) : [],
          said: isMiss ? ['Nothing matches this question well.'] : [],
        };
      },
      options,
    ),
});

function itemsOf({ subjects, flow, tests, related, isWeak }: Exploration): Item[] {
  const own = subjects.map(({ symbol }) => ({ role: 'subject', ...symbolItem(symbol) }));
  const others = related.map((symbol) => ({ role: 'related', ...symbolItem(symbol) }));
  if (isWeak) return [...own, ...others];
  const inFlow = flow.steps
    .flatMap(({ caller, callee }) => [caller, callee])
    .map((symbol) => ({ role: 'flow', ...symbolItem(symbol) }));
  const inTests = tests.map(({ from }) => ({ role: 'test', ...symbolItem(from) }));
  return uniqueBy<Item>([...own, ...others, ...inFlow, ...inTests], (item) => item.id);
}
