import type { ProfiledLanguage } from '../../resolve/index.js';
import { naming } from './naming.js';
import { conventions } from './conventions.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { razorClassName } from './razor/files.js';
import { otherNames, sketch, supertypeWords } from './sketch.js';
import { unseenUses } from './unseen-uses.js';

/** A folder such as `test`, `Shop.Tests`, `Shop.UnitTests` or `Shop.Tests.Api`, or a file such as `CartTests.cs`. */
const TEST_FILE = /(^|\/)(tests?|([^/]*\.)?(\w*Tests|Test|Specs)(\.[^/]*)?)\/|Tests\.cs$/;

export const csharp: ProfiledLanguage = {
  id: 'csharp',
  dialects: { '.cs': 'csharp', '.razor': 'razor', '.cshtml': 'cshtml' },
  names: { csharp: 'csharp', razor: 'razor', cshtml: 'razor' },
  ownName: razorClassName,
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  embeddings: { razor: null, cshtml: null },
  createModuleRules: async (host) => (await import('./modules.js')).createCSharpModuleRules(host),
  sketch,
  supertypeWords,
  otherNames,
  isTestFile: (path) => TEST_FILE.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'csharp', text: prelude },
  profile,
};
