import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serve, type Served } from '../support/mcp.js';
import { CLI, ScratchRepository } from '../support/repository.js';
import { run, SHOP, start } from './shop.js';

const TOOLS = ['explore', 'find', 'impact', 'outline', 'overview', 'search', 'show', 'trace'];

const shop = new ScratchRepository(SHOP);
shop.commit();
afterAll(() => shop.dispose());

function folderWith(name: string, files: Record<string, string> = {}) {
  const folder = path.join(shop.scratch, name);
  fs.mkdirSync(folder, { recursive: true });
  for (const [file, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, file), content);
  return folder;
}

describe.each(['legacy', 'modern'] as const)('the %s protocol', (protocol) => {
  const cache = path.join(shop.scratch, `cache-${protocol}`);
  let server: Served;
  beforeAll(async () => {
    // Nothing around this folder shows a project, so the root can only come from the client.
    const cwd = folderWith('elsewhere');
    server = await serve(shop, {
      protocol,
      cwd,
      roots: [shop.root],
      args: ['--no-compiler'],
      env: { TRIGPOINT_CACHE: cache },
    });
  });
  afterAll(() => server.close());

  it('lists the tools within 1,200 tokens, before any indexing', async () => {
    const { tools } = await server.client.listTools();
    expect(server.client.getNegotiatedProtocolVersion()).toBe(protocol === 'modern' ? '2026-07-28' : '2025-11-25');
    expect(tools.map(({ name }) => name).sort()).toEqual(TOOLS);
    expect(
      tools.every(({ annotations, inputSchema }) => annotations?.readOnlyHint && inputSchema.properties?.root),
    ).toBe(true);
    expect(countTokens(JSON.stringify({ tools })) + countTokens(server.client.getInstructions()!)).toBeLessThanOrEqual(
      1200,
    );
    expect(tools.every(({ _meta }) => _meta?.['anthropic/alwaysLoad'] === true)).toBe(true);
    expect(fs.existsSync(cache)).toBe(false);
  });

  it("answers about the client's root, with rising progress, while another question is cancelled", async () => {
    const progress: number[] = [];
    const cancelling = new AbortController();
    // Progress is read off the wire: the client drops any that arrives together with the answer.
    const transport = server.client.transport!;
    const receive = transport.onmessage!;
    transport.onmessage = (message) => {
      const step = 'method' in message && message.method === 'notifications/progress' ? message.params : undefined;
      if (step?.progressToken === 'kept') progress.push(step.progress as number);
      if (step) cancelling.abort();
      else receive(message);
    };
    const withProgress = (progressToken: string, name: string, args: object, signal?: AbortSignal) =>
      server.client.callTool({ name, arguments: { ...args }, _meta: { progressToken } }, { signal, timeout: 110_000 });
    const cancelled = withProgress('dropped', 'overview', {}, cancelling.signal);
    const asked = withProgress('kept', 'trace', { symbol: 'Store.save' });
    await expect(cancelled).rejects.toThrow();
    const answer = await asked;
    expect(answer.content).toEqual([{ type: 'text', text: expect.stringContaining('createOrder') }]);
    expect(answer.structuredContent).toBeUndefined();
    expect(progress.length).toBeGreaterThan(0);
    expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
  });

  it('answers a wrong call with an error result, and goes on', async () => {
    expect(await server.call('trace', {})).toMatchObject({ isError: true, text: expect.stringContaining('"symbol"') });
    expect(await server.call('grep')).toMatchObject({ isError: true, text: expect.stringContaining('find') });
    expect(await server.text('find', { query: 'checkout', wait_for_previous: true })).toContain('orders.ts');
  });
});

it('names a misspelt parameter, answers despite a stray one, and keeps errors within the budget', async () => {
  const server = await serve(shop, { args: ['--no-compiler', '--tools', 'default,specter,ttsc'] });
  onTestFinished(() => server.close());
  const request = { type: 'trace', from: 'Store.save', directon: 'reverse' };
  for (const [tool, args, names] of [
    ['trace', { symbol: 'Store.save', directon: 'callees' }, /directon.*direction/],
    ['find_symbol', { name: 'save', knid: 'class' }, /knid.*kind/],
    ['inspect_typescript_graph', { question: '', draft: '', review: '', request }, /directon.*direction/],
  ] as const) {
    expect(await server.call(tool, args)).toMatchObject({ isError: true, text: expect.stringMatching(names) });
  }
  const plain = await server.text('trace', { symbol: 'Store.save' });
  expect(await server.text('trace', { symbol: 'Store.save', wait_for_previous: true })).toBe(plain);
  expect(await server.text('trace', { symbol: 'Store.save', limit: 1 })).toMatch(/createOrder[^]*no parameter "limit"/);
  const lookup = { question: '', draft: '', review: '', request: { type: 'lookup', query: 'save', colour: 'red' } };
  expect((await server.call('inspect_typescript_graph', lookup)).text).toMatch(/Store\.save[^]*no parameter "colour"/);

  const long = Array.from({ length: 400 }, (_, index) => `q${index}`).join('/');
  for (const [tool, args] of [
    ['impact', { diff: long }],
    ['search', { query: 'f()', lang: long }],
    ['find', { query: 'save', root: long }],
    ['trace', { [long]: 1 }],
    [long, {}],
  ] as const) {
    const { text, isError } = await server.call(tool, { ...args, budget: 200 });
    expect(isError).toBe(true);
    expect(countTokens(text)).toBeLessThanOrEqual(200);
  }
  expect((await server.call('find', { query: 'save', root: long })).text).toMatch(/….*Name the folder/);
});

