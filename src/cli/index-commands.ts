import { Option, type Command } from 'commander';
import { EXPORT_FORMATS } from '../library/export.js';
import { Trigpoint } from '../library/trigpoint.js';
import { Workspace } from '../library/workspace.js';
import type { ExportFormat } from '../model/api.js';
import type { RefreshReport, WorkOptions } from '../model/project.js';
import { statsText } from '../render/export/stats.js';
import { count, lines } from '../render/text.js';
import { commonFlags, integer, withFolderOperand, withProject, workspaceOptions } from './common.js';
import { log, print, printJson, write } from './output.js';
import { clearProgressBar, withProgressBar } from './progress-bar.js';

function withTrigpoint<Result>(
  command: Command,
  work: (trigpoint: Trigpoint, options: WorkOptions) => Promise<Result>,
): Promise<Result> {
  return withProject(command, (project) => withProgressBar((options) => work(new Trigpoint(project), options)));
}

export function refreshText({ files, added, changed, removed, milliseconds }: RefreshReport): string {
  const changes =
    added + changed + removed > 0 ? `${added} added, ${changed} changed, ${removed} removed` : 'no changes';
  return `Indexed ${count(files, 'file')} in ${(milliseconds / 1000).toFixed(1)} s (${changes}).`;
}

async function runIndex(_folder: unknown, _flags: unknown, command: Command): Promise<void> {
  const report = await withTrigpoint(command, (trigpoint, work) => trigpoint.index(work));
  await (commonFlags(command).json ? printJson(report) : print(refreshText(report)));
  for (const note of report.notes) log(note);
}

async function runStats(_folder: unknown, _flags: unknown, command: Command): Promise<void> {
  const stats = await withTrigpoint(command, (trigpoint, work) => trigpoint.stats(work));
  await (commonFlags(command).json ? printJson(stats) : print(statsText(stats)));
}

function runExport(_folder: unknown, { format, ...flags }: { format: ExportFormat }, command: Command): Promise<void> {
  return withTrigpoint(command, async (trigpoint, work) => {
    const notes: string[] = [];
    for await (const chunk of trigpoint.exportStream(format, {
      ...flags,
      ...work,
      onNote: (note) => notes.push(note),
    })) {
      clearProgressBar();
      await write(chunk);
    }
    for (const note of notes) log(note);
  });
}

async function runClean(flags: { this?: boolean; all?: boolean }, command: Command): Promise<void> {
  const { cleanCache } = await import('../indexer/index.js');
  const root = flags.this ? new Workspace(workspaceOptions(command)).root : undefined;
  const report = cleanCache({ root, all: flags.all });
  if (commonFlags(command).json) return printJson(report);
  const size = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const summary = `Removed ${count(report.removed.length, 'index', 'indexes')} (${size(report.bytes)}) from ${report.cacheFolder}.`;
  const hint = !flags.this && !flags.all && "Indexes in use are kept. Add --this for this repository's, or --all.";
  return print(
    lines(
      summary,
      report.removed.map((each) => `  ${each.root} (${size(each.bytes)})`),
      hint,
    ),
  );
}

export function addIndexCommands(program: Command): void {
  withFolderOperand(program.command('index'))
    .description('Bring the index up to date (every command does)')
    .action(runIndex);
  withFolderOperand(program.command('stats'))
    .description('Count files, symbols and edges, and list skipped files')
    .action(runStats);
  withFolderOperand(program.command('export'))
    .description('Print the graph, a ranked map or a diagram')
    .addOption(new Option('--format <format>', 'what to print').choices(EXPORT_FORMATS).default('jsonl'))
    .option('--budget <tokens>', 'json, md, mermaid: print the best-ranked part that fits', integer)
    .option('--path <folder>', 'md, mermaid: only this folder')
    .option('--symbol <name>', 'mermaid: the surroundings of this symbol')
    .option('--depth <n>', 'mermaid: how many calls away from the symbol', integer)
    .option('--tests', 'mermaid: draw tests too')
    .action(runExport);
  program
    .command('clean')
    .description('Remove the indexes of repositories that are gone or long unused')
    .option('--this', "remove this repository's index too")
    .option('--all', 'remove every index')
    .action(runClean);
}
