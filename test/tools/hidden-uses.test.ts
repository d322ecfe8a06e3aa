import { describe, expect, test } from 'vitest';
import { served } from './shop.js';

describe('a call that no edge shows', () => {
  const project = served({
    'src/tags.ts': 'export function button() {}\n',
    'src/render.ts': `import * as tags from './tags';
export function render(tag: keyof typeof tags) {
  return tags[tag]();
}
`,
    'src/errors.ts': 'export class HttpError {\n  toResponse() {}\n}\nexport class Unrelated {\n  toText() {}\n}\n',
    'src/recover.ts': `interface Responding { toResponse(): void }
interface Document { toText(): void; title: string }
export function recover(error: Responding, page: Document) {
  error.toResponse();
  page.toText();
}
`,
    'src/sinks.ts': `interface Sink { drain(): void }
export class Declared implements Sink { drain() {} }
export class Silent { drain() {} }
export function flush(sink: Sink) { sink.drain(); }
`,
    'test/flush.test.ts': "import { flush } from '../src/sinks';\nit('flushes', () => flush(null!));\n",
    'src/jsx-runtime.ts': 'export function jsx() {}\n',
    'test/render.test.ts': "import { render } from '../src/render';\nit('renders', () => render('button'));\n",
    'test/recover.test.ts': "import { recover } from '../src/recover';\nit('recovers', () => recover(null!, null!));\n",
    'test/page.test.tsx': "it('has markup', () => <p />);\n",
  });
  const testsOf = async (symbol: string) =>
    (await project.ask('impact', { symbols: [symbol] })).items.filter(({ role }) => role === 'test');

  test.each([
    ['button', 'test/render.test.ts'],
    ['HttpError.toResponse', 'test/recover.test.ts'],
    ['Silent.drain', 'test/flush.test.ts'],
    ['jsx', 'test/page.test.tsx'],
  ])('of %s is possible, and selects its test', async (symbol, file) => {
    expect(await testsOf(symbol)).toMatchObject([{ file, possible: true }]);
    expect(await project.text('trace', { symbol })).toContain('No resolved calls, but 1 possible call');
  });

  test('is not assumed of a class that lacks a member of the interface', async () => {
    expect(await project.text('trace', { symbol: 'Unrelated.toText' })).toContain('No callers');
    expect(await testsOf('Unrelated.toText')).toEqual([]);
  });
});
