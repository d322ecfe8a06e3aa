import type { Graph } from '../model/graph.js';
import type { Project, WorkOptions } from '../model/project.js';
import { jsonLines } from '../render/export/jsonl.js';
import { unknownChoice } from './choose.js';
import { Spool } from './spool.js';

export const EXPORT_FORMATS = ['jsonl'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions extends WorkOptions {
  /** Is told what the export leaves out. */
  onNote?: (note: string) => void;
}

type Writer = (graph: Graph, options: ExportOptions, notes: string[]) => Iterable<string>;

const WRITERS: Record<ExportFormat, Writer> = {
  jsonl: (graph, _options, notes) => jsonLines(graph, notes),
};

/** The export of one fully settled state of the index, as UTF-8 in chunks. */
export async function* exportChunks(
  project: Project,
  format: ExportFormat,
  options: ExportOptions = {},
): AsyncGenerator<Uint8Array> {
  if (!EXPORT_FORMATS.includes(format)) throw unknownChoice('format', format, EXPORT_FORMATS);
  const spool = new Spool();
  const write = (graph: Graph): string[] => {
    const notes: string[] = [];
    spool.fill(WRITERS[format](graph, options, notes));
    const { skipped } = graph.status();
    if (skipped.length > 0) notes.push(`Files skipped: ${skipped.length}. \`trigpoint stats\` lists them.`);
    return notes;
  };
  try {
    const { signal, onProgress } = options;
    const { result, notes } = await project.ask(write, { signal, onProgress, complete: true });
    for (const note of [...notes, ...result]) options.onNote?.(note);
    yield* spool.read();
  } finally {
    spool.dispose();
  }
}
