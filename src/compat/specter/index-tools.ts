import path from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../model/errors.js';
import type { Project } from '../../model/project.js';
import { ask, filledText } from '../shared/adapter.js';
import { relativePath } from '../shared/paths.js';
import type { CallContext } from '../tool-set.js';
import { commandTool } from './define.js';
import { fileAt, ofKind } from './symbols.js';

async function indexed(project: Project, context: CallContext) {
  const start = performance.now();
  const { files } = await project.refresh(context);
  return { success: true, project_root: project.root, indexed: files, time_ms: Math.round(performance.now() - start) };
}

export const indexTools = [
  commandTool(
    {
      name: 'set_project_root',
      description: 'Switch to the project in another folder.',
      input: z.object({ project_root: filledText.refine(path.isAbsolute, 'must be an absolute path') }),
    },
    async (args, context) => {
      // A server that was started outside any project has none yet.
      const before = await context.projects.current().catch(() => undefined);
      const project = await context.projects.switchTo(args.project_root);
      const report = await indexed(project, context);
      const { result: location } = await project.ask((graph) => graph.status().location, context);
      return { ...report, db_path: location ?? ':memory:', reindexed: project.root !== before?.root };
    },
  ),
  commandTool(
    {
      name: 'flush_file',
      description: 'Index one file now. Never needed: every answer reflects the latest writes.',
      input: z.object({ file_path: filledText }),
    },
    async (args, context) => {
      const start = performance.now();
      const { result } = await ask(context, (graph) => {
        const { file, warnings } = fileAt(graph, args.file_path);
        return {
          success: warnings.length === 0,
          symbols_indexed: ofKind(graph.symbolsIn(file)).length,
          error: warnings[0],
        };
      });
      return { ...result, time_ms: Math.round(performance.now() - start) };
    },
  ),
  commandTool(
    {
      name: 'index_project',
      description: 'Bring the index of the active project up to date. Never needed: every question does so.',
      input: z.object({ project_root: filledText }),
      aliases: { root: 'project_root' },
    },
    async (args, context) => {
      const project = await context.projects.current();
      if (relativePath(project.root, args.project_root) !== '') {
        throw new UsageError(`The active project root is ${project.root}. Call set_project_root to change it.`);
      }
      return { ...(await indexed(project, context)), reindexed: true };
    },
  ),
];
