import type { Graph } from '../../../model/graph.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { codeOfHandler, handlerStep } from '../../routes/handlers.js';
import { scopeOfBody } from '../../values/calls.js';
import { evaluate } from '../../values/evaluate.js';
import { moduleScope } from '../../values/scope.js';
import { Statements } from '../../values/statements.js';
import { lastName } from '../../values/value.js';
import { edgePlaceOf } from '../channel.js';
import type { Channel, Sender } from '../channel.js';
import { deliveries, eventsOfAnonymous } from './deliveries.js';
import type { Subscriber } from './deliveries.js';

/** The key is the id of an event, or of a field or property that holds a delegate. */
export const csharpEvents: Channel<Sender, Subscriber> = {
  name: 'csharp events',
  family: 'csharp',
  makes: eventsOfAnonymous,
  hop: 'event',
  read: (file, purpose) => ({ senders: purpose === 'symbols' ? [] : raisedIn(file), receivers: handlersIn(file) }),
  connect: (ends, { graph }) => deliveries(ends, graph, { otherKeys: ({ key }) => implementedBy(key, graph) }),
};

function raisedIn(file: ResolvedFile): Sender[] {
  const { declarations, terms } = file.facts;
  const events = new Set(declarations.flatMap(({ kind, name }) => (kind === 'event' ? [name] : [])));
  return file.calls.flatMap((call) => {
    const id = (terms[call.term] as TermOf<'call'>)[1];
    const callee = terms[id];
    const isInvoked = callee?.[0] === 'member' && /^(?:Begin)?Invoke$/.test(call.name);
    const isDirect = events.has(call.name) || (events.size > 0 && callee?.[0] === 'local');
    const key = isInvoked ? delegateOf(callee[1], file) : isDirect ? delegateOf(id, file) : undefined;
    // What is raised is the event, and no method by the name of `Invoke`.
    return key === undefined ? [] : [{ key, at: edgePlaceOf(file, call, isInvoked ? lastName(key) : call.name) }];
  });
}

function handlersIn(file: ResolvedFile): Subscriber[] {
  return file.facts.references.flatMap(({ kind, term: id, name, from, line }) => {
    const term = kind === 'write' ? file.facts.terms[id] : undefined;
    if (term?.[0] !== 'binary' || term[1] !== '+=') return [];
    const key = delegateOf(term[2], file);
    if (key === undefined) return [];
    const handler = evaluate(term[3], scopeOfBody(Statements.of(file).functionAround(from), moduleScope(file)));
    if (!codeOfHandler(handler)) return [];
    return [{ key, topic: `${name} handlers`, step: handlerStep('handler', handler, { file: file.path, line }) }];
  });
}

/** The member that a term names, also through a copy: `var handler = Changed`. */
function delegateOf(id: TermId, file: ResolvedFile): string | undefined {
  const term = file.facts.terms[id];
  if (term?.[0] === 'local') return delegateOf(term[2] ?? term[1], file);
  if (term?.[0] === 'unwrap') return delegateOf(term[1], file);
  const member = file.referentOf(id);
  if (member?.is !== 'declaration') return undefined;
  const { kind } = member.file.facts.declarations[member.id]!;
  return /^(?:event|field|property)$/.test(kind) ? member.file.symbolAt(member.id) : undefined;
}

/** Handlers are often added through an interface. */
function implementedBy(event: string, graph: Graph): string[] {
  const ids = new Set([event]);
  for (const id of ids) {
    const symbol = graph.symbol(id);
    for (const { kind, to } of symbol ? graph.hierarchyFrom(symbol) : []) if (kind === 'overrides') ids.add(to);
  }
  return [...ids];
}
