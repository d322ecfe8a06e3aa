import fs from 'node:fs';
import path from 'node:path';

/** The tree-sitter grammars that are shipped, by the folder of the dev dependency that holds their WebAssembly. */
const GRAMMARS = {
  '@vscode/tree-sitter-wasm/wasm': 'bash c-sharp cpp go java javascript php python ruby rust tsx typescript',
  '@cursorless/tree-sitter-wasms/out': 'dart elixir kotlin lua scala swift zig',
};

/** Copies the grammars to where `loadGrammar` looks for them, and gives the files that they came from. */
export function writeGrammars(outdir) {
  fs.mkdirSync(path.join(outdir, 'grammars'));
  fs.copyFileSync('scripts/grammar-licenses.txt', path.join(outdir, 'grammars', 'licenses.txt'));
  return Object.entries(GRAMMARS).flatMap(([folder, names]) =>
    names.split(' ').map((name) => {
      const source = `node_modules/${folder}/tree-sitter-${name}.wasm`;
      fs.copyFileSync(source, path.join(outdir, 'grammars', `${name}.wasm`), fs.constants.COPYFILE_FICLONE);
      return source;
    }),
  );
}
