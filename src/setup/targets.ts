import fs from 'node:fs';
import path from 'node:path';
import { findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import { findWorkTree } from '../files/work-tree.js';
import { isInside } from '../library/root.js';
import { groupBy } from '../model/groups.js';
import type { Target } from './change.js';
import type { Client, Places } from './clients.js';
import { destinationOf, readText } from './files.js';
import { instructionsEdit } from './formats/block.js';
import { Uneditable, type Edit, type Launch } from './formats/edit.js';
import { parseObject } from './formats/json-text.js';
import { shellCommand } from './launcher.js';
import { INSTRUCTIONS } from './texts.js';

/** Where the set-up goes, and how Trigpoint is started. */
export type Site = { launcher: Launch } & ({ scope: 'project'; root: string } | { scope: 'user'; root?: string });

/** The root is left to discovery where that finds it, so that each worktree that has the file serves itself. */
export function serverLaunch(site: Site, rootVariable?: string): Launch {
  const { command, args } = site.launcher;
  if (site.scope === 'user') return { command, args: [...args, 'serve'] };
  const root = rootVariable ?? (findWorkTree(site.root)?.top === site.root ? undefined : site.root);
  return { command, args: [...args, 'serve', ...(root === undefined ? [] : ['--root', root])] };
}

function placesOf(site: Site, client: Client): Places {
  const places = client[site.scope];
  const absolute = (file: string): string => path.resolve(site.root ?? '', file);
  return {
    ...places,
    config: places.config.map(absolute),
    instructions: places.instructions.map(absolute),
    newInstructions: places.newInstructions && absolute(places.newInstructions),
  };
}

function isFile(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isFile();
}

/** A cloned repository can hold links to any file of the user's. */
function targetAt(site: Site, named: string, reader: string, edit: Edit): Target {
  const file = destinationOf(named);
  const escapes = site.scope === 'project' && !isInside(file, site.root);
  if (escapes) return { file: named, reader, edit, barred: `it is a link to ${file}, outside the project` };
  return { file, reader, edit, mode: site.scope === 'user' ? 0o600 : undefined };
}

/** The files that the client may have its servers in, the one to write first. */
export function configTargets(site: Site, client: Client): Target[] {
  const { config } = placesOf(site, client);
  const edit = client.edit(serverLaunch(site, client.rootVariable));
  const files = new Set([
    ...config.filter(isFile),
    ...config.filter((file) => fs.existsSync(path.dirname(file))),
    ...config,
  ]);
  return [...files].map((file) => targetAt(site, file, client.title, edit));
}

/** CLAUDE.md often only imports AGENTS.md. */
function throughImport(file: string): string {
  const imported = path.join(path.dirname(file), 'AGENTS.md');
  return isFile(imported) && /^@(?:\.\/)?AGENTS\.md\s*$/m.test(fs.readFileSync(file, 'utf8')) ? imported : file;
}

/** A file that does not parse sets nothing. It is reported when the server is to go into it. */
function settingIn(file: string, keys: readonly string[]): unknown {
  try {
    const setting = findNodeAtLocation(parseObject(readText(file) ?? '{}'), [...keys]);
    return setting && getNodeValue(setting);
  } catch (error) {
    if (error instanceof Uneditable) return undefined;
    throw error;
  }
}

/** The files of instructions that the client is set to read instead of its own. A project's setting comes first. */
function configuredInstructions(site: Site, client: Client): string[] {
  const { config, instructions } = placesOf(site, client);
  if (client.instructionsSetting === undefined) return [];
  for (const file of [...config, ...client.user.config]) {
    const names = [settingIn(file, client.instructionsSetting)]
      .flat()
      .map(String)
      .filter((name) => /^[\w.-]+\.md$/i.test(name));
    if (names.length > 0) return names.map((name) => path.join(path.dirname(instructions[0]!), name));
  }
  return [];
}

function instructionFiles(site: Site, client: Client, which: 'read' | 'all'): string[] {
  const places = placesOf(site, client);
  const configured = configuredInstructions(site, client);
  const instructions = configured.length > 0 && which === 'read' ? configured : [...configured, ...places.instructions];
  const newInstructions = places.newInstructions ?? instructions[0];
  const existing = instructions.filter(isFile);
  if (which === 'all') return [...existing, ...existing.map(throughImport)];
  if (existing[0] !== undefined) return [throughImport(existing[0])];
  return newInstructions === undefined ? [] : [newInstructions];
}

/** One target for each file: those that the clients read now, or all that they could. */
export function instructionTargets(site: Site, clients: readonly Client[], which: 'read' | 'all'): Target[] {
  const command = shellCommand(site.launcher);
  const fallback = command === 'trigpoint' ? '' : `\nIf \`trigpoint\` is not on the PATH, it is \`${command}\`.`;
  const edit = instructionsEdit(INSTRUCTIONS + fallback);
  const targets = clients.flatMap((client) =>
    instructionFiles(site, client, which).map((file) => targetAt(site, file, client.title, edit)),
  );
  return Array.from(groupBy(targets, (target) => target.file).values(), (same) => ({
    ...same[0]!,
    reader: [...new Set(same.map((target) => target.reader))].join(', '),
  }));
}
