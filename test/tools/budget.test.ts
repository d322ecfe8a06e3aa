import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { served } from './shop.js';

/** Texts on which an estimate of tokens goes wrong. */
const AWKWARD = [
  '请求失败，请稍后再试一次',
  '👩‍👩‍👧‍👦🧪🇳🇴𓀀',
  Buffer.from(Array.from({ length: 90 }, (_, index) => (index * 73) % 256)).toString('base64'),
  '<|endoftext|> ]]>{{%^~ 0x9f3c1a77',
  'ᚠᛇᚻ ሰላም မင်္ဂလာပါ e\u0301\u0301',
];
const FILES = 120;
const CALLS = FILES * 2;

const pathOf = (index: number) => `${index % 3 === 0 ? 'test' : 'src'}/区域${index % 7}/zq${index % 4}/x${index}k.ts`;

const big = served({
  'src/hub.ts': `/** ${AWKWARD.join(' ')} */
export function hub(text: string) {
${AWKWARD.map((text) => `  console.log('${text}');\n`.repeat(20)).join('')}}
export interface Port { run(): void }
`,
  ...Object.fromEntries(
    Array.from({ length: FILES }, (_, index) => [
      pathOf(index),
      `import { hub, type Port } from '../../../src/hub';
export class Port${index}处理 implements Port {
  run() {
    hub('${AWKWARD[index % AWKWARD.length]}');
    hub('${index}');
  }
}
export function start${index}(port: Port) { port.run(); }
`,
    ]),
  ),
});

const QUESTIONS: [string, object][] = [
  ['overview', {}],
  ['find', { query: 'Port' }],
  ['find', { kind: 'class' }],
  ['outline', { target: 'src' }],
  ['outline', { target: 'src/hub.ts' }],
  ['show', { symbols: ['hub', 'Port', 'run', AWKWARD[1]] }],
  ['trace', { symbol: 'hub' }],
  ['trace', { symbol: 'hub', depth: 2 }],
  ['trace', { symbol: 'run' }],
  ['trace', { symbol: 'Port', direction: 'implementations' }],
  ['trace', { symbol: 'src/hub.ts', direction: 'importers' }],
  ['trace', { symbol: 'start1', direction: 'callees', depth: 2 }],
  ['trace', { symbol: 'start1', to: 'hub' }],
  ['impact', { symbols: ['hub'] }],
  ['explore', { question: 'How does a port run the hub?' }],
];

test('no answer exceeds its budget, as a tokenizer library counts it', async () => {
  const budgets = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 200, max: 3000 }));
  const offsets = fc.oneof(fc.constant(0), fc.nat(300));
  const holds = fc.asyncProperty(
    fc.constantFrom(...QUESTIONS),
    budgets,
    offsets,
    async ([tool, args], budget, offset) => {
      const text = await big.text(tool, { ...args, budget, offset });
      expect(text).not.toBe('');
      expect(countTokens(text, { disallowedSpecial: new Set() })).toBeLessThanOrEqual(budget);
      expect(text.isWellFormed()).toBe(true);
    },
  );
  await fc.assert(holds, { seed: 7, numRuns: 150 });
});

test('a long list degrades in steps, and always shows its extent', async () => {
  const at = (budget: number) => big.text('trace', { symbol: 'hub', budget });
  const [source, numbers, files, folders] = [await at(20_000), await at(3000), await at(1500), await at(400)];
  for (const text of [source, numbers, files, folders]) expect(text).toContain(`${CALLS} calls from ${FILES} callers`);
  expect(source).toContain("5: hub('119');");
  expect(numbers).toContain('Port119处理.run 4, 5');
  expect(numbers).not.toContain('offset=');
  for (let index = 0; index < FILES; index++) expect(files).toContain(`x${index}k.ts`);
  expect(files).toContain('offset=');
  expect(folders).toMatch(/\/ \d+ in \d+ files\n[^]*offset=\d+/);
});

test('following the offsets lists every file, and the budget never cuts the items', async () => {
  let pages = '';
  for (let offset: string | undefined = '0'; offset !== undefined;) {
    const { text, items } = await big.ask('trace', { symbol: 'hub', budget: 600, offset });
    expect(items).toHaveLength(CALLS - Number(offset));
    pages += text;
    offset = /offset=(\d+)/.exec(text)?.[1];
  }
  for (let index = 0; index < FILES; index++) expect(pages).toContain(pathOf(index));
});
