import { planChange, type Target } from './change.js';
import { CLIENTS, type Client } from './clients.js';
import { hookTargets } from './hooks.js';
import type { Receipts } from './receipts.js';
import { configTargets, instructionTargets, type Site } from './targets.js';

export interface Extras {
  instructions: boolean;
  hook: boolean;
}

export async function targetsToAdd(site: Site, clients: readonly Client[], extras: Extras): Promise<Target[]> {
  return [
    ...clients.map((client) => configTargets(site, client)[0]!),
    ...(extras.instructions ? instructionTargets(site, clients, 'read') : []),
    ...(extras.hook && site.root !== undefined ? await hookTargets(site.root, site.launcher) : []),
  ];
}

/** What the clients that stay registered still use is kept. */
export async function targetsToRemove(
  site: Site,
  clients: readonly Client[],
  extras: Extras,
  receipts: Receipts,
): Promise<Target[]> {
  const isRegistered = (client: Client): boolean =>
    configTargets(site, client).some((target) => planChange(target, 'remove', receipts).outcome !== 'unchanged');
  const staying = CLIENTS.filter((client) => !clients.includes(client) && isRegistered(client));
  const stillRead = new Set(instructionTargets(site, staying, 'read').map((target) => target.file));
  const instructions = extras.instructions ? instructionTargets(site, clients, 'all') : [];
  const dropsHook = extras.hook && staying.length === 0;
  return [
    ...clients.flatMap((client) => configTargets(site, client)),
    ...instructions.filter((target) => !stillRead.has(target.file)),
    ...(dropsHook && site.root !== undefined ? await hookTargets(site.root, site.launcher) : []),
  ];
}
