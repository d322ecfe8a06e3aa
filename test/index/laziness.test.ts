// Laziness never changes an answer's places: on an empty or partly filled cache, after any edits, a question names the
// same places as on a full and fresh index.
// A longer run: LAZY_SEED=7 LAZY_ROUNDS=10 npx vitest run test/index/laziness.test.ts --testTimeout 0
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { RandomEditor } from '../../bench/support/random-edits.js';
import { open } from '../../dist/index.js';
import { parseCase } from '../support/cases.js';
import { repository } from '../support/repository.js';
import { callers, opened, recordsOf } from './support.js';

const SEED = Number(process.env.LAZY_SEED ?? 1);
const ROUNDS = Number(process.env.LAZY_ROUNDS ?? 1);

// A repository as small as these would otherwise be indexed whole at the first question.
beforeAll(() => void vi.stubEnv('TRIGPOINT_LITTLE_WORK', '0'));
afterAll(() => void vi.unstubAllEnvs());

/** In each file, a use that a search for the symbol's name would not find. */
const OTHER_NAMES = {
  '.gitignore': 'generated/\n',
  'rb/kettle.rb': 'module Tea\n  class Kettle\n    def hot?; end\n    def self.make = new\n  end\nend\n',
  'rb/more.rb': 'class Tea::Kettle\n  def pour = hot?\nend\nPot = Tea::Kettle\n',
  'rb/brew.rb': 'Pot.make.hot?\n',
  'php/Greets.php': '<?php namespace App;\ntrait Greets { function greet() {} }\n',
  'php/Host.php': '<?php namespace App;\nclass Host { use Greets { greet as welcome; } }\n',
  'php/aliased.php': '<?php use App\\Host as Owner;\n(new Owner())->welcome();\n',
  'php/shouted.php': '<?php\n(new App\\HOST())->GREET();\n',
  'ts/store.ts': `export interface Saver { save(): void }
export class Base { save() {} static make() { return new Base(); } }
export function open() { return new Base(); }
export default function close() {}
`,
  'ts/barrel.ts': "export { open as connect, default as shut, Base as Root } from './store';\n",
  'ts/renamed.ts':
    "import { connect as dial, shut, Root } from './barrel';\ndial();\nshut();\nexport class Leaf extends Root {}\n",
  'ts/default.ts': "import finish from './store';\nfinish();\n",
  'ts/table.ts':
    "import { open } from './store';\nexport const table = { start: open };\nexport const starter = () => open;\n",
  'ts/held.ts': "import { table, starter } from './table';\ntable.start();\nconst go = starter();\ngo();\n",
  'ts/both.ts':
    "import { Leaf } from './renamed';\nimport type { Saver } from './store';\nexport class Both extends Leaf implements Saver {}\n",
  'ts/saves.ts': "import type { Saver } from './store';\nexport const flush = (saver: Saver) => saver.save();\n",
  'ts/toast.js': 'function popUp() {}\nwindow.showToast = popUp;\n',
  'ts/page.js': 'showToast();\n',
  'ts/Chip.tsx': "import { memo } from 'react';\nexport const Chip = memo(() => null);\n",
  'ts/Tag.tsx':
    "import { observer } from 'mobx-react';\nimport { Chip } from './Chip';\nexport default observer(Chip);\n",
  'ts/Tags.tsx': "import Label from './Tag';\nexport const tags = <Label />;\n",
  'ts/whole.js': 'module.exports = function everything() {};\n',
  'ts/requires.js': "const all = require('./whole');\nall();\n",
  'ts/globals.d.ts': "declare function shared(): import('./store').Base;\n",
  'ts/global.ts': 'export const saved = shared().save();\n',
  'ts/generated/client.ts': "import { open } from '../store';\nexport function generatedCall() { open(); }\n",
  'ts/client.ts': "import './generated/client';\n",
  'ts/handlers.ts': `import { audit } from './audit';
export function listUsers() {}
export const inline = [{ path: '/inline', run: () => audit() }];
`,
  'ts/audit.ts': 'export function audit() {}\nexport function notify() {}\n',
  'ts/server.ts': `import express from 'express';
import { notify } from './audit';
import { inline, listUsers } from './handlers';
const app = express();
app.get('/users', listUsers);
app.post('/notes', () => { notify(); });
for (const { path, run } of inline) app.get(path, run);
`,
  'web/package.json': '{ "dependencies": { "next": "15" } }\n',
  'web/pages/api/ping.ts': 'export default function pong() {}\n',
  'py/pkg/__init__.py': 'from .core import start as begin, Task as Job\n',
  'py/pkg/core.py': 'def start():\n    pass\n\nclass Task:\n    def __init__(self):\n        pass\n',
  'py/main.py': 'from pkg import begin, Job\n\nbegin()\nJob()\n',
  'cs/Shapes.cs':
    'namespace Shapes;\npublic interface IShape { int Area(); }\npublic class Box { public Box() {} public int Area() => 1; }\n',
  'cs/Cube.cs': 'namespace Shapes;\npublic class Cube : Box, IShape { public Cube() : base() {} }\n',
  'cs/Packer.cs':
    'namespace Shapes;\npublic static class Packer { public static void Pack(Box box) {} public static int Twice(this IShape s) => s.Area(); }\n',
  'cs/Main.cs':
    'using Shapes;\nnamespace App;\nclass Main { void Run(Cube cube) { Packer.Pack(new()); cube.Twice(); } }\n',
  'jvm/Ticket.kt': 'package jvm\nclass Ticket(val seat: Int)\nfun sell() {}\n',
  'jvm/Hall.java':
    'package jvm;\npublic class Hall { public int getRows() { return 1; }\nint of(Ticket t) { TicketKt.sell();\nreturn t.getSeat(); } }\n',
  'jvm/Plan.kt': 'package jvm\nfun plan(hall: Hall) = hall.rows\n',
  'go/go.mod': 'module example.com/go\n',
  'go/reader.go': 'package lib\ntype Reader interface { Fetch() int }\nfunc Use(r Reader) { r.Fetch() }\n',
  'go/file.go': 'package lib\ntype File struct{}\n',
  'go/fetch.go': 'package lib\nfunc (f File) Fetch() int { return 1 }\n',
  'go/outer/outer.go': 'package outer\nimport lib "example.com/go"\ntype (\n\tWrapped struct{ lib.File }\n)\n',
};

