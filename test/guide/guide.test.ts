// Runs the manual's `console` blocks in the guide's shop. `npx vitest run test/guide -u` rewrites their output.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { open } from '../../dist/index.js';
import { argumentsOf } from '../support/answers.js';
import { CLI, ScratchRepository } from '../support/repository.js';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const NO_TOOLS = new Set(['rename', 'export']);

const read = (page: string) => fs.readFileSync(path.join(PROJECT, page), 'utf8').replaceAll('\r\n', '\n');
const pages = ['README.md', ...fs.readdirSync(path.join(PROJECT, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md') && /^\$ /m.test(read(page)),
);

// An overview names the root's folder, so that name must be the same in every run.
const scratch = new ScratchRepository({}, { git: false });
const root = path.join(scratch.root, 'shop');
fs.cpSync(new URL('shop', import.meta.url), root, { recursive: true });
const library = await open({ root, cacheFolder: scratch.cacheFolder });
afterAll(async () => {
  await library.close();
  scratch.dispose();
});

async function outputOf(command: string) {
  const words = command.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
  if (words.at(-2) === 'grep') {
    const lines = (await outputOf(command.split(' | ')[0])).split('\n');
    return lines.filter((line) => line.includes(words.at(-1))).join('\n');
  }
  if (!NO_TOOLS.has(words[0])) return (await library.ask(words[0], argumentsOf(words))).text;
  return execFileSync(process.execPath, [CLI, ...words, '--root', root], {
    env: scratch.env,
    stdio: 'pipe',
  }).toString();
}

test.each(pages)('%s shows what its commands print', async (page) => {
  const text = read(page);
  const sessions = [...text.matchAll(/^\$ trigpoint (.+)\n[^]*?^```$/gm)];
  expect(sessions).toHaveLength(text.match(/^\$ /gm).length);

  let rerun = text;
  for (const [session, command] of sessions) {
    // The formatter strips the blanks that end a line, which a patch has.
    const output = (await outputOf(command)).replace(/[ \r]+$/gm, '').trimEnd();
    rerun = rerun.replace(session, () => `$ trigpoint ${command}\n${output}\n\`\`\``);
  }
  await expect(rerun).toMatchFileSnapshot(path.join(PROJECT, page));
});
