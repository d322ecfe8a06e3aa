import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { untilStopped } from '../library/signals.js';
import { commonFlags, integer, withFolderOperand, withWorkspace, workspaceOptions } from './common.js';
import { log, print, printJson } from './output.js';
import { withProgressBar } from './progress-bar.js';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

function portNumber(value: string): number {
  const port = integer(value);
  if (port < 0 || port > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return port;
}

/** Other users can read a command line, so the browser gets a private file that leads to the address. */
function openBrowser(url: string): void {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'trigpoint-view-'));
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  const page = path.join(folder, 'open.html');
  fs.writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">`, { mode: 0o600 });
  spawn(OPENERS[process.platform] ?? 'xdg-open', [page], { stdio: 'ignore', detached: true })
    .on('error', () => log('No browser could be started. Open the address yourself.'))
    .unref();
}

function runView(_folder: unknown, flags: { port: number; open: boolean }, command: Command): Promise<void> {
  return withWorkspace({ ...workspaceOptions(command), idleWork: true }, async (workspace) => {
    const { startViewer } = await import('../viewer/index.js');
    const project = await workspace.current();
    const { url, close } = await startViewer(project, flags.port);
    try {
      await withProgressBar((work) => project.refresh(work));
      const stopped = untilStopped();
      await (commonFlags(command).json ? printJson({ url }) : print(url));
      if (process.stdout.isTTY) log(`Showing ${project.root}. Press Ctrl+C to stop.`);
      if (process.stdout.isTTY && flags.open) openBrowser(url);
      await stopped;
    } finally {
      await close();
    }
  });
}

export function addViewCommand(program: Command): void {
  withFolderOperand(program.command('view'))
    .description('Show the graph in a browser, on loopback')
    .option('--port <n>', 'the port; 0 takes any free one', portNumber, 0)
    .option('--no-open', 'only print the address')
    .action(runView);
}
