import fs from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import {
  callers,
  callsGreet,
  GREETER,
  indexedFiles,
  isWindows,
  opened,
  placesOf,
  recordsOf,
  skippedFiles,
  traceApart,
} from './support.js';

const empty = (...files) => Object.fromEntries(files.map((file) => [file, '']));

const IGNORING = {
  '.gitignore': '# comment\r\nbuild/\r\n*.gen.ts\r\n/top.ts\r\n[z-a]\r\nLoud.ts\r\n',
  'pkg/[id]/.gitignore': '!build/\n!keep.gen.ts\nlocal/deep.ts\n/here.ts\n',
  ...empty('top.ts', 'a/top.ts', 'a/x.gen.ts', 'a/build/x.ts', 'bin/run.ts', 'dist/x.ts', '.config/x.ts'),
  ...empty('pkg/[id]/build/x.ts', 'pkg/[id]/sub/keep.gen.ts', 'pkg/[id]/local/deep.ts', 'pkg/[id]/here.ts'),
  ...empty('pkg/[id]/sub/here.ts', 'pkg/[id]/sub/local/deep.ts', 'pkg/i/here.ts'),
};

test('the files that count are those that git lists, with or without a repository', async () => {
  const repo = repository(IGNORING);
  const listed = repo
    .git('ls-files', '-z', '-co', '--exclude-standard')
    .split('\0')
    .filter((it) => it.endsWith('.ts'));
  expect(listed).toContain('pkg/[id]/build/x.ts');
  const trigpoint = await opened(repo);
  expect(await indexedFiles(trigpoint)).toEqual(listed.sort());
  fs.rmSync(repo.path('.git'), { recursive: true });
  expect(await indexedFiles(trigpoint)).toEqual(listed);
});

test('a root inside a repository follows the rules above it, unless they ignore it whole', async () => {
  const repo = repository({
    '.gitignore': '*.gen.ts\nscratch/\n',
    ...empty('app/a.ts', 'app/b.gen.ts', 'scratch/c.ts'),
  });
  expect(await indexedFiles(await opened(repo, { root: repo.path('app') }))).toEqual(['a.ts']);
  expect(await indexedFiles(await opened(repo, { root: repo.path('scratch') }))).toEqual(['c.ts']);
});

test('dependencies, worktrees, submodules and excluded files stay out', async () => {
  const library = repository(empty('lib.ts'));
  library.commit();
  const repo = repository({
    '.trigpointignore': 'old/\n',
    ...empty('a.ts', 'b.ts', 'old/c.ts', 'node_modules/d/d.js'),
  });
  repo.commit();
  repo.git('worktree', 'add', '-q', 'trees/topic');
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'sub');
  expect(await indexedFiles(await opened(repo))).toEqual(['a.ts', 'b.ts']);
  const wider = await opened(repo, { includeSubmodules: true, exclude: ['b.*'] });
  expect(await indexedFiles(wider)).toEqual(['a.ts', 'sub/lib.ts']);
});

test('an answer names the code that a checkout keeps out of sight', async () => {
  const library = repository({ 'lib.ts': callsGreet('../src/greet') });
  library.commit();
  const repo = repository({
    'src/greet.ts': GREETER['src/greet.ts'],
    'far/away/app.ts': callsGreet('../../src/greet'),
  });
  for (const name of ['sub', 'unfetched']) {
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, name);
  }
  repo.commit();
  repo.git('submodule', 'deinit', '-q', 'unfetched');
  repo.git('sparse-checkout', 'set', '--skip-checks', 'src', 'sub', 'unfetched');
  repo.git('clone', '-q', library.root, 'clone');
  const trigpoint = await opened(repo);
  expect(await skippedFiles(trigpoint)).toEqual({
    'clone/': 'a nested clone; --include-submodules reads it',
    'far/': 'outside the sparse checkout',
    'sub/': 'a submodule; --include-submodules reads it',
    'unfetched/': 'a submodule that is not checked out',
  });
  expect((await trigpoint.ask('trace', { symbol: 'greet' })).text).toMatch(/clone\/|far\/|sub\//);
  expect((await trigpoint.ask('search', { query: 'greet($A)', lang: 'typescript' })).text).toContain('far/');
  repo.git('sparse-checkout', 'disable');
  const wider = await opened(repo, { includeSubmodules: true });
  expect(await callers(wider)).toEqual(['clone/lib.ts:2', 'far/away/app.ts:2', 'sub/lib.ts:2']);
  expect(Object.keys(await skippedFiles(wider))).toEqual(['unfetched/']);
});

