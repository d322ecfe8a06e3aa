// Bundles src/ into dist/. All output lies in one folder, so any module finds a worker beside itself.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildViewer } from './build-viewer.js';
import { writeGrammars, writePacks } from './grammars.js';
import { writeLicenses } from './licenses.js';
import { writeVocabulary } from './vocabulary.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const INDEXING_FOLDERS = ['model', 'files', 'store', 'languages', 'resolve', 'compiler', 'frameworks', 'indexer'];

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const sources = fs
  .readdirSync('src', { recursive: true })
  .map((file) => file.split(path.sep).join('/'))
  .filter((file) => fs.statSync(`src/${file}`).isFile())
  .sort();

function indexStamp() {
  const hash = createHash('sha256').update(JSON.stringify([manifest.dependencies, manifest.devDependencies]));
  for (const file of sources.filter((source) => INDEXING_FOLDERS.includes(source.split('/')[0]))) {
    hash.update(file).update(fs.readFileSync(`src/${file}`));
  }
  return hash.digest('hex').slice(0, 16);
}

const entries = sources.filter((file) => file === 'index.ts' || file === 'cli.ts' || file.endsWith('.worker.ts'));

fs.rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: entries.map((file) => `src/${file}`),
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Dev dependencies are bundled: the libraries that every start needs load in less than half the time that way.
  external: Object.keys(manifest.dependencies),
  mainFields: ['module', 'main'],
  // Bundled CommonJS asks for Node's own modules through `require`.
  banner: { js: 'const require = process.getBuiltinModule;' },
  metafile: true,
  loader: { '.scm': 'text', '.txt': 'text' },
  define: { INDEX_STAMP: JSON.stringify(indexStamp()), PACKAGE_VERSION: JSON.stringify(manifest.version) },
  logLevel: 'warning',
});
fs.copyFileSync('src/model/api.ts', 'dist/index.d.ts');
writeLicenses(metafile, 'dist', [...writeGrammars('dist'), ...writePacks('dist')]);
writeVocabulary('dist');
await buildViewer();
