// Installs the package outside the checkout, from a tarball and from a git URL, and asks each copy a question.
// Usage: node scripts/check-install.js   (needs the npm registry; the git URL gives the last commit)
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = path.resolve(fileURLToPath(new URL('..', import.meta.url)));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-install-'));

const SOURCES = {
  'store.ts': 'export class Store {\n  save(): void {}\n}\nexport const run = (all: Store[]) => all.at(0)?.save();\n',
  'job.py': 'def work():\n    pass\n\ndef start():\n    work()\n',
  'tsconfig.json': '{ "compilerOptions": { "target": "es2023" } }\n',
};

function run(command, args, cwd, env = {}) {
  const shell = command === 'npm' && process.platform === 'win32';
  return execFileSync(command, args, { cwd, shell, encoding: 'utf8', env: { ...process.env, ...env } });
}

function folderWith(name, files) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, file), text);
  return folder;
}

function megabytesIn(folder) {
  const entries = fs.readdirSync(folder, { recursive: true }).map((entry) => fs.lstatSync(path.join(folder, entry)));
  return (entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0) / 1e6).toFixed(1);
}

function check(name, installArgs) {
  const host = folderWith(name, { 'package.json': '{ "private": true }\n' });
  run('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...installArgs], host);
  const installed = path.join(host, 'node_modules', 'trigpoint');

  const root = folderWith(`${name}-repository`, SOURCES);
  run('git', ['init', '-q'], root);
  const untouched = fs.readdirSync(root, { recursive: true });
  const env = { TRIGPOINT_CACHE: path.join(scratch, `${name}-cache`), TRIGPOINT_ROOT: root };
  const trigpoint = (...args) => run('npm', ['exec', '--no', '--', 'trigpoint', ...args], host, env);

  const { items, notes } = JSON.parse(trigpoint('trace', 'Store.save', '--json'));
  assert.deepEqual(
    { found: items.map(({ line, confidence }) => [line, confidence]), notes },
    { found: [[4, 'exact']], notes: [] },
  );
  assert.match(trigpoint('trace', 'work'), /start/);
  assert.match(trigpoint('search', 'work()', '--lang', 'python'), /job\.py/);
  assert.match(trigpoint('search', 'work($A)', '--lang', 'ruby', '--sample', 'work(1)', '--json'), /"A": ?"1"/);
  const script =
    "const it = await (await import('trigpoint')).open(); console.log((await it.stats()).files); await it.close();";
  assert.equal(run(process.execPath, ['--input-type=module', '-e', script], host, env).trim(), '2');
  assert.deepEqual(fs.readdirSync(root, { recursive: true }), untouched);

  assert.match(trigpoint('init', '--client', 'claude', '--yes'), /The server answers/);
  for (const file of ['viewer/index.html', 'index.d.ts'])
    assert(fs.existsSync(path.join(installed, 'dist', file)), file);
  console.log(
    `${name}: works; ${megabytesIn(path.dirname(installed))} MB installed, ${megabytesIn(installed)} MB of it Trigpoint`,
  );
}

try {
  const tarball = run('npm', ['pack', '--silent', '--pack-destination', scratch], checkout).trim().split('\n').at(-1);
  check('tarball', ['--ignore-scripts', path.join(scratch, tarball)]);
  check('git', [`git+${pathToFileURL(checkout)}`]);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
