import { Flag, Use } from '../../../model/facts.js';
import type { Graph } from '../../../model/graph.js';
import { isHierarchy } from '../../../model/links.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Receiver, Sender } from '../channel.js';
import { deliveries } from './deliveries.js';

/** Those of Active Job, and of Sidekiq. */
const SENDS = /^perform_(?:later|now|async|in|at|inline|bulk)$/;

/** A job that is made to be queued with others counts there: the list no longer tells which job it is. */
const MADE = /Job$/;
const BASE = /\bActiveJob\W+Base$/;

type Sent = Sender & { isOnlyMade: boolean };

/** The key is the id of a job's class. */
export const activeJob: Channel<Sent> = {
  name: 'active job',
  family: 'ruby',
  onlyLinks: true,
  hop: 'job',
  read: (file) => ({ senders: sentIn(file), receivers: performersIn(file) }),
  connect(ends, { graph }) {
    const performing = new Set(ends.receivers.map(({ key }) => key));
    const senders = ends.senders.flatMap((sender) => {
      const line = withSupertypes(sender.key, graph);
      const key = line.find((id) => performing.has(id));
      return key === undefined || (sender.isOnlyMade && !line.some((id) => BASE.test(id))) ? [] : [{ ...sender, key }];
    });
    return deliveries({ ...ends, senders }, graph);
  },
};

function sentIn(file: ResolvedFile): Sent[] {
  return file.calls.flatMap((call) => {
    const isOnlyMade = MADE.test(call.name);
    if (!isOnlyMade && !SENDS.test(call.name)) return [];
    const key = isOnlyMade ? file.expression(call.term).symbol() : jobOf(file.expression(call.term));
    const at = { ...edgePlaceOf(file, call), flags: Use.Undispatched };
    return key === undefined ? [] : [{ key, at, isOnlyMade }];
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

/** The nearest first. */
function withSupertypes(job: string, graph: Graph): string[] {
  const line = new Set([job]);
  for (const id of line) {
    const type = graph.symbol(id);
    for (const { kind, to } of type ? graph.edgesFrom(type) : []) if (isHierarchy(kind)) line.add(to);
  }
  return [...line];
}
