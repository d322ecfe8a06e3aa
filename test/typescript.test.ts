import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { ScratchRepository } from './support/repository.js';

/** A file with a call before and after the given lines, in functions of their own and in the same one. */
const around = (lines: string) => `import { ping } from '../ping';
export function before() {
  ping();
}
export class Job {
  run(items) {
    ping();
    ${lines}
    ping();
  }
  stop() {
    ping();
  }
}
export function after() {
  ping();
}
`;

/** Where a statement should start, the parser takes these for the end of the file. */
const STRAYS = ['“quoted”', '§', '\0', '"open string', '# heading'];
const between = (line: string) =>
  `import { ping } from '../ping';\nping();\n${line}\nexport function after() {\n  ping();\n}\n`;

const HALF_TYPED = {
  member: 'const size = this.;',
  call: 'items.push(1,',
  operand: 'const total = ;',
  condition: 'if (items.length',
  block: 'if (items) {',
  callback: 'items.map((item) => {',
  string: 'const title = "Half',
  template: 'const title = `Half',
  comment: '/* to do',
  stray: ')]',
};

const FILES = {
  'ping.ts': 'export function ping() {}\n',
  ...Object.fromEntries(Object.entries(HALF_TYPED).map(([name, line]) => [`broken/${name}.ts`, around(line)])),
  ...Object.fromEntries(STRAYS.map((stray, index) => [`broken/stray${index}.ts`, between(stray)])),
  'broken/crlf.ts': around('items.push(1,').replaceAll('\n', '\r\n'),
  'broken/flow.js': `// @flow\n${around('const total = ;')}export opaque type Id = {| +id: string |};\n`,
  'broken/cut.ts': "import { ping } from '../ping';\nexport function cut() {\n  ping();\n  [1].map(() => ping(",
  'conflict/lines.ts': around(
    'items;\n<<<<<<< HEAD\n    ping(1);\n||||||| base\n    ping(0);\n=======\n    ping(2);\n>>>>>>> topic',
  ),
  'conflict/heads.ts': around(
    'items;\n<<<<<<< HEAD\n    if (items) {\n=======\n    if (!items) {\n>>>>>>> topic\n    }',
  ),
  'odd/shebang.js': "#!/usr/bin/env node\nconst { ping } = require('../ping');\n'😀', ping();\nreturn;\n",
  'odd/sum.js': `import { ping } from '../ping';\nexport const text = ${"'a' +\n".repeat(5000)}ping();\n`,
  'odd/Broken.vue':
    "<script setup>\nimport { ping } from '../ping';\nping();\n</script>\n<template><p :a='1 +'>{{ ping() }}</template>\n",
  'odd/Broken.svelte': "<script>\nimport { ping } from '../ping';\nping();\n</script>\n{#if ping()}\n<p>\n",
  'ui/date-picker/index.vue': '<template><input /></template>\n',
  'shapes.ts': `import { ping } from './ping';
/**
 * Keeps items. See {@link ping}.
 * @spec docs/store.md
 */
@Sealed({ strict: true })
export abstract class Store<T> {
  constructor(private readonly name: string) {}
  get(id: string): T;
  get(id: number): T;
  get(
    id: string | number, // either will do
  ): T {
    return [1].map(() => ping());
  }
  get size() { return 0; }
  set size(value) {}
  static open = () => {};
}
export const api = { create() {}, 'a.b': () => {}, retries: 3 };
export enum Mode { Fast }
export namespace wire.v1 { export type Frame = { id: number }; }
export default function () {}
`,
  'shapes.test.ts': `import { ping } from './ping';
describe('store', () => {
  it('saves', () => ping());
  it.each([1])('saves', () => ping());
});
`,
};

let scratch, trigpoint, records, problems;

