import type { EmbeddedCode } from '../../model/language.js';
import { baseName } from '../../model/paths.js';
import type { ProfiledLanguage } from '../../resolve/index.js';
import { naming } from './naming.js';
import { conventions } from './conventions.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { testsRunning } from './test-runners.js';
import { importWord, otherNames, sketch, supertypeWords } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

const TEST_FILE =
  /(?:^|\/)(?:__(?:tests|mocks|(?:test)?fixtures|snapshots)__|tests?|e2e|cypress)\/|[.-](?:test|spec|test-d|e2e|cy)\.[a-z]+$|(?:^|\/)test\.[a-z]+$|_test\.[a-z]+$/;

/** A component is called after its file, or after its folder if the file is `index`. */
const COMPONENT_NAME = /([^/]+?)(?:\/index)?\.(?:vue|svelte|astro)$/i;

/** Bindings, elements and blocks that only Angular's templates have. */
const ANGULAR =
  /\s(?:\([\w.-]+\)|\[\(?[\w.-]+\)?\]|\*[a-z]\w+)=["']|<(?:ng-(?:container|template|content)|router-outlet|app-\w)|^\s*@(?:if|for|switch) ?\(.*\{$/m;
const WHOLE_PAGE = /<!doctype|<html[\s>]/i;

const inMarkup = async (text: string, dialect: string): Promise<EmbeddedCode> =>
  (await import('./components/markup-code.js')).embeddedCode(text, dialect);

export const typescript: ProfiledLanguage = {
  id: 'typescript',
  dialects: {
    '.ts': 'ts',
    '.mts': 'ts',
    '.cts': 'ts',
    '.tsx': 'tsx',
    '.d.ts': 'dts',
    '.d.mts': 'dts',
    '.d.cts': 'dts',
    '.js': 'js',
    '.mjs': 'js',
    '.cjs': 'js',
    '.jsx': 'jsx',
    '.vue': 'vue',
    '.svelte': 'svelte',
    '.astro': 'astro',
    '.mdx': 'mdx',
    '.component.html': 'angular',
  },
  sharedEndings: { '.html': (text) => (ANGULAR.test(text) && !WHOLE_PAGE.test(text) ? 'angular' : undefined) },
  names: {
    ts: 'typescript',
    tsx: 'typescript',
    dts: 'typescript',
    js: 'javascript',
    jsx: 'javascript',
    vue: 'vue',
    svelte: 'svelte',
    astro: 'astro',
    mdx: 'mdx',
    angular: 'angular',
  },
  loadExtractor: async () => (await import('./extract.js')).extract,
  hideValues: async (text, dialect) => (await import('./hide-values.js')).hideValues(text, dialect),
  embeddings: { vue: inMarkup, svelte: inMarkup, astro: inMarkup, mdx: inMarkup, angular: null },
  createModuleRules: async (host) => (await import('./modules/index.js')).createModuleRules(host),
  ownName: (path) => {
    if (path.endsWith('.html')) return baseName(path);
    return /\.(?:vue|svelte|astro)$/i.test(path) ? COMPONENT_NAME.exec(path)?.[1] : undefined;
  },
  sketch,
  supertypeWords,
  importWord,
  otherNames,
  isTestFile: (path) => TEST_FILE.test(path),
  testsRunning,
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'dts', text: prelude },
  profile,
};
