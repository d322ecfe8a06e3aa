import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { serve } from '../support/mcp.js';
import { repository } from '../support/repository.js';

const PATIENCE_MS = 60_000;

function isRunning(pid: number) {
  if (process.platform !== 'win32')
    return /^[^Z]/.test(String(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout).trim());
  return String(spawnSync('tasklist', ['/fi', `pid eq ${pid}`]).stdout).includes(`${pid}`);
}

async function started(sets = 'default') {
  const repo = repository({
    'a.ts': 'export function endless() {}\n',
    'b.ts': 'export function quick() {}\n',
    '../other/c.ts': 'export function endless() {}\nexport function elsewhere() {}\n',
  });
  const pidFile = path.join(repo.scratch, 'stuck');
  const env = { NODE_OPTIONS: `--import=${new URL('endless-answer.js', import.meta.url)}`, STUCK_PID_FILE: pidFile };
  const server = await serve(repo, { args: ['--no-compiler', '--tools', sets], env });
  onTestFinished(() => server.close());
  const stuckProcess = () =>
    vi.waitUntil(() => fs.existsSync(pidFile) && Number(fs.readFileSync(pidFile)), PATIENCE_MS);
  const ended = (pid: number) => vi.waitUntil(() => !isRunning(pid), PATIENCE_MS);
  return { repo, server, stuckProcess, ended };
}

it('answers pings and sends progress during a stuck question, stops it when cancelled, and answers the next', async () => {
  const { server, stuckProcess, ended } = await started();
  const cancelling = new AbortController();
  const onprogress = vi.fn();
  const stuck = server.call('show', { symbols: ['endless'] }, { signal: cancelling.signal, onprogress });
  const pid = await stuckProcess();
  const waiting = server.text('find', { query: 'quick' });
  await server.client.ping();
  onprogress.mockClear();
  await vi.waitUntil(() => onprogress.mock.calls.length > 0, PATIENCE_MS);

  cancelling.abort();
  await expect(stuck).rejects.toThrow();
  expect(await waiting).toContain('b.ts');
  await ended(pid);
});

it("does the same for a stand-in's question, and keeps the root that was set", async () => {
  const { repo, server, stuckProcess, ended } = await started('specter');
  await server.text('set_project_root', { project_root: path.join(repo.scratch, 'other') });
  const cancelling = new AbortController();
  const stuck = server.call('find_symbol', { name: 'endless' }, { signal: cancelling.signal });
  const pid = await stuckProcess();
  cancelling.abort();
  await expect(stuck).rejects.toThrow();
  expect(await server.text('find_symbol', { name: 'elsewhere' })).toContain('c.ts');
  await ended(pid);
});

it('fails only the question under which the engine died', async () => {
  const { server, stuckProcess } = await started();
  const stuck = server.call('show', { symbols: ['endless'] });
  const pid = await stuckProcess();
  const waiting = server.text('find', { query: 'quick' });
  await server.client.ping();
  process.kill(pid, 'SIGKILL');
  expect(await stuck).toMatchObject({ isError: true, text: expect.stringContaining('ended') });
  expect(await waiting).toContain('b.ts');
});

it('leaves no stuck question behind a killed server', async () => {
  const { server, stuckProcess, ended } = await started();
  const stuck = server.call('show', { symbols: ['endless'] });
  const pid = await stuckProcess();
  process.kill(server.pid, 'SIGKILL');
  await expect(stuck).rejects.toThrow();
  await ended(pid);
});
