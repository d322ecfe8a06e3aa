import type { ProfiledLanguage } from '../../resolve/index.js';
import { naming } from './naming.js';
import { conventions } from './conventions.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { otherNames, sketch, supertypeWords } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

/** Maven's and Gradle's test source sets, such as `src/test` and `src/integrationTest`. */
const TEST_SOURCE_SET = /(^|\/)src\/(test\w*|\w+Test|it)\//;
const MAIN_SOURCE_SET = /(^|\/)src\/main\//;
const TEST_BY_NAME = /(^|\/)(tests?|javatests)\/|(Tests?|[a-z]IT|TestCase)\.java$/;

export const java: ProfiledLanguage = {
  id: 'java',
  dialects: { '.java': 'java' },
  names: { java: 'java' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: async (host) => (await import('./modules.js')).createJavaModuleRules(host),
  sketch,
  supertypeWords,
  otherNames,
  isTestFile: (path) => TEST_SOURCE_SET.test(path) || (!MAIN_SOURCE_SET.test(path) && TEST_BY_NAME.test(path)),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'java', text: prelude },
  profile,
};
