import type { ToolSet } from './tool-set.js';

/** The sets that stand in for other servers, by their name in `--tools`. */
export const compatSets: Readonly<Record<string, () => Promise<ToolSet>>> = {
  specter: async () => (await import('./specter/index.js')).specterSet,
  ttsc: async () => (await import('./ttsc/index.js')).ttscSet,
  'ast-search': async () => (await import('./ast-search/index.js')).astSearchSet,
  skeletree: async () => (await import('./skeletree/index.js')).skeletreeSet,
  codesurface: async () => (await import('./codesurface/index.js')).codesurfaceSet,
};
