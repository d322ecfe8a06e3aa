import fs from 'node:fs';
import path from 'node:path';
import { unknownChoice } from '../library/choose.js';
import { CLIENTS, type Client } from './clients.js';
import { findOnPath } from './launcher.js';

export const CLIENT_NAMES = CLIENTS.map((client) => client.name);

/** The clients that have left a sign in the project, in the user's folders or on the PATH. */
export function detectClients(root: string | undefined): Client[] {
  return CLIENTS.filter(({ project, user, programs }) => {
    const inProject =
      root === undefined ? [] : [...project.config, ...project.signs].map((sign) => path.join(root, sign));
    return (
      [...inProject, ...user.config, ...user.signs].some((sign) => fs.existsSync(sign)) || programs.some(findOnPath)
    );
  });
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

/** By name or by title: `claude`, `claude-code`. */
export function namedClients(names: readonly string[]): Client[] {
  const named = names.flatMap((name) => {
    if (name === 'all') return CLIENTS;
    const client = CLIENTS.find((each) => [each.name, plain(each.title)].includes(plain(name)));
    if (client === undefined) throw unknownChoice('client', name, [...CLIENT_NAMES, 'all']);
    return [client];
  });
  return [...new Set(named)];
}
