import type { ProfiledLanguage } from '../../resolve/index.js';
import { conventions } from './conventions.js';
import { createIncludeRules } from './modules.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { unseenUses } from './unseen-uses.js';

const TEST_FILE =
  /(^|\/)(tests?|testing|unit_?tests?)\/|(^|\/)test[-_][^/]*$|([-_.](unit|browser)?tests?|[a-z\d]Tests?)\.\w+$/;

export const cpp: ProfiledLanguage = {
  id: 'cpp',
  dialects: {
    '.c': 'c',
    '.h': 'header',
    '.cc': 'cpp',
    '.cpp': 'cpp',
    '.cxx': 'cpp',
    '.c++': 'cpp',
    '.hh': 'cppHeader',
    '.hpp': 'cppHeader',
    '.hxx': 'cppHeader',
    '.h++': 'cppHeader',
    '.inl': 'cppHeader',
    '.ipp': 'cppHeader',
    '.tpp': 'cppHeader',
  },
  names: { c: 'c', header: 'c/c++ header', cpp: 'c++', cppHeader: 'c++' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: createIncludeRules,
  sketch: () => ({}),
  isTestFile: (path) => TEST_FILE.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'cppHeader', text: prelude },
  profile,
};
