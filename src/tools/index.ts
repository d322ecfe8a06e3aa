import { exploreTool } from './explore.js';
import { findTool } from './find.js';
import { impactTool } from './impact.js';
import { outlineTool } from './outline.js';
import { overviewTool } from './overview.js';
import { searchTool } from './search.js';
import { showTool } from './show.js';
import type { Tool } from './tool.js';
import { traceTool } from './trace.js';

export const tools: readonly Tool[] = [
  overviewTool,
  findTool,
  outlineTool,
  showTool,
  traceTool,
  impactTool,
  exploreTool,
  searchTool,
];

/** The first 512 characters stand alone: some clients show no more. */
export const instructions =
  'A current map of this repository. Before grep or reading files, ask it how code works or fails (explore), who uses ' +
  'it (trace) or what an edit touches (impact). Answers quote source and list what is unresolved: do not grep or read ' +
  'that again. Grep is as good for one exact string, and better for ignored files. Name symbols as save, Store.save or ' +
  'src/store.ts:41. budget is in tokens; root is another worktree.';
