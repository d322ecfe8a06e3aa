import { UsageError } from '../model/errors.js';
import type { Project, RefreshReport, WorkOptions } from '../model/project.js';
import { statsOf, type Stats } from '../query/export/stats.js';
import { tools } from '../tools/index.js';
import type { Answer } from '../tools/tool.js';
import type { Asking, ToolArguments, ToolName } from './arguments.js';
import { chooseByName } from './choose.js';
import { exportChunks, type ExportFormat, type ExportOptions } from './export.js';

/** An open repository. Every method first brings the index up to date. */
export class Trigpoint {
  /** The real, absolute path. */
  readonly root: string;
  private openProject: Project | undefined;

  constructor(project: Project) {
    this.root = project.root;
    this.openProject = project;
  }

  async ask<Name extends ToolName>(tool: Name, ...[args, options]: Asking<ToolArguments[Name]>): Promise<Answer> {
    return chooseByName('tool', tool, tools).run(this.project, { ...args }, options);
  }

  /** Indexes and settles everything, with no deadline. */
  async index(options?: WorkOptions): Promise<RefreshReport> {
    return this.project.refresh({ ...options, complete: true });
  }

  async stats(options?: WorkOptions): Promise<Stats> {
    const { result, notes } = await this.project.ask(statsOf, { ...options, complete: true });
    return { ...result, notes: [...new Set([...result.notes, ...notes])] };
  }

  async export(format: ExportFormat, options?: ExportOptions): Promise<string> {
    if (format === 'scip') throw new UsageError('The format scip is binary. Use exportStream.');
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.exportStream(format, options)) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  }

  /** The same as bytes in chunks, for `scip` and for an export too large for one string. */
  exportStream(format: ExportFormat, options?: ExportOptions): AsyncIterable<Uint8Array> {
    return exportChunks(this.project, format, options);
  }

  async close(): Promise<void> {
    const project = this.openProject;
    this.openProject = undefined;
    await project?.close();
  }

  private get project(): Project {
    if (this.openProject === undefined) throw new UsageError(`${this.root} has been closed. Open it again.`);
    return this.openProject;
  }
}
