// Shapes of code that are ordinary in large repositories, and tempt an algorithm to compare everything with everything.

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const lines = (n, make) => `${times(n, make).join('\n')}\n`;
const files = (n, make) => Object.fromEntries(times(n, make));

/** Each shape has its N, its command, and its files for a given n. */
export const SHAPES = {
  'go-interfaces': [
    170,
    ['index'],
    (n) => ({
      'go.mod': 'module example.com/app\n',
      'app.go': `package app\n${lines(
        n,
        (i) => `type I${i} interface { Close() error; Do${i}() }
type S${i} struct{}
func (s S${i}) Close() error { return nil }
func (s S${i}) Do${i}() {}`,
      )}`,
    }),
  ],
  'csharp-extensions': [
    220,
    ['index'],
    (n) => ({
      'App.cs': `namespace App;\n${lines(
        n,
        (i) => `public class T${i} {}
public static class E${i} { public static int ToDto(this T${i} value) => ${i}; }
public class U${i} { int Run(T${i} value) => value.ToDto(); }`,
      )}`,
    }),
  ],
  'rust-from': [
    330,
    ['index'],
    (n) => ({
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n',
      'src/lib.rs': `pub struct Error;\n${lines(
        n,
        (i) => `pub struct E${i};
impl From<E${i}> for Error { fn from(_: E${i}) -> Self { Error } }
pub fn run${i}(cause: E${i}) -> Error { cause.into() }`,
      )}`,
    }),
  ],
  'impact-implementers': [
    70,
    ['impact', 'Handler.handle'],
    (n) => ({
      'app.ts': `export interface Handler { handle(): void }\n${lines(
        n,
        (i) => `export class H${i} implements Handler { handle() {} }
export function run${i}(handler: Handler) { handler.handle(); }`,
      )}`,
    }),
  ],
  barrel: [
    300,
    ['index'],
    (n) => ({
      'lib/index.ts': lines(n, (i) => `export * from './m${i}';`),
      ...files(n, (i) => [`lib/m${i}.ts`, `export function f${i}() {}\n`]),
      ...files(n, (i) => [`app/u${i}.ts`, `import { f${i} } from '../lib';\nexport function u${i}() { f${i}(); }\n`]),
    }),
  ],
  'impact-routes': [
    750,
    ['impact', 'load'],
    (n) => ({
      'package.json': '{ "name": "app", "dependencies": { "express": "4" } }\n',
      'app.ts': `import express from 'express';\nexport const app = express();\nexport function load() {}
${lines(n, (i) => `app.get('/things${i}/:id', (request, response) => { response.json(load()); });`)}`,
      'app.test.ts': `import request from 'supertest';\nimport { app } from './app';
${lines(n, (i) => `test('things ${i}', () => request(app).get('/things${i}/1'));`)}`,
    }),
  ],
  'cpp-overloads': [
    220,
    ['index'],
    (n) => ({
      'app.cpp': lines(
        n,
        (i) => `struct T${i} {};\nvoid print(const T${i}& value) {}\nvoid run${i}(T${i} value) { print(value); }`,
      ),
    }),
  ],
  'java-overloads': [
    190,
    ['index'],
    (n) => ({
      'Visitor.java': `class Visitor {\n${lines(n, (i) => `  void visit(T${i} node) {}`)}}
${lines(n, (i) => `class T${i} { void accept(Visitor visitor) { visitor.visit(this); } }`)}`,
    }),
  ],
  'c-umbrella': [
    380,
    ['index'],
    (n) => ({
      'all.h': lines(n, (i) => `#include "lib/m${i}.h"`),
      ...files(n, (i) => [`lib/m${i}.h`, `int f${i}(void);\n`]),
      ...files(n, (i) => [`u${i}.c`, `#include "all.h"\nint u${i}(void) { return f${i}(); }\n`]),
    }),
  ],
  'python-star': [
    400,
    ['index'],
    (n) => ({
      'lib/__init__.py': lines(n, (i) => `from .m${i} import *`),
      ...files(n, (i) => [`lib/m${i}.py`, `def f${i}():\n    pass\n`]),
      ...files(n, (i) => [`app/u${i}.py`, `from lib import *\n\ndef u${i}():\n    f${i}()\n`]),
    }),
  ],
  'find-in-literal': [
    2700,
    ['find', 'message'],
    (n) => ({
      'texts.ts': `export const texts = {\n${lines(n, (i) => `  message${i}: 'Text ${i}',`)}};\n`,
    }),
  ],
  'python-names': [
    400,
    ['index'],
    (n) => ({
      'lib/__init__.py': lines(n, (i) => `from .m${i} import f${i}`) + `__all__ = [${times(n, (i) => `'f${i}'`)}]\n`,
      ...files(n, (i) => [`lib/m${i}.py`, `def f${i}():\n    pass\n`]),
      ...files(n, (i) => [`app/u${i}.py`, `from lib import *\n\ndef u${i}():\n    f${i}()\n    print(len([]))\n`]),
    }),
  ],
  'rust-prelude': [
    200,
    ['index'],
    (n) => ({
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n',
      'src/lib.rs': lines(n, (i) => `pub mod m${i};\npub use m${i}::*;`),
      ...files(n, (i) => [
        `src/m${i}.rs`,
        `use crate::*;\npub fn f${i}() -> Option<String> { f${(i + 1) % n}(); None }\n`,
      ]),
    }),
  ],
  'common-members': [
    1000,
    ['index'],
    (n) => ({
      'App.java': lines(
        n,
        (i) => `class T${i} { int id; int get() { return id; } int twice(T${i} other) { return other.get(); } }`,
      ),
    }),
  ],
  'literal-members': [
    2000,
    ['index'],
    (n) => ({
      'texts.ts': `export const texts = {\n${lines(n, (i) => `  message${i}: 'Text ${i}',`)}};\n`,
      'app.ts': `import { texts } from './texts';\n${lines(n, (i) => `export const show${i} = () => texts.message${i};`)}`,
    }),
  ],
  'cpp-prototypes': [
    100,
    ['index'],
    (n) => ({
      'app.h': lines(n, (i) => `struct T${i} {};\nvoid print(const T${i}& value);`),
      'app.cpp': `#include "app.h"\n${lines(n, (i) => `void print(const T${i}& value) {}\nvoid run${i}(T${i} value) { print(value); }`)}`,
    }),
  ],
  'java-visitors': [
    100,
    ['index'],
    (n) => ({
      'Visitor.java': `interface Visitor {\n${lines(n, (i) => `  void visit(T${i} node);`)}}\n`,
      'Printer.java': `class Printer implements Visitor {\n${lines(n, (i) => `  public void visit(T${i} node) {}`)}}\n`,
      ...files(n, (i) => [`T${i}.java`, `class T${i} { void accept(Visitor visitor) { visitor.visit(this); } }\n`]),
    }),
  ],
  'kotlin-extensions': [
    150,
    ['index'],
    (n) =>
      files(n, (i) => [
        `T${i}.kt`,
        `package app\nclass T${i}\nfun T${i}.toDto() = ${i}\nfun run${i}(value: T${i}) = value.toDto()\n`,
      ]),
  ],
  'ruby-reopened': [
    150,
    ['index'],
    (n) =>
      files(n, (i) => [
        `lib/t${i}.rb`,
        `module App\n  def self.help${i}; end\n  class T${i} < Base\n    def call = App.help${i}\n  end\n  class Base\n    def part${i} = T${i}.new.call\n  end\nend\n`,
      ]),
  ],
  'php-factory': [
    200,
    ['index'],
    (n) => ({
      'make.php': `<?php\nfunction make($kind) {\n${lines(n, (i) => `  if ($kind === ${i}) return new T${i};`)}}\n`,
      ...files(n, (i) => [`T${i}.php`, `<?php\nclass T${i} { function run() { return make(${i})->run(); } }\n`]),
    }),
  ],
  'python-registry': [
    200,
    ['index'],
    (n) => ({
      'app.py': `${lines(n, (i) => `class T${i}:\n    def run(self): return ALL[${i}].run(), make(${i}).run()`)}
ALL = [${times(n, (i) => `T${i}()`).join(', ')}]
def make(kind):\n${lines(n, (i) => `    if kind == ${i}: return T${i}()`)}`,
    }),
  ],
  'csharp-partial': [
    150,
    ['index'],
    (n) => files(n, (i) => [`Api${i}.cs`, `namespace App;\npartial class Api { int Get${i}() => Get${i >> 1}(); }\n`]),
  ],
  'merged-interface': [
    150,
    ['index'],
    (n) =>
      files(n, (i) => [
        `t${i}.ts`,
        `declare global { interface Hooks { on${i}(): void } }\nexport const run = (hooks: Hooks) => hooks.on${i}();\n`,
      ]),
  ],
  'go-wrappers': [
    150,
    ['trace', 'Shuts.Shut', '--direction', 'implementations'],
    (n) => ({
      'go.mod': 'module example.com/app\n',
      'app.go': `package app\nimport "example.com/lib"\ntype Shuts interface { Shut(); Flush() }\n${lines(
        n,
        (i) => `type S${i} struct{ lib.Conn }\nfunc (s S${i}) Shut() {}`,
      )}`,
    }),
  ],
  'alias-chain': [
    200,
    ['index'],
    (n) => ({
      'a0.ts': 'export function v0() {}\n',
      ...files(n, (i) => [`a${i + 1}.ts`, `import { v${i} } from './a${i}';\nexport const v${i + 1} = v${i};\n`]),
    }),
  ],
};
