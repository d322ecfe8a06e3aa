/** The main module of the process that answers a server's questions. */
import { on } from 'node:events';
import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { CallContext } from '../../compat/tool-set.js';
import { chooseByName } from '../../library/choose.js';
import { tuneProcess } from '../../processes/tuning.js';
import { untilStopped } from '../../library/signals.js';
import { Workspace } from '../../library/workspace.js';
import { messageOf } from '../../model/errors.js';
import { loadToolSets, startToolSets } from '../tool-sets.js';
import type { FromEngine, Question, Results, ToEngine } from './messages.js';
import { observed } from './observed-projects.js';

const STANDARD_OUTPUT = 1;

tuneProcess();
// A signal to the whole group is the server's to act on.
void untilStopped();
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();
new Worker(new URL('./watchdog.worker.js', import.meta.url), { workerData: process.ppid });

const inbox = on(process, 'message') as AsyncIterableIterator<[ToEngine]>;
await Workspace.preload();
const [{ settings }] = (await inbox.next()).value as [Extract<ToEngine, { type: 'start' }>];
const offer = startToolSets(await loadToolSets(settings.sets), { ...settings.service, env: process.env });
const workspace = new Workspace(settings.workspace);
const controllers = new Map<number, AbortController>();
let runningId: number | undefined;

function send(message: FromEngine): void {
  process.send!(message, () => {});
}

/** Tells the server whose work has the thread, from now until the event loop turns. */
function markRunning(id: number): void {
  if (id === runningId) return;
  if (runningId === undefined) setImmediate(announce, undefined);
  announce(id);
}

function announce(id: number | undefined): void {
  runningId = id;
  fs.writeSync(STANDARD_OUTPUT, `${id ?? ''}\n`);
}

async function perform(question: Question, context: CallContext): Promise<Results[keyof Results]> {
  if (question.kind === 'tool') {
    const { cause: _cause, ...result } = await chooseByName('tool', question.name, offer.tools).call(
      question.args,
      context,
    );
    return result;
  }
  for (const resources of offer.resources) {
    const content = await resources.read(question.uri, context);
    if (content !== undefined) return content;
  }
  return undefined;
}

async function answer(id: number, question: Question): Promise<void> {
  const controller = new AbortController();
  controllers.set(id, controller);
  const context: CallContext = {
    projects: observed(workspace, () => markRunning(id)),
    signal: controller.signal,
    onProgress: (progress) => send({ type: 'progress', id, progress }),
  };
  const outcome = await workspace
    .during(() => perform(question, context))
    .then(
      (result) => ({ result }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
  controllers.delete(id);
  const session = { root: workspace.hasRoot ? workspace.root : undefined, memory: settings.service.memory };
  send({ type: 'done', id, session, ...outcome });
}

for await (const [message] of inbox) {
  if (message.type === 'ask') {
    if (message.root !== undefined) workspace.fallBackOn(message.root);
    void answer(message.id, message.question);
  } else if (message.type === 'cancel') {
    controllers.get(message.id)?.abort();
  } else if (message.type === 'close') {
    send({ type: 'closed', error: await workspace.close().then(() => undefined, messageOf) });
  }
}
