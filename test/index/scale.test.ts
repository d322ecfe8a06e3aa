// Shapes that the resolver indexes or cuts into pieces once they are large. The answers must not show where that begins.
import { expect, test } from 'vitest';
import { repository } from '../support/repository.js';
import { callers, opened } from './support.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => `${times(count, make).join('\n')}\n`;
const files = (count, make) => Object.fromEntries(times(count, make));

test('a long chain of aliases gives its type from either end, and a long ring gives none', async () => {
  const link = (name, index, next) => [
    `${name}${index}.ts`,
    `import { v as last } from './${name}${next}';\nexport const v = last;\n`,
  ];
  const use = (name) => `import { v } from './${name}0';\nv.save();\n`;
  const repo = repository(
    {
      ...files(200, (index) => link('chain', index, index + 1)),
      ...files(80, (index) => link('ring', index, (index + 1) % 80)),
      'chain200.ts': 'export class Store { save() {} }\nexport const v = new Store();\n',
      'a.ts': use('chain'),
      'b.ts': use('ring'),
      'z.ts': use('chain'),
    },
    { git: false },
  );
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint, 'Store.save')).toEqual(['a.ts:2', 'z.ts:2']);
  repo.write({ 'z.ts': `\n${use('chain')}` });
  expect(await callers(trigpoint, 'Store.save')).toEqual(['a.ts:2', 'z.ts:3']);
});

test('names behind a wide barrel or an umbrella header follow edits far behind it', async () => {
  const repo = repository(
    {
      'lib/index.ts': lines(160, (index) => `export * from './m${index}';`),
      ...files(160, (index) => [`lib/m${index}.ts`, `export function f${index}() {}\n`]),
      'lib/deep.ts': 'export function deep() {}\n',
      'app.ts': "import { deep, f7 } from './lib';\ndeep();\nf7();\n",
      'all.h': lines(160, (index) => `#include "c/m${index}.h"`),
      ...files(160, (index) => [`c/m${index}.h`, '\n']),
      'c/one.h': 'static inline int pick(void) { return 1; }\n',
      'c/two.h': 'static inline int pick(void) { return 2; }\n',
      'c/m9.h': '#include "one.h"\n',
      'app.c': '#include "all.h"\nint run(void) { return pick(); }\n',
    },
    { git: false },
  );
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint, 'f7')).toEqual(['app.ts:3']);
  expect(await callers(trigpoint, 'deep')).toEqual([]);
  expect(await callers(trigpoint, 'c/one.h#pick')).toEqual(['app.c:2']);
  repo.write({ 'lib/m9.ts': "export * from './deep';\n" });
  expect(await callers(trigpoint, 'deep')).toEqual(['app.ts:2']);
  repo.write({ 'c/m9.h': '#include "two.h"\n' });
  expect(await callers(trigpoint, 'c/two.h#pick')).toEqual(['app.c:2']);
});

test('of many overloads, a call goes to that for its argument, or for its nearest supertype', async () => {
  const repo = repository(
    {
      'Visitor.java': `class Visitor {\n${lines(40, (index) => `void visit(T${index} node) {}`)}void visit(Object any) {}\n}\n`,
      'Types.java': `${lines(40, (index) => `class T${index} {}`)}class Sub extends T7 {}\nclass Other {}\n`,
      'App.java': `class App { void run(Visitor visitor) {
visitor.visit(new T7());
visitor.visit(new Sub());
visitor.visit(new Other());
} }\n`,
    },
    { git: false },
  );
  const trigpoint = await opened(repo);
  expect(await callers(trigpoint, 'Visitor.java:9')).toEqual(['App.java:2', 'App.java:3']);
  expect(await callers(trigpoint, 'Visitor.java:42')).toEqual(['App.java:4']);
});
