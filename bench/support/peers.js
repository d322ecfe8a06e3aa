// The products that Trigpoint is compared with, driven only by their command lines and MCP tools.
// Install them in a folder of their own (`ttsc` must have the version of `@ttsc/graph`):
//   npm install @colbymchenry/codegraph@1.6.1 @ttsc/graph@0.16.7 ttsc@0.16.7
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { connectTo } from './mcp.js';
import { copyTracked, scratchFolder, trackAll } from './measure.js';

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
};

const readJson = (...parts) => parse(fs.readFileSync(path.join(...parts), 'utf8'));

class Peer {
  /** `folder` is where the peers are installed; `node` runs the peer's command. */
  constructor(name, binName, folder, node) {
    const installed = path.resolve(folder, 'node_modules', name);
    if (!fs.existsSync(installed)) throw new Error(`${name} is not in ${folder}. Run "npm install ${name}" there.`);
    const { version, bin } = readJson(installed, 'package.json');
    this.name = name;
    this.version = version;
    this.node = node;
    this.script = path.join(installed, bin[binName]);
    this.home = scratchFolder();
  }

  /** Copies a repository to `target`, since a peer writes into the one it serves. */
  prepare(repository, target) {
    copyTracked(repository, target);
    trackAll(target);
    return target;
  }

  command(root, args, variables = {}) {
    const PATH = [path.dirname(this.node), process.env.PATH].join(path.delimiter);
    const env = { ...OFFLINE, PATH, HOME: this.home, USERPROFILE: this.home, ...variables };
    return { command: this.node, args: [this.script, ...args], cwd: root, env };
  }
}

export class Codegraph extends Peer {
  constructor(folder) {
    super('@colbymchenry/codegraph', 'codegraph', folder, process.execPath);
  }

  indexFolder(root) {
    return path.join(root, '.codegraph');
  }

  /** `{ command, args, cwd, env }` for the first index. Remove `indexFolder` to make it cold again. */
  indexCommand(root) {
    return this.command(root, ['init', '--yes']);
  }

  index(root) {
    const { command, args, ...options } = this.indexCommand(root);
    execFileSync(command, args, { ...options, stdio: 'ignore' });
  }

  /**
   * Serves an indexed copy. By default it lists `explore` alone; `tools` names others, such as `callers`.
   * Its daemon is off: that would outlive the client, and lie outside the process tree of `pid`.
   */
  async connect(root, tools) {
    const variables = { CODEGRAPH_NO_DAEMON: '1', ...(tools && { CODEGRAPH_MCP_TOOLS: tools.join(',') }) };
    const client = await connectTo(this.command(root, ['serve', '--mcp', '--path', root], variables));
    const callers = (symbol) =>
      tools?.includes('callers')
        ? client.ask('codegraph_callers', { symbol })
        : client.ask('codegraph_explore', { query: `callers of ${symbol}` });
    return { ...client, callers };
  }
}

export class TtscGraph extends Peer {
  /** `node` must be Node 22 or later. */
  constructor(folder, node = process.execPath) {
    super('@ttsc/graph', 'ttsc-graph', folder, path.resolve(node));
    // It looks for its compiler in the served project, where it is not installed.
    const platform = `${process.platform}-${process.arch}`;
    const binary = process.platform === 'win32' ? 'ttscgraph.exe' : 'ttscgraph';
    this.variables = { TTSC_GRAPH_BINARY: path.resolve(folder, 'node_modules/@ttsc', platform, 'bin', binary) };
    // The binary is published without its executable bit.
    fs.chmodSync(this.variables.TTSC_GRAPH_BINARY, 0o755);
  }

  /** Also installs the package that the tsconfig extends, without which the peer does not start. */
  prepare(repository, target, tsconfig = 'tsconfig.json') {
    super.prepare(repository, target);
    const bases = [readJson(target, tsconfig).extends ?? []].flat().filter((base) => !base.startsWith('.'));
    for (const base of bases) installAlone(base.match(/^(@[^/]+\/)?[^/]+/)[0], target);
    return target;
  }

  /** It keeps no index: the first question builds the graph. */
  async connect(root, tsconfig = 'tsconfig.json') {
    const client = await connectTo(this.command(root, ['--cwd', root, '--tsconfig', tsconfig], this.variables));
    const inspect = (request, question = '') =>
      client.ask('inspect_typescript_graph', { question, draft: request.type, review: 'ok', request });
    const callers = (symbol) =>
      inspect({ type: 'trace', from: symbol, direction: 'reverse', focus: 'execution', maxDepth: 1, maxNodes: 1000 });
    return { ...client, inspect, callers };
  }
}

/** Installs one of a project's development dependencies, and none of the others. */
function installAlone(name, project) {
  const range = readJson(project, 'package.json').devDependencies?.[name] ?? 'latest';
  const prefix = scratchFolder();
  execFileSync('npm', ['install', '--ignore-scripts', '--prefix', prefix, `${name}@${range}`], { stdio: 'ignore' });
  fs.cpSync(path.join(prefix, 'node_modules'), path.join(project, 'node_modules'), { recursive: true });
}
