import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, repository } from '../support/repository.js';
import {
  cacheFiles,
  callers,
  callsGreet,
  GREETER,
  indexFile,
  isWindows,
  opened,
  parsersOf,
  placesOf,
  processes,
  skippedFiles,
  TRACE_GREET,
  traceApart,
} from './support.js';

const LIBRARY = new URL('../../dist/index.js', import.meta.url).href;
const PATIENTLY = { timeout: 60_000, interval: 20 };

const manyCallers = (count, padding = '') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`src/c${index}.ts`, `${padding}${callsGreet()}// ${index}`]),
  );

function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Runs a script that has `trigpoint`, opened on the repository. */
function script(repo, code) {
  const start = `const trigpoint = await (await import('${LIBRARY}')).open({ root: '.', compiler: false });`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', start + code], { cwd: repo.root, env: repo.env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('a damaged index is rebuilt, and the next answer is right', async () => {
  const repo = repository({ ...GREETER, ...manyCallers(20) });
  const answer = async () => {
    const trigpoint = await opened(repo);
    const { text } = await trigpoint.ask('trace', { symbol: 'greet' });
    await trigpoint.close();
    return text;
  };
  const expected = await answer();
  const file = indexFile(repo);
  const rewrite = (change) => fs.writeFileSync(file, change(fs.readFileSync(file)));
  const damages = {
    truncated: () => fs.truncateSync(file, fs.statSync(file).size / 2),
    garbage: () =>
      cacheFiles(repo)
        .filter((it) => fs.statSync(it).isFile())
        .forEach((it) => fs.writeFileSync(it, 'junk'.repeat(999))),
    'pages of zeros': () => rewrite((bytes) => bytes.fill(0, 3 * 4096)),
    'a changed value': () =>
      rewrite((bytes) => Buffer.from(bytes.toString('latin1').replaceAll("greet('b')", "greet('X')"), 'latin1')),
    'another version': () => {
      fs.rmSync(file);
      const database = new DatabaseSync(file);
      database.exec('CREATE TABLE files (path TEXT)');
      database.close();
    },
  };
  for (const [name, damage] of Object.entries(damages)) {
    damage();
    expect(await answer(), name).toBe(expected);
  }
});

test('an open project outlives the removal of its cache', async () => {
  const repo = repository(GREETER);
  const trigpoint = await opened(repo);
  await trigpoint.index();
  if (!isWindows) fs.rmSync(repo.cacheFolder, { recursive: true });
  repo.write({ 'src/b.ts': callsGreet() });
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3', 'src/b.ts:2']);
  expect(indexFile(repo)).toBeDefined();
});

test.skipIf(isWindows)(
  'when the cache folder cannot be written or is full, the answer is right and says so',
  async () => {
    const repo = repository({ ...GREETER, ...manyCallers(60, `// ${'x'.repeat(4_000)}\n`) });
    // Permissions do not stop the superuser; a file in the folder's place stops everybody.
    const unwritable = await traceApart(repo, { TRIGPOINT_CACHE: repo.path('src/app.ts/cache') });
    const limited = ['-c', 'ulimit -f 300; exec "$@"', 'sh', process.execPath, ...TRACE_GREET];
    const full = JSON.parse(execFileSync('sh', limited, { cwd: repo.root, env: repo.env }).toString());
    for (const answer of [unwritable, full]) {
      expect(answer.items).toHaveLength(61);
      expect(answer.notes.join()).toContain('kept in memory');
    }
  },
);

test.skipIf(isWindows)('a process killed in the middle of an update leaves no trace and no child', async () => {
  const repo = repository({ ...GREETER, ...manyCallers(30) });
  const trigpoint = await opened(repo);
  for (const [turn, phase] of ['parsing', 'resolving'].entries()) {
    repo.write(manyCallers(30, '\n'.repeat(turn + 1)));
    // The process stops itself with the lock in hand.
    const child = script(
      repo,
      `await trigpoint.index({ onProgress({ phase, done }) {
        if (phase !== '${phase}' || done === 0) return;
        console.log('stopping');
        process.kill(process.pid, 'SIGSTOP');
      } });`,
    );
    await once(child.stdout, 'data');
    const parsers = parsersOf(child.pid!).map(({ pid }) => pid);
    expect(parsers).not.toEqual([]);

    setEnv('TRIGPOINT_PATIENCE_MS', '100');
    const { notes, items } = await trigpoint.ask('trace', { symbol: 'greet' });
    // Once the facts are committed, a question can link what it needs by itself.
    if (phase === 'parsing') expect(notes.join()).toContain('Another process is still indexing');
    else expect([notes, items.length]).toEqual([[], 31]);
    vi.unstubAllEnvs();

    const waiting = callers(trigpoint);
    child.kill('SIGKILL');
    expect((await waiting).filter((place) => place.endsWith(`:${turn + 3}`) && place.includes('/c'))).toHaveLength(30);
    await vi.waitFor(() => expect(processes().filter(({ pid }) => parsers.includes(pid))).toEqual([]), PATIENTLY);
  }
});

test('six processes at once all answer correctly, cold and after an edit', async () => {
  const repo = repository({ ...GREETER, ...manyCallers(40) });
  for (const line of [2, 3]) {
    repo.write(manyCallers(40, '\n'.repeat(line - 2)));
    const expected = ['src/app.ts:3', ...Object.keys(manyCallers(40)).map((file) => `${file}:${line}`)].sort();
    const answers = await Promise.all(Array.from({ length: 6 }, () => traceApart(repo)));
    for (const answer of answers) expect([placesOf(answer), answer.notes]).toEqual([expected, []]);
  }
});

