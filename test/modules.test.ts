import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { open } from '../dist/index.js';
import { ScratchRepository } from './support/repository.js';

const CODE = 'export const value = 1;\n';
const json = (value) => JSON.stringify(value);

/** Importer, specifier, and the file that it names, if any. */
const IMPORTS = {
  'relative paths': [
    ['plain/main.ts', './both', 'plain/both.ts'],
    ['plain/main.ts', './both/', 'plain/both/index.ts'],
    ['plain/main.ts', './view.js', 'plain/view.tsx'],
    ['plain/main.ts', './strict.mjs', 'plain/strict.mts'],
    ['plain/main.ts', './user.service', 'plain/user.service.ts'],
    ['plain/main.ts', './Card.vue', 'plain/Card.vue'],
    ['plain/main.ts', './state.svelte', 'plain/state.svelte.ts'],
    ['plain/main.ts', './styles.css', 'plain/styles.d.css.ts'],
    ['plain/main.ts', './view?raw', undefined],
    ['plain/main.ts', './legacy', 'plain/legacy.d.ts'],
    ['plain/old/script.js', '../legacy', 'plain/legacy.js'],
    ['plain/old/script.js', '../tool', 'plain/tool/start.js'],
    ['plain/main.ts', '../../outside', undefined],
  ],
  tsconfig: [
    ['app/src/main.ts', '@core/deep/item', 'app/src/special/item.ts'],
    ['app/src/main.ts', '@core/item', 'app/src/core/item.ts'],
    ['app/src/main.ts', '@core/spare', 'app/src/spare/spare.ts'],
    ['app/scripts/run.ts', '@core/item', 'app/src/core/item.ts'],
    ['based/src/main.js', 'shared/clock', 'based/src/shared/clock.js'],
    ['based/src/main.js', 'node:events', undefined],
    ['layered/views/page.ts', './messages', 'layered/generated/messages.ts'],
    ['native/main.ts', './button', 'native/button.ios.tsx'],
    ['native/main.ts', './menu', 'native/menu/index.ios.ts'],
    ['native/main.ts', './plain', 'native/plain.ts'],
    ['broken/main.ts', 'kept', 'broken/kept-file.ts'],
    ['cyclic/main.ts', 'round', 'cyclic/round-file.ts'],
  ],
  workspaces: [
    ['apps/site/main.ts', '@acme/built', 'packages/built/source-files/api.ts'],
    ['apps/site/main.ts', '@acme/built/out/extra', 'packages/built/source-files/extra.ts'],
    ['apps/site/main.ts', '@acme/bundled', 'packages/bundled/src/index.ts'],
    ['apps/site/main.ts', '@acme/mapped/icons/star', 'packages/mapped/src/shapes/star.tsx'],
    ['apps/site/main.ts', '@acme/committed', 'packages/committed/src/index.ts'],
    ['apps/site/main.ts', '@acme/plain', 'packages/plain/lib/index.js'],
    ['apps/site/main.ts', 'renamed', 'packages/bundled/src/index.ts'],
    ['apps/site/main.ts', 'linked', 'elsewhere/linked/index.js'],
    ['apps/site/main.ts', 'lodash', undefined],
    ['apps/site/main.ts', 'dual', 'packages/dual/modern.mts'],
    ['apps/site/main.cts', 'dual', 'packages/dual/classic.cjs'],
    ['apps/site/main.cjs', 'dual', 'packages/dual/classic.cjs'],
    ['apps/server/main.ts', 'dual', 'packages/dual/classic.cjs'],
    ['apps/old/main.ts', 'dual', undefined],
    ['apps/old/main.ts', 'forced', 'packages/forced/index.ts'],
    ['apps/site/main.ts', '../../packages/built/out/extra.js', 'packages/built/source-files/extra.ts'],
    ['packages/mapped/src/use.ts', '#shapes/star', 'packages/mapped/src/shapes/star.tsx'],
    ['packages/mapped/src/use.ts', '#plain', 'packages/plain/lib/index.js'],
  ],
  'frameworks without their generated files': [
    ['kit/src/routes/page.ts', '$lib/session', 'kit/src/lib/session.ts'],
    ['nuxt/app/pages/home.ts', '~/utils/price', 'nuxt/app/utils/price.ts'],
    ['nuxt/app/pages/home.ts', '~~/server/db', 'nuxt/server/db.ts'],
  ],
  "a bundler's aliases": [
    ['vite/src/main.js', 'tools/clock', 'vite/src/lib/tools/clock.js'],
    ['vite/src/main.js', '@/theme', 'vite/client/theme.js'],
    ['vite/src/main.js', '@store', 'vite/src/state/index.js'],
    ['vite/src/main.js', 'retired/clock', undefined],
    ['vite/src/main.js', 'react', undefined],
    ['webpack/app/main.js', 'Shared/clock', 'webpack/app/shared/clock.js'],
    ['webpack/app/main.js', 'tools/clock', undefined],
    ['kit/src/routes/page.ts', '$parts/card', 'kit/src/parts/card.ts'],
  ],
  'ignored files': [
    ['client/main.ts', './generated', 'client/generated/index.ts'],
    ['client/main.ts', '../packages/bundled/dist/chunk-1.js', undefined],
  ],
};

