import type { ProfiledLanguage } from '../../resolve/index.js';
import { naming } from './naming.js';
import { conventions } from './conventions.js';
import prelude from './prelude.txt';
import { profile } from './profile.js';
import { unseenUses } from './unseen-uses.js';

export const rust: ProfiledLanguage = {
  id: 'rust',
  dialects: { '.rs': 'rust' },
  names: { rust: 'rust' },
  loadExtractor: async () => (await import('./extractor.js')).createExtractor(),
  createModuleRules: async (host) => new (await import('./modules.js')).RustModules(host),
  importsShapeModules: true,
  sketch: () => ({}),
  isTestFile: (path) => /(^|\/)(tests|benches)\/|(^|[/_])tests?\.rs$/.test(path),
  naming,
  unseenUses,
  conventions,
  prelude: { dialect: 'rust', text: prelude },
  profile,
};
