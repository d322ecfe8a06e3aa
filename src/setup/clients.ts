import os from 'node:os';
import path from 'node:path';
import type { Edit, Launch } from './formats/edit.js';
import { jsonEdit } from './formats/json.js';
import { tomlEdit } from './formats/toml.js';

export type Scope = 'project' | 'user';

/** A client's files in one scope. Those of a project are relative to its root. */
export interface Places {
  /** The first of these that exists is changed; if none does, the first is made. */
  config: string[];
  /** Likewise. A new file would hide the later ones from the client. */
  instructions: string[];
  /** Which file to make, where that is not the first. */
  newInstructions?: string;
  /** Files and folders that show that the client is in use, beside its configuration. */
  signs: string[];
  /** What the user must still do or know. */
  note?: string;
}

export interface Client extends Record<Scope, Places> {
  name: string;
  title: string;
  /** Executables that show that it is installed. */
  programs: string[];
  /** Stands for the open folder in a project's configuration. */
  rootVariable?: string;
  edit(launch: Launch): Edit;
  /** Where its configuration can name other files of instructions. */
  instructionsSetting?: readonly string[];
}

function plainEntry(container: string, fields: Record<string, unknown> = {}): Client['edit'] {
  return (launch) => jsonEdit({ container, entry: ({ command, args }) => ({ ...fields, command, args }) }, launch);
}

function userFolders() {
  const { env, platform } = process;
  const home = os.homedir();
  const config = env.XDG_CONFIG_HOME || path.join(home, '.config');
  const appData = env.APPDATA || path.join(home, 'AppData', 'Roaming');
  const desktop = platform === 'darwin' ? path.join(home, 'Library', 'Application Support') : config;
  return {
    claudeFile: path.join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    claude: env.CLAUDE_CONFIG_DIR || path.join(home, '.claude'),
    codex: env.CODEX_HOME || path.join(home, '.codex'),
    cursor: path.join(home, '.cursor'),
    vscode: path.join(platform === 'win32' ? appData : desktop, 'Code', 'User'),
    gemini: path.join(home, '.gemini'),
    windsurf: path.join(home, '.codeium', 'windsurf'),
    devin: path.join(config, 'devin'),
    opencode: path.join(config, 'opencode'),
    zed: platform === 'win32' ? path.join(appData, 'Zed') : path.join(config, 'zed'),
  };
}

function inFolder(folder: string, config: string[], instructions: string[] = []): Places {
  const inside = (names: string[]): string[] => names.map((name) => path.join(folder, name));
  return { config: inside(config), instructions: inside(instructions), signs: [folder] };
}

const folders = userFolders();

const ZED_RULES = ['.rules', '.cursorrules', '.windsurfrules', '.clinerules', '.github/copilot-instructions.md'];

export const CLIENTS: readonly Client[] = [
  {
    name: 'claude',
    title: 'Claude Code',
    programs: ['claude'],
    edit: plainEntry('mcpServers', { type: 'stdio' }),
    project: {
      config: ['.mcp.json'],
      instructions: ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'],
      signs: ['.claude', 'CLAUDE.md'],
    },
    user: { ...inFolder(folders.claude, [], ['CLAUDE.md']), config: [folders.claudeFile] },
  },
  {
    name: 'codex',
    title: 'Codex CLI',
    programs: ['codex'],
    edit: tomlEdit,
    project: {
      config: ['.codex/config.toml'],
      instructions: ['AGENTS.md'],
      signs: ['.codex'],
      note: "Codex reads a project's configuration only once you trust the project.",
    },
    user: inFolder(folders.codex, ['config.toml'], ['AGENTS.md']),
  },
  {
    name: 'cursor',
    title: 'Cursor',
    programs: ['cursor', 'cursor-agent'],
    rootVariable: '${workspaceFolder}',
    edit: plainEntry('mcpServers', { type: 'stdio' }),
    project: { config: ['.cursor/mcp.json'], instructions: ['AGENTS.md'], signs: ['.cursor', '.cursorrules'] },
    user: inFolder(folders.cursor, ['mcp.json']),
  },
  {
    name: 'vscode',
    title: 'VS Code',
    programs: ['code'],
    rootVariable: '${workspaceFolder}',
    edit: plainEntry('servers', { type: 'stdio' }),
    project: {
      config: ['.vscode/mcp.json'],
      instructions: ['AGENTS.md', '.github/copilot-instructions.md'],
      signs: ['.vscode', '.github/copilot-instructions.md'],
    },
    user: inFolder(folders.vscode, ['mcp.json']),
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    programs: ['gemini'],
    instructionsSetting: ['context', 'fileName'],
    edit: plainEntry('mcpServers'),
    project: {
      config: ['.gemini/settings.json'],
      instructions: ['GEMINI.md'],
      signs: ['.gemini', 'GEMINI.md'],
      note: "Gemini CLI reads a project's settings only once you trust the folder.",
    },
    user: inFolder(folders.gemini, ['settings.json'], ['GEMINI.md']),
  },
  {
    name: 'windsurf',
    title: 'Windsurf',
    programs: ['windsurf', 'devin'],
    edit: plainEntry('mcpServers'),
    project: {
      config: ['.devin/mcp_config.json'],
      instructions: ['AGENTS.md'],
      signs: ['.windsurf', '.windsurfrules', '.devin'],
      note: "Windsurf's Cascade reads no project file. For it, run: trigpoint init --user --client windsurf",
    },
    user: {
      config: [folders.windsurf, folders.devin].map((folder) => path.join(folder, 'mcp_config.json')),
      instructions: [],
      signs: [folders.windsurf, folders.devin],
      note: 'If Windsurf starts the server outside the project, add "--root" and the folder to its "args".',
    },
  },
  {
    name: 'opencode',
    title: 'opencode',
    programs: ['opencode'],
    edit: (launch) =>
      jsonEdit(
        {
          container: 'mcp',
          entry: ({ command, args }) => ({ type: 'local', command: [command, ...args], enabled: true }),
        },
        launch,
      ),
    project: {
      config: ['opencode.json', 'opencode.jsonc'],
      instructions: ['AGENTS.md', 'CLAUDE.md'],
      signs: ['.opencode'],
    },
    user: inFolder(folders.opencode, ['opencode.json', 'opencode.jsonc'], ['AGENTS.md']),
  },
  {
    name: 'zed',
    title: 'Zed',
    programs: ['zed', 'zeditor'],
    edit: plainEntry('context_servers'),
    project: {
      config: ['.zed/settings.json'],
      instructions: [...ZED_RULES, 'AGENT.md', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
      newInstructions: 'AGENTS.md',
      signs: ['.zed'],
    },
    user: inFolder(folders.zed, ['settings.json']),
  },
];
