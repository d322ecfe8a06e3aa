import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { argumentsOf, holds, parseAnswerCase } from './support/answers.js';
import { casesIn } from './support/cases.js';
import { ScratchRepository } from './support/repository.js';

const FOLDER = fileURLToPath(new URL('answers', import.meta.url));

// The cases take turns in one folder, since starting a parser costs far more than reading a case.
let scratch, trigpoint;

beforeAll(async () => {
  scratch = new ScratchRepository({});
  trigpoint = await open({ root: scratch.root, cacheFolder: scratch.cacheFolder });
});

afterAll(async () => {
  await trigpoint.close();
  scratch.dispose();
});

test.for(casesIn(FOLDER))('%s', async (name) => {
  const { committed, edited, deleted, questions } = parseAnswerCase(fs.readFileSync(path.join(FOLDER, name), 'utf8'));
  for (const entry of fs.readdirSync(scratch.root)) {
    if (entry !== '.git') fs.rmSync(scratch.path(entry), { recursive: true });
  }
  scratch.write(committed);
  scratch.commit();
  scratch.write(edited);
  for (const file of deleted) fs.rmSync(scratch.path(file));

  expect(questions.length).toBeGreaterThan(0);
  for (const { command, expectations } of questions) {
    const answer = await trigpoint.ask(command[0], argumentsOf(command));
    const broken = expectations.filter((expectation) => !holds(expectation, { ...committed, ...edited }, answer));
    expect(expectations.join('\n'), 'an empty answer must not pass').toMatch(/^[=~+>]/m);
    expect.soft(broken, `$ ${command.join(' ')}\n${answer.text}\n`).toEqual([]);
  }
});
