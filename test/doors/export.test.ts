import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import mermaid from 'mermaid';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { open, UsageError } from '../../dist/index.js';
import { repository, ScratchRepository, type Files } from '../support/repository.js';
import { run, SAVE, SHOP } from './shop.js';

const shop = new ScratchRepository(SHOP);
const trigpoint = await open({ root: shop.root, cacheFolder: shop.cacheFolder, compiler: false });
afterAll(async () => {
  await trigpoint.close();
  shop.dispose();
});

async function openScratch(files: Files) {
  const { root, cacheFolder } = repository(files);
  const opened = await open({ root, cacheFolder, compiler: false });
  onTestFinished(() => opened.close());
  return opened;
}

function recordsOf(jsonl: string) {
  return jsonl
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('the library', () => {
  it('answers, and throws a UsageError for a wrong call', async () => {
    const { text, items } = await trigpoint.ask('find', { query: 'checkout' });
    expect(text).toContain('checkout()');
    expect(items[0]).toMatchObject({ file: 'packages/web/src/orders.ts', line: 7 });
    await expect(trigpoint.ask('grep' as 'find', { query: 'x' })).rejects.toThrow(UsageError);
    await expect(open({ root: shop.path('package.json') })).rejects.toThrow('is not a folder');
  });

  it('can be closed twice, and then refuses questions', async () => {
    const opened = await openScratch({ 'a.ts': '' });
    await opened.close();
    await expect(opened.ask('overview')).rejects.toThrow('has been closed');
  });
});

describe('jsonl', () => {
  it('writes symbols and edges in the documented form', async () => {
    const lines = (await trigpoint.export('jsonl')).split('\n');
    expect(lines).toContain(
      `{"type":"symbol","id":"${SAVE}","name":"save","kind":"method","file":"packages/core/src/store.ts","line":9,"endLine":11}`,
    );
    expect(lines).toContain(
      `{"type":"edge","kind":"call","from":"${SAVE}","to":"packages/core/src/store.ts#writeRow","name":"writeRow","file":"packages/core/src/store.ts","line":10,"col":5,"confidence":"exact"}`,
    );
  });

  it('declares each symbol once, before any edge names it, those of dependencies without a file', async () => {
    const records = recordsOf(await trigpoint.export('jsonl'));
    const declared = new Set<string>();
    for (const record of records) {
      if (record.type === 'edge') expect([...declared]).toEqual(expect.arrayContaining([record.from, record.to]));
      else expect(declared.size + 1).toBe(declared.add(record.id).size);
    }
    expect(records).toContainEqual({
      type: 'symbol',
      id: 'wire#encode',
      name: 'encode',
      kind: 'external',
      package: 'wire',
    });
  });

  it('gives the same bytes from the command line with a fresh index, and the counts of stats', async () => {
    const jsonl = await trigpoint.export('jsonl');
    const fresh = await run(shop, ['export', '--format', 'jsonl', '--no-compiler'], {
      env: { TRIGPOINT_CACHE: `${shop.cacheFolder}-2` },
    });
    expect(fresh.stdout).toBe(jsonl);
    const records = recordsOf(jsonl);
    expect(await trigpoint.stats()).toMatchObject({
      symbols: records.filter(({ type, file }) => type === 'symbol' && file).length,
      edges: records.filter(({ type }) => type === 'edge').length,
      edgesByConfidence: { possible: 2 },
    });
  });

  it('links an untyped call to each member of its name, up to 8, and says what is left out', async () => {
    const classes = (name: string, count: number) =>
      Array.from({ length: count }, (_, index) => `export class ${name}${index} { ${name}() {} }`).join('\n');
    const opened = await openScratch({
      'members.ts': `${classes('few', 8)}\n${classes('many', 9)}\nexport function few() {}\n`,
      'other.go': 'package other\n\ntype T struct{}\n\nfunc (T) few() {}\n',
      'use.js': 'export function use(it) { it.few(); it.many(); }\n',
    });
    const notes: string[] = [];
    const records = recordsOf(await opened.export('jsonl', { onNote: (note) => notes.push(note) }));
    const targets = records.filter(({ confidence }) => confidence === 'possible').map(({ to }) => to);
    expect(targets).toEqual(Array.from({ length: 8 }, (_, index) => `members.ts#few${index}.few`));
    expect(notes).toEqual([expect.stringMatching(/over 8 members.*: 1\./)]);
  });

  it('stays whole when it outgrows memory', async () => {
    const folder = 'long-folder-name-é/'.repeat(8);
    const opened = await openScratch({
      [`${folder}calls.ts`]: `function go() {\n${'  go(); // again\n'.repeat(32_000)}}\n`,
    });
    const jsonl = await opened.export('jsonl');
    expect(jsonl.length).toBeGreaterThan(17 * 2 ** 20);
    const lines = recordsOf(jsonl).flatMap(({ type, line }) => (type === 'edge' ? [line] : []));
    expect(lines).toEqual(Array.from({ length: 32_000 }, (_, index) => index + 2));
  });
});

describe('json and md', () => {
  it('json holds the graph of jsonl, with ranks and packages', async () => {
    const { packages, symbols, edges } = JSON.parse(await trigpoint.export('json'));
    const records = recordsOf(await trigpoint.export('jsonl'));
    expect(edges.map((edge) => ({ type: 'edge', ...edge }))).toEqual(records.filter(({ type }) => type === 'edge'));
    expect(symbols.map(({ id }) => id)).toEqual(records.flatMap(({ id }) => id ?? []));
    expect(symbols.find(({ id }) => id === SAVE).rank).toBeGreaterThan(0);
    expect(packages.map(({ name }) => name)).toContain('@shop/core');
  });

  it('md leaves out namespaces, and the markup of docs', async () => {
    const opened = await openScratch({
      'db.h': 'namespace db {\n/** A {@code row} of <b>cells</b>. */\nclass Row {};\n}\n',
    });
    const map = await opened.export('md');
    expect(map).toContain(': A row of cells.');
    expect(map).not.toContain('namespace');
  });

  it('spend a budget on the best-ranked symbols, and say what is left out', async () => {
    const json = await trigpoint.export('json', { budget: 200 });
    const { symbols, omitted } = JSON.parse(json);
    expect(countTokens(json)).toBeLessThanOrEqual(200);
    expect(Math.min(symbols.length - 1, omitted)).toBeGreaterThan(0);
    expect(symbols[0].rank).toBeGreaterThanOrEqual(symbols[1].rank);

    const map = await trigpoint.export('md', { budget: 90 });
    expect(countTokens(map)).toBeLessThanOrEqual(90);
    expect(map).toMatch(/The \d most central of \d+/);
    expect(map).toContain(symbols[0].name);
    expect(await trigpoint.export('md')).toMatch(/class Store implements Saver` \(8-12\): Keeps the orders\./);
    const web = await trigpoint.export('md', { path: 'packages/web' });
    expect(web).toContain('packages/web/src/orders.ts');
    expect(web).not.toContain('store.ts');
  });
});

describe('mermaid', () => {
  /** The labels and arrows of the picture that Mermaid itself makes. */
  async function parsed(diagram: string) {
    await mermaid.parse(diagram);
    const { svg } = await mermaid.render('diagram', diagram);
    const entities = { quot: '"', lt: '<', gt: '>', amp: '&', apos: "'", '#39': "'" };
    const textOf = (markup: string) =>
      markup
        .replace(/(<[^>]*>)+/g, ' ')
        .replace(/&(#?\w+);/g, (_, name) => entities[name])
        .trim();
    const nodes = svg.matchAll(/<g class="node [^>]*data-id="(\w+)"[^>]*>(.*?)<\/g>/g);
    const labels = new Map(Array.from(nodes, ([, id, markup]) => [id, textOf(markup)]));
    const arrows = svg.matchAll(/data-ast="e:(\w+)&gt;(\w+)"/g);
    return {
      labels: [...labels.values()],
      arrows: Array.from(arrows, ([, from, to]) => `${labels.get(from)} > ${labels.get(to)}`),
    };
  }

  it('draws the packages, or a folder', async () => {
    expect((await parsed(await trigpoint.export('mermaid'))).arrows).toEqual(['@shop/web > @shop/core']);
    const folder = await trigpoint.export('mermaid', { path: 'packages/core/src' });
    expect((await parsed(folder)).arrows).toEqual(['index.ts > store.ts']);
  });

  it('opens the one package that has more than tests, and a folder that only groups others', async () => {
    const code = 'export const one = 1;\n';
    const opened = await openScratch({
      'lib/package.json': '{ "name": "lib" }',
      'lib/app/main.ts': code.repeat(2),
      'lib/app/more.ts': code,
      'lib/parts/ui/card.ts': code,
      'lib/parts/db/rows.ts': code,
      'checks/package.json': '{ "name": "checks" }',
      'checks/all.test.ts': code,
    });
    const { labels } = await parsed(await opened.export('mermaid'));
    expect(labels.sort()).toEqual(['lib/app', 'lib/parts/db/rows.ts', 'lib/parts/ui/card.ts']);
  });

  it('links no two files for reading the same environment variable', async () => {
    const reader = 'export const mode = process.env.MODE;\n';
    const diagram = await (await openScratch({ 'a.ts': reader, 'b.ts': reader })).export('mermaid');
    expect(diagram).toMatch(/a\.ts[^]*b\.ts|b\.ts[^]*a\.ts/);
    expect(diagram).not.toContain('-->');
  });

  it('draws the surroundings of a symbol, and says what it does not draw', async () => {
    const diagram = await trigpoint.export('mermaid', { symbol: 'Store.save', depth: 2 });
    expect((await parsed(diagram)).arrows.sort()).toEqual([
      'Store.save > Saver.save',
      'Store.save > writeRow',
      'checkout > createOrder',
      'createOrder > Store.save',
    ]);
    expect(diagram).toMatch(/%% Not drawn: 1 possible use[\s\S]*%% Not drawn: 1 test/);
    await expect(trigpoint.export('mermaid', { symbol: 'Store.sav' })).rejects.toThrow(SAVE);
  });

  it('keeps awkward names as text', async () => {
    const titles = [
      'end',
      'a "quoted" ] --> x[y',
      '<img src=x onerror=alert(1)> & #35; | ;',
      '`**bold**` __init__ $$x$$ fa:fa-car',
      'direction TB',
      "%%{init: {'theme':'dark'}}%%",
      'style a fill:#f00;',
      '1. größe 😀 \\ {}()',
    ];
    const tests = titles.map((title) => `it(${JSON.stringify(title)}, () => target());`).join('\n');
    const opened = await openScratch({ 'a.test.ts': `function target() {}\n${tests}\n` });
    const { labels, arrows } = await parsed(await opened.export('mermaid', { symbol: 'target' }));
    expect(labels.sort()).toEqual([...titles, 'target'].sort());
    expect(arrows).toHaveLength(titles.length);
  });
});
