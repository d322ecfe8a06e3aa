import type { ExportFormat, ExportOptions } from '../model/api.js';
import { UsageError } from '../model/errors.js';
import type { Graph } from '../model/graph.js';
import type { Project } from '../model/project.js';
import { jsonDocument, jsonLines } from '../render/export/json.js';
import { rankedMap } from '../render/export/markdown.js';
import { mermaidDiagram } from '../render/export/mermaid.js';
import { checkArguments } from '../tools/arguments.js';
import { unknownChoice } from './choose.js';
import { Spool } from './spool.js';

export const EXPORT_FORMATS: readonly ExportFormat[] = ['jsonl', 'json', 'md', 'mermaid', 'scip'];

type Write = (graph: Graph, choice: ExportOptions, notes: string[]) => Iterable<string | Uint8Array>;

interface Writer {
  takes: readonly string[];
  load(): Write | Promise<Write>;
}

const CHOICES = {
  budget: { type: 'integer', minimum: 1 },
  path: { type: 'string' },
  symbol: { type: 'string' },
  depth: { type: 'integer', minimum: 1, maximum: 5 },
  tests: { type: 'boolean' },
} as const;

const WRITERS: Record<ExportFormat, Writer> = {
  jsonl: { takes: [], load: () => (graph, _choice, notes) => jsonLines(graph, notes) },
  json: { takes: ['budget'], load: () => jsonDocument },
  md: { takes: ['budget', 'path'], load: () => (graph, choice) => [rankedMap(graph, choice)] },
  mermaid: { takes: Object.keys(CHOICES), load: () => (graph, choice) => [mermaidDiagram(graph, choice)] },
  scip: { takes: [], load: async () => (await import('../render/export/scip.js')).scipIndex },
};

function checkChoice(format: ExportFormat, options: ExportOptions): ExportOptions {
  if (!EXPORT_FORMATS.includes(format)) throw unknownChoice('format', format, EXPORT_FORMATS);
  const choice = checkArguments(CHOICES, [], { ...options });
  const stray = Object.keys(choice).find((name) => !WRITERS[format].takes.includes(name));
  if (stray !== undefined) {
    const others = EXPORT_FORMATS.filter((other) => WRITERS[other].takes.includes(stray));
    throw new UsageError(`The format ${format} takes no "${stray}". These do: ${others.join(', ')}.`);
  }
  if (choice.symbol === undefined ? choice.depth !== undefined : choice.path !== undefined) {
    throw new UsageError('A diagram is of a "path", or of a "symbol" to a "depth". Give one or the other.');
  }
  return choice;
}

/** The export of one fully settled state of the index, in chunks. Text is UTF-8. */
export async function* exportChunks(
  project: Project,
  format: ExportFormat,
  options: ExportOptions = {},
): AsyncGenerator<Uint8Array> {
  const choice = checkChoice(format, options);
  const piecesOf = await WRITERS[format].load();
  const spool = new Spool();
  const write = (graph: Graph): string[] => {
    const { skipped, notes: faults } = graph.status();
    const notes = [...faults];
    spool.fill(piecesOf(graph, choice, notes));
    if (skipped.length > 0) notes.push(`Files skipped: ${skipped.length}. \`trigpoint stats\` lists them.`);
    return notes;
  };
  try {
    const { signal, onProgress } = options;
    const { result, notes } = await project.ask(write, { signal, onProgress, complete: true });
    for (const note of new Set([...notes, ...result])) options.onNote?.(note);
    yield* spool.read();
  } finally {
    spool.dispose();
  }
}
