// Runs the commands of docs/guide.md. After a change of wording, `npx vitest run test/guide -u` rewrites their output.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../dist/index.js';
import { argumentsOf } from '../support/answers.js';
import { CLI, repository } from '../support/repository.js';

const GUIDE = fileURLToPath(new URL('../../docs/guide.md', import.meta.url));

test('the guide shows what its commands print', async () => {
  const shop = repository({});
  fs.cpSync(new URL('shop', import.meta.url), shop.root, { recursive: true });
  const library = await open({ root: shop.root, cacheFolder: shop.cacheFolder });
  onTestFinished(() => library.close());

  async function outputOf(command: string) {
    const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
    if (words[0] !== 'rename') return (await library.ask(words[0], argumentsOf(words))).text;
    return execFileSync(process.execPath, [CLI, ...words], { cwd: shop.root, env: shop.env, stdio: 'pipe' }).toString();
  }

  const guide = fs.readFileSync(GUIDE, 'utf8').replaceAll('\r\n', '\n');
  const sessions = [...guide.matchAll(/^\$ trigpoint (.+)\n[^]*?^```$/gm)];
  expect(sessions).toHaveLength(guide.match(/^\$ /gm).length);

  let rerun = guide;
  for (const [session, command] of sessions) {
    // The formatter strips the blanks that end a line, which a patch has.
    const output = (await outputOf(command)).replace(/[ \r]+$/gm, '').trimEnd();
    rerun = rerun.replace(session, () => `$ trigpoint ${command}\n${output}\n\`\`\``);
  }
  await expect(rerun).toMatchFileSnapshot(GUIDE);
});