const FILES = {
  '.gitignore': 'out\n/packages/bundled/dist\n/client/generated\n',
  'package.json': json({ private: true, pnpm: { overrides: { forced: 'workspace:*' } } }),
  'plain/styles.css': '',
  'pnpm-workspace.yaml': "packages:\n  - 'packages/*'\n  - ./apps/*/\n",
  'plain/both/index.ts': CODE,
  'plain/Card.vue': '<template><p /></template>\n',
  'plain/tool/package.json': json({ main: 'start' }),

  'packages/config/package.json': json({ name: '@acme/config' }),
  'packages/config/base.json': `\uFEFF{ // shared\r\n"compilerOptions": { "paths": {
    "@core/*": ["\${configDir}/src/core/*", "\${configDir}/src/spare/*"],
    "@core/deep/*": ["\${configDir}/src/special/*"], } } }`,
  'app/tsconfig.json': json({ extends: ['@tsconfig/absent', '@acme/config/base'], include: ['src'] }),
  'app/src/core/deep/item.ts': CODE,
  'based/jsconfig.json': json({ compilerOptions: { baseUrl: 'src' } }),
  'based/src/events.js': CODE,
  'layered/tsconfig.json': json({ compilerOptions: { rootDirs: ['views', 'generated'] } }),
  'broken/tsconfig.json': '{ "compilerOptions": {\n"paths": { "kept": ["./kept-file"] }\n"strict": ',
  'cyclic/tsconfig.json': json({ extends: './other', references: [{ path: '.' }, 7], include: 3 }),
  'cyclic/other.json': json({ extends: './tsconfig.json', compilerOptions: { paths: { round: ['./round-file'] } } }),

  'apps/site/package.json': json({
    name: 'site',
    dependencies: { renamed: 'workspace:@acme/bundled@*', linked: 'file:../../elsewhere/linked', lodash: '^4.0.0' },
  }),
  'packages/dual/package.json': json({
    name: 'dual',
    version: '2.1.0',
    exports: { import: './modern.mts', require: './classic.cjs' },
  }),
  'packages/forced/package.json': json({ name: 'forced', version: '2.0.0' }),
  'apps/old/package.json': json({ dependencies: { dual: '^1.0.0', forced: '^1.0.0' } }),
  'apps/server/package.json': json({ dependencies: { dual: '^2.0.0' } }),
  'apps/server/tsconfig.json': json({ compilerOptions: { module: 'NodeNext' } }),
  'elsewhere/linked/package.json': json({ name: 'something-else' }),
  'elsewhere/lodash/package.json': json({ name: 'lodash' }),
  'elsewhere/lodash/index.js': CODE,
  'packages/built/package.json': json({ name: '@acme/built', main: 'out/api.js', types: 'out/api.d.ts' }),
  'packages/built/tsconfig.build.json': json({ compilerOptions: { outDir: 'out' }, include: ['source-files/**/*'] }),
  'packages/built/out/api.d.ts': CODE,
  'packages/built/out/extra.js': CODE,
  'packages/bundled/package.json': json({ name: '@acme/bundled', module: 'dist/acme-bundle.esm.js' }),
  'packages/bundled/dist/chunk-1.js': CODE,
  'packages/committed/package.json': json({ name: '@acme/committed', main: 'dist/cjs/index.js' }),
  'packages/committed/dist/cjs/index.js': CODE,
  'packages/plain/package.json': json({ name: '@acme/plain', main: 'lib/index.js' }),
  'packages/plain/src/index.js': CODE,
  'packages/mapped/package.json': json({
    name: '@acme/mapped',
    exports: { './icons/*': { require: './dist/cjs/shapes/*.cjs' } },
    imports: { '#shapes/*': './dist/shapes/*.js', '#plain': '@acme/plain' },
  }),

  'native/tsconfig.json': json({ compilerOptions: { moduleSuffixes: ['.ios', ''] } }),
  'native/button.tsx': CODE,
  'vite/vite.config.js': `export default { resolve: { alias: {
    // retired: './src/lib/tools',
    tools: path.resolve(__dirname, 'src', 'lib/tools'),
    '@': fileURLToPath(new URL('./client', import.meta.url)),
    react: 'preact/compat',
  } }, test: { alias: [{ find: '@store', replacement: \`\${root}/src/state\` }] } };`,
  'webpack/build/webpack.base.js': "module.exports = { resolve: { alias: { Shared: resolve('app/shared/') } } };",
  'kit/svelte.config.js': "export default { kit: { alias: { '$parts/*': 'src/parts/*' } } };",

  'kit/package.json': json({ name: 'kit', devDependencies: { '@sveltejs/kit': '^2.0.0' } }),
  'kit/tsconfig.json': json({ extends: './.svelte-kit/tsconfig.json' }),
  'nuxt/package.json': json({ name: 'shop', dependencies: { nuxt: '^4.0.0' } }),
  'nuxt/tsconfig.json': json({ extends: './.nuxt/tsconfig.json' }),
};

