import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Failure, messageOf } from '../model/errors.js';
import type { Launch } from './formats/edit.js';
import { shellCommand } from './launcher.js';

const TIMEOUT_MS = 120_000;

interface Reply {
  id?: number;
  error?: { message: string };
  result?: { tools?: unknown[]; isError?: boolean; content?: { text?: string }[] };
}

interface ProbeResult {
  tools: number;
  /** The text of its answer to `overview`. */
  answer: string;
}

async function converse(send: (message: object) => void, replies: AsyncIterator<string>): Promise<ProbeResult> {
  let id = 0;
  const request = async (method: string, params: object): Promise<NonNullable<Reply['result']>> => {
    send({ id: ++id, method, params });
    for (let line = await replies.next(); !line.done; line = await replies.next()) {
      const reply = JSON.parse(line.value) as Reply;
      if (reply.id !== id) continue;
      if (reply.result === undefined) throw new Error(reply.error?.message);
      return reply.result;
    }
    throw new Error(`it ended without answering ${method}`);
  };
  const clientInfo = { name: 'trigpoint-init', version: PACKAGE_VERSION };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  const { tools = [] } = await request('tools/list', {});
  const { isError, content } = await request('tools/call', { name: 'overview', arguments: { budget: 200 } });
  const answer = content?.[0]?.text ?? '';
  if (isError) throw new Error(answer);
  return { tools: tools.length, answer };
}

/** Starts the server as a client would, and asks it a question. */
export async function probeServer(launch: Launch, cwd: string): Promise<ProbeResult> {
  const server = spawn(launch.command, launch.args, { cwd, timeout: TIMEOUT_MS, windowsHide: true });
  let errorOutput = '';
  server.stderr.on('data', (chunk) => (errorOutput += chunk));
  server.on('error', (error) => (errorOutput += error.message));
  // A server that is gone shows as the end of its output.
  server.stdin.on('error', () => {});
  const closed = new Promise((resolve) => server.on('close', resolve));
  const send = (message: object): void =>
    void server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  try {
    return await converse(send, createInterface({ input: server.stdout })[Symbol.asyncIterator]());
  } catch (error) {
    throw new Failure(`The server (${shellCommand(launch)}) does not work: ${messageOf(error)}. ${errorOutput}`.trim());
  } finally {
    server.stdin.end();
    await closed;
  }
}
