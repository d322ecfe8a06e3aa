// Prints a trial's table, or its answers for the grader. Usage: node bench/trial/report.js TASKS OUT [--answers]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({ options: { answers: { type: 'boolean' } }, allowPositionals: true });
if (positionals.length !== 2) throw new Error('Usage: report.js TASKS OUT [--answers]');
const [file, out] = positionals;
const read = (name) => (fs.existsSync(path.join(out, name)) ? fs.readFileSync(path.join(out, name), 'utf8') : '');
const verdicts = JSON.parse(read('verdicts.json') || '{}');

/** Whether a command starts one of the programs. After a pipe, a program only filters. */
const starts = (command, programs) =>
  new RegExp(`(^|[;&(\\n]|\\|\\||\\b(do|xargs|git) )\\s*(${programs})\\s`).test(
    command.replace(/'[^']*'|"[^"]*"/g, '_'),
  );

function resultOf(folder) {
  const log = read(`${folder}/log.jsonl`)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const { instructionTokens } = JSON.parse(read(`${folder}/setup.json`));
  const answer = read(`${folder}/answer.md`).trim();
  const id = `${parseInt(folder)}-${createHash('sha256').update(answer).digest('hex').slice(0, 6)}`;
  const using = (programs) => log.filter(({ command }) => starts(command, programs)).length;
  const tokens = log.reduce((sum, entry) => sum + entry.tokens, instructionTokens);
  const counts = [log.length, tokens, using('trigpoint'), using('rg|e?grep'), using('cat|sed|head|tail|nl|awk')];
  return { id, answer, right: answer ? verdicts[id] : false, counts };
}

const tasks = JSON.parse(fs.readFileSync(file, 'utf8')).map((task, index) => ({
  ...task,
  number: index + 1,
  a: resultOf(`${index + 1}a`),
  b: resultOf(`${index + 1}b`),
}));
const list = (items) => items.map((item) => `- ${item}`).join('\n');
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

if (values.answers) {
  console.log('An answer is right if it states every required fact, in any words, and makes no wrong claim.');
  console.log(`Write ${path.join(out, 'verdicts.json')}: an object with true or false for each answer's id.`);
  for (const { number, question, facts, wrong, a, b } of tasks) {
    console.log(`\n## ${number}. ${question}\n\nRequired facts:\n${list(facts)}\n\nWrong claims:\n${list(wrong)}`);
    // In the order of their hashes, which says nothing of the arm.
    for (const { id, answer } of [a, b].sort((x, y) => x.id.localeCompare(y.id))) {
      if (answer) console.log(`\n### Answer ${id}\n\n${answer}`);
    }
  }
} else {
  const heads = ['Task', 'Kind', 'Arm', 'Right', 'Calls', 'Tokens', 'Trigpoint', 'Grep', 'Reads'];
  row(...heads);
  row(...heads.map(() => '---'));
  for (const task of tasks) {
    for (const arm of 'ab') {
      const verdict = { true: 'yes', false: 'no' }[task[arm].right] ?? 'ungraded';
      row(
        `${task.number} ${task.repository}`,
        task.kind,
        arm,
        task[arm].answer ? verdict : 'no answer',
        ...task[arm].counts,
      );
    }
  }
  for (const arm of 'ab') {
    const sums = tasks[0][arm].counts.map((_, at) => tasks.reduce((sum, task) => sum + task[arm].counts[at], 0));
    row('All', '', arm, `${tasks.filter((task) => task[arm].right).length} of ${tasks.length}`, ...sums);
  }
}
