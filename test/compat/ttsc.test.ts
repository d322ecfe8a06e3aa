import os from 'node:os';
import { describe, expect, test } from 'vitest';
import { serveShop } from './shop.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const { repository, server, parameters } = await serveShop(
  'ttsc',
  {
    'src/billing/till.ts': `export class Drawer { shut() {} }
export function charge(mode: 'cash' | 'card') {}
export function ring(app: { shelf: Drawer }) { app.shelf.shut(); }
export const spare = new Drawer();
export namespace Tills { export const count = 1; }`,
    'views/till.hbs': '{{spare}}',
    'src/wide.ts': [
      'export interface Plugin { run(): void }',
      ...range(14).map((index) => `export class Plugin${index} implements Plugin { run() {} }`),
      'export function runAll(plugin: Plugin) { plugin.run(); }',
    ].join('\n'),
  },
  (root) => ({ cwd: os.tmpdir(), args: [`--cwd=${root}`, '--tsconfig', 'tsconfig.json'] }),
);
// The client checks results against the output schema once it has seen it.
await server.client.listTools();

const TOOL = 'inspect_typescript_graph';
const SAVE = 'src/store/store.ts#Store.save:method';
const SHUT = 'src/billing/till.ts#Drawer.shut:method';
const names = (nodes: { name: string }[]) => nodes.map(({ name }) => name);

async function inspect(request: { type: string; [field: string]: unknown }, question = 'What is it?') {
  const result = await server.call(TOOL, {
    question,
    draft: { reason: 'It fits', type: request.type },
    review: 'Yes',
    request,
  });
  expect(result).toMatchObject({ isError: false, content: [] });
  return result.structuredContent as any;
}

test('the tool keeps its name and parameters', async () => {
  expect(await parameters()).toEqual({ [TOOL]: 'question* draft* review* request*' });
});

describe('lookup', () => {
  test('finds by name', async () => {
    expect(await inspect({ type: 'lookup', query: 'Store.save', limit: -3 })).toMatchObject({
      audit: expect.any(String),
      next: { action: 'answer' },
      result: {
        type: 'lookup',
        hits: [{ id: SAVE, name: 'Store.save', kind: 'method', file: 'src/store/store.ts', line: 17 }],
      },
    });
    expect((await inspect({ type: 'lookup', query: 'zzzzqq' })).next.action).toBe('outside');
  });

  test('gives three hits of one file at most', async () => {
    expect((await inspect({ type: 'lookup', query: 'Plugin' })).result).toMatchObject({
      hits: { length: 3 },
      truncated: true,
    });
  });

  test('puts citations first', async () => {
    const { hits } = (await inspect({ type: 'lookup', query: 'docs/storage.md#writes' })).result;
    expect(hits[0]).toMatchObject({
      id: SAVE,
      score: 1000,
      docTags: [{ name: 'spec', text: 'docs/storage.md#writes must be durable' }],
    });
  });
});

test('entrypoints', async () => {
  const { result } = await inspect({ type: 'entrypoints', query: 'How does `placeOrder` use `save`?', neighbors: 1 });
  expect(result.hits[0].name).toBe('placeOrder');
  expect(result.mentions).toMatchObject([
    { handle: 'placeOrder', node: { line: 4 } },
    { handle: 'save', candidates: { length: 3 } },
  ]);
  expect(result.neighborhood[0]).toMatchObject({
    dependsOn: { length: 1 },
    dependedOnBy: [{ name: 'checkout', relation: 'calls' }],
  });
});

