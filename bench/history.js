// Does `explore` find the code that a sentence is about?
//
// The sentences are the subjects of a repository's own commits, and the right answer is the one source file that each
// changed. The baseline is plain BM25 over passages of 40 lines with their paths; a file scores as its best passage. Both
// are asked at the newest commit, where the change is already made.
//
// Usage: node bench/history.js [--questions 60] [--list] [--no-compiler] REPOSITORY...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { open } from '../dist/index.js';
import { FOREIGN, TESTS } from './support/paths.js';

const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|py|go|rs|java|kt|cs|c|cc|cpp|h|php|rb|swift)$/;
const CHORE =
  /\b(chore|docs?|bump|lint|typos?|refactor\w*|revert|release|format\w*|clean\w*|comments?|tests?|ci|merge|review|warnings?|clippy|renam\w+|unused)\b/i;

const git = (root, ...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
const isSource = (file) => SOURCE.test(file) && !TESTS.test(file);

function questionsOf(root, files) {
  return git(root, 'log', '--no-merges', '--no-renames', '-1500', '--format=%x01%s', '--name-only')
    .split('\u0001')
    .map((entry) => entry.split('\n').filter(Boolean))
    .filter(([subject]) => subject && !CHORE.test(subject))
    .map(([subject, ...changed]) => ({
      question: subject.replace(/^[\w/.,() !-]{1,30}:\s*/, '').replace(/\s*\(?#\d+\)?/g, ''),
      changed: changed.filter(isSource),
    }))
    .filter(
      ({ question, changed }) => question.split(' ').length >= 5 && changed.length === 1 && files.has(changed[0]),
    );
}

function wordsOf(text) {
  const words = text.match(/[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(ing|ed|es|e|s)$/, ''));
}

function passagesOf(root, file) {
  const lines = fs.readFileSync(path.join(root, file), 'utf8').split('\n');
  const title = `${file.split('/').slice(-2).join(' ')} `.repeat(3);
  return Array.from({ length: Math.ceil(lines.length / 20) }, (_, step) => {
    const words = wordsOf(title + lines.slice(20 * step, 20 * step + 40).join('\n'));
    const counts = new Map();
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    return { file, counts, length: words.length };
  });
}

/** Gives a function from a question to the passages, best first. */
function baselineOf(passages) {
  const meanLength = passages.reduce((sum, { length }) => sum + length, 0) / passages.length;
  const weight = (times, length) => (times * 2.2) / (times + 1.2 * (0.25 + (0.75 * length) / meanLength));
  return (question) => {
    const terms = [...new Set(wordsOf(question))].map((word) => {
      const holders = passages.filter(({ counts }) => counts.has(word)).length;
      return { word, rarity: Math.log(1 + (passages.length - holders + 0.5) / (holders + 0.5)) };
    });
    const scoreOf = ({ counts, length }) =>
      terms.reduce((sum, { word, rarity }) => sum + rarity * weight(counts.get(word) ?? 0, length), 0);
    return passages.map((passage) => ({ ...passage, score: scoreOf(passage) })).sort((a, b) => b.score - a.score);
  };
}

function row(name, ranks) {
  const within = (who, most) => {
    const found = ranks.filter((rank) => rank[who] >= 0 && rank[who] < most).length;
    return `${((100 * found) / ranks.length).toFixed(1)}%`;
  };
  const shares = ['explore', 'baseline'].map((who) => `${within(who, 1)} / ${within(who, 5)}`);
  return `| ${[name, ranks.length, ...shares].join(' | ')} |`;
}

const { values, positionals: roots } = parseArgs({
  options: {
    questions: { type: 'string', default: '60' },
    list: { type: 'boolean' },
    'no-compiler': { type: 'boolean' },
  },
  allowPositionals: true,
});
const all = [];
console.log('| Repository | Questions | `explore`: first / among five | BM25 |\n| --- | --- | --- | --- |');
for (const root of roots) {
  const files = git(root, 'ls-files', '-z')
    .split('\0')
    .filter((file) => isSource(file) && !FOREIGN.test(file));
  const baseline = baselineOf(files.flatMap((file) => passagesOf(root, file)));
  const repository = await open({ root, compiler: !values['no-compiler'] });
  await repository.index();
  const ranks = [];
  for (const { question, changed } of questionsOf(root, new Set(files)).slice(0, Number(values.questions))) {
    const rankIn = (found) => [...new Set(found.map(({ file }) => file))].indexOf(changed[0]);
    const { items } = await repository.ask('explore', { question });
    const rank = { explore: rankIn(items), baseline: rankIn(baseline(question)) };
    if (values.list) console.log(`${rank.explore + 1 || '-'} ${rank.baseline + 1}  ${question}  ${changed[0]}`);
    ranks.push(rank);
  }
  await repository.close();
  console.log(row(path.basename(root), ranks));
  all.push(...ranks);
}
console.log(row('All', all));
