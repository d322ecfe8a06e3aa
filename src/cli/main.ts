import { Command, CommanderError } from 'commander';
import { Failure, messageOf, UsageError } from '../model/errors.js';
import { addCommonFlags, exitStatusOf, WRONG_CALL } from './common.js';
import { addIndexCommands } from './index-commands.js';
import { addInitCommand } from './init-command.js';
import { log, OutputClosed } from './output.js';
import { clearProgressBar } from './progress-bar.js';
import { addRenameCommand } from './rename-command.js';
import { addServerCommands, chosenToolSets } from './server-commands.js';
import { addToolCommands, normaliseToolFlags } from './tool-commands.js';
import { addTreeCommand } from './tree-command.js';
import { addViewCommand } from './view-command.js';

async function run(argv: string[]): Promise<void> {
  const program = new Command('trigpoint')
    .description('A map of a codebase for AI coding agents.')
    .version(PACKAGE_VERSION)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text) => log(text.replace(/^error: /, '').trimEnd()) })
    .showHelpAfterError('Add --help to see the choices.')
    .exitOverride();
  addCommonFlags(program);
  addToolCommands(program.commandsGroup('Questions:'));
  addRenameCommand(program);
  addTreeCommand(program);
  addServerCommands(program.commandsGroup('Agents:'), await chosenToolSets(argv));
  addInitCommand(program);
  addIndexCommands(program.commandsGroup('The index:'));
  addViewCommand(program);
  await program.parseAsync(normaliseToolFlags(argv), { from: 'user' });
}

/** Tells the user what went wrong, and gives the exit status. */
function report(error: unknown): number {
  clearProgressBar();
  if (error instanceof OutputClosed) return 0;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (error instanceof UsageError || error instanceof Failure) log(error.message);
  else if (process.env.TRIGPOINT_DEBUG && error instanceof Error) log(error.stack ?? error.message);
  else log(`${messageOf(error)} (set TRIGPOINT_DEBUG=1 to see where this arose)`);
  return exitStatusOf(error);
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

export async function main(argv: string[]): Promise<never> {
  // A failed write is reported to the writer.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.on('uncaughtException', (error) => process.exit(report(error)));
  try {
    await run(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  process.exit();
}
