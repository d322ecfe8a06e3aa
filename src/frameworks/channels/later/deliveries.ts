import type { Graph } from '../../../model/graph.js';
import { groupBy } from '../../../model/groups.js';
import type { SymbolKind } from '../../../model/symbols.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Delivery, Ends, Receiver, Sender } from '../channel.js';

export interface Subscriber extends Receiver {
  /** What to call the symbol that stands for it, if its code has no name. */
  topic?: string;
}

interface Matching<Sent, Received> {
  /** Further keys under which a sender is heard. */
  otherKeys?(sender: Sent): readonly string[];
  accepts?(receiver: Received, sender: Sent): boolean;
}

/** A receiver becomes a symbol only where its code has no name. */
export function eventsOfAnonymous({ receivers }: Partial<Ends<Sender, Subscriber>>): SymbolKind[] {
  return receivers?.some(({ step }) => step.inline) ? ['event'] : [];
}

/** Leads each sender straight to the receivers of its keys. One that a test registers hears only tests. */
export function deliveries<Sent extends Sender, Received extends Subscriber>(
  { senders, receivers }: Ends<Sent, Received>,
  graph: Graph,
  { otherKeys = () => [], accepts = () => true }: Matching<Sent, Received> = {},
): Delivery[] {
  const isTest = (file: string): boolean => graph.file(file)?.test === true;
  const known = receivers.filter(({ key }) => !key.includes(UNKNOWN_TEXT));
  const byKey = groupBy(known, ({ key }) => key);
  const reached = senders.flatMap((sender) => {
    const heard = [...new Set([sender.key, ...otherKeys(sender)])]
      .flatMap((key) => byKey.get(key) ?? [])
      .filter((each) => accepts(each, sender) && (!isTest(each.step.file) || isTest(sender.at.file)));
    return heard.length > 0 ? [{ sender, heard }] : [];
  });
  const alike = groupBy(reached, ({ heard }) => JSON.stringify(heard));
  return [...alike.values()].map((group) => {
    const { heard } = group[0]!;
    const anonymous = heard.find(({ step }) => step.inline);
    return {
      senders: group.map(({ sender }) => sender),
      steps: heard.map(({ step }) => step),
      name: anonymous?.topic,
      place: anonymous?.step,
    };
  });
}
