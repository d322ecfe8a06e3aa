import fs from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { open } from '../../dist/index.js';
import { ScratchRepository } from '../support/repository.js';

/** A line that a recipe must find ends in `<= its title`. The other lines are near misses. */
const FILES = {
  'src/db.ts': `
export class Db {
  close() {}
  query(sql: string) {}
}
export class Door {
  close() {}
  query(sql: string) {}
}`,
  'src/app.tsx': `
import { Db, Door } from './db';
export async function run(db: Db, door: Door, jobs: string[], sql: string) {
  try { start(); } catch {} // <= Empty catch blocks
  try { start(); } catch { stop(); }
  for (const job of await load()) {
    await send(job); // <= \`await\` inside a loop
  }
  useEffect(() => {}); // <= \`useEffect\` without dependencies <= Hooks, by name
  useEffect(() => {}, []); // <= Hooks, by name
  user();
  send(jobs as any); // <= Casts to \`any\`
  send(jobs as unknown);
  send(jobs[0] === jobs[0]); // <= Comparisons of a thing with itself
  send(jobs[0] === jobs[1]);
  db.close(); // <= Calls of one method, not of its namesakes
  door.close();
  db.query('SELECT 1'); // <= Calls of one method with a literal argument
  db.query(sql);
  door.query('open?');
  // TODO: retry <= Comments that say TODO
  return <p>TODO</p>;
}
class Users {
  @Get('/') list() {} // <= Methods with a given decorator
  @Post('/') add() {}
}`,
  'tool.py': `
def gather(into=[]):  # <= Python: mutable default values
    print("gathering", into)  # <= Python: leftover prints
def count(start=0):
    log.print(start)
`,
  'main.go': `package main
func main() {
	file, _ := open("a") // <= Go: results thrown away
	other, err := open("b")
}
`,
  'lib.rs': `
fn first(list: Vec<u8>) -> u8 {
    list.last().unwrap_or(&0);
    *list.first().unwrap() // <= Rust: \`unwrap\`
}`,
  'App.java': `
class App {
  void run() {
    try { work(); } catch (Exception e) { } // <= Java: swallowed exceptions
    try { work(); } catch (Exception e) { log(e); }
  }
}`,
};

const page = fs.readFileSync(new URL('../../docs/search.md', import.meta.url), 'utf8');
const section = page.split(/^## /m).find((part) => part.startsWith('Recipes'))!;
const recipes = [...section.matchAll(/^\| (.+?) +\| `(.+)` +\|(?: `--(\S+) (\S+)`)? +\|$/gm)].map(
  ([, title, query, flag, value]) => ({ title, query, options: flag ? { [flag.replace('-t', 'T')]: value } : {} }),
);

const repository = new ScratchRepository(FILES);
const trigpoint = await open({ root: repository.root, cacheFolder: repository.cacheFolder, compiler: false });
afterAll(async () => {
  await trigpoint.close();
  repository.dispose();
});

test('every row of the table is a recipe, and there are a dozen at least', () => {
  expect(recipes).toHaveLength(section.match(/^\|/gm)!.length - 2);
  expect(recipes.length).toBeGreaterThanOrEqual(12);
});

test.each(recipes)('$title', async ({ title, query, options }) => {
  const marked = Object.entries(FILES).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.includes(`<= ${title}`) ? [`${file}:${index + 1}`] : [])),
  );
  const { items } = await trigpoint.ask('search', { query, ...options });
  expect(marked).not.toEqual([]);
  expect(items.map(({ file, line }) => `${file}:${line}`)).toEqual(marked);
});
