import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

/** The tree-sitter grammars that are shipped, by the folder of the dev dependency that holds their WebAssembly. */
const GRAMMARS = {
  '@vscode/tree-sitter-wasm/wasm': 'bash c-sharp cpp go java javascript php python ruby rust tsx typescript',
  '@cursorless/tree-sitter-wasms/out': 'dart elixir kotlin lua scala swift zig',
};

/** ast-grep's grammar packs. That of C# would take the install past 200 MB, and is an optional peer. */
const PACKS = ['cpp', 'go', 'java', 'kotlin', 'php', 'python', 'ruby', 'rust'];

/** Puts the grammars where `loadGrammar` looks for them, and gives the files that they came from. */
export function writeGrammars(outdir) {
  fs.mkdirSync(path.join(outdir, 'grammars'));
  fs.copyFileSync('scripts/grammar-licenses.txt', path.join(outdir, 'grammars', 'licenses.txt'));
  return Object.entries(GRAMMARS).flatMap(([folder, names]) =>
    names.split(' ').map((name) => {
      const source = `node_modules/${folder}/tree-sitter-${name}.wasm`;
      // The quickest level already takes nine tenths off.
      const compressed = gzipSync(fs.readFileSync(source), { level: 1 });
      fs.writeFileSync(path.join(outdir, 'grammars', `${name}.wasm.gz`), compressed);
      return source;
    }),
  );
}

/** Copies the packs without their C source, which is half of their weight, and gives the files that they came from. */
export function writePacks(outdir) {
  return PACKS.flatMap((name) =>
    ['index.js', 'prebuilds'].map((part) => {
      const source = `node_modules/@ast-grep/lang-${name}/${part}`;
      const copy = path.join(outdir, 'packs', name, part.replace(/\.js$/, '.cjs'));
      fs.cpSync(source, copy, { recursive: true, mode: fs.constants.COPYFILE_FICLONE });
      return source;
    }),
  );
}
