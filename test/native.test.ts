import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { ScratchRepository } from './support/repository.js';

const FILES = {
  'Cargo.toml': '[workspace]\nmembers = ["core", "cli"]\n',
  'core/Cargo.toml': '[package]\nname = "tide-core"\n',
  'core/src/lib.rs': `mod table;
pub use table::Table;

pub trait Render {}

#[cfg(test)]
mod tests {
    fn sample() {
        super::Table::load(0);
    }

    #[tokio::test]
    async fn loads() {
        sample();
    }
}
`,
  'core/src/table.rs': `use crate::Render;

/// Heights by hour. See [\`Table::load\`].
// Not a doc comment.
#[derive(Clone, Render)]
pub struct Table {
    pub(crate) rows: Vec<u8>,
}

impl Table {
    /// Reads one day.
    #[inline]
    pub fn load(
        day: u32,
    ) -> Self {
        Table { rows: vec![] }
    }

    fn check(&self) {}
}

#[cfg(windows)]
pub fn home() {}
#[cfg(unix)]
pub fn home() {}

fn start() {
    home();
}
`,
  'cli/Cargo.toml': '[package]\nname = "tide"\n[dependencies]\ntide-core = { path = "../core" }\n',
  'cli/src/main.rs': 'use tide_core::Table;\nfn main() {\n    Table::load(1);\n}\n',
  'broken/Cargo.toml': '[package\n',
  'broken/src/lib.rs': 'pub fn kept() {}\nfn cut() { let = }\n',

  'dock/CMakeLists.txt': 'project(dock CXX)\nadd_executable(dock src/main.cc src/winch.cc)\n',
  'dock/include/winch.h': `#ifndef WINCH_H
#define WINCH_H
/// The longest rope, in metres.
#define ROPE(extra) (40 + (extra))
namespace dock {
/** Pulls ropes. \\see Winch::haul */
class DOCK_API Winch {
 public:
  // Pulls once.
  DOCK_API void haul(int metres = 1);
  void haul(const char* order);
 private:
  int turns_;  ///< Since the last service.
};
}
int now();
#endif
`,
  'dock/src/winch.cc': `#include "winch.h"
static void oil();
namespace dock {
void Winch::haul(int metres) { oil(); }
void Winch::haul(const char* order) {}
}
void oil() {}
`,
  'dock/src/clock_linux.cc': '#include "winch.h"\nint now() { return 1; }\n',
  'dock/src/clock_win.cc': '#include "winch.h"\nint now() { return 2; }\n',
  'dock/src/main.cc': '#include "winch.h"\nint main() {\n  dock::Winch().haul(now());\n}\n',
  'dock/src/winch_test.cc': '#include "winch.h"\nTEST(Winch, Hauls) {\n  dock::Winch().haul("now");\n}\n',
};

let scratch, trigpoint, graph, edges;

