import type { Command } from 'commander';
import { Failure } from '../model/errors.js';
import type { Project, WorkOptions } from '../model/project.js';
import { patchOf } from '../query/rename/patch.js';
import { renameOf } from '../query/rename/rename.js';
import { renameNotes, renderConflicts, renderLeftOut, summaryOf } from '../render/answers/rename.js';
import { DEFAULT_BUDGET } from '../render/budget.js';
import { lines } from '../render/text.js';
import { notFoundNote } from '../tools/define.js';
import { withProject } from './common.js';
import { log, write } from './output.js';
import { withProgressBar } from './progress-bar.js';

export function addRenameCommand(program: Command): void {
  const command = program
    .command('rename')
    .summary('Print a rename as a patch')
    .description('Print the edits of a rename as a patch for `git apply`. Nothing is written.')
    .argument('<symbol>', 'a name, Type.member, an id or file:line')
    .argument('<name>', 'its new name')
    .action((symbol: string, name: string) =>
      withProject(command, async (project) => {
        const { result: rename, notes } = await withProgressBar((work) => fullRename(project, symbol, name, work));
        if (rename.status !== 'planned') throw new Failure(notFoundNote(rename));
        if (rename.conflicts.length > 0) throw new Failure(renderConflicts(rename, DEFAULT_BUDGET));
        await write(patchOf(project.root, rename.edits, rename.moves));
        log(lines(summaryOf(rename), renderLeftOut(rename, DEFAULT_BUDGET), notes, renameNotes(rename)));
      }),
    );
}

/** A question may be answered early, with a note that says so. A patch must not be. */
async function fullRename(project: Project, symbol: string, name: string, work: WorkOptions) {
  const asked = await renameOf(project, symbol, name, work);
  return asked.notes.length === 0 ? asked : renameOf(project, symbol, name, { ...work, complete: true });
}