test('a setting of git holds however it is spelt', async () => {
  const repo = repository({ '.gitignore': 'LOUD.ts\n', ...empty('loud.ts', 'quiet.ts') });
  const trigpoint = await opened(repo);
  repo.git('config', 'core.ignorecase', 'Yes');
  expect(await indexedFiles(trigpoint)).toEqual(['quiet.ts']);
  repo.git('config', 'core.ignorecase', 'off');
  expect(await indexedFiles(trigpoint)).toEqual(['loud.ts', 'quiet.ts']);
});

test('an ignored file counts for as long as indexed code imports it', async () => {
  const repo = repository({
    '.gitignore': 'client/\n',
    'app.ts': callsGreet('./client'),
    'client/index.ts': "export * from './greet';\n",
    'client/unused.ts': '',
  });
  const trigpoint = await opened(repo);
  expect(await indexedFiles(trigpoint)).toEqual(['app.ts', 'client/index.ts']);
  repo.write({ 'client/greet.ts': `import './index';\n${GREETER['src/greet.ts']}` });
  expect(await callers(trigpoint)).toEqual(['app.ts:2']);
  repo.write({ '.trigpointignore': 'greet.ts\n' });
  expect(await indexedFiles(trigpoint)).toEqual(['app.ts', 'client/index.ts']);
  repo.write({ '.trigpointignore': '', 'app.ts': '' });
  expect(await indexedFiles(trigpoint)).toEqual(['app.ts']);
});

const SOURCE = `import { greet } from '../greet';
/** Café
 * au lait. */
export function café(
  size: number,
) {
  return ['é', greet('x')];
}
`;

const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVED_AS = {
  crlf: SOURCE.replaceAll('\n', '\r\n'),
  cr: SOURCE.replaceAll('\n', '\r'),
  bom: `\ufeff${SOURCE}`,
  utf16: utf16(`\ufeff${SOURCE.replaceAll('\n', '\r\n')}`),
  utf16be: utf16(`\ufeff${SOURCE}`).swap16(),
  unmarked16: utf16(SOURCE),
  latin1: Buffer.from(SOURCE, 'latin1'),
  strayByte: Buffer.concat([Buffer.from(`${SOURCE}// `), Buffer.of(0xff)]),
  noLastNewline: SOURCE.trimEnd(),
  'spaces [and] (brackets) é#1': SOURCE,
};

test('every way to save a file gives the same symbols, edges and source', async () => {
  const files = Object.entries({ clean: SOURCE, ...SAVED_AS }).map(([name, content]) => [`${name}/a.ts`, content]);
  const repo = repository({ 'greet.ts': GREETER['src/greet.ts'], ...Object.fromEntries(files) });
  const trigpoint = await opened(repo, { compiler: true });
  const records = await recordsOf(trigpoint);
  const seenIn = async (name) => {
    const own = records.filter(({ file, kind }) => file === `${name}/a.ts` && kind !== 'file');
    const { text } = await trigpoint.ask('show', { symbols: [`${name}/a.ts#café`] });
    return JSON.stringify([own, text]).replaceAll(`${name}/`, '');
  };
  const clean = await seenIn('clean');
  expect(clean).toContain('"line":7,"col":16');
  expect(clean).toContain("['é', greet('x')]");
  for (const name of Object.keys(SAVED_AS)) expect(await seenIn(name), name).toBe(clean);
});

