import os from 'node:os';
import path from 'node:path';
import { isInside } from '../files/read.js';
import { groupBy } from '../model/groups.js';
import { paragraphs } from '../render/text.js';
import type { Change } from './change.js';
import type { Client } from './clients.js';
import type { Withheld } from './instructions.js';
import { configTargets, type Site } from './targets.js';
import { STARTER_PROMPT } from './texts.js';

const DONE: Record<Change['outcome'], string> = {
  create: 'Created',
  change: 'Changed',
  delete: 'Deleted',
  unchanged: 'Up to date:',
  refused: 'Left alone:',
};

function shortPath({ root, scope }: Site, file: string): string {
  if (scope === 'project' && isInside(root, file)) return path.relative(root, file).split(path.sep).join('/');
  return isInside(os.homedir(), file) ? path.join('~', path.relative(os.homedir(), file)) : file;
}

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '    ');
}

function plannedLine(site: Site, { target, action, outcome }: Change): string {
  const file = `${shortPath(site, target.file)} (${target.reader})`;
  if (outcome === 'create') return `Create ${file} with ${target.edit.what}`;
  if (outcome === 'delete') return `Delete ${file}, which holds nothing else`;
  return action === 'add' ? `Put ${target.edit.what} in ${file}` : `Remove ${target.edit.what} from ${file}`;
}

/** Files that get the same text are listed together above it. */
export function planText(site: Site, changes: readonly Change[]): string {
  const groups = groupBy(changes, ({ target, action }) => (action === 'add' ? target.edit.snippet : ''));
  return paragraphs(
    [...groups].flatMap(([snippet, group]) => [
      group.map((change) => plannedLine(site, change)).join('\n'),
      indented(snippet),
    ]),
  );
}

export function outcomeText(site: Site, { target, action, outcome, reason }: Change): string {
  const line = `${DONE[outcome]} ${shortPath(site, target.file)} (${target.reader})`;
  if (outcome !== 'refused') return line;
  if (action === 'remove') return `${line}, because ${reason}. Remove ${target.edit.what} by hand.`;
  return `${line}, because ${reason}. Add this by hand:\n\n${indented(target.edit.snippet)}\n`;
}

export function withheldText(site: Site, { file, reader, hides }: Withheld): string {
  const harm = `${hides.from} would read it instead of ${shortPath(site, hides.file)}`;
  return `No ${shortPath(site, file)} for ${reader}: ${harm}. ${reader} still gets the server's own instructions.`;
}

/** What `--print` shows. */
export function manualText(site: Site, clients: readonly Client[]): string {
  const configs = clients.flatMap((client) => {
    const { file, edit } = configTargets(site, client)[0]!;
    return [`${client.title}, in ${shortPath(site, file)}:`, edit.snippet, client[site.scope].note];
  });
  return paragraphs(configs, 'A first prompt for the agent:', STARTER_PROMPT);
}
