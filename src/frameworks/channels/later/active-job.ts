import { Flag, Use } from '../../../model/facts.js';
import type { Graph } from '../../../model/graph.js';
import { isHierarchy } from '../../../model/links.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Receiver, Sender } from '../channel.js';
import { deliveries } from './deliveries.js';

/** Those of Active Job, and of Sidekiq. */
const SENDS = /^perform_(?:later|now|async|in|at|inline|bulk)$/;

/** The key is the id of a job's class. */
export const activeJob: Channel = {
  name: 'active job',
  family: 'ruby',
  makes: () => [],
  hop: 'job',
  read: (file) => ({ senders: sentIn(file), receivers: performersIn(file) }),
  connect(ends, { graph }) {
    const performing = new Set(ends.receivers.map(({ key }) => key));
    const senders = ends.senders.map((sender) => ({ ...sender, key: performerOf(sender.key, performing, graph) }));
    return deliveries({ ...ends, senders }, graph);
  },
};

function sentIn(file: ResolvedFile): Sender[] {
  return file.calls.flatMap((call) => {
    const key = SENDS.test(call.name) ? jobOf(file.expression(call.term)) : undefined;
    return key === undefined ? [] : [{ key, at: { ...edgePlaceOf(file, call), flags: call.flags | Use.Undispatched } }];
  });
}

/** The class that a call is made on, also through `set(wait: 5)`. */
function jobOf(call: Expression): string | undefined {
  const owner = call.asCall()?.callee.asMember()?.owner;
  return owner?.asCall()?.callee.asMember()?.name === 'set' ? jobOf(owner) : owner?.symbol();
}

function performersIn(file: ResolvedFile): Receiver[] {
  return file.facts.declarations.flatMap(({ kind, name, flags, parent }, id) =>
    kind === 'method' && name === 'perform' && !(flags & Flag.Static)
      ? [{ key: file.symbolAt(parent), step: stepTo(file.symbolAt(id), file.path) }]
      : [],
  );
}

/** The nearest of a class and its supertypes that has the method. */
function performerOf(job: string, performing: ReadonlySet<string>, graph: Graph): string {
  const line = new Set([job]);
  for (const id of line) {
    if (performing.has(id)) return id;
    const type = graph.symbol(id);
    for (const { kind, to } of type ? graph.edgesFrom(type) : []) if (isHierarchy(kind)) line.add(to);
  }
  return job;
}
