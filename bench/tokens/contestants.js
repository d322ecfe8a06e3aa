// Each contestant's `open(repository)` gives `{ toolList, answer(question, isEnough), close }`, or nothing if it cannot serve it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { connectTo } from '../support/mcp.js';
import { CLI } from '../support/measure.js';
import { Codegraph, TtscGraph } from '../support/peers.js';
import { Baseline } from './baseline.js';
import * as requests from './requests.js';

/** What a model is shown of a server before it asks anything. */
async function toolListOf(client) {
  const tools = await client.listTools();
  const shown = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return `${client.instructions}\n${JSON.stringify(shown)}`;
}

/** The question again, with the id that an answer offered for an ambiguous name. */
function withId(question, answer) {
  const id = `${question.file}#${question.symbol}`;
  const start = answer.indexOf(id);
  return start < 0 ? undefined : { ...question, symbol: answer.slice(start).match(/^[^\s"]+/)[0] };
}

/** The same request for the rest of a list, when the answer says how to get it. */
function nextPage([tool, args], answer) {
  const offset = answer.match(/\boffset[:= ]+(\d+)/)?.[1];
  return offset === undefined ? undefined : [tool, { ...args, offset: Number(offset) }];
}

async function serverContestant(client, requestFor) {
  const ask = (request) => client.ask(...request).catch((error) => error.message);
  /** One call, and a second only if the first falls short and says itself what to ask next. */
  async function answer(question, isEnough) {
    const request = requestFor(question);
    const first = await ask(request);
    if (isEnough([first])) return [first];
    const named = /ambiguous|candidates/.test(first) ? withId(question, first) : undefined;
    const next = named ? requestFor(named) : nextPage(request, first);
    return next === undefined ? [first] : [first, await ask(next)];
  }
  return { toolList: await toolListOf(client), answer, close: client.close };
}

/** Makes a peer's copy of a repository, unless an earlier run left it whole. */
function copyOnce(target, make) {
  const mark = `${target}.ready`;
  if (fs.existsSync(mark)) return target;
  fs.rmSync(target, { recursive: true, force: true });
  make(target);
  fs.writeFileSync(mark, '');
  return target;
}

export const baseline = {
  name: 'grep and read',
  open({ source }) {
    const script = new Baseline(source);
    return { toolList: '', answer: (question) => script.answer(question), close() {} };
  },
};

export function trigpoint(work) {
  const env = { ...process.env, TRIGPOINT_CACHE: path.join(work, 'trigpoint') };
  async function open({ root }) {
    // An early answer would depend on the machine's speed.
    execFileSync(process.execPath, [CLI, 'index', '--root', root], { env, stdio: 'ignore' });
    const client = await connectTo({ command: process.execPath, args: [CLI, 'serve', '--root', root], env });
    return serverContestant(client, requests.trigpointRequest);
  }
  return { name: 'Trigpoint', open };
}

export function peers(folder, node22, work) {
  const codegraph = new Codegraph(folder);
  const ttsc = new TtscGraph(folder, node22);
  const openCodegraph =
    (tools, requestFor) =>
    async ({ name, root }) => {
      const indexCopy = (target) => codegraph.index(codegraph.prepare(root, target));
      const copy = copyOnce(path.join(work, 'codegraph', name), indexCopy);
      return serverContestant(await codegraph.connect(copy, tools), requestFor);
    };
  async function openTtsc({ name, root, tsconfig }) {
    if (tsconfig === undefined) return undefined;
    const copy = copyOnce(path.join(work, 'ttsc', name), (target) => ttsc.prepare(root, target, tsconfig));
    return serverContestant(await ttsc.connect(copy, tsconfig), requests.ttscRequest);
  }
  return [
    { name: `codegraph ${codegraph.version}`, open: openCodegraph(undefined, requests.codegraphRequest) },
    { name: 'codegraph, all tools', open: openCodegraph(requests.CODEGRAPH_TOOLS, requests.codegraphAllToolsRequest) },
    { name: `@ttsc/graph ${ttsc.version}`, open: openTtsc },
  ];
}
