import { isRegistered } from '../../model/facts.js';
import type { Profile } from '../../resolve/core/profile.js';
import { lexically } from '../../resolve/names/scopes.js';
import { inRootSpace } from '../../resolve/names/top-level.js';
import { defineProfile } from '../../resolve/profile.js';
import { autoImported, autoImportKeys } from './rules/auto-imports.js';
import {
  instanceOfTypeOrFunction,
  isMember,
  mergedParts,
  unwrapNestedPromises,
  withProperties,
  withUnimported,
} from './rules/members.js';
import { describedModule, interopMember } from './rules/modules.js';
import { browserGlobal, inAngularTemplate } from './rules/registered.js';

export const profile: Profile = defineProfile({
  names: {
    lookUp: (search) =>
      isRegistered(search.name)
        ? inAngularTemplate(search)
        : (lexically(search) ?? autoImported(search) ?? browserGlobal(search.file, search.name)),
    // The extractor binds the names of its own file, which leaves the globals.
    atTopLevel: [inRootSpace],
    offers: autoImportKeys,
  },
  modules: {
    explicitExports: true,
    missingExport: interopMember,
    describePackage: describedModule,
    globHides: (name) => name === 'default',
  },
  types: {
    array: 'Array',
    string: 'String',
    root: 'Object',
    partsOf: mergedParts,
    instanceOf: instanceOfTypeOrFunction,
    refine: withProperties,
    ofBinary: (_operator, left, right) => (left === 'String' || right === 'String' ? 'String' : left),
  },
  members: { find: withUnimported, isMember, catchAll: '__member' },
  containers: {
    protocols: {
      awaited: [['__awaited']],
      element: [['__element']],
      indexed: [['__indexed']],
    },
    unwrap: unwrapNestedPromises,
  },
  library: { isInPrelude: () => false },
  links: { hasCompiler: true },
});
