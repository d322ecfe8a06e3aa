import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { casesIn, faultsIn, parseCase } from './support/cases.js';
import { ScratchRepository } from './support/repository.js';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));
const names = casesIn(FOLDER);

/** The cases take turns in one folder, since starting a parser costs far more than reading a case. */
function testCases(cases: string[], { compiler }) {
  let scratch, trigpoint;

  beforeAll(async () => {
    scratch = new ScratchRepository({}, { git: false });
    trigpoint = await open({ root: scratch.root, cacheFolder: scratch.cacheFolder, compiler });
  });

  afterAll(async () => {
    await trigpoint.close();
    scratch.dispose();
  });

  test.for(cases)('%s', async (name) => {
    const marked = parseCase(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
    expect(marked.marks.length).toBeGreaterThan(0);
    for (const entry of fs.readdirSync(scratch.root)) fs.rmSync(scratch.path(entry), { recursive: true });
    scratch.write(marked.files);
    expect(faultsIn(marked, await trigpoint.export('jsonl'))).toEqual([]);
  });
}

describe('the resolver alone', () => testCases(names, { compiler: false }));

describe('with the compiler', () => {
  const checked = names.filter((name) => /^(ts|js|vue|svelte)\//.test(name));
  testCases(checked, { compiler: true });
});
