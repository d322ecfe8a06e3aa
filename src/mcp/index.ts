import { setTimeout as sleep } from 'node:timers/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { untilStopped } from '../library/signals.js';
import { Failure, messageOf } from '../model/errors.js';
import type { Engine } from './engine/engine.js';
import { createServer } from './server.js';
import type { Offer } from './tool-sets.js';
import { Transport } from './transport.js';

const SHUTDOWN_MS = 10_000;

async function shutDown(engine: Engine): Promise<void> {
  const deadline = sleep(SHUTDOWN_MS).then(() => {
    throw new Error(`it took over ${SHUTDOWN_MS / 1000} s`);
  });
  try {
    await Promise.race([engine.close(), deadline]);
  } catch (error) {
    throw new Failure(`The server could not shut down cleanly: ${messageOf(error)}`);
  }
}

/** Serves MCP over standard input and output, until the input closes or the process is told to stop. */
export async function serve(offer: Offer, engine: Engine): Promise<void> {
  await new Promise<void>((end) => {
    const connection = serveStdio(() => createServer(offer, engine), {
      transport: new Transport(end),
      onerror: (error) => process.stderr.write(`trigpoint: ${messageOf(error)}\n`),
    });
    void untilStopped().then(() => connection.close());
  });
  await shutDown(engine);
}
