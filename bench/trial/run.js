// Behind each folder's `run`: runs and logs an agent's command, or stores its answer.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

const MAX_CHARACTERS = 30_000;

const [folder, ...words] = process.argv.slice(2);
if (words[0] === '--answer') {
  fs.writeFileSync(path.join(folder, 'answer.md'), words.slice(1).join(' ') || fs.readFileSync(0));
} else {
  const { root, bin } = JSON.parse(fs.readFileSync(path.join(folder, 'setup.json'), 'utf8'));
  const command = words.join(' ');
  const env = { ...process.env, PATH: [bin, process.env.PATH].filter(Boolean).join(path.delimiter) };
  // Given a pipe as its input, rg would search that instead of the folder.
  const options = { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'], encoding: 'utf8', maxBuffer: 2 ** 26 };
  const { stdout, stderr } = spawnSync('bash', ['-c', command], options);
  const whole = stdout + stderr;
  const printed = whole.length > MAX_CHARACTERS ? `${whole.slice(0, MAX_CHARACTERS)}\n[cut]\n` : whole;
  const entry = { command, tokens: countTokens(printed, { disallowedSpecial: new Set() }), printed };
  fs.appendFileSync(path.join(folder, 'log.jsonl'), `${JSON.stringify(entry)}\n`);
  process.stdout.write(printed);
}
