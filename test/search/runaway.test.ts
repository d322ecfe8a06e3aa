import { execFileSync } from 'node:child_process';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../support/mcp.js';
import { ScratchRepository } from '../support/repository.js';

const BACKTRACKING = 'Identifier[name=/^(a+)+$/]';
/** The wildcards can be laid over the list in more ways than can ever be tried. */
const COMBINATORIAL = `(array ${Array.from({ length: 12 }, (_, index) => `(_) @n${index}`).join(' ')})`;

const repository = new ScratchRepository({
  'slow.js': `const ${'a'.repeat(60)}b = [${Array.from({ length: 3000 }, (_, index) => index).join(',\n')}];`,
  'plain.js': 'door.close();',
});
afterAll(() => repository.dispose());

async function start(seconds: number) {
  const server = await serve(repository, {
    args: ['--no-compiler'],
    env: { TRIGPOINT_SEARCH_SECONDS: String(seconds) },
  });
  onTestFinished(() => server.close());
  return server;
}

function searchProcesses() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .filter((row) => row.includes('helper.worker.js search'))
    .map((row) => row.trim().split(/\s+/))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

test('a runaway regex or query is stopped, and the server goes on', async () => {
  const server = await start(2);
  const stopped = await Promise.all([BACKTRACKING, COMBINATORIAL].map((query) => server.call('search', { query })));
  for (const result of stopped) {
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining('stopped after 2 s on slow.js') });
  }
  expect(await server.text('search', { query: '$X.close()' })).toContain('1 match in 1 file');
});

test.skipIf(process.platform === 'win32')(
  'a stuck search holds up no other, and does not outlive a killed server',
  async () => {
    const server = await start(600);
    const stuck = server.call('search', { query: BACKTRACKING }).catch(() => 'connection closed');
    expect(await server.text('search', { query: '$X.close()' })).toContain('1 match in 1 file');
    const engine = Number(execFileSync('pgrep', ['-P', String(server.pid)]));
    const own = searchProcesses()
      .filter(({ parent }) => parent === engine)
      .map(({ pid }) => pid);
    expect(own).not.toEqual([]);

    process.kill(server.pid, 'SIGKILL');
    expect(await stuck).toBe('connection closed');
    await vi.waitFor(() => expect(searchProcesses().filter(({ pid }) => own.includes(pid))).toEqual([]), 30_000);
  },
);
