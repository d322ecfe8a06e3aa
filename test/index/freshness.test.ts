import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import { callers, callsGreet, GREETER, opened } from './support.js';

test('the question right after a write sees it, however the write was made', async () => {
  const repo = repository(GREETER);
  const app = repo.path('src/app.ts');
  fs.utimesSync(app, 1_000_000, 1_000_000);
  const trigpoint = await opened(repo);
  await trigpoint.index();
  // Old enough that its metadata is trusted.
  await delay(60);
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);

  for (let turn = 0; turn < 10; turn++) {
    const text = GREETER['src/app.ts'];
    fs.writeFileSync(app, turn % 2 === 0 ? `\n${text}` : `${text}\n`.replace(/\n$/, ' '));
    fs.utimesSync(app, 1_000_000, 1_000_000);
    expect(await callers(trigpoint), 'same size and time').toEqual([`src/app.ts:${turn % 2 === 0 ? 4 : 3}`]);
  }

  repo.write({ 'src/app.ts.tmp': callsGreet() });
  fs.renameSync(`${app}.tmp`, app);
  expect(await callers(trigpoint), 'an atomic save').toEqual(['src/app.ts:2']);
  expect((await trigpoint.ask('trace', { symbol: 'greet' })).text).toContain("greet('b')");

  fs.mkdirSync(repo.path('src/a/b'), { recursive: true });
  await callers(trigpoint);
  repo.write({ 'src/a/b/new.ts': callsGreet('../../greet') });
  expect(await callers(trigpoint), 'a folder that was empty').toEqual(['src/a/b/new.ts:2', 'src/app.ts:2']);

  fs.renameSync(repo.path('src/a'), repo.path('src/A'));
  fs.renameSync(app, repo.path('src/App.ts'));
  expect(await callers(trigpoint), 'letter case').toEqual(['src/A/b/new.ts:2', 'src/App.ts:2']);

  fs.rmSync(repo.path('src/A'), { recursive: true });
  expect(await callers(trigpoint), 'a deleted folder').toEqual(['src/App.ts:2']);
});

test('changes to configuration and ignore files count at once', async () => {
  const repo = repository({
    ...GREETER,
    'src/alias.ts': callsGreet('@app/greet'),
    'src/hash.ts': callsGreet('#greet'),
  });
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);

  repo.write({ 'tsconfig.json': '{ "extends": "base/tsconfig.json" }' });
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);
  const base = (folder) => JSON.stringify({ compilerOptions: { paths: { '@app/*': [`../../${folder}/*`] } } });
  repo.write({ 'node_modules/base/tsconfig.json': base('src') });
  expect(await callers(trigpoint), 'an installed configuration').toEqual(['src/alias.ts:2', 'src/app.ts:3']);
  repo.write({ 'node_modules/base/tsconfig.json': base('old') });
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);

  repo.write({ 'package.json': '{ "imports": { "#greet": "./src/greet.ts" } }' });
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3', 'src/hash.ts:2']);

  for (const rules of ['.gitignore', 'src/.gitignore', '.trigpointignore', '.git/info/exclude']) {
    repo.write({ [rules]: 'hash.ts\n' });
    expect(await callers(trigpoint), rules).toEqual(['src/app.ts:3']);
    repo.write({ [rules]: 'none.ts\n' });
    expect(await callers(trigpoint), rules).toEqual(['src/app.ts:3', 'src/hash.ts:2']);
  }

  repo.write({ '.gitignore': 'hash.ts\n' });
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3']);
  repo.git('add', '-f', 'src/hash.ts');
  expect(await callers(trigpoint), 'tracked after all').toEqual(['src/app.ts:3', 'src/hash.ts:2']);
});

test("the compiler's answers go when a body or a dependency that they rest on changes", async () => {
  const types = (index) =>
    `export declare function choose<T extends unknown[]>(...all: T): T extends 0 ? 0 : T[${index}];`;
  const repo = repository({
    'package.json': '{ "dependencies": { "dep": "1" } }',
    'node_modules/dep/package.json': '{ "name": "dep", "types": "index.d.ts" }',
    'node_modules/dep/index.d.ts': "export * from '../.generated/deep';",
    'node_modules/.generated/deep.d.ts': types(0),
    'kinds.ts': 'export class Cat { speak() {} }\nexport class Dog { speak() {} }\n',
    'pet.ts': `import { choose } from 'dep';\nimport { Cat, Dog } from './kinds';\nexport const pet = () => choose(new Cat(), new Dog());`,
    'index.ts': "export * from './pet';\n",
    'main.ts': "import { pet } from './index';\npet().speak();\n",
  });
  const trigpoint = await opened(repo, { compiler: true });
  const speakers = async () => [await callers(trigpoint, 'Cat.speak'), await callers(trigpoint, 'Dog.speak')];
  expect(await speakers()).toEqual([['main.ts:2'], []]);
  repo.write({ 'node_modules/.generated/deep.d.ts': types(1) });
  expect(await callers(await opened(repo, { compiler: true }), 'Dog.speak'), 'in a new process').toEqual(['main.ts:2']);
  expect(await speakers()).toEqual([[], ['main.ts:2']]);
  repo.write({ 'pet.ts': fs.readFileSync(repo.path('pet.ts'), 'utf8').replace('new Dog()', 'new Cat()') });
  expect(await speakers()).toEqual([['main.ts:2'], []]);
  expect(await callers(await opened(repo), 'Cat.speak'), 'left out without the compiler').toEqual([]);
});

