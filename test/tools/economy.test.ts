import { expect, test } from 'vitest';
import { served } from './shop.js';

const options = Array.from({ length: 6 }, (_, index) => `option_${index}: Mapping[str, list[int]] | None = None`);
const project = served({
  'client.py': `def send(request: Request, ${options.join(', ')}) -> Response:
    """Sends one request."""
    return request

def fetch(url):
    return send(
        url,
        option_1=2,
    )
`,
  'src/Ledger.ts': `export class Ledger {
  post() {}
  close() { this.post(); }
}
`,
  'src/books.ts': "import { Ledger } from './Ledger';\nexport const books = new Ledger();\n",
  'retry.py':
    'def retry_upload():\n    """Retries an upload.\n\n    Added in version two.\n    Changed in three.\n    """\n    return 1\n',
  'src/door.ts':
    'export const door = { isOpen: false };\nexport function knock() {}\nexport const actions = { knock };\n',
  ...Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`src/${name}.ts`, "import { door } from './door';\ndoor.isOpen = true;\n"]),
  ),
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7].map((level) => [
      `tsconfig.v${level}.json`,
      `{ "compilerOptions": { "outDir": "out${level}" } }`,
    ]),
  ),
  'bell.py': 'def ring():\n    pass\ndef arrive():\n    ring()\ndef leave():\n    ring()\n',
  'ci.yml': 'name: outer ring of the town\n',
  'dist/door.js': 'export function knock() {}\n',
  'sum.h': '/** Adds two numbers. */\nint sum(int left, int right);\n',
  'sum.c': '#include "sum.h"\nint sum(int left, int right) { return left + right; }\n',
});

test('a long signature keeps the name of each parameter, and its result', async () => {
  const text = await project.text('outline', { target: 'client.py' });
  expect(text).toMatch(/def send\(request: Request, .*, option_4, option_5\) -> Response/);
});

test('a call that runs over several lines shows its arguments', async () => {
  expect(await project.text('trace', { symbol: 'send' })).toContain('fetch 6: return send(url, option_1=2)');
});

test('a docstring is given once', async () => {
  expect((await project.text('show', { symbols: ['send'] })).match(/Sends one request/g)).toHaveLength(1);
});

test('a row names the type, also where its file is named after it', async () => {
  expect(await project.text('trace', { symbol: 'Ledger.post' })).toContain('src/Ledger.ts Ledger.close 3:');
});

test('importers are given with the names that they take', async () => {
  const text = await project.text('trace', { symbol: 'src/Ledger.ts', direction: 'importers' });
  expect(text).toContain('src/books.ts:1 Ledger');
});

test('a line that all places share is given once', async () => {
  const text = await project.text('trace', { symbol: 'isOpen', direction: 'writes' });
  expect(text.match(/isOpen = true/g)).toHaveLength(1);
  expect(text).toContain('src/c.ts');
});

test('callers in one file share a line that reads the same, and an unlikely mention is only a place', async () => {
  const text = await project.text('trace', { symbol: 'ring' });
  expect(text).toContain('arrive 4; leave 6: ring()');
  expect(text).toMatch(/perhaps of a namesake: ci.yml:1$/);
});

test('the value of a config key that is set once is given once', async () => {
  const text = await project.text('show', { symbols: ['tsconfig.v3.json#compilerOptions.outDir'] });
  expect(text.match(/out3/g)).toHaveLength(1);
});

test('explore gives the first paragraph of a docstring', async () => {
  const text = await project.text('explore', { question: 'How is an upload retried?' });
  expect(text).toMatch(/Retries an upload[^]*return 1/);
  expect(text).not.toContain('version two');
});

test('neither a shorthand property nor committed build output makes a function ambiguous', async () => {
  expect(await project.ids('show', { symbols: ['knock'] })).toEqual(['src/door.ts#knock']);
});

test('an ambiguous config key is listed with its values', async () => {
  expect(await project.text('show', { symbols: ['compilerOptions.outDir'] })).toMatch(/v7.json.* = .*out7/);
});

test('a prototype gives its definition only its doc and its place', async () => {
  const text = await project.text('show', { symbols: ['sum'] });
  expect(text).toMatch(/^sum sum.c:2\nAdds two numbers.\n[^]*Declared at sum.h:2/);
  expect(text.match(/int left/g)).toHaveLength(1);
});

test('in a small budget, the count comes before the signature', async () => {
  expect(await project.text('trace', { symbol: 'send', budget: 40 })).toContain('1 call, exact');
});

test.each(['impact', 'explore'])('in a small budget, %s leaves out whole parts and cuts none', async (tool) => {
  const text = await project.text(tool, { symbols: ['send'], question: 'How is a request sent?', budget: 70 });
  expect(text).toContain('client.py:1');
  expect(text).not.toContain('…');
});
