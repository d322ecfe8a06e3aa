import path from 'node:path';
import { findWorkTree } from '../files/work-tree.js';
import { cacheFolderOf } from '../indexer/index.js';
import { Failure, UsageError } from '../model/errors.js';
import { count } from '../render/text.js';
import { applyChange, type Action, type Change } from './change.js';
import { CLIENTS, type Client } from './clients.js';
import { CLIENT_NAMES, detectClients, namedClients } from './detect.js';
import { findLauncher } from './launcher.js';
import { planToAdd, planToRemove, type Extras } from './plan.js';
import { probeServer } from './probe.js';
import { Receipts } from './receipts.js';
import { manualText, outcomeText, planText, withheldText } from './report.js';
import { serverLaunch, type Site } from './targets.js';
import { STARTER_PROMPT } from './texts.js';

export interface InitFlags extends Partial<Extras> {
  client?: string[];
  user?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  print?: boolean;
  remove?: boolean;
}

/** What the set-up needs of the command line. */
interface Host {
  /** Undefined only in the user's scope, outside any project. */
  root: string | undefined;
  say(text: string): Promise<void>;
  /** Absent when nobody is there to answer. */
  confirm?: (question: string, usual: boolean) => Promise<boolean>;
  /** Indexes the root, and says how that went. */
  index(): Promise<string>;
}

function chooseClients({ client = [], remove, print }: InitFlags, root: string | undefined): readonly Client[] {
  if (client.length > 0) return namedClients(client);
  const detected = remove ? CLIENTS : detectClients(root);
  if (detected.length > 0) return detected;
  if (print) return CLIENTS;
  throw new UsageError(
    `Found no sign of an agent. Name yours with --client (${CLIENT_NAMES.join(', ')}), or see the configuration with --print.`,
  );
}

async function chooseExtras(flags: InitFlags, site: Site, host: Host): Promise<Extras> {
  if (flags.remove) return { instructions: flags.instructions ?? true, hook: flags.hook ?? site.scope === 'project' };
  const isInGit = site.root !== undefined && findWorkTree(site.root) !== undefined;
  if (flags.hook && !isInGit) throw new UsageError('--hook needs a git repository. Run it in one, or leave it out.');
  const offer = async (question: string, usual: boolean): Promise<boolean> =>
    flags.yes || flags.dryRun || !host.confirm ? usual : host.confirm(question, usual);
  const instructions = 'Add a short block to AGENTS.md or its like, saying when to use which tool?';
  const hook = 'Add git hooks that warm the index after a checkout, merge or rebase?';
  return {
    instructions: flags.instructions ?? (await offer(instructions, true)),
    hook: flags.hook ?? (isInGit && site.scope === 'project' && (await offer(hook, false))),
  };
}

async function isAgreed(flags: InitFlags, host: Host): Promise<boolean> {
  if (flags.dryRun) return false;
  if (flags.yes) return true;
  if (host.confirm) return host.confirm('Go ahead?', true);
  throw new UsageError('Nothing was written: there is no terminal to ask on. Add --yes to make these changes.');
}

async function checkServer(site: Site, host: Host): Promise<void> {
  if (site.root === undefined) return host.say('There is no project here to try the server on.');
  await host.say(await host.index());
  const { tools, answer } = await probeServer(serverLaunch(site, site.root), site.root);
  await host.say(`The server answers, with ${count(tools, 'tool')}. Its overview begins: ${answer.split('\n', 1)[0]}`);
  await host.say(`\nRestart your agent, and try:\n\n    ${STARTER_PROMPT}`);
}

function isPending({ outcome }: Change): boolean {
  return outcome !== 'unchanged' && outcome !== 'refused';
}

export async function init(flags: InitFlags, host: Host): Promise<void> {
  const { root } = host;
  const { warning, ...launcher } = findLauncher(flags.user ? undefined : root);
  const site: Site =
    flags.user || root === undefined ? { scope: 'user', root, launcher } : { scope: 'project', root, launcher };
  const clients = chooseClients(flags, root);
  if (flags.print) return host.say(manualText(site, clients));

  const action: Action = flags.remove ? 'remove' : 'add';
  const receipts = new Receipts(path.join(cacheFolderOf({}), 'setup'));
  const extras = await chooseExtras(flags, site, host);
  const { changes: planned, withheld } = await (flags.remove ? planToRemove : planToAdd)(
    site,
    clients,
    extras,
    receipts,
  );
  for (const each of withheld) await host.say(withheldText(site, each));
  const pending = planned.filter(isPending);
  await host.say(pending.length > 0 ? `${planText(site, pending)}\n\n` : 'Nothing to change.');

  const goesAhead = pending.length > 0 ? await isAgreed(flags, host) : !flags.dryRun;
  const changes = planned.map((change) => (goesAhead && isPending(change) ? applyChange(change, receipts) : change));
  const refused = changes.filter((change) => change.outcome === 'refused');
  const told = goesAhead ? changes.filter(({ outcome }) => action === 'add' || outcome !== 'unchanged') : refused;
  for (const change of told) await host.say(outcomeText(site, change));
  if (!goesAhead) return host.say('Nothing was written.');

  if (action === 'add') {
    for (const note of [warning, ...clients.map((client) => client[site.scope].note)]) if (note) await host.say(note);
    await checkServer(site, host);
  }
  if (refused.length > 0) throw new Failure(`${count(refused.length, 'file')} must be changed by hand: see above.`);
}