test('code pages are read as they were written, and a declared one is believed', async () => {
  const inC = (comment) => `void greet(void);\nvoid run(void) {\n  // ${comment}\n  greet();\n}\n`;
  const saved = {
    'price.ts': ['windows-1252', 'export const price = "5 € “net” – José";\n'],
    'hello.py': ['cp1251', '#!/usr/bin/python\r\n# -*- coding: cp1251 -*-\r\ndef да(): pass\r\n'],
    'emacs.py': ['cp1251', '# -*- coding: cp1251-unix -*-\ndef но(): pass\n'],
    'bytes.rb': ['utf-8', '# encoding: ascii-8bit\ndef café; end\n'],
    'unpack.sh': ['utf-8', '# Decoding: hex only\nunpack() { :; }\n'],
    // These four bytes are valid UTF-8 too.
    'folder.py': ['gbk', '# coding=gbk\ndef 目录(): pass\n'],
    'long.ts': [
      'gbk',
      `${'// plain words of code\n'.repeat(100)}/** 获取用户的订单列表 */\nexport function orders() {}\n`,
    ],
    'table.c': ['shift_jis', inC('これは表示の機能')],
  };
  const trigpoint = await opened(
    repository({
      ...Object.fromEntries(Object.entries(saved).map(([file, [page, text]]) => [file, iconv.encode(text, page)])),
      'short.c': iconv.encode(inC('表'), 'shift_jis'),
      'spliced.c': inC('C:\\'),
      'greet.c': 'void greet(void) {}\n',
    }),
  );
  const { text } = await trigpoint.ask('show', { symbols: ['price', 'да', '目录', 'table.c#run', 'orders'] });
  for (const part of ['5 € “net” – José', 'def да()', 'def 目录()', '获取用户的订单列表', '// これは表示の機能'])
    expect(text).toContain(part);
  for (const name of ['но', 'café', 'unpack'])
    expect((await trigpoint.ask('show', { symbols: [name] })).items).toMatchObject([{ name }]);
  expect(await callers(trigpoint)).toEqual(['short.c:4', 'table.c:4']);
});

test('calls are found in unusual and unfinished files, and what is unfinished is named', async () => {
  const start = "import { greet } from './greet';\n";
  const repo = repository({
    'greet.ts': GREETER['src/greet.ts'],
    'tsconfig.json': '\ufeff{ // aliases\r\n "compilerOptions": { "paths": { "@app/*": ["./*"], }, }, }',
    'package.json': utf16('\ufeff{ "imports": { "#greet": "./greet.ts" } }'),
    'alias.ts': callsGreet('@app/greet'),
    'hash.ts': callsGreet('#greet'),
    'emoji.ts': `${start}const face = '😀😀'; greet(face);\n`,
    'shebang.js': `#!/usr/bin/env node\n${start}greet('a');\n`,
    'flow.js': `// @flow\n${start}function f(x: ?string, y: {| a: 1 |}): void { greet((x: any)); }\n`,
    'conflict.ts': `${start}<<<<<<< HEAD\ngreet('a');\n||||||| base\ngreet('o');\n=======\ngreet('b');\n>>>>>>> topic\n`,
    'torn.ts': `${start}<<<<<<< HEAD\nfunction a() {\n=======\nfunction b() {\n>>>>>>> topic\n  greet('a');\n}\n`,
    'half.ts': `${start}export function done() { greet('a'); }\nexport function half(a: {\n`,
  });
  const trigpoint = await opened(repo, { compiler: true });
  expect(await callers(trigpoint)).toEqual(
    'alias.ts:2 conflict.ts:3 conflict.ts:7 emoji.ts:2 flow.js:3 half.ts:2 hash.ts:2 shebang.js:3 torn.ts:7'.split(' '),
  );
  const { partlyRead } = await trigpoint.stats();
  expect(partlyRead.map(({ path }) => path)).toEqual(['conflict.ts', 'half.ts', 'torn.ts']);
  expect(partlyRead[0].reason).toBe('merge conflict at line 2');
});

