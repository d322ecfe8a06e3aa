// The time and peak memory of a piece of work, with all its processes counted together.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { median } from '../support/measure.js';
import { memoryOfTree } from '../support/memory.js';

const MEMORY_SAMPLE_MS = 300;
const RUNS = 3;

/** `work` is handed a function to call with the id of the process that it starts. */
export async function costOf(work) {
  let megabytes = 0;
  let sampler;
  let sample = () => {};
  const start = performance.now();
  try {
    await work((pid) => {
      sample = () => (megabytes = Math.max(megabytes, memoryOfTree(pid)));
      sampler = setInterval(sample, MEMORY_SAMPLE_MS);
    });
    const seconds = (performance.now() - start) / 1000;
    sample();
    return { seconds, megabytes };
  } finally {
    clearInterval(sampler);
  }
}

export async function costOfCommand({ command, args, ...options }) {
  let output = '';
  const cost = await costOf(async (watch) => {
    const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
    child.stdout.on('data', (chunk) => (output += chunk));
    watch(child.pid);
    const [status] = await once(child, 'close');
    if (status !== 0) throw new Error(`${args.join(' ')} ended with status ${status}.`);
  });
  return { ...cost, output };
}

/** From the start of a server to its first answer. */
export async function costOfFirstAnswer(connect, ask) {
  let server;
  try {
    return await costOf(async (watch) => {
      server = await connect();
      watch(server.pid);
      await ask(server);
    });
  } finally {
    await server?.close();
  }
}

/** Runs the contestants in turn, so that all meet the same machine, and gives each one's median cost. */
export async function inTurns(contestants) {
  const costs = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]));
  for (let run = 0; run < RUNS; run++) {
    for (const [name, measure] of Object.entries(contestants)) costs[name].push(await measure());
  }
  const medianOf = (runs) => ({
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: median(runs.map(({ megabytes }) => megabytes)),
  });
  return Object.fromEntries(Object.entries(costs).map(([name, runs]) => [name, medianOf(runs)]));
}
