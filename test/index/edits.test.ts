import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { RandomEditor } from '../../bench/support/random-edits.js';
import { open } from '../../dist/index.js';
import { parseCase } from '../support/cases.js';
import { repository } from '../support/repository.js';
import { opened } from './support.js';

const WORKSPACE = {
  'package.json': '{\n"name": "root",\n"workspaces": ["packages/*"]\n}\n',
  '.gitignore': 'client/\n',
  'packages/core/package.json': '{\n"name": "@acme/core",\n"main": "dist/index.js"\n}\n',
  'packages/core/src/index.ts': `export * from './store';
export { open as connect } from './open';
export type { Saver } from './saver';
`,
  'packages/core/src/saver.ts': 'export interface Saver {\n  save(): void;\n}\n',
  'packages/core/src/store.ts': `import type { Saver } from './saver';
export class Store implements Saver {
  save() {}
  cache() { return new Cache(); }
}
export class Cache extends Store {
  save() { super.save(); }
}
`,
  'packages/core/src/open.ts': `import { Cache, Store } from './store';
export function open() { return new Store(); }
export function pick<Key extends 'store' | 'cache'>(key: Key): { store: Store; cache: Cache }[Key] { return null!; }
`,
  'packages/app/package.json': '{\n"name": "@acme/app",\n"dependencies": { "@acme/core": "*" }\n}\n',
  'packages/app/tsconfig.json': '{\n"compilerOptions": {\n"paths": { "~/*": ["./src/*"] }\n}\n}\n',
  'packages/app/src/globals.d.ts': "declare function shared(): import('@acme/core').Store;\n",
  'packages/app/src/client/api.ts': "import { connect } from '@acme/core';\nexport const api = { store: connect() };\n",
  'packages/app/src/service.ts': `import { connect, type Saver } from '@acme/core';
import { api } from './client/api';
export const store = connect();
export function flush(saver: Saver) {
  saver.save();
  api.store.save();
}
`,
  'packages/app/src/main.ts': `import { pick } from '../../core/src/open';
import { flush, store } from '~/service';
flush(store);
store.cache().save();
pick('cache').save();
shared().save();
`,
};

async function expectEditsToEqualFresh(repo, editors, { steps, compiler }) {
  const following = await opened(repo, { compiler });
  const seen = new Set([await following.export('jsonl')]);
  const log: string[] = [];
  for (let step = 0; step < steps; step++) {
    log.push(...editors.map((editor) => editor.edit()));
    const followed = await following.export('jsonl');
    const fresh = await open({ root: repo.root, cacheFolder: path.join(repo.scratch, `fresh${step}`), compiler });
    expect(followed, log.join('\n')).toBe(await fresh.export('jsonl').finally(() => fresh.close()));
    seen.add(followed);
  }
  expect(seen.size, 'the edits must change the graph').toBeGreaterThan(steps / 3);
}

/** A longer run: EDIT_SEED=7 EDIT_ROUNDS=20 npx vitest run test/index/edits.test.ts --testTimeout 0 */
const SEED = Number(process.env.EDIT_SEED ?? 1);
const ROUNDS = Number(process.env.EDIT_ROUNDS ?? 1);

test.for([
  { compiler: false, steps: 10 },
  { compiler: true, steps: 4 },
])('after random edits to a workspace, the export equals a fresh one: %o', async ({ compiler, steps }) => {
  // Three workspaces side by side take three edits for the price of one fresh index.
  const copies = ['one', 'two', 'three'];
  const repo = repository({}, { git: false });
  for (const [file, text] of Object.entries(WORKSPACE)) {
    for (const copy of copies) repo.write({ [`${copy}/${file}`]: text.replace(/acme|shared/g, `$&_${copy}`) });
  }
  const editors = copies.map(
    (copy, index) => new RandomEditor(repo.path(copy), Object.keys(WORKSPACE), SEED * 100 + index + steps),
  );
  await expectEditsToEqualFresh(repo, editors, { compiler, steps: steps * ROUNDS });
});

test('the same holds for every other language', async () => {
  const repo = repository({}, { git: false });
  const editors = ['python', 'go', 'rust', 'java', 'kotlin', 'csharp', 'cpp'].flatMap((language) => {
    const folder = fileURLToPath(new URL(`../cases/${language}`, import.meta.url));
    const cases = fs
      .readdirSync(folder)
      .sort()
      .map((name) => parseCase(fs.readFileSync(path.join(folder, name), 'utf8')));
    const spread = cases.filter(({ files }) => Object.keys(files).length > 2).slice(0, 4 * ROUNDS);
    return spread.map(({ files }, index) => {
      for (const [file, text] of Object.entries(files)) repo.write({ [`${language}${index}/${file}`]: text as string });
      return new RandomEditor(repo.path(`${language}${index}`), Object.keys(files), SEED * 100 + index);
    });
  });
  await expectEditsToEqualFresh(repo, editors, { compiler: false, steps: 4 * ROUNDS });
});
