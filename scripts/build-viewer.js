// Bundles the page of `trigpoint view` into dist/viewer, with the licences of the libraries in it.
import { build } from 'esbuild';
import { writeLicenses } from './licenses.js';

const PAGE = 'src/viewer/page';
const OUTPUT = 'dist/viewer';

export async function buildViewer() {
  const { metafile } = await build({
    entryPoints: ['main.ts', 'style.css', 'index.html', 'icon.svg'].map((file) => `${PAGE}/${file}`),
    outdir: OUTPUT,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    loader: { '.html': 'copy', '.svg': 'copy' },
    legalComments: 'eof',
    metafile: true,
    logLevel: 'warning',
  });
  writeLicenses(metafile, OUTPUT);
}