it('serves the client library of the first generation', async () => {
  const client = new Client({ name: 'trigpoint-tests', version: '1.0.0' });
  onTestFinished(() => client.close());
  const env = shop.env as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve'], env, cwd: shop.root }),
  );
  const { content } = await client.callTool({ name: 'trace', arguments: { symbol: 'writeRow' } });
  expect(content).toEqual([{ type: 'text', text: expect.stringContaining('Store.save') }]);
});

describe('the root parameter', () => {
  const worktree = path.join(shop.scratch, 'branch');
  const allowed = folderWith('allowed');
  const stranger = folderWith('stranger', { 'secret.ts': 'export function hidden() {}\n' });
  let server: Served;
  beforeAll(async () => {
    shop.git('worktree', 'add', '-q', worktree);
    fs.writeFileSync(path.join(worktree, 'extra.ts'), 'export function onlyOnBranch() {}\n');
    server = await serve(shop, { args: ['--no-compiler', '--allow', allowed] });
  });
  afterAll(() => server.close());

  it('reaches another worktree, from any folder in it, for that call only', async () => {
    expect(await server.text('find', { query: 'onlyOnBranch', root: worktree })).toContain('extra.ts');
    expect(await server.text('find', { query: 'onlyOnBranch', root: path.join(worktree, 'packages') })).toContain(
      'extra.ts',
    );
    expect(await server.text('find', { query: 'onlyOnBranch' })).toMatch(/^No symbol matches/);
  });

  it('reaches more allowed projects than stay open at once', async () => {
    for (const name of ['a', 'b', 'c', 'd', 'a']) {
      const root = folderWith(`allowed/${name}`, { [`${name}.ts`]: 'export function start() {}\n' });
      expect(await server.text('find', { query: 'start', root })).toContain(`${name}.ts`);
    }
  });

  it('refuses all else: a stranger, a link to it, a folder that claims to be a worktree', async () => {
    fs.symlinkSync(stranger, path.join(allowed, 'link'), 'junction');
    fs.copyFileSync(path.join(worktree, '.git'), path.join(stranger, '.git'));
    for (const root of [stranger, '../stranger', path.join(allowed, 'link'), folderWith('allowed-not'), shop.scratch]) {
      const result = await server.call('find', { query: 'hidden', root });
      expect(result).toMatchObject({ isError: true, text: expect.stringContaining('--allow') });
      expect(result.text).toContain(worktree);
    }
  });
});

it('says how to name a root when it is started in the home folder', async () => {
  const home = folderWith('home');
  const server = await serve(shop, { cwd: home, env: { HOME: home, USERPROFILE: home } });
  onTestFinished(() => server.close());
  expect(await server.call('overview')).toMatchObject({ isError: true, text: expect.stringContaining('--root') });
});

describe('the end of the input', () => {
  async function statusAfterQuestion(env = {}) {
    const child = start(shop, ['serve', '--no-compiler'], { env });
    const params = { name: 'find', arguments: { query: 'save' } };
    child.stdin.write(`not json\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
    expect(JSON.parse((await once(child.stdout, 'data'))[0])).toMatchObject({ id: 1, result: { content: [{}] } });
    child.stdin.end();
    return (await once(child, 'exit'))[0];
  }

  it('ends the server', async () => {
    expect(await statusAfterQuestion()).toBe(0);
  });

  it('leaves a moment for the requests that were piped in', async () => {
    const input = `${JSON.stringify({ jsonrpc: '2.0', id: 7, method: 'tools/list' })}\n`;
    const { status, stdout } = await run(shop, ['serve'], { input });
    expect({ status, id: JSON.parse(stdout).id }).toEqual({ status: 0, id: 7 });
  });

  it('ends it with status 1 when the index cannot be closed', async () => {
    const NODE_OPTIONS = `--import=${new URL('failing-close.js', import.meta.url)}`;
    expect(await statusAfterQuestion({ NODE_OPTIONS })).toBe(1);
  });
});
