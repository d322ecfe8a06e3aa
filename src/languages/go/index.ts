import type { ProfiledLanguage } from '../../resolve/index.js';
import { folderOf } from '../../model/paths.js';
import { conventions } from './conventions.js';
import { createGoModuleRules, packageSpace } from './modules.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { otherNames, sketch } from './sketch.js';
import { testsRunning } from './tests.js';
import { unseenUses } from './unseen-uses.js';

export const go: ProfiledLanguage = {
  id: 'go',
  dialects: { '.go': 'go' },
  names: { go: 'go' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: createGoModuleRules,
  spaceOf: (path, outline) => packageSpace(folderOf(path), outline.space ?? ''),
  sketch,
  otherNames,
  isTestFile: (path) => path.endsWith('_test.go') || /(^|\/)testdata\//.test(path),
  testsRunning,
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'go', text: prelude },
  profile,
};