beforeAll(async () => {
  scratch = new ScratchRepository(FILES, { git: false });
  trigpoint = await open({ root: scratch.root, cacheFolder: scratch.cacheFolder, compiler: false });
  graph = JSON.parse(await trigpoint.export('json'));
  edges = (await trigpoint.export('jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ kind, from, to }) => `${from} ${kind} ${to}`);
});

afterAll(async () => {
  await trigpoint.close();
  scratch.dispose();
});

const shown = async (id) => (await trigpoint.ask('show', { symbols: [id] })).items.find((item) => item.id === id);
const idsIn = (file) =>
  graph.symbols.filter((symbol) => symbol.id.startsWith(`${file}#`)).map(({ id }) => id.split('#')[1]);
const placesOf = async (args) => (await trigpoint.ask('trace', args)).items.map(({ file, line }) => `${file}:${line}`);

describe('Rust', () => {
  test('a declaration has its head, doc, visibility and lines', async () => {
    expect(await shown('core/src/table.rs#Table.load')).toMatchObject({
      kind: 'method',
      signature: 'pub fn load(day: u32) -> Self',
      doc: 'Reads one day.',
      startLine: 12,
      line: 13,
      endLine: 17,
    });
    expect((await shown('core/src/table.rs#Table')).doc).toBe('Heights by hour. See [`Table::load`].');
    expect((await shown('core/src/table.rs#Table.rows')).visibility).toBe('internal');
    expect((await shown('core/src/table.rs#Table.check')).visibility).toBe('private');
  });

  test('modules, re-exports, derives and doc links are edges', () => {
    expect(edges).toEqual(
      expect.arrayContaining([
        'core/src/lib.rs import core/src/table.rs',
        'core/src/lib.rs reexport core/src/table.rs#Table',
        'cli/src/main.rs import core/src/table.rs#Table',
        'core/src/table.rs#Table implements core/src/lib.rs#Render',
        'core/src/table.rs#Table doc core/src/table.rs#Table.load',
        'core/src/table.rs#Table.load memberOf core/src/table.rs#Table',
      ]),
    );
  });

  test('a test module counts as tests, with its helpers', async () => {
    expect(await placesOf({ symbol: 'Table::load' })).toHaveLength(2);
    expect(await placesOf({ symbol: 'Table::load', tests: false })).toEqual(['cli/src/main.rs:3']);
  });

  test('a function for another platform has the callers of its twin', async () => {
    expect(await placesOf({ symbol: 'core/src/table.rs:23' })).toEqual(['core/src/table.rs:28']);
  });

  test('crates are packages', () => {
    expect(graph.packages).toContainEqual(expect.objectContaining({ name: 'tide', dependencies: ['tide-core'] }));
  });

  test('a broken manifest and a broken file are reported, and the rest is kept', async () => {
    expect(idsIn('broken/src/lib.rs')).toContain('kept');
    const { text } = await trigpoint.ask('overview', {});
    expect(text).toContain('broken/src/lib.rs (syntax error at line 2)');
    expect(text).toContain('broken/Cargo.toml cannot be read');
  });
});

describe('C and C++', () => {
  test('ids leave out namespaces and include guards, and tell overloads apart', () => {
    expect(idsIn('dock/include/winch.h')).toEqual(
      expect.arrayContaining(['ROPE', 'Winch', 'Winch.haul(int)', 'Winch.haul(const char*)', 'Winch.turns_']),
    );
    expect(idsIn('dock/include/winch.h')).not.toContain('WINCH_H');
    expect(idsIn('dock/src/winch_test.cc')).toEqual(['Winch.Hauls']);
  });

  test('a declaration has its head, doc and visibility', async () => {
    expect(await shown('dock/include/winch.h#Winch.haul(int)')).toMatchObject({
      qualifiedName: 'dock.Winch.haul',
      signature: expect.stringContaining('void haul(int metres = 1)'),
      doc: 'Pulls once.',
    });
    expect(await shown('dock/include/winch.h#Winch.turns_')).toMatchObject({
      doc: 'Since the last service.',
      visibility: 'private',
    });
    expect(await shown('dock/include/winch.h#ROPE')).toMatchObject({
      signature: '#define ROPE(extra) (40 + (extra))',
      doc: 'The longest rope, in metres.',
    });
  });

  test('a prototype and its definition are one symbol', async () => {
    expect(idsIn('dock/src/winch.cc').filter((id) => id.startsWith('oil'))).toEqual(['oil']);
    expect((await shown('dock/src/winch.cc#oil')).visibility).toBe('private');
    expect(await placesOf({ symbol: 'dock/include/winch.h#Winch.haul(int)' })).toEqual(['dock/src/main.cc:3']);
  });

  test('the definition for another platform has the same callers', async () => {
    expect(edges).toContain('dock/src/main.cc#main call dock/src/clock_linux.cc#now');
    expect(await placesOf({ symbol: 'dock/src/clock_win.cc#now' })).toEqual(['dock/src/main.cc:3']);
  });

  test('includes and Doxygen links are edges', () => {
    expect(edges).toContain('dock/src/main.cc import dock/include/winch.h');
    expect(edges).toContainEqual(expect.stringMatching(/^dock\/include\/winch.h#Winch doc .*#Winch.haul/));
  });

  test('a CMake project is a package', () => {
    expect(graph.packages).toContainEqual(expect.objectContaining({ name: 'dock' }));
  });
});