test('parallel questions share one check, and cancelling one leaves the others running', async () => {
  const trigpoint = await opened(repository(GREETER));
  const cancel = new AbortController();
  const cancelled = trigpoint.index({ signal: cancel.signal, onProgress: () => cancel.abort() });
  const others = Promise.all([trigpoint.index(), trigpoint.index()]);
  await expect(cancelled).rejects.toThrow(/abort/);
  expect(await others).toMatchObject([{ parsed: 2 }, { parsed: 2 }]);
});

test.skipIf(isWindows)('a parser that crashes or hangs loses one file, and names it', async () => {
  // The brackets in strings get it past the check for nesting, and the native parser overflows its stack.
  const repo = repository({ ...GREETER, 'src/b-crash.ts': '(")",\n'.repeat(200_000), 'src/c.ts': callsGreet() });
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3', 'src/c.ts:2']);
  expect(await skippedFiles(trigpoint)).toEqual({ 'src/b-crash.ts': expect.stringContaining('the parser crashed') });

  // The crash may have left no parser running.
  repo.write({ 'src/b-crash.ts': '' });
  expect(await skippedFiles(trigpoint)).toEqual({});
  for (const { pid } of parsersOf(process.pid)) process.kill(pid, 'SIGSTOP');
  setEnv('TRIGPOINT_PARSE_TIMEOUT_MS', '100');
  repo.write({ 'src/hang.ts': `\n${callsGreet()}` });
  expect((await skippedFiles(trigpoint))['src/hang.ts']).toContain('did not finish');
  vi.unstubAllEnvs();
  repo.write({ 'src/hang.ts': `\n\n${callsGreet()}` });
  expect(await callers(trigpoint)).toContain('src/hang.ts:4');

  for (const { pid } of parsersOf(process.pid)) process.kill(pid, 'SIGKILL');
  repo.write({ 'src/innocent.ts': `\n\n\n${callsGreet()}` });
  expect(await callers(trigpoint), 'a death from outside').toContain('src/innocent.ts:5');
});

test('when indexing takes too long, a question is answered from what is there and says what is missing', async () => {
  const trigpoint = await opened(repository({ ...GREETER, ...manyCallers(600) }));
  setEnv('TRIGPOINT_PATIENCE_MS', '1');
  expect((await trigpoint.ask('trace', { symbol: 'greet' })).text).toMatch(/still under way: \d+ files are missing/);
  vi.unstubAllEnvs();
  const later = await trigpoint.ask('trace', { symbol: 'greet' });
  expect([later.items.length, later.notes]).toEqual([601, []]);
});

test('the index does not grow with the number of edits', async () => {
  const repo = repository(GREETER);
  const sizeAfter = async (from, to) => {
    const trigpoint = await opened(repo);
    for (let turn = from; turn < to; turn++) {
      repo.write(manyCallers(100, `// ${String(turn).repeat(2_000)}\n`));
      await trigpoint.index();
    }
    await trigpoint.close();
    const leftOpen = cacheFiles(repo).filter((file) => /-(wal|shm)$/.test(file));
    expect(leftOpen, 'closing gives the file up at once').toEqual([]);
    return fs.statSync(indexFile(repo)).size;
  };
  const early = await sizeAfter(0, 4);
  expect(await sizeAfter(4, 10)).toBeLessThan(early * 1.25);
});

test('nothing of a file that is excluded later stays in the bytes of the cache', async () => {
  const secret = (name, turn) =>
    `/** ${name}word */\nexport const ${name} = '${name}value${turn}${'x'.repeat(turn * 3_000)}';\n`;
  const repo = repository({ ...GREETER, ...manyCallers(20) });
  const [trigpoint, sibling] = [await opened(repo), await opened(repo, { exclude: ['none'] })];
  const names = { 'own.ts': 'zebra', 'git.ts': 'quagga', 'gone.ts': 'okapi' };
  for (const turn of [0, 1, 2]) {
    for (const [file, name] of Object.entries(names)) repo.write({ [file]: secret(name, turn) });
    for (const each of [trigpoint, sibling]) await each.ask('find', { query: 'words of a doc' });
  }
  await sibling.close();
  const stored = () => {
    // Closing a file in this process would drop its locks.
    const files = cacheFiles(repo).filter((file) => fs.statSync(file).isFile());
    const bytes = execFileSync(
      process.execPath,
      ['-e', 'for (const f of process.argv.slice(1)) process.stdout.write(fs.readFileSync(f))', ...files],
      { maxBuffer: Infinity },
    );
    return Object.values(names).filter((name) => bytes.includes(name));
  };
  expect(stored()).toEqual(['zebra', 'quagga', 'okapi']);
  repo.write({ '.trigpointignore': 'own.ts\n', '.gitignore': 'git.ts\n' });
  await trigpoint.index();
  expect(stored()).toEqual(['okapi']);
  fs.rmSync(repo.path('gone.ts'));
  await trigpoint.index();
  repo.write({ '.trigpointignore': 'own.ts\ngone.ts\n' });
  expect(await callers(trigpoint)).toHaveLength(21);
  expect(stored()).toEqual([]);
});

test('the index of a vanished root is dropped, and `clean` removes only indexes', async () => {
  const [gone, repo] = [repository(GREETER), repository(GREETER)];
  const first = await opened(gone, { cacheFolder: repo.cacheFolder });
  await first.index();
  await first.close();
  const abandoned = indexFile(repo);
  gone.dispose();
  const second = await opened(repo);
  await second.index();
  await second.close();
  expect(fs.existsSync(abandoned)).toBe(false);

  const foreign = path.join(repo.cacheFolder, 'notes-0123456789abcdef');
  fs.mkdirSync(foreign);
  execFileSync(process.execPath, [CLI, 'clean', '--all'], { cwd: repo.root, env: repo.env });
  expect(cacheFiles(repo)).toEqual([foreign]);
});
