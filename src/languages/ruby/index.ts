import type { ProfiledLanguage } from '../../resolve/index.js';
import { conventions } from './conventions.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { otherNames, sketch } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

const TEST_FILE = /(^|\/)(tests?|spec|features\/(support|step_definitions))\/|_(test|spec)\.rb$/;

export const ruby: ProfiledLanguage = {
  id: 'ruby',
  dialects: { '.rb': 'ruby', '.rake': 'ruby', '.ru': 'ruby', '.gemspec': 'ruby', '.jbuilder': 'ruby' },
  names: { ruby: 'ruby' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: async (host) => (await import('./modules.js')).createRubyModuleRules(host),
  sketch,
  otherNames,
  isTestFile: (path) => TEST_FILE.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'ruby', text: prelude },
  profile,
};
