import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, type ScratchRepository } from './repository.js';

export interface ServeOptions {
  /** Further arguments of `trigpoint serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** The default is the repository's root. */
  cwd?: string;
  /** `legacy` opens with `initialize`; `modern` is the protocol of 2026-07-28. */
  protocol?: 'legacy' | 'modern';
  /** Folders that the client offers as its roots. */
  roots?: string[];
}

export type Served = Awaited<ReturnType<typeof serve>>;

/** Starts the built server, and connects a real client to it. Call `close` when done. */
export async function serve(repository: ScratchRepository, options: ServeOptions = {}) {
  const { args = [], env, cwd = repository.root, protocol = 'legacy', roots } = options;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'serve', ...args],
    env: { ...repository.env, ...env } as Record<string, string>,
    cwd,
    stderr: 'pipe',
  });
  let log = '';
  transport.stderr?.on('data', (chunk) => (log += chunk));

  const client = new Client(
    { name: 'trigpoint-tests', version: '1.0.0' },
    {
      capabilities: roots ? { roots: {} } : {},
      ...(protocol === 'modern' && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (roots) {
    client.setRequestHandler('roots/list', () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) }));
  }
  await client.connect(transport);

  /** The whole result, with its text blocks joined as `text`. */
  async function call(name: string, toolArgs: object = {}, request?: Parameters<Client['callTool']>[1]) {
    const result = await client.callTool({ name, arguments: { ...toolArgs } }, { timeout: 110_000, ...request });
    const text = result.content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
    return { ...result, text, isError: result.isError === true };
  }

  /** The text of an answer. Throws for an error result. */
  async function text(name: string, toolArgs: object = {}) {
    const result = await call(name, toolArgs);
    if (result.isError) throw new Error(`${name} failed: ${result.text}`);
    return result.text;
  }

  return { client, call, text, pid: transport.pid!, stderr: () => log, close: () => client.close() };
}
