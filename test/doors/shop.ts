import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { CLI, type ScratchRepository } from '../support/repository.js';

/** Two packages, an interface with an implementation, a test, a dependency and an untyped call. */
export const SHOP = {
  'package.json': JSON.stringify({ name: 'shop', private: true, workspaces: ['packages/*'] }),
  'packages/core/package.json': JSON.stringify({ name: '@shop/core', main: 'src/index.ts' }),
  'packages/core/src/index.ts': "export * from './store';\n",
  'packages/core/src/store.ts': `import { encode } from 'wire';

export interface Saver {
  save(item: string): void;
}

/** Keeps the orders. */
export class Store implements Saver {
  save(item: string): void {
    writeRow(item);
  }
}

function writeRow(row: string): void {
  encode(row);
}
`,
  'packages/web/package.json': JSON.stringify({ name: '@shop/web', dependencies: { '@shop/core': '*' } }),
  'packages/web/src/orders.ts': `import { Store } from '@shop/core';

export function createOrder(store: Store): void {
  store.save('order');
}

export function checkout(): void {
  createOrder(new Store());
}
`,
  'packages/web/src/legacy.js': 'export function sync(target) {\n  target.save(1);\n}\n',
  'packages/web/src/orders.test.ts': `import { Store } from '@shop/core';

it('saves an order', () => {
  new Store().save('test');
});
`,
};

export const SAVE = 'packages/core/src/store.ts#Store.save';

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

export function start(repository: ScratchRepository, args: string[], { cwd = repository.root, env }: RunOptions = {}) {
  return spawn(process.execPath, [CLI, ...args], { cwd, env: { ...repository.env, ...env } });
}

/** Runs the built command to its end. */
export async function run(repository: ScratchRepository, args: string[], options: RunOptions = {}) {
  const child = start(repository, args, options);
  child.stdin.end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}
