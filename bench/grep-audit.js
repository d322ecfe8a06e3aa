// Would a grep after the answer find something that the answer kept quiet about?
//
// Samples functions, methods and classes whose compound name is declared once, so that nearly every line with that
// word is about them, and holds `trace --direction references` against `git grep -w`. Prose files and comment lines are
// left out.
//
// Usage: node bench/grep-audit.js [--sample 200] [--list] [--no-compiler] REPOSITORY...
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { open } from '../dist/index.js';
import { FOREIGN, TESTS } from './support/paths.js';

const PROSE = /\.(mdx?|rst|txt|adoc|po|xlf|snap|lock|api|map)$|(^|\/)(docs?|CHANGE\w*|NEWS)(\/|$)/;
const COMMENT = /^\s*(\/\/|\/\*|\*|#(?![[a-z])|<!--)/;
const COMPOUND = /^(?=.{10,})\w*([a-z][A-Z]|[a-z]_[a-z])\w*$/;
const LONGEST_LINE = 1000;

/** The first by a hash of the name, so that the sample is the same on every run. */
async function sampleOf(repository, size) {
  const byName = new Map();
  for (const line of (await repository.export('jsonl')).split('\n')) {
    if (!line.startsWith('{"type":"symbol"')) continue;
    const symbol = JSON.parse(line);
    byName.set(symbol.name, byName.has(symbol.name) ? undefined : symbol);
  }
  return [...byName.values()]
    .filter((symbol) => ['function', 'method', 'class'].includes(symbol?.kind) && COMPOUND.test(symbol.name))
    .filter(({ file }) => file && !TESTS.test(file) && !FOREIGN.test(file))
    .map((symbol) => ({ ...symbol, order: createHash('sha1').update(symbol.name).digest('hex') }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, size);
}

/** The lines of code with the name, outside its own declaration. */
function grep(root, { name, file: home, line: first, endLine }) {
  const { stdout } = spawnSync('git', ['grep', '-zInwF', name], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return stdout
    .split('\n')
    .map((row) => row.split('\0'))
    .filter(([file, , text]) => text && text.length < LONGEST_LINE && !PROSE.test(file) && !COMMENT.test(text))
    .filter(([file, line]) => file !== home || line < first || line > endLine)
    .map(([file, line, text]) => ({ place: `${file}:${line}`, text: text.trim() }));
}

function placesOf(items = []) {
  return new Set(items.map(({ file, line }) => `${file}:${line}`));
}

async function audit(root, size, compiler) {
  const repository = await open({ root, compiler });
  const results = [];
  for (const symbol of await sampleOf(repository, size)) {
    const answer = await repository.ask('trace', { symbol: symbol.id, direction: 'references' });
    const linked = placesOf(answer.items);
    const shown = placesOf([...(answer.possible ?? []), ...(answer.mentions ?? [])]);
    // A prototype is named in the answer's first line.
    const [heading] = answer.text.split('\n');
    const lines = grep(root, symbol).filter(({ place }) => linked.has(place) || !heading.includes(place));
    const unlinked = lines.filter(({ place }) => !linked.has(place));
    const lost = unlinked.filter(({ place }) => !shown.has(place));
    const isEmpty = linked.size + shown.size === 0;
    results.push({ name: symbol.name, lines: lines.length, unlinked: unlinked.length, lost, isEmpty });
  }
  await repository.close();
  return results;
}

function rowOf(root, results) {
  const sum = (valueOf) => results.reduce((total, result) => total + valueOf(result), 0);
  const percent = (part, whole) => `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;
  const [losing, lines] = [sum(({ lost }) => lost.length > 0), sum((result) => result.lines)];
  const cells = [
    path.basename(root),
    results.length,
    `${losing} (${percent(losing, results.length)})`,
    `${sum(({ isEmpty, lost }) => isEmpty && lost.length > 0)} of ${sum(({ isEmpty }) => isEmpty)}`,
    `${percent(lines - sum(({ unlinked }) => unlinked), lines)} of ${lines}`,
  ];
  return `| ${cells.join(' | ')} |`;
}

const { values, positionals } = parseArgs({
  options: {
    sample: { type: 'string', default: '200' },
    list: { type: 'boolean' },
    'no-compiler': { type: 'boolean' },
  },
  allowPositionals: true,
});
console.log('| Repository | Answers | Grep finds more | False empty answers | Lines that are links |');
console.log('| --- | --- | --- | --- | --- |');
for (const root of positionals) {
  const results = await audit(path.resolve(root), Number(values.sample), !values['no-compiler']);
  console.log(rowOf(root, results));
  for (const { name, lost } of values.list ? results : []) {
    for (const { place, text } of lost.slice(0, 3)) console.error(`${name}  ${place}: ${text.slice(0, 110)}`);
  }
}
