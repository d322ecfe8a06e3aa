import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../dist/index.js';
import type { OpenOptions } from '../../dist/index.js';
import { repository } from '../support/repository.js';
import type { ScratchRepository } from '../support/repository.js';

const source = (name: string, result = 1) => `export function ${name}() {\n  return ${result};\n}\n`;

function committed(files: Record<string, string>) {
  const scratch = repository(files);
  scratch.commit();
  return scratch;
}

async function changesIn({ root, cacheFolder }: ScratchRepository, options: OpenOptions = {}) {
  const project = await open({ root, cacheFolder, compiler: false, ...options });
  onTestFinished(() => project.close());
  return async (diff?: string) => {
    const { items } = await project.ask('impact', { diff });
    return items.filter(({ role }) => role === 'changed').map(({ id, status }) => `${id} ${status}`);
  };
}

test('an included submodule is compared at the commits that its parent records', async () => {
  const library = committed({ 'a.ts': source('a'), 'b.ts': source('b') });
  const app = committed({ 'app.ts': source('app') });
  app.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
  app.commit();
  const changes = await changesIn(app, { includeSubmodules: true });
  app.write({ 'lib/a.ts': source('a', 2) });
  app.git('-C', 'lib', 'commit', '-qam', 'Change');
  app.write({ 'lib/b.ts': source('b', 2) });
  expect(await changes()).toEqual(['lib/a.ts#a changed', 'lib/b.ts#b changed']);
  app.commit();
  expect(await changes('HEAD^!')).toEqual(['lib/a.ts#a changed']);
});

test('each clone in a folder is read', async () => {
  const origin = committed({ 'a.ts': source('a') });
  const folder = repository({}, { git: false });
  for (const name of ['one', 'two']) folder.git('clone', '-q', origin.root, name);
  folder.write({ 'one/a.ts': source('a', 2), 'two/b.ts': source('b') });
  expect(await (await changesIn(folder))()).toEqual(['one/a.ts#a changed', 'two/b.ts#b added']);
});

test('what git is told not to watch counts, and what is excluded does not', async () => {
  const names = ['assumed', 'skipped', 'sparse', 'same', 'edited', 'removed'];
  const scratch = committed({
    ...Object.fromEntries(names.map((name) => [`${name}.ts`, source(name)])),
    '.trigpointignore': 'edited.ts\nremoved.ts\n',
  });
  scratch.git('update-index', '--assume-unchanged', 'assumed.ts', 'same.ts');
  scratch.git('update-index', '--skip-worktree', 'skipped.ts', 'sparse.ts');
  for (const name of ['assumed', 'skipped', 'edited']) scratch.write({ [`${name}.ts`]: source(name, 2) });
  for (const name of ['sparse', 'removed']) fs.rmSync(scratch.path(`${name}.ts`));
  expect(await (await changesIn(scratch))()).toEqual(['assumed.ts#assumed changed', 'skipped.ts#skipped changed']);
});

test('the oldest commit of a shallow clone is not taken for a first one', async () => {
  const origin = committed({ 'a.ts': source('a') });
  expect(await (await changesIn(origin))('HEAD^!')).toEqual(['a.ts#a added']);
  origin.commit();
  const clone = repository({}, { git: false });
  clone.git('clone', '-q', '--depth=1', pathToFileURL(origin.root).href, '.');
  await expect((await changesIn(clone))('HEAD^!')).rejects.toThrow(/shallow/);
});
