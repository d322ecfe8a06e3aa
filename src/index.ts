// The library. `model/api.ts` declares it for users.
import { openProject } from './indexer/index.js';
import { currentFolderAsRoot, discoverRoot } from './library/root.js';
import { Trigpoint } from './library/trigpoint.js';
import type * as api from './model/api.js';

export { Failure, UsageError } from './model/errors.js';

export const open: typeof api.open = async ({ root, ...options } = {}) =>
  new Trigpoint(await openProject(discoverRoot(root) ?? currentFolderAsRoot(), options));
