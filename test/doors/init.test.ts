import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { CLI, repository, type Files } from '../support/repository.js';
import { run } from './shop.js';

const isWindows = process.platform === 'win32';
const git = execFileSync(isWindows ? 'where' : 'which', ['git'], { encoding: 'utf8' }).split(/\r?\n/)[0];

/** A project, an empty home (`../home` in `files`), and a PATH on which no agent is installed. */
function machine(files: Files = {}) {
  const repo = repository({ 'main.ts': 'export function main() {}\n', ...files });
  const [home, bin] = ['home', 'bin'].map((name) => path.join(repo.scratch, name));
  for (const folder of [home, bin]) fs.mkdirSync(folder, { recursive: true });
  if (!isWindows) fs.symlinkSync(git, path.join(bin, 'git'));
  const env = {
    HOME: home,
    USERPROFILE: home,
    APPDATA: path.join(home, 'AppData'),
    XDG_CONFIG_HOME: '',
    CODEX_HOME: '',
    GEMINI_CLI_HOME: '',
    OPENCODE_CONFIG_DIR: '',
    VSCODE_PORTABLE: '',
    VSCODE_APPDATA: '',
    CLAUDE_CONFIG_DIR: '',
    PATH: isWindows ? path.dirname(git) : bin,
  };
  const init = (...args: string[]) => run(repo, ['init', '--no-compiler', ...args], { env });
  const read = (file: string) => fs.readFileSync(repo.path(file), 'utf8');

  /** Every folder and file outside the cache and git's objects, with permissions and bytes. */
  function snapshot() {
    const entries = fs.readdirSync(repo.scratch, { recursive: true, encoding: 'utf8' }).sort();
    return entries
      .filter((entry) => !/^(cache|bin)|\.git[\\/](?!hooks)/.test(entry))
      .map((entry) => {
        const status = fs.lstatSync(path.join(repo.scratch, entry));
        return [entry, status.mode, status.isFile() && fs.readFileSync(path.join(repo.scratch, entry), 'latin1')];
      });
  }
  return { repo, env, bin, init, read, snapshot };
}

const launch = { command: process.execPath, args: [CLI, 'serve'] };

