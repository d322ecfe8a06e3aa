// Asks the questions of explore-questions.json, and counts the answers that hold every symbol they need.
// Usage: node bench/explore.js [--set tune,held,last] [--show] REPO...   (folders named as in that file)
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { open } from '../dist/index.js';

const options = { set: { type: 'string' }, show: { type: 'boolean' } };
const { values, positionals: roots } = parseArgs({ options, allowPositionals: true });
const questions = JSON.parse(fs.readFileSync(new URL('explore-questions.json', import.meta.url), 'utf8'));

/** The symbol must be one that the answer presents, with its place, and not merely a word in some source or a further match. */
function holds({ items, text }, name) {
  const isIt = (item) => `.${item.qualifiedName}.`.includes(`.${name}.`);
  return items.some(
    (item) => item.role !== 'related' && isIt(item) && text.includes(item.name) && text.includes(item.file),
  );
}

const results = [];
for (const root of roots) {
  const trigpoint = await open({ root });
  for (const { set, question, needs } of questions[path.basename(root)] ?? []) {
    if (values.set !== undefined && !values.set.split(',').includes(set)) continue;
    const answer = await trigpoint.ask('explore', { question }, { complete: true });
    const missing = needs.filter((need) => !need.split('|').some((name) => holds(answer, name)));
    const tokens = countTokens(answer.text);
    results.push({ set, tokens, isAnswered: missing.length === 0 });
    console.log(`${missing.length === 0 ? 'ok  ' : 'MISS'} ${set} ${tokens} ${question} ${missing.join(', ')}`);
    if (values.show) console.log(`${answer.text}\n`);
  }
  await trigpoint.close();
}
for (const set of new Set(results.map((result) => result.set))) {
  const inSet = results.filter((result) => result.set === set);
  const answered = inSet.filter((result) => result.isAnswered).length;
  const meanTokens = Math.round(inSet.reduce((sum, result) => sum + result.tokens, 0) / inSet.length);
  console.log(`${set}: ${answered} of ${inSet.length} answered, ${meanTokens} tokens on average`);
}
