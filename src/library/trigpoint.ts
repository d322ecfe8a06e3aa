import type * as api from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Project } from '../model/project.js';
import { statsOf } from '../query/export/stats.js';
import { tools } from '../tools/index.js';
import { chooseByName } from './choose.js';
import { exportChunks } from './export.js';

export class Trigpoint implements api.Trigpoint {
  readonly root: string;
  private openProject: Project | undefined;

  constructor(project: Project) {
    this.root = project.root;
    this.openProject = project;
  }

  async ask<Name extends api.ToolName>(
    tool: Name,
    ...[args, options]: api.AskParameters<api.ToolArguments[Name]>
  ): Promise<api.ToolAnswer<Name>> {
    // `defineTool` checks each tool's items against its name.
    return (await chooseByName('tool', tool, tools).run(this.project, { ...args }, options)) as api.ToolAnswer<Name>;
  }

  async index(options?: api.WorkOptions): Promise<api.RefreshReport> {
    return this.project.refresh({ ...options, complete: true });
  }

  async stats(options?: api.WorkOptions): Promise<api.Stats> {
    const { result, notes } = await this.project.ask(statsOf, { ...options, complete: true });
    return { ...result, notes: [...new Set([...result.notes, ...notes])] };
  }

  async export(format: api.ExportFormat, options?: api.ExportOptions): Promise<string> {
    if (format === 'scip') throw new UsageError('The format scip is binary. Use exportStream.');
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.exportStream(format, options)) chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  }

  exportStream(format: api.ExportFormat, options?: api.ExportOptions): AsyncIterable<Uint8Array> {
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
