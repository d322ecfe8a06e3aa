import type { ProfiledLanguage } from '../../resolve/index.js';
import { conventions } from './conventions.js';
import { createIncludeRules } from './modules.js';
import { naming } from './naming.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { sketch } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

const TEST_FILE =
  /(^|\/)(tests?|testing|unit_?tests?)\/|(^|\/)test[-_][^/]*$|([-_.](unit|browser)?tests?|[a-z\d]Tests?)\.\w+$/;

/** A comment, a directive, a declaration or a row. Linker definitions, makefiles, PHP and assembly start otherwise. */
const STARTS_LIKE_C =
  /^(?:\/[/*]|#\s*(?:if|ifn?def|define|include|pragma|undef)\b|(?:template|namespace|static|case)\b|(?!procedure |function |\{\$)(?![\w.]+\s*[:+?]?=.*[^,;\s]\s*\n)[\w{["'.].*[,;(){}]\s*(?:\/[/*].*)?(?:\n|$))/;

const HEAD_LENGTH = 512;

function asFragment(text: string): string | undefined {
  return STARTS_LIKE_C.test(text.slice(0, HEAD_LENGTH).trimStart()) ? 'cFragment' : undefined;
}

export const cpp: ProfiledLanguage = {
  id: 'cpp',
  dialects: {
    '.c': 'c',
    '.h': 'header',
    '.C': 'cpp',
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
    '.tcc': 'cppHeader',
    '.cu': 'cpp',
    '.cuh': 'cppHeader',
    '.def': 'cFragment',
    '.inc': 'cFragment',
  },
  sharedEndings: { '.def': asFragment, '.inc': asFragment },
  names: { c: 'c', header: 'c/c++ header', cpp: 'c++', cppHeader: 'c++', cFragment: 'c/c++ header' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: createIncludeRules,
  sketch,
  isTestFile: (path) => TEST_FILE.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'cppHeader', text: prelude },
  profile,
};
