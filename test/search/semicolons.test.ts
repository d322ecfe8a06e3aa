import { afterAll, expect, test } from 'vitest';
import { open } from '../../dist/index.js';
import { ScratchRepository } from '../support/repository.js';

const SCRIPT = `import db from './db';
function run(a) {
  const x = make('😀');
  save(x);
  const y = save(x);
  if (a) { log(a); return a; }
  for (let i = 0; i < 3; i++) { tick(i); }
}
class Box {
  private size = 1;
}
interface Shape { area(): number; }`;

const repository = new ScratchRepository({
  'with.ts': SCRIPT,
  'without.ts': SCRIPT.replace(/;(?=$| })/gm, ''),
  'a.go': 'package a\nfunc f() {\n\tsave(1)\n}\n',
  'a.py': 'save(1)\n',
});
const trigpoint = await open({ root: repository.root, cacheFolder: repository.cacheFolder, compiler: false });
afterAll(async () => {
  await trigpoint.close();
  repository.dispose();
});

async function places(query: string, lang: string) {
  const { items } = await trigpoint.ask('search', { query, lang });
  return items.map(({ file, line }) => `${file}:${line}`);
}

test.each([
  ['import $X from $PATH;', 1],
  ["const $X = make('😀');", 3],
  ['save($X);', 4],
  ['return $X;', 6],
  ['if ($A) { log($A); return $A; }', 6],
  ['for (let $I = 0; $I < $N; $I++) { tick($I); }', 7],
  ['private size = $V;', 10],
  ['interface $I { area(): number; }', 12],
])('%s matches scripts with and without semicolons', async (query, line) => {
  expect(await places(query, 'ts')).toEqual([`with.ts:${line}`, `without.ts:${line}`]);
});

test('so it does in Go and Python', async () => {
  expect(await places('save($X);', 'go')).toEqual(['a.go:3']);
  expect(await places('save($X);', 'python')).toEqual(['a.py:1']);
});
