import { describe, expect, test } from 'vitest';
import { served } from './shop.js';

const whys = (answer) => answer.mentions.map(({ file, line, why }) => `${file}:${line} ${why}`).sort();

describe('mentions', () => {
  const project = served({
    'src/job.ts': `export class Job {
  run(): void {}
  idle(): void {}
}
export interface Hook { fire(): void }
`,
    'src/main.ts': `import { Job } from './job';
class Tape { run() {} }
export function main(job: Job, untyped: any, run: () => void) {
  job.run();
  new Tape().run();
  run();
  untyped.run();
  send('run', \`\${run}\`); // run it
  send({ run });
}
function send(..._parts: unknown[]) {}
export function first() { new Job(); }
`,
    'src/page.tsx': 'export const Card = () => null;\nexport const page = <Card>\n</Card>;\n',
    'src/widget.ts': 'export {};\n',
    'src/orphan.ts': 'export {};\n',
    'index.html': '<script src="/src/widget.ts"></script>\n',
    'Hooks.groovy': 'class Bell implements Hook {}\ndef chime() { new Job().run(); first() }\n',
    'README.md': 'Call run, or idle.\n',
    '.env': 'SECRET=run\n',
    'tool.py': `def sweep_up(rows):
    """Calls sweep_up."""
def other(sweep_up):
    return f"{sweep_up} and sweep_up"
def last():
    return dict(sweep_up=1)
`,
    'pump.c': `static void prime(void);
static void prime(void) {}
#define HANDLERS { prime, 0 }
#if 0
void old(void) { prime(); }
#endif
/* prime */
int level(int prime);
int depth(int prime) { return prime; }
`,
    'src/hook.ts': `export function useDraft() {
  const saveDraft = () => {};
  return { saveDraft };
}
export function editor(register) {
  const { saveDraft } = useDraft();
  register(saveDraft);
}
`,
    'Cargo.toml': '[package]\nname = "vault"\n',
    'src/lib.rs': `use std::sync::LazyLock;
make_config! { closed: bool }
impl Config {
    fn is_closed(&self) {}
    fn is_empty(&self) {}
}
fn check(config: LazyLock<Config>, names: Vec<u8>) {
    config.is_closed();
    names.is_empty();
}
`,
    'src/Panel.tsx': "import { observer } from 'mobx-react';\nfunction Panel() {}\nexport default observer(Panel);\n",
    'src/home.tsx': "import Panel from './Panel';\nexport const home = { screen: Panel };\n",
    'Jar.java': 'class Jar {\n  int shelfCode;\n  int getShelfCode() { return shelfCode; }\n}\n',
    'jar.xml': '<insert>#{shelfCode}</insert>\n',
    'broken.go': 'package main\nfunc flush() {}\nfunc main() {\n\tif flush( ( {\n}\n',
  });

  test('are what is left of a name, each with its reason', async () => {
    const answer = await project.ask('trace', { symbol: 'Job.run' });
    expect(answer).toMatchObject({ total: 1, complete: false, possible: [{ line: 7 }] });
    expect(whys(answer)).toEqual([
      'Hooks.groovy:2 unread',
      'README.md:1 prose',
      'src/main.ts:8 string',
      'src/main.ts:9 unresolved',
    ]);
    expect(answer.mentions[0].file).toBe('Hooks.groovy');
  });

  test('are told from locals in any language', async () => {
    expect(whys(await project.ask('trace', { symbol: 'sweep_up' }))).toEqual([
      'tool.py:2 comment',
      'tool.py:4 string',
      'tool.py:6 unresolved',
    ]);
    const prime = await project.ask('trace', { symbol: 'prime', direction: 'references' });
    expect(prime.items).toMatchObject([{ line: 1, kind: 'declares' }]);
    expect(whys(prime)).toEqual(['pump.c:3 macro', 'pump.c:5 unread', 'pump.c:7 comment']);
  });

  test('follow a closure that is handed on, and an accessor that is named by its property', async () => {
    expect(whys(await project.ask('trace', { symbol: 'saveDraft' }))).toContain('src/hook.ts:7 unresolved');
    expect(whys(await project.ask('trace', { symbol: 'getShelfCode' }))).toEqual(['jar.xml:1 unread']);
  });

  test("show what a library's wrapper may pass on, and not the library's own members", async () => {
    expect(await project.text('trace', { symbol: 'is_closed' })).toContain('src/lib.rs:8 (unresolved)');
    expect(await project.text('trace', { symbol: 'is_empty' })).toContain('No callers.');
  });

  test('show the uses of a default export that wraps the symbol', async () => {
    expect(whys(await project.ask('trace', { symbol: 'src/Panel.tsx#Panel' }))).toContain('src/home.tsx:2 unresolved');
  });

  test('stand for the stretch that a syntax error hides', async () => {
    expect(await project.text('trace', { symbol: 'flush' })).toMatch(/broken\.go:4 \(unread\)[^]*syntax error/);
  });

  test('in prose leave an answer complete', async () => {
    const answer = await project.ask('trace', { symbol: 'Job.idle' });
    expect(answer.complete).toBe(true);
    expect(answer.text).toContain('No callers.');
  });

  test('do not include a closing tag, which is a link', async () => {
    const answer = await project.ask('trace', { symbol: 'Card', direction: 'references' });
    expect(answer).toMatchObject({ total: 2, mentions: [], complete: true });
  });

  test('follow the links and the possible links by offset', async () => {
    expect(await project.text('trace', { symbol: 'Job.run', offset: 1 })).toMatch(/7 \(possible\)[^]*Hooks\.groovy/);
    const last = await project.ask('trace', { symbol: 'Job.run', offset: 4 });
    expect(last.possible).toEqual([]);
    expect(last.text.match(/\((possible|string|unread|unresolved)\)/g)).toHaveLength(1);
  });

  test.each([
    [{ symbol: 'Hook', direction: 'implementations' }, 'No resolved implementations', 'Hooks.groovy:1'],
    [{ symbol: 'src/widget.ts', direction: 'importers' }, 'No resolved imports', 'index.html:1'],
    [{ symbol: 'send', to: 'first' }, 'No resolved call path', 'Hooks.groovy:2'],
    [{ symbol: 'chime' }, 'No symbol is named', 'Hooks.groovy:2'],
  ])('keep %j from saying "none"', async (args, verdict, place) => {
    const text = await project.text('trace', args);
    expect(text).toContain(verdict);
    expect(text).toContain(place);
  });

  test('cost nothing where there are none', async () => {
    expect(await project.text('trace', { symbol: 'src/orphan.ts' })).toMatch(/No direct imports\.$/);
  });
});

