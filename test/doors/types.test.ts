import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import * as library from '../../dist/index.js';
import { repository } from '../support/repository.js';

const inCheckout = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

function tsc(...args: string[]) {
  const running = promisify(execFile)(process.execPath, [inCheckout('node_modules/typescript/bin/tsc'), ...args]);
  return running.catch((failure) => failure).then(({ stdout, stderr }) => stdout + stderr);
}

/** What compiled against the release 0.1.0. */
const RELEASED = `import { Failure, open, UsageError } from 'trigpoint';
import type {
  Answer, Confidence, Direction, EdgeKind, ExportFormat, ExportOptions, GraphRecord, Item, OpenOptions, Progress,
  ProjectOptions, RefreshReport, Stats, SymbolKind, ToolArguments, ToolName, Trigpoint, WorkOptions,
} from 'trigpoint';

const repository: Trigpoint = await open({ root: '.', compiler: false });
const answer: Answer = await repository.ask('trace', { symbol: 'save', direction: 'callees' });
const items: Item[] = [...answer.items, ...(answer.possible ?? []), { file: 'a.ts', line: 1, own: true }];
const map: string = await repository.export('md', { budget: 500, onNote: (note) => note.trim() });
const isWrongCall = (error: unknown) => error instanceof UsageError && !(error instanceof Failure) && error.message;
const { items: found } = await repository.ask('find', { kind: 'route' });
const fields = ['id', 'kind'].map((field) => found[0][field]);
const ids = (await repository.ask('impact')).items.map((item) => item.id as string);
const ask = (name: ToolName, args: ToolArguments[ToolName]): Promise<Answer> => repository.ask(name, args);
// @ts-expect-error
await repository.ask('grep');
// @ts-expect-error
await repository.ask('trace');
// @ts-expect-error
await repository.ask('trace', { symbol: 'save', direction: 'sideways' });
`;

const TYPED = `import { open, type Confidence } from 'trigpoint';

const repository = await open();
const { items, possible, mentions } = await repository.ask('trace', { symbol: 'save' });
const confidence: Confidence | undefined = items[0].confidence;
const depth: number = items[0].depth;
const user: string | undefined = possible?.[0].from;
const likely: boolean | undefined = mentions?.[0].likely;
const captured: string = (await repository.ask('search', { query: 'f($X)' })).items[0].captures.X;
const tests: string[] = (await repository.ask('impact')).items.flatMap((item) => (item.role === 'test' ? item.tests : []));
// @ts-expect-error
const wrong: string = items[0].depth;
// @ts-expect-error
await repository.ask('show', { symbols: ['save'], offset: 2 });
// @ts-expect-error
await repository.ask('explore', { question: 'how', offset: 2 });
`;

test('one file of declarations serves a strict TypeScript project that has no other package', async () => {
  const built = fs.readdirSync(inCheckout('dist'), { recursive: true, encoding: 'utf8' });
  expect(built.filter((file) => file.endsWith('.d.ts'))).toEqual(['index.d.ts']);
  const project = repository(
    {
      'node_modules/trigpoint/package.json': fs.readFileSync(inCheckout('package.json')),
      'node_modules/trigpoint/dist/index.d.ts': fs.readFileSync(inCheckout('dist/index.d.ts')),
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', noEmit: true, skipLibCheck: false },
      }),
      'released.ts': RELEASED,
      'typed.ts': TYPED,
    },
    { git: false },
  );
  expect(await tsc('-p', project.root)).toBe('');
});

test('the library exports the values that its types declare', () => {
  const declared = fs.readFileSync(inCheckout('dist/index.d.ts'), 'utf8').matchAll(/^export declare \w+ (\w+)/gm);
  expect(Object.keys(library).sort()).toEqual(Array.from(declared, ([, name]) => name).sort());
});