const placesIn = (answer) =>
  ['items', 'possible', 'mentions'].flatMap((list) =>
    (answer[list] ?? [])
      .map(({ file, line, col, from, to, id }) => [list, file, line, col, from, to ?? id].join(' '))
      .sort(),
  );

function questionsAbout({ id, name, kind, file }) {
  if (kind === 'file')
    return [
      ['outline', { target: id }],
      ['trace', { symbol: id, direction: 'importers' }],
    ];
  const directions = ['callers', 'references', 'implementations', 'supertypes', 'callees'];
  return [
    ...directions.map((direction) => ['trace', { symbol: id, direction }]),
    ['trace', { symbol: name, direction: 'references', depth: 2 }],
    ['show', { symbols: [name] }],
    ['find', { query: name }],
    ['outline', { target: file }],
  ];
}

/** Asks from an empty cache, several times over, and edits in between. Tells how many answers left some linking undone. */
async function expectLazyToEqualWhole(repo, editors, { starts, questions, compiler = false }) {
  const openAt = (cache: string, exclude: string[]) =>
    open({ root: repo.root, cacheFolder: path.join(repo.scratch, cache), compiler, exclude });
  const whole = await opened(repo, { compiler });
  const edits: string[] = [];
  let lazyStarts = 0;
  for (let start = 0; start < starts; start++) {
    // Another choice of files has an index of its own, and borrows the facts, which saves the time to parse.
    const lazy = await openAt('cache', [`nothing${start}`]);
    for (const half of [0, 1]) {
      const symbols = (await recordsOf(whole)).filter((record) => record.type === 'symbol' && record.file);
      const seed = SEED * 1000 + start * 2 + half;
      for (const [tool, args] of fc.sample(fc.constantFrom(...symbols.flatMap(questionsAbout)), {
        seed,
        numRuns: questions,
      })) {
        const [expected, actual] = [await whole.ask(tool, args), await lazy.ask(tool, args)];
        expect(placesIn(actual), `${tool} ${JSON.stringify(args)} after\n${edits.join('\n')}`).toEqual(
          placesIn(expected),
        );
      }
      if (half === 0 && start % 2 === 1) edits.push(...editors.map((editor) => editor.edit()));
    }
    if ((await lazy.index()).resolved > 0) lazyStarts++;
    expect(await lazy.export('jsonl'), 'filled in the end').toBe(await whole.export('jsonl'));
    await lazy.close();
  }
  expect(lazyStarts, 'the questions must leave work undone').toBeGreaterThan(0);
}

