import os from 'node:os';
import path from 'node:path';
import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import type { Edit, Launch } from './formats/edit.js';
import { jsonEdit } from './formats/json.js';
import { parseObject } from './formats/json-text.js';
import { tomlEdit, tomlSettings } from './formats/toml.js';

type Scope = 'project' | 'user';

/** A client's files in one scope. Those of a project are relative to its root. */
export interface Places {
  /** The first of these that exists is changed; if none does, the first is made. */
  config: string[];
  /** In the order in which the client looks for them. */
  instructions: string[];
  /** Which file to make, where that is not the first. */
  newInstructions?: string;
  /** Files and folders that show that the client is in use, beside its configuration. */
  signs: string[];
  /** Where release 0.1.0 wrote, whatever the client's variables said. Only `--remove` looks there. */
  former?: Pick<Places, 'config' | 'instructions'>;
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
  /** Which of its files of instructions it reads. Some also look in the folders above the one that they start in. */
  reads: 'all' | 'first' | 'first, up to the top';
  skipsEmptyInstructions?: boolean;
  /** The setting that names other files of instructions: to read instead of the usual ones, or where those are missing. */
  instructionsSetting?: { read(config: string): unknown; isFallback: boolean };
}

function plainEntry(container: string, fields: Record<string, unknown> = {}): Client['edit'] {
  return (launch) => jsonEdit({ container, entry: ({ command, args }) => ({ ...fields, command, args }) }, launch);
}

function geminiFileNames(config: string): unknown {
  const setting = findNodeAtLocation(parseObject(config || '{}'), ['context', 'fileName']);
  return setting && getNodeValue(setting);
}

function userFolders() {
  const { env, platform } = process;
  const home = os.homedir();
  const config = env.XDG_CONFIG_HOME || path.join(home, '.config');
  const appData = env.APPDATA || path.join(home, 'AppData', 'Roaming');
  const onPlatform = (windows: string, mac: string, other: string): string =>
    platform === 'win32' ? windows : platform === 'darwin' ? mac : other;
  const desktop = onPlatform(appData, path.join(home, 'Library', 'Application Support'), config);
  const vscodeData = env.VSCODE_PORTABLE
    ? path.join(env.VSCODE_PORTABLE, 'user-data')
    : path.join(env.VSCODE_APPDATA || desktop, 'Code');
  return {
    home,
    config,
    desktop,
    claudeFile: path.join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    claude: env.CLAUDE_CONFIG_DIR || path.join(home, '.claude'),
    codex: env.CODEX_HOME || path.join(home, '.codex'),
    cursor: path.join(home, '.cursor'),
    vscode: path.join(vscodeData, 'User'),
    gemini: path.join(env.GEMINI_CLI_HOME || home, '.gemini'),
    windsurf: path.join(home, '.codeium', 'windsurf'),
    devin: path.join(platform === 'win32' ? appData : config, 'devin'),
    opencode: path.join(config, 'opencode'),
    // Its configuration is merged with the usual one, but its instructions are read instead.
    opencodeExtra: env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : [],
    zed: onPlatform(path.join(appData, 'Zed'), path.join(home, '.config', 'zed'), path.join(config, 'zed')),
  };
}

function inFolder(folder: string, config: string[], instructions: string[] = []): Places {
  const inside = (names: string[]): string[] => names.map((name) => path.join(folder, name));
  return { config: inside(config), instructions: inside(instructions), signs: [folder] };
}

const folders = userFolders();

const CODEX_RULES = ['AGENTS.override.md', 'AGENTS.md'];
const ZED_RULES = ['.rules', '.cursorrules', '.windsurfrules', '.clinerules', '.github/copilot-instructions.md'];

export const CLIENTS: readonly Client[] = [
  {
    name: 'claude',
    title: 'Claude Code',
    programs: ['claude'],
    reads: 'first, up to the top',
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
    reads: 'first',
    skipsEmptyInstructions: true,
    instructionsSetting: { read: (config) => tomlSettings(config).project_doc_fallback_filenames, isFallback: true },
    edit: tomlEdit,
    project: {
      config: ['.codex/config.toml'],
      instructions: CODEX_RULES,
      newInstructions: 'AGENTS.md',
      signs: ['.codex'],
      note: "Codex reads a project's configuration only once you trust the project.",
    },
    user: {
      ...inFolder(folders.codex, ['config.toml'], CODEX_RULES),
      newInstructions: path.join(folders.codex, 'AGENTS.md'),
    },
  },
  {
    name: 'cursor',
    title: 'Cursor',
    programs: ['cursor', 'cursor-agent'],
    reads: 'all',
    rootVariable: '${workspaceFolder}',
    edit: plainEntry('mcpServers', { type: 'stdio' }),
    project: { config: ['.cursor/mcp.json'], instructions: ['AGENTS.md'], signs: ['.cursor', '.cursorrules'] },
    user: inFolder(folders.cursor, ['mcp.json']),
  },
  {
    name: 'vscode',
    title: 'VS Code',
    programs: ['code'],
    reads: 'all',
    rootVariable: '${workspaceFolder}',
    edit: plainEntry('servers', { type: 'stdio' }),
    project: {
      config: ['.vscode/mcp.json'],
      instructions: ['AGENTS.md', '.github/copilot-instructions.md'],
      signs: ['.vscode', '.github/copilot-instructions.md'],
    },
    user: {
      ...inFolder(folders.vscode, ['mcp.json']),
      former: inFolder(path.join(folders.desktop, 'Code', 'User'), ['mcp.json']),
    },
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    programs: ['gemini'],
    reads: 'all',
    instructionsSetting: { read: geminiFileNames, isFallback: false },
    edit: plainEntry('mcpServers'),
    project: {
      config: ['.gemini/settings.json'],
      instructions: ['GEMINI.md'],
      signs: ['.gemini', 'GEMINI.md'],
      note: "Gemini CLI reads a project's settings only once you trust the folder.",
    },
    user: {
      ...inFolder(folders.gemini, ['settings.json'], ['GEMINI.md']),
      former: inFolder(path.join(folders.home, '.gemini'), ['settings.json'], ['GEMINI.md']),
    },
  },
  {
    name: 'windsurf',
    title: 'Windsurf',
    programs: ['windsurf', 'devin'],
    reads: 'all',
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
      former: inFolder(path.join(folders.config, 'devin'), ['mcp_config.json']),
      signs: [folders.windsurf, folders.devin],
      note: 'If Windsurf starts the server outside the project, add "--root" and the folder to its "args".',
    },
  },
  {
    name: 'opencode',
    title: 'opencode',
    programs: ['opencode'],
    reads: 'first, up to the top',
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
      instructions: ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'],
      signs: ['.opencode'],
    },
    user: {
      ...inFolder(folders.opencode, ['opencode.json', 'opencode.jsonc']),
      instructions: [
        ...[...folders.opencodeExtra, folders.opencode].map((folder) => path.join(folder, 'AGENTS.md')),
        path.join(folders.home, '.claude', 'CLAUDE.md'),
      ],
    },
  },
  {
    name: 'zed',
    title: 'Zed',
    programs: ['zed', 'zeditor'],
    reads: 'first',
    edit: plainEntry('context_servers'),
    project: {
      config: ['.zed/settings.json'],
      instructions: [...ZED_RULES, 'AGENT.md', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
      newInstructions: 'AGENTS.md',
      signs: ['.zed'],
    },
    user: {
      ...inFolder(folders.zed, ['settings.json'], ['AGENTS.md']),
      former: inFolder(path.join(folders.config, 'zed'), ['settings.json']),
    },
  },
];
