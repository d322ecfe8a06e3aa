// Counts the calls, tokens and right answers of Trigpoint, its peers, and grep and read. See README.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { scratchFolder } from '../support/measure.js';
import { missingFacts } from './check.js';
import * as contestants from './contestants.js';
import { report } from './report.js';
import { Source } from './source.js';

const USAGE =
  'Usage: node bench/tokens/run.js --repos DIR [--peers DIR] [--node22 FILE] [--work DIR] [--out FILE] [--wire]';
const REPOSITORIES = ['typeorm', 'hono', 'gin', 'flask'];
/** Applications with a front end and a server. Their questions cross the wire, and count in no other figure. */
const APPLICATIONS = ['memos', 'paperless-ngx'];

const readQuestions = (name) => JSON.parse(fs.readFileSync(new URL(`questions/${name}.json`, import.meta.url), 'utf8'));

function loadRepository(folder, name) {
  const { repository, commit, language, tsconfig, questions: written } = readQuestions(name);
  const root = path.resolve(folder, name);
  const head =
    fs.existsSync(root) && execFileSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8' }).trim();
  if (head !== commit)
    throw new Error(`${root} must be a clone of ${repository} at ${commit}: the answers are its lines.`);
  const sets = {
    drawn: APPLICATIONS.includes(name) ? [] : readQuestions(`${name}.drawn`),
    written,
    five: name === 'typeorm' ? readQuestions('typeorm.five') : [],
  };
  const questions = Object.entries(sets).flatMap(([set, list]) => list.map((question) => ({ set, ...question })));
  return { name, root, commit, tsconfig, source: new Source(root, language), questions };
}

async function score(server, question, source) {
  const missingIn = (answers) => missingFacts(answers, question.expected, source);
  const isEnough = (answers) => question.set === 'five' || missingIn(answers).length === 0;
  const answers = await server.answer(question, isEnough);
  const missing = missingIn(answers);
  const tokens = answers.reduce((sum, answer) => sum + countTokens(answer), 0);
  return { isRight: missing.length === 0, calls: answers.length, tokens, missing, answers };
}

/** `toolLists` and each question's `results` are keyed by contestant, and lack one that cannot serve the repository. */
async function measureRepository(repository, entrants) {
  const toolLists = {};
  const questions = repository.questions.map(({ set, kind, text }) => ({ set, kind, text, results: {} }));
  for (const entrant of entrants) {
    const server = await entrant.open(repository);
    if (server === undefined) continue;
    try {
      toolLists[entrant.name] = countTokens(server.toolList);
      for (const [index, question] of repository.questions.entries()) {
        questions[index].results[entrant.name] = await score(server, question, repository.source);
      }
    } finally {
      await server.close();
    }
  }
  return { name: repository.name, commit: repository.commit, toolLists, questions };
}

/** Runs the benchmark. `report` turns the result into Markdown. `work` keeps the indexes for another run. */
export async function measureTokens({ repos, peers, node22, wire, work = scratchFolder() }) {
  const loaded = (wire ? APPLICATIONS : REPOSITORIES).map((name) => loadRepository(repos, name));
  const folder = path.resolve(work);
  const rivals = peers === undefined ? [] : contestants.peers(peers, node22, folder);
  const entrants = [contestants.baseline, contestants.trigpoint(folder), ...rivals];
  const repositories = [];
  for (const repository of loaded) repositories.push(await measureRepository(repository, entrants));
  return { contestants: entrants.map(({ name }) => name), repositories };
}

export { report };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const names = ['repos', 'peers', 'node22', 'work', 'out'];
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
  const { values } = parseArgs({ options: { ...options, wire: { type: 'boolean' } } });
  if (values.repos === undefined) {
    console.error(USAGE);
    process.exit(2);
  }
  const results = await measureTokens(values);
  if (values.out !== undefined) fs.writeFileSync(values.out, JSON.stringify(results, undefined, 2));
  console.log(report(results));
}
