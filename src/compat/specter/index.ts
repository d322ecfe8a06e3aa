import path from 'node:path';
import { abbreviateArguments } from '../../tools/arguments.js';
import { nearestTsconfigFolder, relativePath, stringFlag } from '../shared/paths.js';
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

/** The index goes into a folder beside the database that the user named, unless that would be in the project. */
function cacheBeside(database: string | undefined, root = '.'): string | undefined {
  if (!database || !path.isAbsolute(database) || relativePath(path.resolve(root), database) !== undefined)
    return undefined;
  return path.join(path.dirname(database), 'trigpoint-index');
}

export const specterSet: ToolSet = {
  name: 'specter',
  flags: [
    { syntax: '--project <path>', description: 'the same as --root' },
    { syntax: '-p, --prompt', description: 'print the set-up text and exit' },
  ],
  start(settings) {
    const { flags, env } = settings;
    const root = stringFlag(settings, 'project') ?? (env.TSA_PROJECT_ROOT || nearestTsconfigFolder(settings));
    return {
      tools: [...symbolTools, ...fileTools, ...flowTools, ...indexTools],
      instructions,
      resources,
      root,
      projectOptions: { cacheFolder: cacheBeside(env.TSA_DB_PATH, stringFlag(settings, 'root') ?? root) },
      unknownTool: (name) => errorResult(JSON.stringify({ error: `Unknown tool: ${abbreviateArguments(name, name)}` })),
      printOnly: flags.prompt ? setUpText() : undefined,
    };
  },
};
