import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { faultsIn, parseCase } from './support/cases.js';
import { repository } from './support/repository.js';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));
const names = (fs.readdirSync(FOLDER, { recursive: true }) as string[])
  .filter((name) => name.endsWith('.txt'))
  .map((name) => name.split(path.sep).join('/'))
  .sort();

async function faultsOf(name, { compiler }) {
  const marked = parseCase(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  expect(marked.marks.length).toBeGreaterThan(0);
  const { root, cacheFolder } = repository(marked.files, { git: false });
  const trigpoint = await open({ root, cacheFolder, compiler });
  try {
    return faultsIn(marked, await trigpoint.export('jsonl'));
  } finally {
    await trigpoint.close();
  }
}

describe('the resolver alone', () => {
  test.for(names)('%s', async (name) => expect(await faultsOf(name, { compiler: false })).toEqual([]));
});

describe('with the compiler', () => {
  const checked = names.filter((name) => /^(ts|js|vue|svelte)\//.test(name));
  test.for(checked)('%s', async (name) => expect(await faultsOf(name, { compiler: true })).toEqual([]));
});