describe('trace', () => {
  const trace = async (request: object) => (await inspect({ type: 'trace', ...request })).result;

  test('goes forward, through an interface', async () => {
    expect(await trace({ from: 'archive', focus: 'execution' })).toMatchObject({
      start: { id: 'src/orders.ts#archive:function' },
      direction: 'forward',
      hops: [
        { kind: 'calls', depth: 1, evidence: { file: 'src/orders.ts', startLine: 8 } },
        { from: 'src/store/store.ts#Saver.save:method', to: SAVE, kind: 'dispatches' },
        { kind: 'calls', depth: 3 },
      ],
      reached: [
        { name: 'Saver.save' },
        { name: 'Store.save', sourceSpan: { startLine: 17, endLine: 19 } },
        { name: 'encode' },
      ],
      steps: expect.arrayContaining(['archive -[calls at src/orders.ts:8]-> Saver.save']),
      truncated: false,
    });
  });

  test('goes backward, with roles for impact', async () => {
    const reverse = await trace({ from: SAVE, direction: 'reverse', maxDepth: 2 });
    expect(names(reverse.reached)).toEqual(expect.arrayContaining(['placeOrder', 'archive', 'checkout']));
    expect(names(reverse.reached)).not.toContain('leave');
    const { reached } = await trace({ from: 'placeOrder', direction: 'impact', maxDepth: 1 });
    expect(reached.map((node: any) => node.roles)).toEqual([['exported'], ['test']]);
  });

  test('follows only types on request', async () => {
    expect((await trace({ from: 'Cache', focus: 'types' })).hops).toMatchObject([
      { kind: 'extends' },
      { kind: 'implements' },
    ]);
  });

  test('keeps its budgets, which complete lifts', async () => {
    expect(await trace({ from: 'runAll', focus: 'execution' })).toMatchObject({
      reached: { length: 1 },
      truncated: true,
    });
    expect(await trace({ from: 'checkout', maxNodes: 2 })).toMatchObject({ reached: { length: 2 }, truncated: true });
    expect(await trace({ from: 'runAll', focus: 'execution', maxNodes: 1, complete: true })).toMatchObject({
      reached: { length: 15 },
      steps: { length: 15 },
      truncated: false,
    });
  });

  test('finds a path, or else junctions', async () => {
    const found = await trace({ from: 'checkout', to: 'encode' });
    expect(found).toMatchObject({ direction: 'path', target: { name: 'encode' } });
    expect(names(found.path)).toEqual(['checkout', 'placeOrder', 'Store.save', 'encode']);
    expect((await trace({ from: 'placeOrder', to: 'report' })).junctions[0]).toMatchObject({
      name: expect.stringContaining('totals'),
      fromStart: { kind: 'accesses', outgoing: true },
      fromTarget: { kind: 'accesses', evidence: { startLine: 10 } },
    });
  });

  test('answers an ambiguous or unknown handle through next', async () => {
    expect(await inspect({ type: 'trace', from: 'save' })).toMatchObject({
      next: { action: 'clarify' },
      result: { candidates: { length: 3 } },
    });
    expect((await inspect({ type: 'trace', from: 'nothing' })).next).toMatchObject({
      action: 'inspect',
      request: 'lookup',
    });
  });
});

describe('details', () => {
  const details = async (handles: string[], request = {}) =>
    (await inspect({ type: 'details', handles, ...request })).result;

  test('takes a variable for the type that it is named after', async () => {
    expect((await details(['this.store.save'])).nodes).toMatchObject([{ id: SAVE }]);
  });

  test('says where a symbol without dependents is named', async () => {
    const answer = await inspect({ type: 'details', handles: ['spare'], neighbors: true });
    expect(JSON.stringify(answer)).toContain('views/till.hbs:1');
  });

  test('describes symbols', async () => {
    const { nodes, unknown, ambiguous } = await details(
      [SAVE, 'Saver', 'Status', 'Level', 'Users', 'nothing', 'save'],
      { neighbors: true },
    );
    expect(nodes).toMatchObject([
      {
        doc: 'Writes an item to the disk.',
        calls: [{ name: 'encode', relation: 'calls' }],
        dependedOnBy: [{ name: 'placeOrder' }, {}],
      },
      { implementedBy: [{ name: 'Store', relation: 'implements' }, { name: 'Cache' }] },
      { literals: ["'open'", "'paid'"] },
      { literals: ['0', '5', '6'] },
      {
        members: [
          { name: 'list', kind: 'method', decorators: [{ name: 'Get', arguments: [{ literal: '/users' }, {}] }] },
        ],
      },
    ]);
    expect(unknown).toEqual(['nothing']);
    expect(ambiguous).toMatchObject([{ handle: 'save', candidates: { length: 3 } }]);
  });

  test.each(['orders.placeOrder', 'src/moved.ts#placeOrder:function'])('takes the handle %s', async (handle) => {
    expect((await details([handle])).nodes).toMatchObject([{ id: 'src/orders.ts#placeOrder:function' }]);
  });
});

test('overview', async () => {
  const { result } = await inspect({ type: 'overview' });
  expect(result).toMatchObject({
    project: repository.root,
    counts: { files: 10, byKind: { class: 19, interface: 2 } },
  });
  expect(result.layers).toContainEqual({ dir: 'src/store', files: 2, exported: 6 });
  expect(result.hotspots[0]).toMatchObject({ name: expect.stringContaining('Plugin'), fanIn: 15, fanOut: 0 });
  expect(result.publicApi[0].name).toBe('Store');
  expect(Object.keys((await inspect({ type: 'overview', aspect: 'layers' })).result)).toEqual([
    'type',
    'project',
    'counts',
    'layers',
  ]);
});

