import { InvalidArgumentError, type Command } from 'commander';
import { Workspace, type WorkspaceOptions } from '../library/workspace.js';
import { UsageError } from '../model/errors.js';
import type { Project } from '../model/project.js';

const FAILED = 1;
export const WRONG_CALL = 2;

export function exitStatusOf(error: unknown): number {
  return error instanceof UsageError ? WRONG_CALL : FAILED;
}

/** The flags that every command takes. */
interface CommonFlags {
  root?: string;
  compiler: boolean;
  exclude?: string[];
  includeSubmodules?: boolean;
  allow?: string[];
  json?: boolean;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectList(value: string, earlier: string[] = []): string[] {
  const entries = value.split(',').map((entry) => entry.trim());
  return [...earlier, ...entries.filter(Boolean)];
}

export function integer(value: string): number {
  if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}

export function addCommonFlags(program: Command): void {
  program
    .option('--root <dir>', 'the repository (default: the one around the current folder)')
    .option('--no-compiler', "leave out TypeScript's checker and its stored answers")
    .option('--exclude <patterns>', 'files to leave out, as in .gitignore (comma list, repeatable)', collectList)
    .option('--include-submodules', 'index git submodules too')
    .option('--allow <dir>', "let a tool's `root` name any project under this folder (repeatable)", collect)
    .option('--json', 'print JSON instead of text');
}

/** Lets a command that has no other operand take the root as one. */
export function withFolderOperand(command: Command): Command {
  return command.argument('[folder]', 'the same as --root').hook('preAction', ({ args: [folder] }) => {
    if (folder !== undefined) command.setOptionValue('root', folder);
  });
}

export function commonFlags(command: Command): CommonFlags {
  return command.optsWithGlobals<CommonFlags>();
}

export function workspaceOptions(command: Command): WorkspaceOptions {
  const { root, compiler, exclude, includeSubmodules, allow } = commonFlags(command);
  return { root, compiler, exclude, includeSubmodules, allow };
}

export async function withWorkspace<Result>(
  options: WorkspaceOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const workspace = new Workspace(options);
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}

export function withProject<Result>(command: Command, work: (project: Project) => Promise<Result>): Promise<Result> {
  return withWorkspace(workspaceOptions(command), async (workspace) => work(await workspace.current()));
}
