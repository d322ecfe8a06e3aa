import { execFileSync } from 'node:child_process';
import { deserializeSCIP, PositionEncoding, SymbolRole } from '@c4312/scip';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, ScratchRepository } from '../support/repository.js';

const FILES = {
  'src/store.ts': `export interface Saver { save(): void }
/* é😀 */ export class Store implements Saver {
  count = 0;
  /** Keeps it. */
  save() { this.count = 1; }
}
`,
  'src/my app.ts': `import { debounce } from 'lodash';
import { Store } from './store';
export function run(store: Store) { debounce('日本😀', store.save()); }
`,
  'Sum.java': 'class Sum {\n  /* é😀 */ int of(int a) { return of("😀") + a; }\n  int of(String a) { return 0; }\n}\n',
  'go.mod': 'module example.com/app\n',
  'db.go': 'package app\ntype DB struct{}\nfunc (db DB) Close() {}\n',
};

const scratch = new ScratchRepository(FILES);
const exported = () => {
  const args = [CLI, 'export', '--format', 'scip', '--no-compiler'];
  return deserializeSCIP(execFileSync(process.execPath, args, { cwd: scratch.root, env: scratch.env }));
};
const documentOf = (path) => index.documents.find(({ relativePath }) => relativePath === path);
const STORE = 'trigpoint . . . src/`store.ts`/';
let index;

beforeAll(() => void (index = exported()));
afterAll(() => scratch.dispose());

function placesOf(symbol) {
  return index.documents.flatMap(({ relativePath, occurrences }) =>
    occurrences
      .filter((occurrence) => occurrence.symbol === symbol)
      .map(({ range: [line, start, end], symbolRoles }) => {
        const text = FILES[relativePath].split('\n')[line].slice(start, end);
        return `${relativePath}:${line + 1} ${text}${symbolRoles ? ` ${SymbolRole[symbolRoles]}` : ''}`;
      }),
  );
}

test('ranges cover the names, also after text outside ASCII', () => {
  expect(documentOf('src/store.ts').positionEncoding).toBe(PositionEncoding.UTF16CodeUnitOffsetFromLineStart);
  expect(placesOf(`${STORE}Store#`)).toEqual([
    'src/my app.ts:2 Store Import',
    'src/my app.ts:3 Store',
    'src/store.ts:2 Store Definition',
  ]);
  expect(placesOf(`${STORE}Store#save().`)).toEqual(['src/my app.ts:3 save', 'src/store.ts:5 save Definition']);
  expect(placesOf(`${STORE}Store#count.`)).toContain('src/store.ts:5 count WriteAccess');
  expect(placesOf('trigpoint . lodash . debounce.')).toContain('src/my app.ts:3 debounce');
  expect(placesOf('trigpoint . . . `db.go`/DB#Close().')).toEqual(['db.go:3 Close Definition']);
});

test('every symbol that occurs is described once, also those of dependencies', () => {
  const described = [...index.externalSymbols, ...index.documents.flatMap(({ symbols }) => symbols)].map(
    ({ symbol }) => symbol,
  );
  const occurring = index.documents.flatMap(({ occurrences }) => occurrences.map(({ symbol }) => symbol));
  expect(described.sort()).toEqual([...new Set(occurring)].sort());
});

test('overloads have symbols of their own', () => {
  const overloads = documentOf('Sum.java').symbols.filter(({ displayName }) => displayName === 'of');
  expect(overloads.map(({ symbol }) => placesOf(symbol))).toEqual([
    ['Sum.java:2 of Definition'],
    ['Sum.java:2 of', 'Sum.java:3 of Definition'],
  ]);
});

test('a member names what it implements, and has its doc', () => {
  expect(documentOf('src/store.ts').symbols.find(({ symbol }) => symbol === `${STORE}Store#save().`)).toMatchObject({
    documentation: ['Keeps it.'],
    relationships: [{ symbol: `${STORE}Saver#save().`, isImplementation: true, isReference: true }],
  });
});

test('symbols survive an edit', () => {
  const symbolsOf = ({ documents }) => documents.flatMap(({ symbols }) => symbols.map(({ symbol }) => symbol));
  scratch.write({ 'Sum.java': FILES['Sum.java'].replace('{', '{\n  int of(long a) { return 1; }') });
  const after = symbolsOf(exported());
  expect(after).toEqual(expect.arrayContaining(symbolsOf(index)));
  expect(after).toHaveLength(symbolsOf(index).length + 1);
});
