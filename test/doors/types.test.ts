import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { repository } from '../support/repository.js';

const inCheckout = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

function tsc(...args: string[]) {
  const running = promisify(execFile)(process.execPath, [inCheckout('node_modules/typescript/bin/tsc'), ...args]);
  return running.catch((failure) => failure).then(({ stdout, stderr }) => stdout + stderr);
}

const CONSUMER = `import { open, UsageError, type Answer } from 'trigpoint';

const repository = await open({ root: '.', compiler: false });
const answer: Answer = await repository.ask('trace', { symbol: 'save', direction: 'callees' });
export const lines: number[] = answer.items.map((item) => item.line);
export const map: string = await repository.export('md', { budget: 500 });
export const isWrongCall = (error: unknown) => error instanceof UsageError;
await repository.ask('overview');
await repository.ask('find', { kind: 'route' });
await repository.ask('search', { query: 'call', form: 'selector' });
// @ts-expect-error
await repository.ask('grep');
// @ts-expect-error
await repository.ask('trace');
// @ts-expect-error
await repository.ask('trace', { symbol: 'save', direction: 'sideways' });
`;

test('the declarations serve a strict TypeScript project that has no other package', async () => {
  const project = repository(
    {
      'node_modules/trigpoint/package.json': fs.readFileSync(inCheckout('package.json')),
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', noEmit: true, skipLibCheck: false },
      }),
      'consumer.ts': CONSUMER,
    },
    { git: false },
  );
  const types = project.path('node_modules/trigpoint/dist/types');
  expect(await tsc('-p', inCheckout('tsconfig.types.json'), '--outDir', types)).toBe('');
  expect(await tsc('-p', project.root)).toBe('');
});
