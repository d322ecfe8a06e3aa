import type { ProfiledLanguage } from '../../resolve/index.js';
import { conventions } from './conventions.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { otherNames, sketch, supertypeWords } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

const TEST_FILE = /(^|\/)([Tt]ests?|spec)\/|(Test|TestCase|Cest)\.php$/;

export const php: ProfiledLanguage = {
  id: 'php',
  dialects: { '.php': 'php', '.phtml': 'php' },
  names: { php: 'php' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: async (host) => (await import('./modules.js')).createPhpModuleRules(host),
  sketch,
  supertypeWords,
  otherNames,
  isTestFile: (path) => TEST_FILE.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'php', text: prelude },
  profile,
};
