import { textResult, type ServedTool, type ToolSet } from '../compat/tool-set.js';
import { UsageError } from '../model/errors.js';
import { instructions, tools } from '../tools/index.js';
import type { Tool } from '../tools/tool.js';

function served(tool: Tool): ServedTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: {
      type: 'object',
      properties: { ...tool.parameters, root: { type: 'string' } },
      ...(tool.required.length > 0 && { required: tool.required }),
    },
    async call({ root, ...args }, { projects, ...work }) {
      if (root != null && typeof root !== 'string') throw new UsageError('root must be the path of a folder.');
      const project = await (root ? projects.permitted(root) : projects.current());
      return textResult((await tool.run(project, args, work)).text);
    },
  };
}

export const defaultSet: ToolSet = {
  name: 'default',
  start: () => ({ tools: tools.map(served), instructions }),
};
