import { afterAll } from 'vitest';
import { serve, type ServeOptions } from '../support/mcp.js';
import { ScratchRepository, type Files } from '../support/repository.js';

/** The project that every tool set is asked about. */
export const SHOP = {
  'package.json': '{ "name": "shop", "main": "src/index.ts", "dependencies": { "express": "^5.0.0" } }',
  'tsconfig.base.json': '{ "compilerOptions": {\n  "target": "es2020",\n  "strict": true } }',
  'tsconfig.json': '{ "extends": "./tsconfig.base.json",\n  "compilerOptions": { "target": "es2022" } }',
  'src/index.ts': `export { Store as Shelf } from './store/index';\nexport * from './orders';`,
  'src/store/index.ts': `export * from './store';`,
  'src/store/store.ts': `export interface Saver {
  save(item: string): Promise<void>;
}
export type Status = 'open' | 'paid';
export enum Level { Low, High = 5, Top }
/** Keeps items. */
export class Store implements Saver {
  size = 0;
  private secret = 1;
  constructor(readonly name: string) {}
  /**
   * Writes an item to the disk. It may be slow.
   * @param item - what to write
   * @returns when it is written
   * @spec docs/storage.md#writes must be durable
   */
  async save(item: string): Promise<void> {
    encode(item);
  }
  static empty(): Store { return new Store(''); }
}
export class Cache extends Store {}
export class Door {
  save() {}
}
function encode(item: string) { return item; }`,
  'src/orders.ts': `import './setup';
import { Door, Store, type Saver } from './store/store';
export const totals = { count: 0 };
export function placeOrder(store: Store) {
  totals.count++;
  return store.save('order');
}
export const archive = (saver: Saver) => saver.save('old');
export function leave(door: Door) { door.save(); }
export function report() { return totals.count; }
export function checkout() { return placeOrder(new Store('main')); }`,
  'src/setup.ts': `console.log('ready');`,
  'src/app.ts': `import express from 'express';
import { checkout } from './orders';
function logger(req, res, next) { next(); }
function requireUser(req, res, next) { next(); }
function showOrder(req, res) { res.json(checkout()); }
const app = express();
app.use(logger);
app.get('/orders/:id', requireUser, showOrder);`,
  'src/users.ts': `declare function Get(path: string, options?: object): MethodDecorator;
export class Users {
  @Get('/users', { cache: 1 })
  list() {}
}`,
  'test/orders.test.ts': `import { placeOrder } from '../src/orders';
export function makeFixture() {}
it('places an order', () => { placeOrder(null!); });`,
};

/** One repository and one server for a whole test file. */
export async function serveShop(set: string, files: Files = {}, options: (root: string) => ServeOptions = () => ({})) {
  const repository = new ScratchRepository({ ...SHOP, ...files });
  const { args = [], ...rest } = options(repository.root);
  const server = await serve(repository, { ...rest, args: ['--tools', set, '--no-compiler', ...args] });
  afterAll(async () => {
    await server.close();
    repository.dispose();
  });
  const json = async (name: string, toolArgs: object = {}) => JSON.parse(await server.text(name, toolArgs));
  /** For each tool, its parameters, with a star on the required ones. */
  const parameters = async () => {
    const { tools } = await server.client.listTools();
    const starred = ({ properties = {}, required = [] }: any) =>
      Object.keys(properties)
        .map((name) => (required.includes(name) ? `${name}*` : name))
        .join(' ');
    return Object.fromEntries(tools.map((tool) => [tool.name, starred(tool.inputSchema)]));
  };
  return { repository, server, json, parameters };
}
