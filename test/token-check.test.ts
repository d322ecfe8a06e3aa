import { expect, test } from 'vitest';
import { missingFacts } from '../bench/tokens/check.js';

const expected = { 'src/a.ts': ['save|put', 41], 'test/a.test.ts': [] };

test.each([
  ['grep', 'src/a.ts\n41:  save(item) {\n\ntest/a.test.ts\n3:save()'],
  ['a list', '- put (method) - src/a.ts:41\n- a (file) - test/a.test.ts:1'],
  ['a tree', 'run  src/a.ts:2\n 3 → log  test/a.test.ts:1\n 4 → save  :41'],
  ['JSON', '{"hits":[{"id":"src/a.ts#save","line":41},{"id":"test/a.test.ts"}]}'],
])('the token benchmark reads the facts of %s', (_layout, answer) => {
  expect(missingFacts([answer], expected)).toEqual([]);
});

test('the token benchmark takes no fact from another file, or from part of a word', () => {
  const answer = 'src/a.ts\n410:  saveAll() {\n\nsrc/b.ts\n41:  save() {';
  expect(missingFacts([answer], expected)).toEqual(['src/a.ts save|put', 'src/a.ts 41', 'test/a.test.ts']);
});
