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
  'Trigpoint is a map of this repository, always current and resolved like a compiler. Use it before grep or reading ' +
  'files: one call replaces many, and what it lists needs no checking. Start with explore for how something works, ' +
  'trace for who uses it, impact around an edit. Name a symbol as save, Store.save, src/store.ts#Store.save or ' +
  'src/store.ts:41. Answers say what they leave out. Every tool takes budget (tokens, default 2000) and root ' +
  '(another worktree).';
