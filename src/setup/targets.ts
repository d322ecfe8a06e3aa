import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../files/read.js';
import { findWorkTree } from '../files/work-tree.js';
import { uniqueBy } from '../query/collections.js';
import type { Target } from './change.js';
import type { Client, Places } from './clients.js';
import { destinationOf, isFile } from './files.js';
import type { Edit, Launch } from './formats/edit.js';

/** Where the set-up goes, and how Trigpoint is started. */
export type Site = { launcher: Launch } & ({ scope: 'project'; root: string } | { scope: 'user'; root?: string });

/** The root is left to discovery where that finds it, so that each worktree that has the file serves itself. */
export function serverLaunch(site: Site, rootVariable?: string): Launch {
  const { command, args } = site.launcher;
  if (site.scope === 'user') return { command, args: [...args, 'serve'] };
  const root = rootVariable ?? (findWorkTree(site.root)?.top === site.root ? undefined : site.root);
  return { command, args: [...args, 'serve', ...(root === undefined ? [] : ['--root', root])] };
}

export function placesOf(site: Site, client: Client): Places {
  const places = client[site.scope];
  const absolute = (file: string): string => path.resolve(site.root ?? '', file);
  return {
    ...places,
    config: places.config.map(absolute),
    instructions: places.instructions.map(absolute),
    newInstructions: places.newInstructions && absolute(places.newInstructions),
  };
}

/** A cloned repository can hold links to any file of the user's. */
export function targetAt(site: Site, named: string, reader: string, edit: Edit): Target {
  const file = destinationOf(named);
  const escapes = site.scope === 'project' && !isInside(site.root, file);
  if (escapes) return { file: named, reader, edit, refusal: `it is a link to ${file}, outside the project` };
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

/** Those too where an earlier release put the server. */
export function allConfigTargets(site: Site, client: Client): Target[] {
  const current = configTargets(site, client);
  const { reader, edit } = current[0]!;
  const former = (placesOf(site, client).former?.config ?? []).map((file) => targetAt(site, file, reader, edit));
  return uniqueBy([...current, ...former], ({ file }) => file);
}
