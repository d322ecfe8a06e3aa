// Renames symbols drawn at random, applies each patch with git, and asks the language's compiler for new errors.
// Usage: node bench/rename.js [--count 20] [--seed 1] [--path FOLDER] [--symbol NAME]... REPO -- COMPILER ARGUMENTS...
// REPO is copied, and not changed. The compiler runs in the copy, and must print errors as `file:line` or `file(line,`.
//
// A rename passes if it causes no new error, or only errors on lines that its answer left to the reader. All patches are
// compiled together, and only a batch with a new error is split.
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { open } from '../dist/index.js';
import { CLI, copyTracked, scratchFolder, trackAll } from './support/measure.js';
import { seededRandom } from './support/random-edits.js';

const KINDS = ['method', 'function', 'class', 'method', 'interface', 'struct', 'field', 'property', 'constant'];
const ERROR = /^(?:vet: )?(?:\.\/)?([^\s:(]+\.\w+)[:(](\d+)[:,](?! (?:warning|note):).*/gm;
const FEWEST_EDITS = 3;

const text = (fallback) => ({ type: 'string', default: fallback });
const options = { count: text('20'), seed: text('1'), path: text(), symbol: { type: 'string', multiple: true } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [original, compiler, ...compilerArguments] = positionals;
const scratch = scratchFolder();
const [root, cacheFolder] = [path.join(scratch, 'repository'), path.join(scratch, 'cache')];
const git = (args, input) => spawnSync('git', args, { cwd: root, input });

function errorsNow() {
  const run = spawnSync(compiler, compilerArguments, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const matches = [...(run.stdout + run.stderr).matchAll(ERROR)];
  if (run.status !== 0 && matches.length === 0) throw new Error(`The compiler failed: ${run.error ?? run.stderr}`);
  return matches.map(([message, file, line]) => ({ file, line, message }));
}

/** Symbols of each kind in turn, so that fields do not crowd out the rest. */
async function* candidates(project) {
  const random = seededRandom(Number(values.seed));
  const lists = [];
  for (const kind of KINDS) lists.push((await project.ask('find', { kind, path: values.path, tests: false })).items);
  while (lists.some((list) => list.length > 0)) {
    for (const list of lists) yield* list.splice(Math.floor(random() * list.length), 1).map(({ id }) => id);
  }
}

async function planRenames() {
  const project = await open({ root, cacheFolder });
  await project.index();
  const renames = [];
  const edited = new Set();
  for await (const symbol of values.symbol ?? candidates(project)) {
    const name = `${/((?<=\.)#[\w$]+|[\w$]+)[^\w.]*$/.exec(symbol.replace(/\(.*|~\d+/, ''))[1]}Renamed`;
    const { items, possible = [], mentions = [] } = await project.ask('impact', { symbols: [symbol], rename: name });
    const places = items.map(({ file, line, col }) => `${file}:${line}:${col}`);
    const conflict = items.find(({ role }) => role === 'conflict');
    if (conflict) console.log(`refused  ${symbol}: ${conflict.reason}`);
    if (conflict || items.length < FEWEST_EDITS || places.some((place) => edited.has(place))) continue;
    for (const place of places) edited.add(place);
    const env = { ...process.env, TRIGPOINT_CACHE: cacheFolder };
    const patch = execFileSync(process.execPath, [CLI, 'rename', symbol, name, '--root', root], { env, stdio: 'pipe' });
    const pointedAt = new Set([...possible, ...mentions].map(({ file, line }) => `${file}:${line}`));
    const moves = items.filter(({ role }) => role === 'move');
    if (renames.push({ symbol, patch, pointedAt, moves, edits: items.length }) === Number(values.count)) break;
  }
  await project.close();
  return renames;
}

/** Gives each rename its new errors. */
function compile(batch, known) {
  git(['checkout', '-q', '--', '.']);
  git(['clean', '-qfd']);
  // One patch's context may hold another's edits.
  const applies = batch.every(({ patch }) => git(['apply', ...(batch.length > 1 ? ['-C0'] : [])], patch).status === 0);
  const moves = batch.flatMap((rename) => rename.moves);
  const placeOf = ({ file, line }) => `${moves.find(({ to }) => to === file)?.file ?? file}:${line}`;
  const errors = applies ? errorsNow().map((error) => ({ ...error, place: placeOf(error) })) : [];
  const added = applies ? errors.filter(({ place }) => !known.has(place)) : [{ message: 'git apply failed' }];
  if (added.length === 0 || batch.length === 1) return batch.map((rename) => ({ ...rename, errors: added }));
  const middle = batch.length >> 1;
  return [...compile(batch.slice(0, middle), known), ...compile(batch.slice(middle), known)];
}

copyTracked(original, root);
trackAll(root);
const known = new Set(errorsNow().map(({ file, line }) => `${file}:${line}`));
const renames = await planRenames();
const groups = [true, false].map((isClean) => renames.filter(({ pointedAt }) => (pointedAt.size === 0) === isClean));
const counts = { clean: 0, pointed: 0, broken: 0 };
for (const { symbol, edits, errors, pointedAt } of groups.flatMap((group) => compile(group, known))) {
  const unforeseen = errors.filter(({ place }) => !pointedAt.has(place));
  const outcome = unforeseen.length > 0 ? 'broken' : errors.length > 0 ? 'pointed' : 'clean';
  counts[outcome]++;
  console.log(`${outcome.padEnd(8)} ${symbol}: ${edits} edits, ${pointedAt.size} places left to the reader`);
  for (const { message } of unforeseen.slice(0, 3)) console.log(`         ${message.slice(0, 200)}`);
}
console.log(`${known.size} lines had errors before.`, counts);
process.exitCode = counts.broken > 0 ? 1 : 0;
