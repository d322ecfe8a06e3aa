import { openProject } from './indexer/index.js';
import { currentFolderAsRoot, discoverRoot } from './library/root.js';
import { Trigpoint } from './library/trigpoint.js';
import type { ProjectOptions } from './model/project.js';

export type { Direction, ToolArguments, ToolName } from './library/arguments.js';
export type { ExportFormat, ExportOptions } from './library/export.js';
export { Failure, UsageError } from './model/errors.js';
export type { Progress, ProjectOptions, RefreshReport, WorkOptions } from './model/project.js';
export type { Confidence, EdgeKind, SymbolKind } from './model/symbols.js';
export type { GraphRecord } from './query/export/records.js';
export type { Stats } from './query/export/stats.js';
export type { Answer, Item } from './tools/tool.js';
export type { Trigpoint };

export interface OpenOptions extends ProjectOptions {
  /** The folder of the repository. Without it, the root is found as on the command line. */
  root?: string;
}

/** Opens a repository. No indexing is done before the first question. */
export async function open({ root, ...options }: OpenOptions = {}): Promise<Trigpoint> {
  return new Trigpoint(await openProject(discoverRoot(root) ?? currentFolderAsRoot(), options));
}
