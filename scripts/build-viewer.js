// Bundles the page of `trigpoint view` into dist/viewer, with the licences of the libraries in it.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const PAGE = 'src/viewer/page';
const OUTPUT = 'dist/viewer';

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = fs.readdirSync(folder).filter((file) => /^(?:licen[sc]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, and has no licence file to ship with it.`);
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

function noticesOf(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  return [...new Set(folders)].sort().map(noticeOf);
}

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
  const heading = 'The scripts in this folder include the following libraries.';
  fs.writeFileSync(
    `${OUTPUT}/licenses.txt`,
    `${[heading, ...noticesOf(metafile)].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
  );
}
