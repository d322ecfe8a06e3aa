import { planChange, type Change } from './change.js';
import { CLIENTS, type Client } from './clients.js';
import { hookTargets } from './hooks.js';
import { allInstructionTargets, planInstructions, type Withheld } from './instructions.js';
import type { Receipts } from './receipts.js';
import { allConfigTargets, configTargets, type Site } from './targets.js';

export interface Extras {
  instructions: boolean;
  hook: boolean;
}

interface Plan {
  changes: Change[];
  withheld: Withheld[];
}

export async function planToAdd(
  site: Site,
  clients: readonly Client[],
  extras: Extras,
  receipts: Receipts,
): Promise<Plan> {
  const { read, harmful, withheld } = planInstructions(site, extras.instructions ? clients : []);
  const targets = [
    ...clients.map((client) => configTargets(site, client)[0]!),
    ...read,
    ...(extras.hook && site.root !== undefined ? await hookTargets(site.root, site.launcher) : []),
  ];
  const changes = [
    ...targets.map((target) => planChange(target, 'add', receipts)),
    ...harmful.map((target) => planChange(target, 'remove', receipts)),
  ];
  return { changes, withheld };
}

/** What the clients that stay registered still use is kept. */
export async function planToRemove(
  site: Site,
  clients: readonly Client[],
  extras: Extras,
  receipts: Receipts,
): Promise<Plan> {
  const isRegistered = (client: Client): boolean =>
    configTargets(site, client).some((target) => planChange(target, 'remove', receipts).outcome !== 'unchanged');
  const staying = CLIENTS.filter((client) => !clients.includes(client) && isRegistered(client));
  const { read, harmful } = planInstructions(site, staying);
  const stillRead = new Set([...read, ...harmful].map((target) => target.file));
  const instructions = extras.instructions ? allInstructionTargets(site, clients) : [];
  const dropsHook = extras.hook && staying.length === 0;
  const targets = [
    ...clients.flatMap((client) => allConfigTargets(site, client)),
    ...instructions.filter((target) => !stillRead.has(target.file)),
    ...(dropsHook && site.root !== undefined ? await hookTargets(site.root, site.launcher) : []),
  ];
  return { changes: targets.map((target) => planChange(target, 'remove', receipts)), withheld: [] };
}
