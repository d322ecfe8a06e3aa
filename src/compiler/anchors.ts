import { posix } from 'node:path';
import { ImportGraph } from './import-graph.js';
import type { SettleSource } from './source.js';

const RUNNER_GLOBALS = 'describe it test expect before after beforeAll afterAll beforeEach afterEach'.split(' ');

/**
 * At every use of an undeclared name the checker searches for one that is spelled alike, which in a repository with
 * many tests and no runner installed is a fifth of its work. This file comes last, so that real declarations win.
 */
export const STAND_INS = {
  path: 'stand-ins.trigpoint.ts',
  text: `export {}; declare global { const ${RUNNER_GLOBALS.map((name) => `${name}: any`).join(', ')}; }`,
};

/**
 * A dependency can add globals, or members to another dependency's types. So that an answer does not depend on which
 * files happen to be in the program, each package gets a made-up file that loads all that it uses. Path to text.
 */
export function anchorsOf(source: SettleSource): Map<string, string> {
  const { dependencies } = ImportGraph.of(source);
  const typesByHome = new Map<string, string[]>();
  for (const { folder, dependencies: names } of source.packages()) {
    const types = names.filter((name) => name.startsWith('@types/')).map((name) => name.slice('@types/'.length));
    if (types.length > 0) typesByHome.set(folder || '.', types);
  }
  const anchors = new Map<string, string>();
  for (const home of [...new Set([...dependencies.keys(), ...typesByHome.keys()])].sort()) {
    const imported = [...(dependencies.get(home) ?? [])].sort();
    const types = new Set([...(typesByHome.get(home) ?? []), ...(imported.includes('node:') ? ['node'] : [])]);
    const lines = [
      ...[...types].filter((name) => /^\w[\w.-]*$/.test(name)).map((name) => `/// <reference types="${name}" />`),
      ...imported.filter((name) => name !== 'node:').map((name) => `import ${JSON.stringify(name)};`),
    ];
    anchors.set(posix.join(home, 'dependencies.trigpoint.ts'), lines.join('\n'));
  }
  return anchors;
}