test('only what an edit can affect is resolved again', async () => {
  const store = (body, more = '') => `export class Store {\n  save(): void {${body}}\n  ${more}\n}\n`;
  const repo = repository({
    ...GREETER,
    'store.ts': store(''),
    'saves.ts': "import { Store } from './store';\nnew Store().save();\n",
    'loads.ts': "import { Store } from './store';\nnew Store().load();\n",
  });
  const trigpoint = await opened(repo);
  expect(await trigpoint.index()).toMatchObject({ added: 5, parsed: 5, resolved: 5 });
  fs.utimesSync(repo.path('store.ts'), new Date(), new Date());
  expect(await trigpoint.index()).toMatchObject({ changed: 0, parsed: 0, resolved: 0 });
  repo.write({ 'store.ts': store('\n console.log(1);\n') });
  expect(await trigpoint.index()).toMatchObject({ changed: 1, parsed: 1, resolved: 1 });
  repo.write({ 'store.ts': store('', 'load(): void {}') });
  expect(await trigpoint.index(), 'a look-up that failed before').toMatchObject({ parsed: 1, resolved: 2 });
  expect(await callers(trigpoint, 'Store.load')).toEqual(['loads.ts:2']);
});

test('branches, rebases and worktrees reuse facts by content', async () => {
  const repo = repository(GREETER);
  repo.commit();
  const trigpoint = await opened(repo);
  await trigpoint.index();
  repo.git('switch', '-qc', 'topic');
  repo.write({ 'src/app.ts': callsGreet() });
  repo.commit();
  expect(await callers(trigpoint)).toEqual(['src/app.ts:2']);

  repo.git('switch', '-q', 'main');
  expect(await trigpoint.index()).toMatchObject({ changed: 1, parsed: 0 });
  repo.write({ 'src/more.ts': `\n${callsGreet()}` });
  repo.commit();
  expect(await callers(trigpoint)).toEqual(['src/app.ts:3', 'src/more.ts:3']);
  repo.git('rebase', '-q', 'main', 'topic');
  expect(await callers(trigpoint)).toEqual(['src/app.ts:2', 'src/more.ts:3']);

  const root = path.join(repo.scratch, 'other');
  repo.git('worktree', 'add', '-q', root, 'main');
  const other = await opened(repo, { root });
  expect(await other.index()).toMatchObject({ added: 3, parsed: 0 });
  expect(await callers(other)).toEqual(['src/app.ts:3', 'src/more.ts:3']);
});

test('the words of a doc comment are found as it is now', async () => {
  const repo = repository({ 'a.ts': '/** Waters the orchard. */\nexport function tend() {}\n' });
  const trigpoint = await opened(repo);
  const found = async (query) => (await trigpoint.ask('find', { query })).items.map(({ name }) => name);
  expect(await found('watering orchards')).toEqual(['tend']);
  repo.write({ 'a.ts': 'export function first() {}\n/** Prunes the vines. */\nexport function tend() {}\n' });
  expect(await found('pruning vines')).toEqual(['tend']);
  expect(await found('watering orchards')).toEqual([]);
  expect(await found('"vines OR ) NEAR( *')).toEqual([]);
});

test('a sweep that two threads share sees each write, wherever the file stands in the list', async () => {
  const names = Array.from({ length: 2_100 }, (_, index) => `src/f${String(index).padStart(4, '0')}.ts`);
  const repo = repository({ ...GREETER, ...Object.fromEntries(names.map((name) => [name, ''])) });
  const trigpoint = await opened(repo);
  const expected = ['src/app.ts:3'];
  for (let turn = 0; turn < 20; turn++) {
    const name = names.at(-1 - turn * 110)!;
    repo.write({ [name]: callsGreet() });
    expected.push(`${name}:2`);
    if (turn === 12) repo.write({ 'src/e.ts': '' });
    expect(await callers(trigpoint)).toEqual(expected.toSorted());
  }
});
