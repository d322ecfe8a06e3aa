import { Option, type Command } from 'commander';
import type { TreeRequest } from '../search/trees.js';
import { QUERY_FORMS } from '../search/types.js';
import { commonFlags, withWorkspace, workspaceOptions } from './common.js';
import { log, print, printJson } from './output.js';

export function addTreeCommand(program: Command): void {
  const command = program
    .command('tree')
    .description('Print the syntax tree of a file, for writing a search query')
    .argument('<file>', 'relative to the root; file:12-30 is the same as --lines')
    .option('--lines <range>', 'only these lines: 12 or 12-30')
    .option('--lang <lang>', 'the language, where the ending misleads')
    .addOption(new Option('--form <form>', 'the kind of query whose node names to use').choices(QUERY_FORMS))
    .action(async (operand: string, flags: TreeRequest) => {
      const [, file = operand, lines = flags.lines] = /^(.+):(\d+(?:-\d+)?)$/.exec(operand) ?? [];
      const { treeOfFile } = await import('../search/trees.js');
      const result = await withWorkspace(workspaceOptions(command), ({ root }) =>
        treeOfFile(root, file, { ...flags, lines }),
      );
      if (commonFlags(command).json) return printJson(result);
      if (result.problem) log(`${file} has a ${result.problem}.`);
      if (result.problem && result.tree === '') process.exitCode = 1;
      return print(result.tree);
    });
}
