import { Option, type Command } from 'commander';
import { Failure } from '../model/errors.js';
import type { InitFlags } from '../setup/index.js';
import { collectList, withWorkspace, workspaceOptions } from './common.js';
import { refreshText } from './index-commands.js';
import { print } from './output.js';
import { withProgressBar } from './progress-bar.js';

async function confirm(question: string, usual: boolean): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const stopped = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
  const asked = terminal.question(`${question} ${usual ? '[Y/n]' : '[y/N]'} `).catch(() => undefined);
  const answer = (await Promise.race([asked, stopped]))?.trim();
  terminal.close();
  if (answer === undefined) throw new Failure('Stopped. Nothing was written.');
  return answer === '' ? usual : /^y/i.test(answer);
}

async function runInit(flags: InitFlags, command: Command): Promise<void> {
  const { init } = await import('../setup/index.js');
  await withWorkspace(workspaceOptions(command), (workspace) =>
    init(flags, {
      root: (flags.user || flags.print) && !workspace.hasRoot ? undefined : workspace.root,
      say: print,
      confirm: process.stdin.isTTY ? confirm : undefined,
      async index() {
        const project = await workspace.current();
        const report = await withProgressBar((work) => project.refresh({ ...work, complete: true }));
        return [refreshText(report), ...report.notes].join('\n');
      },
    }),
  );
}

export function addInitCommand(program: Command): void {
  const clients = 'claude, codex, cursor, vscode, gemini, windsurf, opencode, zed or all (default: those in use)';
  program
    .command('init')
    .description('Register the server with your agents')
    .option('--client <names>', clients, collectList)
    .option('--user', "change the user's configuration, not the project's")
    .option('-y, --yes', 'ask nothing')
    .option('--dry-run', 'show what would change, and write nothing')
    .addOption(
      new Option('--print', 'print the configuration and a first prompt, and write nothing').conflicts('remove'),
    )
    .option('--remove', 'undo what init did')
    .option('--instructions', 'add a block on the tools to AGENTS.md or its like (default with --yes)')
    .option('--no-instructions', 'leave those files alone')
    .option('--hook', 'add git hooks that warm the index')
    .option('--no-hook', 'leave the hooks alone (default with --yes)')
    .action(runInit);
}