let repo;
let records;
let stats;
const lines = new Map();

beforeAll(async () => {
  const files = { ...FILES };
  for (const [importer, specifier, target] of Object.values(IMPORTS).flat()) {
    files[importer] = `${files[importer] ?? ''}import '${specifier}';\n`;
    lines.set(importer + specifier, files[importer].split('\n').length - 1);
    if (target) files[target] ??= CODE;
  }
  repo = new ScratchRepository({ ...files, '../outside.ts': CODE });
  const trigpoint = await open({ root: repo.root, cacheFolder: repo.cacheFolder, compiler: false });
  const jsonl = await trigpoint.export('jsonl');
  records = jsonl
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  stats = JSON.stringify(await trigpoint.stats());
  await trigpoint.close();
});

afterAll(() => repo.dispose());

describe.each(Object.entries(IMPORTS))('%s', (_, rows) => {
  test.each(rows)('%s imports %s', (importer, specifier, target) => {
    const files = new Set(records.filter((record) => record.kind === 'file').map((record) => record.id));
    const edges = records.filter(
      ({ kind, file, line }) => kind === 'import' && file === importer && line === lines.get(importer + specifier),
    );
    expect(edges.map((edge) => edge.to).filter((to) => files.has(to))).toEqual(target ? [target] : []);
  });
});

test('ignored build output stays out of the index', () => {
  expect(records.map(({ file }) => file)).toContain('packages/bundled/src/index.ts');
  expect(records.filter(({ file }) => /\/out\/|bundled\/dist/.test(file))).toEqual([]);
});

test('faults of configuration are noted, and files that a framework generates are not missed', () => {
  expect(stats).toContain('broken/tsconfig.json has a syntax error at line 3');
  expect(stats).toContain('app/tsconfig.json extends @tsconfig/absent, which was not found');
  expect(stats).toContain('cyclic/other.json extends ./tsconfig.json, which leads back to it');
  expect(stats).not.toMatch(/svelte-kit|\.nuxt/);
});
