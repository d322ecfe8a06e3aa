import { expect, test } from 'vitest';
import { served } from './shop.js';

const filler = (name: string) => Array.from({ length: 8 }, (_, index) => `  ${name}.push(${index});`).join('\n');
const project = served({
  'src/threadpool.ts': `export function submit(queue: number[]) {\n${filler('queue')}\n}\n`,
  'src/plugins.ts': `export function lookupPlugin(seen: number[]) {\n${filler('seen')}\n}
export function removePlugin(seen: number[]) {\n${filler('seen')}\n}\n`,
  'src/table.ts': `export function compactMemTable(rows: number[]) {\n${filler('rows')}\n}
export function compactLog(rows: number[]) {\n${filler('rows')}\n}\n`,
  'src/cache.ts': `export function scheduleGc(old: number[]) {\n${filler('old')}\n}\n`,
  'src/client.ts': `export function createClient() {
  function paginate(pages: number[]) {\n${filler('pages')}\n${filler('pages')}\n${filler('pages')}\n  }
  return { run: paginate };
}
`,
  'src/leaks.ts': `export class Settings {
  limit = 0;
  setLeakLimit(limit: number) { this.limit = limit; }
}
export class LeakTask {
  run(open: number[]) {\n${filler('open')}\n  }
}
`,
  'src/boot.ts': `export function prepare(steps: number[]) {
  // Safari forgets the clipboard unless it is primed in the same gesture.
${filler('steps')}
}
`,
  'src/signup.ts': `export async function submitSignup(fields: number[]) {\n${filler('fields')}\n  await fetch('/accounts', { method: 'POST' });\n}\n`,
  'api/main.py': 'from fastapi import FastAPI\napp = FastAPI()\n@app.post("/accounts")\ndef open_account(): ...\n',
  'src/http.ts': `export class Options {
  followRedirects = true;
}
export function execute(options: Options, hops: number[]) {
${filler('hops')}
  if (options.followRedirects) execute(options, hops);
}
`,
});

test.each([
  ['a word that the code writes as a compound', 'How does the thread pool work?', 'submit'],
  ['another verb for the same action', 'How is a plugin found?', 'lookupPlugin'],
  ['a word that the code writes as two', 'How is the memtable compacted?', 'compactMemTable'],
  ['a well-known pair of initials', 'How does garbage collection work?', 'scheduleGc'],
  ['the inner function of a factory', 'How does pagination work?', 'paginate'],
  ['the main method of a class, before an accessor', 'How are leaks reported?', 'run'],
  ['words that only a body holds', 'Why does Safari forget the clipboard?', 'prepare'],
])('explore finds %s', async (_, question, name) => {
  expect((await project.ask('explore', { question })).items[0].name).toBe(name);
});

test('explore follows a request to its handler', async () => {
  const text = await project.text('explore', { question: 'How is a signup submitted?' });
  expect(text).toMatch(/POST \/accounts .*\(request\)\n.* open_account/);
});

test('trace names what lies beyond a route, from either side', async () => {
  const callees = await project.text('trace', { symbol: 'submitSignup', direction: 'callees' });
  expect(callees).toContain('handled by open_account api/main.py:4');
  expect(await project.text('trace', { symbol: 'open_account' })).toContain('Requested from 1 place: see depth=2.');
});

test('explore gives a function once, though an inner one matches too', async () => {
  const text = await project.text('explore', { question: 'How does the client paginate pages?' });
  expect(text.match(/function paginate/g)).toHaveLength(1);
});

test('explore doubts an answer that lacks a proper name of the question', async () => {
  const text = await project.text('explore', { question: 'How is the Kafka plugin lookup removed?' });
  expect(text).toMatch(/^Nothing matches this question well.*kafka/s);
});

test('explore gives the code that acts on a setting, and not only the setting', async () => {
  const text = await project.text('explore', { question: 'How are redirects followed?' });
  expect(text).toContain('if (options.followRedirects)');
});
