import path from 'node:path';
import { overviewOf } from '../query/map/overview.js';
import { faultNotes, gapNotes } from '../render/parts/notes.js';
import { renderOverview } from '../render/answers/overview.js';
import { defineTool, symbolItem } from './define.js';

export const overviewTool = defineTool({
  name: 'overview',
  description: 'Packages, entry points, central symbols.',
  parameters: { path: { type: 'string' }, offset: { type: 'integer' } },
  required: [],
  async answer(project, args, options) {
    const { result, notes } = await project.ask((graph) => overviewOf(graph, args.path), options);
    return {
      render: (budget) => renderOverview(args.path ?? path.basename(project.root), result, budget, args.offset),
      items: result.central.map(symbolItem),
      offset: args.offset,
      notes: [...notes, ...gapNotes(result.gaps, 3), ...faultNotes(result.gaps.faults, 1)],
    };
  },
});