describe('init', () => {
  it('registers with all eight clients, proves the server, changes nothing twice, and leaves no trace', async () => {
    const { init, read, snapshot } = machine();
    const before = snapshot();
    const first = await init('--client', 'all', '--yes');
    expect(first).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Indexed 1 file[\s\S]*server answers, with 8 tools/),
    });

    const inWorkspace = { type: 'stdio', ...launch, args: [...launch.args, '--root', '${workspaceFolder}'] };
    const json = (file: string) => JSON.parse(read(file));
    expect(json('.mcp.json')).toEqual({ mcpServers: { trigpoint: { type: 'stdio', ...launch } } });
    expect(parseToml(read('.codex/config.toml'))).toEqual({ mcp_servers: { trigpoint: launch } });
    expect(json('.cursor/mcp.json')).toEqual({ mcpServers: { trigpoint: inWorkspace } });
    expect(json('.vscode/mcp.json')).toEqual({ servers: { trigpoint: inWorkspace } });
    expect(json('.gemini/settings.json')).toEqual({ mcpServers: { trigpoint: launch } });
    expect(json('.devin/mcp_config.json')).toEqual({ mcpServers: { trigpoint: launch } });
    expect(json('opencode.json')).toEqual({
      mcp: { trigpoint: { type: 'local', command: [launch.command, ...launch.args], enabled: true } },
    });
    expect(json('.zed/settings.json')).toEqual({ context_servers: { trigpoint: launch } });
    for (const file of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'])
      expect(read(file)).toContain('trigpoint trace Store.save');

    const registered = snapshot();
    expect((await init('--yes')).stdout).toContain('Nothing to change');
    expect(snapshot()).toEqual(registered);
    expect((await init('--remove', '--yes')).status).toBe(0);
    expect(snapshot()).toEqual(before);
  });

  it('keeps what the files hold, and restores them byte for byte', async () => {
    const { repo, init, read, snapshot } = machine({
      '.mcp.json': '{"mcpServers":{"other":{"command":"x"}}}',
      '.cursor/mcp.json': '{\n  "mcpServers": { }\n}\n',
      '.vscode/mcp.json':
        '\uFEFF{\r\n\t// Ours\r\n\t"servers": {\r\n\t\t"other": { "command": "x" }, // keep\r\n\t},\r\n}',
      '.gemini/settings.json': '',
      '.zed/settings.json': '// Zed\n{\n    "theme": "One" // dark\n}\n',
      'opencode.jsonc':
        '{ "mcp": { "trigpoint": { "type": "local", "command": ["old", "serve", "--tools", "ttsc"], "timeout": 9 } } }',
      '.codex/config.toml': '# Mine\nmodel = "o"\n\n[mcp_servers.other] # first\ncommand = "x"',
      'AGENTS.md': '# Rules\r\n\r\nBe brief.',
      'CLAUDE.md': '@AGENTS.md\n',
    });
    fs.chmodSync(repo.path('.mcp.json'), 0o600);
    const before = snapshot();
    const mode = fs.statSync(repo.path('.mcp.json')).mode;
    expect((await init('--yes')).status).toBe(0);

    expect(Object.keys(JSON.parse(read('.mcp.json')).mcpServers)).toEqual(['other', 'trigpoint']);
    expect(fs.statSync(repo.path('.mcp.json')).mode).toBe(mode);
    expect(read('.vscode/mcp.json')).toContain(
      '"other": { "command": "x" }, // keep\r\n\t\t"trigpoint": {\r\n\t\t\t"type"',
    );
    expect(read('.zed/settings.json')).toContain(
      '"theme": "One", // dark\n    "context_servers": {\n        "trigpoint"',
    );
    expect(parseJsonc(read('opencode.jsonc')).mcp.trigpoint).toEqual({
      type: 'local',
      command: [launch.command, ...launch.args, '--tools', 'ttsc'],
      timeout: 9,
    });
    expect(parseToml(read('.codex/config.toml'))).toEqual({
      model: 'o',
      mcp_servers: { other: { command: 'x' }, trigpoint: launch },
    });
    expect(read('AGENTS.md')).toMatch(/^# Rules\r\n\r\nBe brief\.\r\n\r\n<!-- trigpoint:start -->\r\n/);
    expect(read('CLAUDE.md')).toBe('@AGENTS.md\n');
    expect(fs.existsSync(repo.path('.devin'))).toBe(false);

    await init('--remove', '--yes');
    expect(snapshot()).toEqual(before);
  });

  it('removes only its own part from files that were edited since, one client at a time', async () => {
    const { repo, init, read } = machine();
    await init('--client', 'claude-code,codex', '--client', 'cursor', '--yes');
    repo.write({
      '.mcp.json': read('.mcp.json').replace(/\n {2}}\n}/, ',\n    "later": {}\n  }\n}'),
      '.codex/config.toml': `${read('.codex/config.toml')}\n[mcp_servers.trigpoint.env]\nA = "1"\n\n# Later\n[later]\n`,
      'CLAUDE.md': `${read('CLAUDE.md')}Later.\n`,
    });
    await init('--remove', '--client', 'claude,codex', '--yes');
    expect(read('.mcp.json')).toBe('{\n  "mcpServers": {\n    "later": {}\n  }\n}\n');
    expect(read('.codex/config.toml').trim()).toBe('# Later\n[later]');
    expect(read('CLAUDE.md')).toBe('Later.\n');
    expect(read('AGENTS.md')).toContain('trigpoint:start');
    expect(read('.cursor/mcp.json')).toContain('trigpoint');
  });

  it('takes servers that are inline or null, and puts the instructions where Gemini CLI is set to read them', async () => {
    const { init, read, snapshot } = machine({
      '.codex/config.toml': 'mcp_servers = { other = { command = "x" } }\n',
      '.gemini/settings.json': '{ "mcpServers": null, "context": { "fileName": ["RULES.md"] } }',
    });
    const before = snapshot();
    expect((await init('--client', 'codex,gemini', '--yes')).status).toBe(0);
    expect(parseToml(read('.codex/config.toml')).mcp_servers).toEqual({ other: { command: 'x' }, trigpoint: launch });
    expect(parseJsonc(read('.gemini/settings.json')).mcpServers).toEqual({ trigpoint: launch });
    expect(read('RULES.md')).toContain('trigpoint:start');
    await init('--remove', '--yes');
    expect(snapshot()).toEqual(before);
  });

  it('leaves alone what it cannot parse or should not write, gives the snippet, and does the rest', async () => {
    const files = {
      '.mcp.json': '{ "mcpServers": { "other": ',
      '.codex/config.toml': '[mcp_servers.other\n',
      '.gemini/settings.json': '{ "mcpServers": [] }',
      'GEMINI.md': '<!-- trigpoint:start -->\nThe end mark is lost.\n',
      '../home/.profile': 'mine\n',
    };
    const { repo, init, read } = machine(files);
    if (!isWindows) fs.symlinkSync(repo.path('../home/.profile'), repo.path('AGENTS.md'));
    const { status, stdout } = await init('--client', 'claude,codex,gemini,zed', '--yes');
    expect(status).toBe(1);
    expect(stdout).toMatch(/Left alone: \.mcp\.json .*not valid JSON.*\n\n {4}{\n +"mcpServers"/);
    expect(stdout).toMatch(/Left alone: \.codex\/config\.toml .*\n\n {4}\[mcp_servers\.trigpoint\]/);
    for (const [file, content] of Object.entries(files)) expect(read(file)).toBe(content);
    expect(read('.zed/settings.json')).toContain('trigpoint');
  });

  it('writes nothing with --dry-run, with --print, or without consent', async () => {
    const { init, snapshot } = machine({ '.cursor/rules/a.mdc': '' });
    const before = snapshot();
    expect(await init('--dry-run')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Create .cursor/mcp.json'),
    });
    expect(await init('--print')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/"mcpServers"[\s\S]*first prompt/),
    });
    expect(await init()).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
    expect(snapshot()).toEqual(before);
  });

  it('asks for a client when it finds none', async () => {
    expect(await machine().init('--yes')).toMatchObject({ status: 2, stderr: expect.stringContaining('--client') });
  });

  it("changes only the user's files with --user", async () => {
    const { repo, init, read, snapshot } = machine({ '../home/.claude.json': '{\n  "numStartups": 3\n}' });
    const before = snapshot();
    expect((await init('--user', '--client', 'all', '--yes')).status).toBe(0);
    expect(JSON.parse(read('../home/.claude.json'))).toEqual({
      numStartups: 3,
      mcpServers: { trigpoint: { type: 'stdio', ...launch } },
    });
    const others = [
      '.codex/config.toml',
      '.cursor/mcp.json',
      '.gemini/settings.json',
      '.codeium/windsurf/mcp_config.json',
      '.config/opencode/opencode.json',
    ];
    for (const file of [...others, '.claude/CLAUDE.md']) expect(read(`../home/${file}`)).toContain('trigpoint');
    expect(repo.git('status', '--porcelain')).toBe('?? main.ts\n');
    await init('--user', '--remove', '--yes');
    expect(snapshot()).toEqual(before);
  });
});

