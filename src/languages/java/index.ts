import type { ProfiledLanguage } from '../../resolve/index.js';
import { isTestFile } from '../shared/jvm/tests.js';
import { unseenUses } from '../shared/jvm/unseen-uses.js';
import { naming } from './naming.js';
import { conventions } from './conventions.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { otherNames, sketch, supertypeWords } from './sketch.js';

export const java: ProfiledLanguage = {
  id: 'java',
  dialects: { '.java': 'java' },
  names: { java: 'java' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: async (host) => (await import('../shared/jvm/modules.js')).createJvmModuleRules(host),
  sketch,
  supertypeWords,
  otherNames,
  isTestFile,
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'java', text: prelude },
  profile,
};
