import { textResult, type Projects, type ServedTool, type ToolSet } from '../compat/tool-set.js';
import { UsageError } from '../model/errors.js';
import type { Project } from '../model/project.js';
import { budgetOf, withinBudget } from '../tools/define.js';
import { instructions, tools } from '../tools/index.js';
import type { Tool } from '../tools/tool.js';

async function projectAt(root: unknown, projects: Projects): Promise<Project> {
  if (root != null && typeof root !== 'string') throw new UsageError('root must be the path of a folder.');
  return root ? projects.permitted(root) : projects.current();
}

function served(tool: Tool): ServedTool {
  // An agent pays for this list in every conversation, and the tool's own description says enough.
  const parameters = Object.entries(tool.parameters).map(([name, schema]) => [
    name,
    { ...schema, description: undefined, minimum: undefined },
  ]);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: {
      type: 'object',
      properties: { ...Object.fromEntries(parameters), root: { type: 'string' } },
      ...(tool.required.length > 0 && { required: tool.required }),
    },
    // Without this, Claude Code hides a tool until the model searches for it.
    _meta: { 'anthropic/alwaysLoad': true },
    async call(given, { projects, ...work }) {
      const { root, ...args } = given;
      const project = await projectAt(root, projects).catch((error: unknown) => {
        throw withinBudget(error, given, budgetOf(given));
      });
      return textResult((await tool.run(project, args, work)).text);
    },
  };
}

export const defaultSet: ToolSet = {
  name: 'default',
  start: () => ({ tools: tools.map(served), instructions }),
};