test('tour', async () => {
  const { result } = await inspect(
    { type: 'tour', reinterpretations: ['placeOrder'], limit: 1 },
    'How is an order placed?',
  );
  expect(result).toMatchObject({
    entrypoints: [{ name: 'placeOrder', sourceSpan: { startLine: 4, endLine: 7 } }],
    primaryFlow: [{ start: { name: 'placeOrder' }, reached: [{ id: SAVE }, { name: 'encode' }] }],
    tests: [{ file: 'test/orders.test.ts', startLine: 3 }],
    answerAnchors: [{ reason: 'entry point' }, { name: 'Store.save' }, { name: 'encode' }],
  });
  expect(names(result.nearby)).toContain('checkout');
  const fromWords = await inspect({ type: 'tour', reinterpretations: [] }, 'How is an order placed?');
  expect(names(fromWords.result.entrypoints)).toContain('placeOrder');
});

test('escape', async () => {
  expect(await inspect({ type: 'escape', reason: 'It is about CSS', nextStep: 'grep' })).toMatchObject({
    next: { action: 'outside' },
    result: { type: 'escape', skipped: true, reason: 'It is about CSS', nextStep: 'grep' },
  });
});

describe('version 0.16', () => {
  const legacy = async (request: object) =>
    JSON.parse(await server.text(TOOL, { question: 'What?', draft: 'A plan', review: 'Fine', request })).result;

  test('gets JSON text, with next and guide in the result, and its own defaults', async () => {
    const result = await legacy({ type: 'trace', from: 'checkout', focus: 'execution' });
    expect(result).toMatchObject({
      type: 'trace',
      next: { action: 'answer' },
      guide: expect.any(String),
      truncated: true,
    });
    expect(names(result.reached)).toEqual(['placeOrder', 'Store', 'Store.save', 'totals', 'totals.count']);
  });

  test('gets the fields of that release', async () => {
    const span = { sourceSpan: { file: expect.any(String) } };
    expect(await legacy({ type: 'trace', from: 'ring', to: 'Drawer.shut' })).toMatchObject({
      start: span,
      target: span,
      hops: [{ aliases: ['Drawer.shelf.shut'] }],
      reached: [],
      path: [{ name: 'ring' }, { name: 'Drawer.shut' }],
    });
    const noPath = { path: [], steps: [], next: { action: 'answer' } };
    expect(await legacy({ type: 'trace', from: 'charge', to: 'ring' })).toMatchObject(noPath);
    expect(await legacy({ type: 'trace', from: 'shelf.shut' })).toMatchObject({
      steps: [],
      next: { action: 'clarify' },
    });

    const { nodes, unknown } = await legacy({ type: 'details', handles: ['charge', 'Tills', 'run'], neighbors: true });
    expect(nodes).toMatchObject([
      { literals: ['cash', 'card'], dependsOn: [], dependedOnBy: [] },
      { kind: 'namespace', members: [{ name: 'Tills.count' }] },
    ]);
    expect(unknown).toEqual(['run']);

    const tour = await legacy({ type: 'tour', query: '`ring`' });
    expect(tour).toMatchObject({ query: '`ring`' });
    expect(tour.primaryFlow[0]).toMatchObject({
      start: span,
      anchors: expect.arrayContaining([expect.objectContaining({ id: SHUT })]),
    });
    expect(tour.primaryFlow[0].reached[0]).toMatchObject({ kind: 'method', ...span });

    const { mentions, neighborhood } = await legacy({
      type: 'entrypoints',
      query: 'Store.save `ring` `charge` placeOrder',
      limit: 8,
    });
    expect(mentions[0].node.signature).toContain('save(');
    expect(neighborhood).toMatchObject([{ signature: mentions[0].node.signature }, {}, {}]);

    const { hits, next } = await legacy({ type: 'lookup', query: 'billing' });
    expect(hits[0].file).toBe('src/billing/till.ts');
    expect(next.action).toBe('inspect');
  });

  test('has a query in tour and entrypoints', async () => {
    expect((await legacy({ type: 'tour', query: 'checkout' })).entrypoints[0].name).toBe('checkout');
    expect((await legacy({ type: 'entrypoints', query: 'checkout' })).query).toBe('checkout');
  });
});

test('a handle whose owner lacks the member, or is nothing, is unknown', async () => {
  const wrong = [
    'Store.charge',
    'Store#charge',
    'Nope.save',
    'spare.charge',
    'spare.save',
    'old.ts#Store.charge:method',
  ];
  const { result } = await inspect({ type: 'details', handles: [...wrong, 'shelf.shut', 'spare.shut'] });
  expect(result).toMatchObject({ unknown: wrong, nodes: [{ id: SHUT }, { id: SHUT }] });
  expect((await inspect({ type: 'trace', from: 'Store.charge' })).result.start).toBeUndefined();
});

test('bad arguments give a list of validation errors', async () => {
  const { isError, text } = await server.call(TOOL, { question: 'What?', draft: 'A plan', request: { type: 'trace' } });
  expect(isError).toBe(true);
  expect(JSON.parse(text)).toMatchObject([{ path: 'review' }, { path: 'request.from' }]);
});