describe('a search for text', () => {
  const project = served({
    'app.js': `function greet(name) {\n  log('Welcome back, ' + name + ', to the hall');\n}\n`,
    'messages.properties': 'order.late=Order {0} is {1} days late\n',
    'config/long.yml': `key: ${'a'.repeat(5000)}!\n`,
    'routes.pl': `get '/lockers/:id/keys', to: 'keys#index'\nget '/lockers/:id', to: 'lockers#show'\n`,
    '.env': 'TOKEN=hunter2\n',
  });
  const places = (query: string, more = {}) => project.places('find', { query, kind: 'text', ...more });

  test('finds a message that was joined, or taken from a catalogue', async () => {
    expect(await places('12:01 INFO Welcome back, Ada, to the hall')).toEqual(['app.js:2']);
    expect(await places('Welcome back, Ada')).toEqual(['app.js:2']);
    expect(await places('Order A-17 is 3 days late')).toEqual(['messages.properties:1']);
  });

  test('falls back on another case, and narrows to a folder without code', async () => {
    expect(await places('welcome BACK')).toEqual(['app.js:2']);
    expect(await places('key', { path: 'config' })).toEqual(['config/long.yml:1']);
  });

  test('answers a pattern that would make a backtracking engine run for ever', async () => {
    expect(await places('/(a+)+$/')).toEqual([]);
    expect(await places('/(A+)+!$/i')).toEqual(['config/long.yml:1']);
  });

  test('says what is wrong with a pattern', async () => {
    await expect(places('/(open/')).rejects.toThrow(/not valid: missing closing \)/);
  });

  test('shows nothing of a secret', async () => {
    expect(await project.text('show', { symbols: ['TOKEN'] })).toContain('.env:1');
    expect(await places('hunter2')).toEqual([]);
    expect(await places('/hunter/')).toEqual([]);
  });

  test('finds the route of a URL whose parameter is filled in', async () => {
    const { mentions } = await project.ask('show', { symbols: ['GET /api/lockers/7/keys'] });
    expect(mentions).toMatchObject([{ file: 'routes.pl', line: 1 }]);
  });
});
