// Breaks functions of a repository one at a time, and checks that `impact` selects every test file that then fails.
// Usage: node bench/impact.js [--count 20] [--seed 1] [--project main] [--record FILE] REPO
// REPO is a git checkout that vitest can test, with `node_modules` in it or above it. It is copied, and not changed.
//
// A broken function throws when it is called, so only a test file that calls it can fail. One run of the whole suite
// records who calls what, and each mutant then runs the files that call it. `--record` keeps the calls and the failing
// files, so that a later run scores the selection again without running a test.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { parseSync, Visitor } from 'oxc-parser';
import { open } from '../dist/index.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const options = { count: text('20'), seed: text('1'), project: text('main'), record: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const original = fs.realpathSync(positionals[0]);
// Beside the original, so that the same `node_modules` is found.
const root = fs.mkdtempSync(`${original}-mutants-`);
const vitest = path.join(path.dirname(createRequire(`${original}/`).resolve('vitest/package.json')), 'vitest.mjs');
const git = (...args) => execFileSync('git', args, { cwd: root, stdio: 'pipe' });
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const write = (file, content) => fs.writeFileSync(path.join(root, file), content);

/** The named functions of a file, each with the range of its body. */
function bodiesIn(file, symbols) {
  const source = read(file);
  const lineAt = (offset) => source.slice(0, offset).split('\n').length;
  const nodes = [];
  const take = (node) => node.body && nodes.push({ first: lineAt(node.start), last: lineAt(node.end), ...node });
  const visitor = { FunctionDeclaration: take, FunctionExpression: take, ArrowFunctionExpression: take };
  new Visitor(visitor).visit(parseSync(file, source).program);
  return symbols.flatMap(({ id, line, endLine }) => {
    const body = nodes.find(({ first, last }) => first >= line && last === endLine)?.body;
    return body ? [{ id, file, start: body.start, end: body.end, isBlock: body.type === 'BlockStatement' }] : [];
  });
}

/** Has each of these functions of one file evaluate an expression first. */
function instrument(bodies, expressionFor) {
  const insertions = bodies.flatMap((body) =>
    body.isBlock
      ? [[body.start + 1, `${expressionFor(body)};`]]
      : [
          [body.start, `(${expressionFor(body)}, `],
          [body.end, ')'],
        ],
  );
  let source = read(bodies[0].file);
  for (const [at, added] of insertions.sort((a, b) => b[0] - a[0]))
    source = source.slice(0, at) + added + source.slice(at);
  write(bodies[0].file, source);
}

/** Whether each test file passes. */
function runTests(files = []) {
  const report = path.join(root, '.git', 'report.json');
  const flags = ['--project', values.project, '--coverage.enabled=false', '--testTimeout=120000', '--reporter=json'];
  const run = spawnSync(process.execPath, [vitest, 'run', ...flags, `--outputFile=${report}`, ...files], { cwd: root });
  if (!fs.existsSync(report)) throw new Error(`vitest did not run:\n${run.stderr}`);
  const { testResults } = JSON.parse(fs.readFileSync(report, 'utf8'));
  fs.rmSync(report);
  return new Map(testResults.map(({ name, status }) => [path.relative(root, name), status === 'passed']));
}

/** The test files that pass, and for each function those of them that call it. */
function recordCalls(bodies) {
  const log = path.join(root, '.git', 'calls.jsonl');
  const note = (id) =>
    `process.getBuiltinModule('fs').appendFileSync(${JSON.stringify(log)}, JSON.stringify([${id}, __vitest_worker__.filepath]) + '\\n')`;
  for (const file of new Set(bodies.map((body) => body.file))) {
    const inFile = bodies.filter((body) => body.file === file);
    instrument(
      inFile,
      ({ id }) => `((globalThis.__called ??= {})[${JSON.stringify(id)}] ??= (${note(JSON.stringify(id))}, true))`,
    );
  }
  const passing = [...runTests()].flatMap(([file, passes]) => (passes ? [file] : []));
  git('checkout', '--', '.');
  const callers = {};
  for (const [id, test] of fs
    .readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))) {
    if (passing.includes(path.relative(root, test))) (callers[id] ??= []).push(path.relative(root, test));
  }
  return { passing, callers, failing: {} };
}

async function tryMutant(trigpoint, body, { passing, callers, failing }) {
  instrument([body], () => `(() => { throw new Error('mutant'); })()`);
  const { items } = await trigpoint.ask('impact', {});
  const selected = items.filter(({ role, file }) => role === 'test' && passing.includes(file)).map(({ file }) => file);
  failing[body.id] ??= [...runTests(callers[body.id])].flatMap(([file, passes]) =>
    !passes && passing.includes(file) ? [file] : [],
  );
  git('checkout', '--', '.');
  return { selected, missed: failing[body.id].filter((file) => !selected.includes(file)) };
}

function keep(record) {
  if (values.record !== undefined) fs.writeFileSync(values.record, JSON.stringify(record));
}

fs.cpSync(original, root, { recursive: true, filter: (file) => path.basename(file) !== 'node_modules' });
const trigpoint = await open({ root });
try {
  const listed = async (kind) => (await trigpoint.ask('find', { kind, path: 'src', tests: false })).items;
  const functions = [...(await listed('function')), ...(await listed('method'))].filter(({ file }) =>
    /\.tsx?$/.test(file),
  );
  const bodies = [...new Set(functions.map(({ file }) => file))].flatMap((file) =>
    bodiesIn(
      file,
      functions.filter((symbol) => symbol.file === file),
    ),
  );
  const isRecorded = values.record !== undefined && fs.existsSync(values.record);
  const record = isRecorded ? JSON.parse(fs.readFileSync(values.record, 'utf8')) : recordCalls(bodies);
  keep(record);

  const called = bodies.filter(({ id }) => record.callers[id]);
  const size = { minLength: Number(values.count), maxLength: Number(values.count) };
  const [mutants] = fc.sample(fc.shuffledSubarray(called, size), {
    seed: Number(values.seed),
    numRuns: 1,
    unbiased: true,
  });
  console.log(`${record.passing.length} test files pass, and call ${called.length} of ${bodies.length} functions`);
  const results = [];
  for (const body of mutants) {
    const { selected, missed } = await tryMutant(trigpoint, body, record);
    keep(record);
    results.push({ share: selected.length / record.passing.length, isCaught: missed.length === 0 });
    const verdict = missed.length > 0 ? `MISSED ${missed.join(' ')}` : 'ok';
    console.log(`${body.id}: ${selected.length} selected, ${record.failing[body.id].length} fail, ${verdict}`);
  }
  const shares = results.map(({ share }) => 100 * share).sort((a, b) => a - b);
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  console.log(`Every failing file selected: ${results.filter(({ isCaught }) => isCaught).length} of ${results.length}`);
  console.log(
    `Share of the suite selected: mean ${mean.toFixed(1)}%, median ${shares[shares.length >> 1].toFixed(1)}%`,
  );
} finally {
  await trigpoint.close();
  fs.rmSync(root, { recursive: true, force: true });
}
