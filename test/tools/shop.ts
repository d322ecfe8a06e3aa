import { afterAll, beforeAll } from 'vitest';
import { open } from '../../dist/index.js';
import { ScratchRepository } from '../support/repository.js';
import type { Files } from '../support/repository.js';

/** One repository and one open index for all tests of a file or suite. */
export function served(files: Files) {
  let trigpoint;
  const session = {
    repository: undefined as unknown as ScratchRepository,
    ask: (tool: string, args: object = {}) => trigpoint.ask(tool, args),
    text: async (tool: string, args: object = {}): Promise<string> => (await session.ask(tool, args)).text,
    places: async (tool: string, args: object = {}): Promise<string[]> =>
      (await session.ask(tool, args)).items.map(({ file, line }) => `${file}:${line}`),
    ids: async (tool: string, args: object = {}): Promise<string[]> =>
      (await session.ask(tool, args)).items.map(({ id }) => id),
  };
  beforeAll(async () => {
    session.repository = new ScratchRepository(files);
    session.repository.commit();
    const { root, cacheFolder } = session.repository;
    trigpoint = await open({ root, cacheFolder, compiler: false });
  });
  afterAll(async () => {
    await trigpoint.close();
    session.repository.dispose();
  });
  return session;
}

export const SHOP = {
  'package.json': JSON.stringify({ name: 'shop', main: 'src/index.ts', dependencies: { pino: '*' } }),
  'src/index.ts': `export { Store } from './store';
export { createOrder as placeOrder } from './api/orders';
`,
  'src/saver.ts': `export interface Saver {
  save(item: string): void;
}
`,
  'src/store.ts': `import type { Saver } from './saver';
import { writeRow } from './db';

/** Keeps items on disk. */
export class Store implements Saver {
  size = 0;
  constructor(readonly folder: string) {}
  /** Persists one item durably. */
  save(item: string): void {
    this.size += 1;
    writeRow(item);
  }
  load(id: number): string;
  load(id: string): string;
  load(id: number | string): string {
    return String(id);
  }
}
`,
  'src/cached-store.ts': `import { Store } from './store';

export class CachedStore extends Store {
  save(item: string): void {
    super.save(item);
  }
}
export class QuietStore extends Store {}
`,
  'src/draft.ts': `export class Draft {
  save(): void {}
}
export function neverCalled() {}
export function onlyPassed() {}
export const hooks = [onlyPassed];
`,
  'src/db.ts': `import pino from 'pino';

export function writeRow(row: string) {
  pino(row);
}
export function readRow() {
  return 'row';
}
`,
  'src/api/orders.ts': `import { Store } from '../store';
import { Draft } from '../draft';
import { audit } from './audit';

export function createOrder(store: Store) {
  store.save('order');
  new Draft().save();
  audit();
}
export function cancelOrder(store: Store) {
  store.save('cancel');
  store.size = 0;
}
`,
  'src/api/audit.ts': `import { writeRow } from '../db';

export function audit() {
  writeRow('audit');
}
`,
  'src/jobs/retry.ts': `import type { Saver } from '../saver';
import { CachedStore, QuietStore } from '../cached-store';

export function retry(saver: Saver) {
  saver.save('again');
}
export function warm() {
  new CachedStore('a').save('warm');
  return new QuietStore('b');
}
`,
  'src/legacy.js': `export function sync(target) {
  target.save('old');
}
`,
  'test/store.test.ts': `import { Store } from '../src';

it('saves an item', () => {
  new Store('tmp').save('x');
});
`,
  'test/read.test.ts': `import { readRow } from '../src/db';

it('reads a row', () => {
  readRow();
});
`,
  'test/orders.test.ts': `import { createOrder } from '../src/api/orders';

it('creates an order', () => {
  createOrder(undefined!);
});
`,
};
