import type { ProfiledLanguage } from '../../resolve/index.js';
import { conventions } from './conventions.js';
import { createPythonModuleRules } from './modules.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { testsRunning } from './pytest.js';
import { unseenUses } from './unseen-uses.js';

export const python: ProfiledLanguage = {
  id: 'python',
  dialects: { '.py': 'python', '.pyw': 'python', '.pyi': 'stub', '.ipynb': 'notebook' },
  names: { python: 'python', stub: 'python', notebook: 'notebook' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  embeddings: { notebook: async (text) => (await import('./notebook.js')).embeddedCode(text) },
  createModuleRules: createPythonModuleRules,
  sketch: () => ({ offers: [] }),
  // The language calls the other special methods without naming them.
  otherNames: ({ name }) => (/^__(?!init__|new__)\w+__$/.test(name) ? undefined : { nearby: ['cls', '__class__'] }),
  isTestFile: (path) => /(^|\/)(tests?\/|test_[^/]*$|[^/]*_test\.py$|tests\.py$|conftest\.py$)/.test(path),
  testsRunning,
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'python', text: prelude },
  profile,
};
