/** Which files get the block of instructions. Most clients read only the first file that they find, so a new one can hide the user's rules. */
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree } from '../files/work-tree.js';
import { groupBy } from '../model/groups.js';
import type { Target } from './change.js';
import { CLIENTS, type Client } from './clients.js';
import { isFile, readText } from './files.js';
import { instructionsEdit } from './formats/block.js';
import { Uneditable, type Edit } from './formats/edit.js';
import { shellCommand } from './launcher.js';
import { placesOf, targetAt, type Site } from './targets.js';
import { INSTRUCTIONS } from './texts.js';

/** A file that is not made, for the sake of one that it would hide. */
export interface Withheld {
  file: string;
  /** Who would have read it. */
  reader: string;
  hides: Hidden;
}

interface Hidden {
  file: string;
  from: string;
}

/** A file that cannot be read or parsed is reported when it is to be written. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Uneditable) return undefined;
    throw error;
  }
}

/** The names that the client's configuration gives. A project's setting comes before the user's. */
function configuredFiles(site: Site, client: Client): string[] {
  const { config, instructions } = placesOf(site, client);
  const setting = client.instructionsSetting;
  if (setting === undefined || (setting.isFallback && site.scope === 'user')) return [];
  for (const file of [...config, ...client.user.config]) {
    const names = [ifReadable(() => setting.read(readText(file) ?? '')) ?? []]
      .flat()
      .map(String)
      .filter((name) => /^[\w.-]+\.md$/i.test(name));
    if (names.length > 0) return names.map((name) => path.join(path.dirname(instructions[0]!), name));
  }
  return [];
}

/** In the order in which the client looks for them. */
function candidatesOf(site: Site, client: Client): string[] {
  const usual = placesOf(site, client).instructions;
  const configured = configuredFiles(site, client);
  if (client.instructionsSetting?.isFallback) return [...usual, ...configured];
  return configured.length > 0 ? configured : usual;
}

function isSeenBy({ skipsEmptyInstructions }: Client, file: string): boolean {
  return isFile(file) && !(skipsEmptyInstructions && fs.readFileSync(file, 'utf8').trim() === '');
}

/** The file, and its namesakes in the folders above the root where the client looks there too. */
function namesakesOf(site: Site, client: Client, file: string): string[] {
  if (site.scope === 'user' || client.reads !== 'first, up to the top') return [file];
  const top = findWorkTree(site.root)?.top ?? site.root;
  const steps = path.relative(top, site.root).split(path.sep).filter(Boolean);
  const above = steps.map((_, depth) => path.join(top, ...steps.slice(0, depth), path.relative(site.root, file)));
  return [file, ...above];
}

function holdsOnlyTheBlock(file: string, edit: Edit): boolean {
  const text = ifReadable(() => readText(file));
  return Boolean(text?.trim()) && ifReadable(() => edit.remove(text!).trim()) === '';
}

/** The user's rules that a client would no longer read. Every client counts: others may use the same repository. */
function hiddenBy(site: Site, file: string, edit: Edit): Hidden | undefined {
  for (const client of CLIENTS.filter(({ reads }) => reads !== 'all')) {
    const candidates = candidatesOf(site, client);
    const rules = candidates.map((candidate) =>
      namesakesOf(site, client, candidate).find((each) => isSeenBy(client, each) && !holdsOnlyTheBlock(each, edit)),
    );
    const first = rules.findIndex((each) => each !== undefined);
    if (candidates.slice(0, Math.max(0, first)).includes(file)) return { file: rules[first]!, from: client.title };
  }
  return undefined;
}

/** CLAUDE.md often only imports AGENTS.md. */
function throughImport(file: string): string {
  const imported = path.join(path.dirname(file), 'AGENTS.md');
  return isFile(imported) && /^@(?:\.\/)?AGENTS\.md\s*$/m.test(fs.readFileSync(file, 'utf8')) ? imported : file;
}

function editFor(site: Site): Edit {
  const command = shellCommand(site.launcher);
  const fallback = command === 'trigpoint' ? '' : `\nIf \`trigpoint\` is not on the PATH, it is \`${command}\`.`;
  return instructionsEdit(INSTRUCTIONS + fallback);
}

/** One target for each file. */
function targetsOf(site: Site, clients: readonly Client[], filesOf: (client: Client) => string[]): Target[] {
  const edit = editFor(site);
  const targets = clients.flatMap((client) => filesOf(client).map((file) => targetAt(site, file, client.title, edit)));
  return Array.from(groupBy(targets, (target) => target.file).values(), (same) => ({
    ...same[0]!,
    reader: [...new Set(same.map((target) => target.reader))].join(', '),
  }));
}

interface InstructionsPlan {
  /** The file that each client reads, or is to read. */
  read: Target[];
  /** Files that hold nothing but the block, and hide the user's rules. */
  harmful: Target[];
  withheld: Withheld[];
}

export function planInstructions(site: Site, clients: readonly Client[]): InstructionsPlan {
  const edit = editFor(site);
  const isHarmful = (file: string): boolean =>
    holdsOnlyTheBlock(file, edit) && hiddenBy(site, file, edit) !== undefined;
  const withheld: Withheld[] = [];
  const read = targetsOf(site, clients, (client) => {
    const candidates = candidatesOf(site, client);
    const existing = candidates.find((file) => isSeenBy(client, file) && !isHarmful(file));
    if (existing !== undefined) return [throughImport(existing)];
    const file = placesOf(site, client).newInstructions ?? candidates[0];
    if (file === undefined) return [];
    const hides = hiddenBy(site, file, edit);
    if (hides === undefined) return [file];
    withheld.push({ file, reader: client.title, hides });
    return [];
  });
  const harmful = targetsOf(site, clients, (client) => candidatesOf(site, client).filter(isHarmful));
  return { read, harmful, withheld };
}

/** Every file in which these clients may have been given the block. */
export function allInstructionTargets(site: Site, clients: readonly Client[]): Target[] {
  return targetsOf(site, clients, (client) => {
    const { instructions, former } = placesOf(site, client);
    const existing = [...configuredFiles(site, client), ...instructions, ...(former?.instructions ?? [])].filter(
      isFile,
    );
    return [...existing, ...existing.map(throughImport)];
  });
}