test('a use under another name is found from an empty cache', async () => {
  const repo = repository(OTHER_NAMES, { git: false });
  const whole = await opened(repo);
  await whole.index();
  const expected = {
    'ts/store.ts#open': ['ts/generated/client.ts:2', 'ts/held.ts:2', 'ts/renamed.ts:2'],
    'ts/store.ts#close': ['ts/default.ts:2', 'ts/renamed.ts:3'],
    'ts/store.ts#Base.save': ['ts/global.ts:1', 'ts/saves.ts:2'],
    popUp: ['ts/page.js:1'],
    'ts/Chip.tsx#Chip': ['ts/Tags.tsx:2'],
    everything: ['ts/requires.js:2'],
    'py/pkg/core.py#start': ['py/main.py:3'],
    'py/pkg/core.py#Task': ['py/main.py:4'],
    'Box.Area': ['cs/Packer.cs:2'],
    'Box.Box': ['cs/Cube.cs:2', 'cs/Main.cs:3'],
    'Kettle#hot?': ['rb/brew.rb:1', 'rb/more.rb:2'],
    'Greets.greet': ['php/aliased.php:2', 'php/shouted.php:2'],
    'App\\Host': ['php/aliased.php:2', 'php/shouted.php:2'],
    'Hall.getRows': ['jvm/Plan.kt:2'],
    sell: ['jvm/Hall.java:3'],
    'File.Fetch': ['go/reader.go:3'],
  };
  const handlers = { listUsers: 'GET /users', notify: 'POST /notes', audit: 'GET /inline', pong: '/api/ping' };
  for (const [index, symbol] of [...Object.keys(expected), ...Object.keys(handlers)].entries()) {
    if (symbol in expected) expect(await callers(whole, symbol)).toEqual(expected[symbol]);
    const lazy = await opened(repo, { exclude: [`nothing${index}`] });
    if (symbol in handlers) expect((await lazy.ask('trace', { symbol })).text).toContain(handlers[symbol]);
    else expect(await callers(lazy, symbol), symbol).toEqual(expected[symbol]);
    expect((await lazy.index()).resolved > 10, `${symbol} leaves the rest unlinked`).toBe(!(symbol in handlers));
    await lazy.close();
  }
});

test('types that fit an interface of Go, and names that hold another, are found from an empty cache', async () => {
  const trigpoint = await opened(repository(OTHER_NAMES, { git: false }));
  const ids = async (tool: string, args) => (await trigpoint.ask(tool, args)).items.map(({ id }) => id).sort();
  expect(await ids('trace', { symbol: 'Reader', direction: 'implementations' })).toEqual([
    'go/file.go#File',
    'go/outer/outer.go#Wrapped',
  ]);
  expect(await ids('find', { query: 'start', path: 'ts' })).toEqual(['ts/table.ts#starter', 'ts/table.ts#table.start']);
  expect((await trigpoint.index()).resolved).toBeGreaterThan(Object.keys(OTHER_NAMES).length - 10);
});

