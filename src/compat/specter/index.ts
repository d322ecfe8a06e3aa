import { nearestTsconfigFolder, stringFlag } from '../shared/paths.js';
import { errorResult, type ToolSet } from '../tool-set.js';
import { fileTools } from './file-tools.js';
import { flowTools } from './flow-tools.js';
import { indexTools } from './index-tools.js';
import { resources } from './resources.js';
import { symbolTools } from './symbol-tools.js';

const instructions =
  'Ask these tools before you search or read files: find_symbol for where something is, get_callers for who uses it, ' +
  'find_write_targets before an edit, explain_flow for how it runs. Paths are absolute. Answers always reflect the ' +
  'latest writes, so flush_file is never needed. Call set_project_root to work in another project.';

function setUpText(): string {
  const entry = { command: process.execPath, args: [process.argv[1], 'serve', '--tools', 'specter'] };
  const config = JSON.stringify({ mcpServers: { tsa: entry } }, null, 2);
  return `Add this server to your agent's MCP configuration:\n\n${config}\n\nThen tell the agent:\n\n${instructions}`;
}

export const specterSet: ToolSet = {
  name: 'specter',
  flags: [
    { syntax: '--project <path>', description: 'the same as --root' },
    { syntax: '-p, --prompt', description: 'print the set-up text and exit' },
  ],
  start: (settings) => ({
    tools: [...symbolTools, ...fileTools, ...flowTools, ...indexTools],
    instructions,
    resources,
    root: stringFlag(settings, 'project') ?? (settings.env.TSA_PROJECT_ROOT || nearestTsconfigFolder(settings)),
    unknownTool: (name) => errorResult(JSON.stringify({ error: `Unknown tool: ${name}` })),
    printOnly: settings.flags.prompt ? setUpText() : undefined,
  }),
};
