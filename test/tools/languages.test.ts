/** What the answers must know of each language's habits. */
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { served } from './shop.js';

const LIST = 'src/main/java/shop/util/FastList.java';
const PARAMETERS = Array.from({ length: 40 }, (_, index) => `option_${index}: tuple[int, int] = (0, 0)`);
const FILES = {
  'pyproject.toml': '[project]\nname = "draw"\n',
  'draw/__init__.py': '',
  'draw/console.py': `from typing import Protocol
from .text import wrap

class Renderable(Protocol):
    def paint(self): ...

def show(item: Renderable):
    return wrap(item.paint())
`,
  'draw/text.py': `console = None

def wrap(line):
    return line

class Rule:
    def __init__(self, width):
        self.width = width

    def paint(self):
        return wrap("-")
`,
  'benchmarks/speed.py': 'from draw.text import wrap\n\ndef measure():\n    wrap("x")\n',
  'engine/Cargo.toml': '[package]\nname = "my-engine"\nversion = "1.0.0"\n[dependencies]\nserde = "1"\n',
  'engine/src/lib.rs': 'mod error;\nmod motor;\npub use motor::Motor;\nmod brake;\npub use brake::brake;\n',
  'engine/src/brake.rs': 'pub fn brake() {}\n',
  'engine/src/error.rs': 'pub struct Stall;\n',
  'engine/src/motor.rs': `use serde::Serialize;
use crate::error::*;
pub struct Motor;
impl Motor {
    pub fn start(&self) -> Option<Stall> { None }
}
impl Drop for Motor {
    fn drop(&mut self) {}
}
pub fn spare() {}
`,
  'web/go.mod': 'module example.com/team/web/v2\n',
  'web/web.go': `package web

type Routes interface{ Get() }
type Group struct{}
type Base struct{ Group }
type Server struct{ Base }

func (g *Group) Get() {}
func Listen()         {}
`,
  [LIST]: 'package shop.util;\npublic class FastList {}\n',
  'src/main/java/shop/util/Clock.java': 'package shop.util;\npublic class Clock {}\n',
  'src/main/java/shop/Pool.java':
    'package shop;\nimport shop.util.FastList;\nclass Pool {\n  Object open() { return new FastList(); }\n}\n',
  'app/token.ts': 'export function token() {}\nexport interface Claims { token: string }\n',
  'app/main.ts': "import { token } from './token';\ntoken();\n",
  'jest.config.js': 'module.exports = { verbose: true };\n',
  'tests/conftest.py': 'from draw.text import wrap\n\ndef wrapped():\n    return wrap("y")\n',
  'draw/wide.py': `def render(\n${PARAMETERS.map((one) => `    ${one},  # a remark\n`).join('')}) -> str:\n    return ""\n`,
  'draw/cli.py': 'from draw import wide\n',
  'kit/package.json': JSON.stringify({
    exports: { './client/*': './dist/client/*', './types/*': './types/*' },
    name: 'kit',
  }),
  'kit/src/client/overlay.ts': 'export function overlay() {}\n',
  'kit/src/node/static.ts': 'export function serveFiles() {}\n',
  'kit/types/hints.d.ts': 'export interface Hints {}\n',
  'logo.png': new Uint8Array([0, 1, 2, 0]),
};
const project = served(FILES);

afterEach(() => {
  project.repository.git('checkout', '-q', '-f', 'main');
});

test.each([
  ['draw.text', 'draw/text.py'],
  ['draw.console', 'draw/console.py'],
  ['my_engine::brake', 'engine/src/brake.rs#brake'],
  ['brake', 'engine/src/brake.rs#brake'],
  ['my_engine::motor', 'engine/src/motor.rs'],
  ['crate::motor', 'engine/src/motor.rs'],
  ['my_engine::Motor::start', 'engine/src/motor.rs#Motor.start'],
  ['example.com/team/web/v2.Listen', 'web/web.go#Listen'],
  ['Server.Get', 'web/web.go#Group.Get'],
  ['app/token', 'app/token.ts'],
  ['token', 'app/token.ts#token'],
  ['kit/package.json#name', 'kit/package.json#config:name'],
  ['verbose', 'jest.config.js#config:verbose'],
])('%s names %s', async (name, id) => {
  expect(await project.ids('show', { symbols: [name] })).toEqual([id]);
});