test('a question parses only the files that it needs, also at the end of a long chain', async () => {
  const chain = Array.from({ length: 120 }, (_, index) => [`c${index + 1}.ts`, `export * from './c${index}';\n`]);
  const others = Array.from({ length: 50 }, (_, index) => [`other${index}.ts`, `export const other = ${index};\n`]);
  const ends = { 'c0.ts': 'export function far() {}\n', 'use.ts': "import { far } from './c120';\nfar();\n" };
  const trigpoint = await opened(repository({ ...Object.fromEntries([...chain, ...others]), ...ends }));
  expect((await trigpoint.ask('outline', { target: 'other0.ts' })).items).toHaveLength(1);
  expect(await callers(trigpoint, 'far')).toEqual(['use.ts:2']);
  expect(await trigpoint.index()).toMatchObject({ parsed: 49 });
});

test('a script that bears the name of a method does not make its trace wait for the whole index', async () => {
  const others = Array.from({ length: 50 }, (_, index) => [`other${index}.ts`, `export const other = ${index};\n`]);
  const trigpoint = await opened(
    repository({
      ...Object.fromEntries(others),
      'package.json': '{ "start": "here", "scripts": { "start": "node engine.js" } }\n',
      'engine.ts': 'export class Engine { start() {} }\nnew Engine().start();\n',
    }),
  );
  expect(await callers(trigpoint, 'Engine.start')).toEqual(['engine.ts:2']);
  expect(await trigpoint.index()).toMatchObject({ parsed: 50 });
});

test('the outline of a file that raises an event parses no other', async () => {
  const others = Array.from({ length: 200 }, (_, index) => [
    `Other${index}.cs`,
    `namespace Far;\nclass Other${index} {}\n`,
  ]);
  const door = 'namespace Near;\nclass Door { event System.Action Opened; void Open() { Opened?.Invoke(); } }\n';
  const trigpoint = await opened(repository({ ...Object.fromEntries(others), 'Door.cs': door }));
  expect((await trigpoint.ask('outline', { target: 'Door.cs' })).text).toContain('Opened');
  expect(await trigpoint.index()).toMatchObject({ parsed: 200 });
});

test.for([false, true])('random questions between random edits, compiler: %s', async (compiler) => {
  const repo = repository(OTHER_NAMES, { git: false });
  const editor = new RandomEditor(repo.root, Object.keys(OTHER_NAMES), SEED);
  await expectLazyToEqualWhole(repo, [editor], { starts: 4 * ROUNDS, questions: 3, compiler });
});

test('the same holds in the marked cases of every language', async () => {
  const repo = repository({}, { git: false });
  const folder = fileURLToPath(new URL('../cases', import.meta.url));
  const languages = fs.readdirSync(folder).filter((name) => !name.includes('.'));
  const editors = languages.flatMap((language) => {
    const names = fs.readdirSync(path.join(folder, language)).sort();
    const cases = names.map((name) => parseCase(fs.readFileSync(path.join(folder, language, name), 'utf8')));
    const spread = fc.subarray(
      cases.filter(({ files }) => Object.keys(files).length > 1),
      { minLength: 2, maxLength: 2 },
    );
    return fc.sample(spread, { seed: SEED, numRuns: 1 })[0].map(({ files }, index) => {
      for (const [file, text] of Object.entries(files)) repo.write({ [`${language}${index}/${file}`]: text as string });
      return new RandomEditor(repo.path(`${language}${index}`), Object.keys(files), SEED * 100 + index);
    });
  });
  await expectLazyToEqualWhole(repo, editors, { starts: 3 * ROUNDS, questions: 6 });
});
