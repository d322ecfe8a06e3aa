import type { ToolSet } from './tool-set.js';

/** The sets that stand in for other servers, by their name in `--tools`. */
export const compatSets: Readonly<Record<string, () => Promise<ToolSet>>> = {};