describe("init, beside the user's own rules", () => {
  it.each([
    [{ 'CLAUDE.md': 'Mine' }, ['--client', 'all'], ['CLAUDE.md', 'GEMINI.md']],
    [{ 'CLAUDE.md': 'Mine' }, ['--client', 'codex'], []],
    [{ 'GEMINI.md': 'Mine' }, ['--client', 'all'], ['GEMINI.md']],
    [{ 'CONTEXT.md': 'Mine' }, ['--client', 'opencode,cursor'], ['CONTEXT.md']],
    [{ '.rules': 'Mine' }, ['--client', 'codex,zed'], ['.rules', 'AGENTS.md']],
    [{ 'AGENTS.override.md': 'Mine' }, ['--client', 'codex'], ['AGENTS.override.md']],
    [{ 'AGENTS.override.md': '', 'AGENTS.md': 'Mine' }, ['--client', 'codex'], ['AGENTS.md']],
    [
      { 'TEAM.md': 'Mine', '../home/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]' },
      ['--client', 'codex,cursor'],
      ['TEAM.md'],
    ],
    [{ 'AGENTS.md': 'Mine', 'app/a.ts': '' }, ['--client', 'claude', '--root', 'app'], []],
    [{ '../home/.claude/CLAUDE.md': 'Mine' }, ['--client', 'opencode', '--user'], ['CLAUDE.md']],
  ])('hides none of %j with %j', async (files, flags, expected) => {
    const { status, stdout } = await machine(files).init(...flags, '--dry-run');
    const planned = stdout.match(/(?<=Put the instructions in )\S+|(?<=Create )\S+(?=.* with the instructions)/g) ?? [];
    expect(status).toBe(0);
    expect(planned.map((file) => path.basename(file)).sort()).toEqual(expected);
  });

  it("follows the clients' variables", async () => {
    const { repo, env, init, read, snapshot } = machine();
    const folders = { GEMINI_CLI_HOME: 'g', VSCODE_PORTABLE: 'v', OPENCODE_CONFIG_DIR: 'o' };
    for (const [name, folder] of Object.entries(folders)) Object.assign(env, { [name]: repo.path(`../${folder}`) });
    const before = snapshot();
    await init('--user', '--client', 'gemini,vscode,opencode', '--yes');
    for (const file of ['g/.gemini/settings.json', 'g/.gemini/GEMINI.md', 'v/user-data/User/mcp.json', 'o/AGENTS.md']) {
      expect(read(`../${file}`)).toContain('trigpoint');
    }
    expect(fs.existsSync(repo.path('../home/.gemini'))).toBe(false);
    await init('--user', '--remove', '--yes');
    expect(snapshot()).toEqual(before);
  });
});