test.skipIf(isWindows)('a root behind a link, and a machine without git, give the same answer', async () => {
  const repo = repository({ ...GREETER, '.gitignore': 'no.ts\n', 'src/no.ts': callsGreet() });
  const link = path.join(repo.scratch, 'link');
  fs.symlinkSync(repo.root, link);
  expect(placesOf(await traceApart(repo, { PATH: repo.scratch }))).toEqual(['src/app.ts:3']);
  expect(await callers(await opened(repo, { root: link }))).toEqual(['src/app.ts:3']);
});

test.skipIf(isWindows)('an import through a link inside the root goes to the real file', async () => {
  const greet = GREETER['src/greet.ts'];
  const repo = repository({
    'one/greet.ts': greet,
    'two/greet.ts': greet,
    'app/a.ts': callsGreet(),
    'app/b.ts': callsGreet('./lib/greet'),
  });
  fs.symlinkSync('../one/greet.ts', repo.path('app/greet.ts'));
  fs.symlinkSync('../one', repo.path('app/lib'));
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint, 'one/greet.ts#greet')).toEqual(['app/a.ts:2', 'app/b.ts:2']);
  fs.rmSync(repo.path('app/lib'));
  fs.symlinkSync('../two', repo.path('app/lib'));
  expect(await callers(trigpoint, 'two/greet.ts#greet')).toEqual(['app/b.ts:2']);
});

test('a file without an ending counts for as long as it is a script', async () => {
  const repo = repository({
    ...GREETER,
    'bin/www': "#!/usr/bin/env node\nconst { greet } = require('../src/greet');\ngreet();\n",
    'bin/deploy': '#!/bin/sh\ngreet\n',
    'tool.py': 'def migrate():\n    pass\n',
    manage: '#!/usr/bin/python3\nfrom tool import migrate\nmigrate()\n',
    LICENSE: 'greet()\n',
  });
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint)).toEqual(['bin/www:3', 'src/app.ts:3']);
  expect(placesOf(await trigpoint.ask('trace', { symbol: 'migrate' }))).toEqual(['manage:3']);
  expect(await skippedFiles(trigpoint)).toEqual({});

  repo.write({
    'bin/www': '#!/bin/sh\n',
    'bin/deploy': "#!/usr/bin/env -S npx tsx\nimport { greet } from '../src/greet';\ngreet();",
  });
  expect(await callers(trigpoint)).toEqual(['bin/deploy:3', 'src/app.ts:3']);
});

test('a script that is too large is listed as skipped, and other data without an ending is not', async () => {
  const padding = '\n'.repeat(17 * 2 ** 20);
  const repo = repository({ ...GREETER, 'bin/huge': `#!/usr/bin/env node${padding}`, 'bin/data': padding });
  expect(await skippedFiles(await opened(repo))).toEqual({ 'bin/huge': 'larger than 16 MB' });
});

test.skipIf(isWindows)('a link to a folder outside the root is listed as skipped', async () => {
  const repo = repository(GREETER);
  fs.mkdirSync(path.join(repo.scratch, 'outside'));
  fs.symlinkSync(path.join(repo.scratch, 'outside'), repo.path('vendor'));
  fs.symlinkSync(repo.path('src'), repo.path('lib'));
  expect(await skippedFiles(await opened(repo))).toEqual({ vendor: 'a link to a folder outside the root' });
});

test('checked-in build output gives way to the source of the same name', async () => {
  const built = 'export function greet(name) {\n  return name;\n}\n//# sourceMappingURL=greet.js.map\n';
  const trigpoint = await opened(repository({ ...GREETER, 'dist/greet.js': built }));
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);
});