beforeAll(async () => {
  scratch = new ScratchRepository(FILES, { git: false });
  trigpoint = await open({ root: scratch.root, cacheFolder: scratch.cacheFolder, compiler: false });
  records = (await trigpoint.export('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  problems = Object.fromEntries((await trigpoint.stats()).partlyRead.map(({ path, reason }) => [path, reason]));
});

afterAll(async () => {
  await trigpoint?.close();
  scratch?.dispose();
});

const symbolsIn = (file) =>
  records.filter(
    (record) => record.type === 'symbol' && record.file === file && !['file', 'doc'].includes(record.kind),
  );
const pingsIn = (file, kind = 'call') =>
  records.filter((edge) => edge.file === file && edge.kind === kind && edge.to === 'ping.ts#ping');
const callersIn = (file) => pingsIn(file).map(({ from, line }) => `${from.split('#')[1] ?? 'file'} ${line}`);

describe('symbols', () => {
  test('every kind of declaration has an id, a kind and its lines', () => {
    expect(
      symbolsIn('shapes.ts').map(({ id, kind, line, endLine }) => `${id.split('#')[1]} ${kind} ${line}-${endLine}`),
    ).toEqual([
      'Store class 7-19',
      'Store.constructor constructor 8-8',
      'Store.name property 8-8',
      'Store.get method 9-15',
      'Store.size getter 16-16',
      'Store.size~2 setter 17-17',
      'Store.open method 18-18',
      'api constant 20-20',
      'api.create method 20-20',
      'api["a.b"] method 20-20',
      'api.retries property 20-20',
      'Mode enum 21-21',
      'Mode.Fast enumMember 21-21',
      'wire namespace 22-22',
      'wire.v1 namespace 22-22',
      'wire.v1.Frame type 22-22',
      'wire.v1.Frame.id property 22-22',
      'default function 23-23',
    ]);
  });

  test('a declaration is shown with its doc, decorators and overloads', async () => {
    const { text } = await trigpoint.ask('show', { symbols: ['Store', 'Store.get'], body: false });
    for (const part of ['Keeps items.', 'Sealed({ strict: true })', 'get(id: string): T', 'get(id: number): T']) {
      expect(text).toContain(part);
    }
    expect(text).not.toContain('either will do');
    expect(pingsIn('shapes.ts', 'doc')).toMatchObject([{ from: 'shapes.ts#Store', line: 3, col: 28 }]);
  });

  test('a call in a callback belongs to the symbol or the test around it', () => {
    expect(callersIn('shapes.ts')).toEqual(['Store.get 14']);
    expect(callersIn('shapes.test.ts')).toEqual(['saves 3', 'saves~2 4']);
  });

  test('a component in an index file is named after its folder', () => {
    expect(symbolsIn('ui/date-picker/index.vue')).toMatchObject([{ name: 'DatePicker', kind: 'component' }]);
  });
});

describe('files that do not parse', () => {
  test.for([...Object.keys(HALF_TYPED), 'crlf'])('a half-typed %s costs no other line', (name) => {
    expect(callersIn(`broken/${name}.ts`)).toEqual(['before 3', 'Job.run 7', 'Job.run 9', 'Job.stop 12', 'after 16']);
    expect(problems[`broken/${name}.ts`]).toMatch(/^syntax error at line \d+$/);
  });

  test.for([...STRAYS.keys()])('stray character %i hides nothing after it', (index) => {
    expect(callersIn(`broken/stray${index}.ts`)).toContain('after 5');
    expect(problems[`broken/stray${index}.ts`]).toBe('syntax error at line 3');
  });

  test('a half-typed Flow file is read as Flow', () => {
    expect(callersIn('broken/flow.js')).toHaveLength(5);
    expect(symbolsIn('broken/flow.js').map(({ name }) => name)).toContain('Id');
    expect(problems['broken/flow.js']).toBe('syntax error at line 9');
  });

  test('a file that breaks off keeps what is there', () => {
    expect(callersIn('broken/cut.ts')).toEqual(['cut 3', 'cut 4']);
  });

  test('both sides of a merge conflict are read where they fit together, and else one', () => {
    expect(pingsIn('conflict/lines.ts').map(({ line }) => line)).toEqual([3, 7, 10, 14, 16, 19, 23]);
    expect(callersIn('conflict/heads.ts')).toEqual(['before 3', 'Job.run 7', 'Job.run 15', 'Job.stop 18', 'after 22']);
    expect(problems['conflict/heads.ts']).toMatch(/^merge conflict at line 9/);
  });

  test.for(['odd/Broken.vue', 'odd/Broken.svelte'])('broken markup in %s leaves the rest', (file) => {
    expect(callersIn(file)).toContain('Broken 3');
    expect(problems[file]).toMatch(/^syntax error in the markup at line/);
  });

  test('unusual but valid files are read in full', () => {
    expect(pingsIn('odd/shebang.js')).toMatchObject([{ line: 3, col: 7 }]);
    expect(callersIn('odd/sum.js')).toEqual(['text 5002']);
    expect(Object.keys(problems).filter((file) => /^odd\/[a-z]/.test(file))).toEqual([]);
  });
});
