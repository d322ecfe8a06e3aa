/** `impact` with `rename`. */
import type { RenameItem } from '../model/api.js';
import type { Project, WorkOptions } from '../model/project.js';
import { renameOf } from '../query/rename/rename.js';
import { renameNotes, renderRename } from '../render/answers/rename.js';
import { withCompleteness } from './completeness.js';
import { notFoundDraft } from './define.js';
import type { Draft } from './define.js';

export async function renameDraft(
  project: Project,
  symbol: string,
  newName: string,
  offset = 0,
  options?: WorkOptions,
): Promise<Draft<RenameItem>> {
  const { result: rename, notes } = await renameOf(project, symbol, newName, options);
  if (rename.status !== 'planned') return notFoundDraft(rename, notes, offset);
  const items = [
    ...rename.edits.map(({ file, line, col, old, text }): RenameItem => ({ role: 'edit', file, line, col, old, text })),
    ...rename.moves.map(({ from, to }): RenameItem => ({ role: 'move', file: from, line: 1, to })),
    ...rename.conflicts.map((conflict): RenameItem => ({ role: 'conflict', ...conflict })),
  ];
  const render = (budget: number) => renderRename(rename, budget, offset);
  const draft = withCompleteness({ render, items, offset, notes }, rename.completeness);
  return { ...draft, render, notes: [...notes, ...renameNotes(rename)] };
}
