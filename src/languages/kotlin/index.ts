import type { ProfiledLanguage } from '../../resolve/index.js';
import { isTestFile } from '../shared/jvm/tests.js';
import { unseenUses } from '../shared/jvm/unseen-uses.js';
import { conventions } from './conventions.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { fileClassOf, otherNames, sketch } from './sketch.js';

export const kotlin: ProfiledLanguage = {
  id: 'kotlin',
  dialects: { '.kt': 'kotlin', '.kts': 'kotlin' },
  names: { kotlin: 'kotlin' },
  ownName: fileClassOf,
  loadExtractor: async () => (await import('./extractor.js')).extract,
  createModuleRules: async (host) => (await import('../shared/jvm/modules.js')).createJvmModuleRules(host),
  sketch,
  otherNames,
  isTestFile,
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'kotlin', text: prelude },
  profile,
};