test("a module's importers include those that import it relatively, and examples come last", async () => {
  const importers = await project.places('trace', { symbol: 'draw.text', direction: 'importers' });
  expect(importers).toEqual(['draw/console.py:2', 'benchmarks/speed.py:1', 'tests/conftest.py:1']);
});

test('a module that is imported from its package counts among the imports', async () => {
  const text = await project.text('trace', { symbol: 'draw/cli.py', direction: 'imports' });
  expect(text).toContain('1 draw/__init__.py\n1 draw/wide.py');
});

test('an export pattern offers only the sources that it is built from', async () => {
  const isPublic = async (symbol) => (await project.text('impact', { symbols: [symbol] })).includes('Public exports');
  expect(await Promise.all(['overlay', 'Hints', 'serveFiles'].map(isPublic))).toEqual([true, true, false]);
});

test('a package is outlined by its dotted name', async () => {
  expect(await project.ids('outline', { target: 'shop.util' })).toContain(`${LIST}#FastList`);
});

test("Rust's use declarations are imports, and a private one offers nothing", async () => {
  const text = await project.text('outline', { target: 'engine/src/motor.rs' });
  expect(text).toContain('Imports: serde, engine/src/error.rs');
  expect(text).not.toContain('Re-exports');
  expect(await project.text('outline', { target: 'engine/src/lib.rs' })).toContain('Re-exports: Motor');
  expect(await project.places('trace', { symbol: 'serde', direction: 'importers' })).toEqual(['engine/src/motor.rs:1']);
});

test('methods outside their type stand under its name', async () => {
  expect(await project.text('outline', { target: 'engine/src/motor.rs' })).toMatch(
    /Methods of Motor:\n5 pub fn start.*\nimpl Drop for Motor:\n8 fn drop.*\n\n10 pub fn spare/,
  );
});

test('a call through a protocol that a class fits is a possible call', async () => {
  expect(await project.text('trace', { symbol: 'Rule.paint' })).toMatch(/Possible.*\ndraw\/console.py:8/);
});

test('any module of a Python package is public', async () => {
  expect(await project.text('impact', { symbols: ['wrap'] })).toMatch(/Public exports: wrap, /);
});

test('impact names the test code that uses the change and cannot be run', async () => {
  expect(await project.text('impact', { symbols: ['wrap'] })).toContain('not run by itself: tests/conftest.py:4');
});

test('show gives a signature whole, however long', async () => {
  const text = await project.text('show', { symbols: ['render'], body: false });
  expect(text).toContain(`def render(${PARAMETERS.join(', ')}) -> str  draw/wide.py`);
});

test("a field's type stands before its name, and not before its value", async () => {
  expect(await project.text('find', { query: 'Rule.width' })).toContain('8 Rule.width = width');
});

test('the imports of a deleted Java type dangle', async () => {
  fs.rmSync(path.join(project.repository.root, LIST));
  const { items } = await project.ask('impact');
  expect(items.filter(({ role }) => role === 'dangling').map(({ line }) => line)).toEqual([2, 4]);
});

test('a new signature lists its calls in code that has changed too', async () => {
  const changed = FILES['draw/text.py'].replace('wrap(line)', 'wrap(line, width)').replace('"-"', '"="');
  project.repository.write({ 'draw/text.py': changed });
  expect(await project.text('impact')).toContain('Rule.paint 11: return wrap("=")');
});

test('a binary file has changed only if its bytes have', async () => {
  fs.utimesSync(path.join(project.repository.root, 'logo.png'), 1, 1);
  expect(await project.text('impact')).toBe('No changes.');
  project.repository.write({ 'logo.png': new Uint8Array([0, 1, 3, 0]) });
  expect(await project.text('impact')).toContain('logo.png');
});