describe('init, after release 0.1.0', () => {
  type Written = Record<string, { before?: string; after?: string; receipt: object }>;
  /** What that release left behind, by path. One without `after` is a folder. */
  const written: Written = JSON.parse(fs.readFileSync(new URL('released-init.json', import.meta.url), 'utf8'));

  function released() {
    const entries = Object.entries(written);
    const made = machine(Object.fromEntries(entries.flatMap(([file, { before }]) => (before ? [[file, before]] : []))));
    const { repo, env, snapshot } = made;
    const before = snapshot();
    // That release ignored it.
    env.GEMINI_CLI_HOME = repo.path('../gemini');
    fs.mkdirSync(path.join(repo.cacheFolder, 'setup'), { recursive: true });
    for (const [file, { after, receipt }] of entries) {
      if (after !== undefined) repo.write({ [file]: after });
      const name = createHash('sha256').update(repo.path(file)).digest('hex').slice(0, 32);
      fs.writeFileSync(path.join(repo.cacheFolder, 'setup', `${name}.json`), JSON.stringify(receipt));
    }
    return { ...made, before };
  }

  it('undoes what that wrote, byte for byte', async () => {
    const { init, snapshot, before } = released();
    await init('--remove', '--yes');
    await init('--remove', '--user', '--yes');
    expect(snapshot()).toEqual(before);
  });

  it('deletes the AGENTS.md that hid CLAUDE.md, and can still undo the rest', async () => {
    const { repo, init, read, snapshot, before } = released();
    expect((await init('--client', 'claude,codex', '--yes')).stdout).toMatch(/No AGENTS.md for Codex CLI: .*CLAUDE.md/);
    expect(fs.existsSync(repo.path('AGENTS.md'))).toBe(false);
    expect(parseToml(read('.codex/config.toml')).mcp_servers).toMatchObject({ trigpoint: launch });
    await init('--remove', '--yes');
    await init('--remove', '--user', '--yes');
    expect(snapshot()).toEqual(before);
  });
});

describe.skipIf(isWindows)('init, with links and shell scripts', () => {
  it('registers the bare command when that is this copy, and writes through a link', async () => {
    const { repo, bin, init, read } = machine({ 'shared/mcp.json': '{}\n' });
    fs.symlinkSync(CLI, path.join(bin, 'trigpoint'));
    fs.symlinkSync(process.execPath, path.join(bin, 'node'));
    fs.symlinkSync('shared/mcp.json', repo.path('.mcp.json'));
    expect((await init('--yes', '--no-instructions')).status).toBe(0);
    expect(JSON.parse(read('shared/mcp.json')).mcpServers.trigpoint).toMatchObject({
      command: 'trigpoint',
      args: ['serve'],
    });
    expect(fs.lstatSync(repo.path('.mcp.json')).isSymbolicLink()).toBe(true);
    expect(fs.existsSync(repo.path('CLAUDE.md'))).toBe(false);
  });

  it('adds hooks that warm the index, beside those that are there', async () => {
    const { repo, init, read, snapshot } = machine({
      'hooks/post-checkout': '#!/bin/sh\necho ran > ../mark\nexit 0\n',
    });
    fs.chmodSync(repo.path('hooks/post-checkout'), 0o755);
    repo.git('config', 'core.hooksPath', 'hooks');
    repo.commit();
    const before = snapshot();
    await init('--client', 'zed', '--hook', '--yes');
    expect(fs.statSync(repo.path('hooks/post-merge')).mode & 0o100).toBe(0o100);

    const warmed = path.join(repo.cacheFolder, 'by-hook');
    execFileSync('git', ['checkout', '-q', '-b', 'other'], {
      cwd: repo.root,
      env: { ...repo.env, TRIGPOINT_CACHE: warmed },
    });
    expect(read('../mark')).toBe('ran\n');
    const indexes = () => (fs.existsSync(warmed) ? fs.readdirSync(warmed, { recursive: true }).join() : '');
    await expect.poll(indexes, { timeout: 60_000 }).toContain('.sqlite');
    // The hook's process must be done with the folder before that is removed.
    await run(repo, ['index', '--no-compiler'], { env: { TRIGPOINT_CACHE: warmed } });
    await expect.poll(indexes, { timeout: 60_000 }).not.toContain('-wal');

    fs.rmSync(repo.path('../mark'));
    await init('--remove', '--yes');
    expect(snapshot()).toEqual(before);
  });
});
