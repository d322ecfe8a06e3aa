import type { Reference } from '../../../model/facts.js';
import type { TermOf } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { rowsOf, rowsOfModel } from '../../data/django-rows.js';
import { codeOfHandler, handlerStep } from '../../routes/handlers.js';
import { externalBases } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { argumentOf, calledName, flattened, labelOf, lastName, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { declaredValue } from '../../values/variables.js';
import { edgePlaceOf } from '../channel.js';
import type { Channel, Sender } from '../channel.js';
import { deliveries, eventsOfAnonymous } from './deliveries.js';
import type { Subscriber } from './deliveries.js';

const SENDS = /^a?send(?:_robust)?$/;
const SIGNAL_CLASS = /^django\.(?:dispatch|db\.models\.signals)\.(?:.*\.)?\w*Signal$/;
const DJANGOS_SIGNAL = /^django\.(?:.*\.)?signals\.\w+$|^django\.contrib\.auth\.user_\w+$/;

/** The methods of a model or a query that send its `pre_` and `post_` signals. */
const CHANGES_ROWS = /^a?(?:save|delete|create|(?:get|update)_or_create)$/;

/** The key is the signal. `origin` is the class that it is sent for, if one is given. */
type Sending = Sender & { origin?: string };
type Listener = Subscriber & { origin?: string };

export const signals: Channel<Sending, Listener> = {
  name: 'django signals',
  family: 'python',
  makes: eventsOfAnonymous,
  // Any code that saves a row sends a signal.
  leads: ({ receivers }) => receivers,
  hop: 'event',
  read(file) {
    const mayListen = ({ name }: Reference): boolean => name === 'receiver' || name === 'connect';
    return {
      senders: [
        ...readCalls(file, (call) => SENDS.test(call.name) && hasArguments(call, file), sentAt),
        ...file.calls.flatMap((call) => sentByModel(call, file)),
      ],
      receivers: readCalls(file, (call) => mayListen(call) && hasArguments(call, file), listenersAt),
    };
  },
  connect: (ends, { graph }) =>
    deliveries(ends, graph, {
      accepts: ({ origin }, sender) =>
        origin === undefined ||
        sender.origin === UNKNOWN_TEXT ||
        (origin.startsWith('#') ? sender.origin?.endsWith(origin) === true : origin === sender.origin),
    }),
};

function hasArguments({ term }: Reference, file: ResolvedFile): boolean {
  return (file.facts.terms[term] as TermOf<'call'>)[2]?.length > 0;
}

function sentAt({ call, owner, scope, statement }: CallSite): Sending[] {
  const origin = originOf(argumentOf(call, 'sender', 0));
  return signalsIn(owner, scope).map(({ key }) => ({ key, origin, at: edgePlaceOf(scope.file, statement) }));
}

function sentByModel(call: Reference, file: ResolvedFile): Sending[] {
  const owner = CHANGES_ROWS.test(call.name) && file.expression(call.term).asCall()?.callee.asMember()?.owner;
  if (!owner) return [];
  const [origin, relation] = rowsOfModel(file.typeReferent(owner.id)) ?? rowsOf(owner.id, file) ?? [];
  if (origin === undefined || relation !== undefined) return [];
  const change = call.name.endsWith('delete') ? 'delete' : 'save';
  return [`pre_${change}`, `post_${change}`].map((key) => ({ key, origin, at: edgePlaceOf(file, call) }));
}

function listenersAt({ call, name, owner, scope, statement, conditional }: CallSite): Listener[] {
  const isDecorator = name === 'receiver';
  if (isDecorator && !calledName(call).startsWith('django.dispatch.')) return [];
  const heard = signalsIn(isDecorator ? argumentOf(call, 'signal', 0) : owner, scope);
  const decorated = statement.decorates === undefined ? UNKNOWN : declaredValue(statement.decorates, scope);
  const handler = isDecorator ? decorated : (argumentOf(call, 'receiver', 0) ?? UNKNOWN);
  if (heard.length === 0 || !codeOfHandler(handler)) return [];
  const step = handlerStep('handler', handler, { file: scope.file.path, line: statement.line, conditional });
  const origin = originOf(argumentOf(call, 'sender', 1));
  return heard.map((signal) => ({ ...signal, origin, step }));
}

function signalsIn(value: Value | undefined, scope: Scope): Pick<Listener, 'key' | 'topic'>[] {
  return flattened([value]).flatMap((signal) => {
    const topic = `${labelOf(signal)} receivers`;
    // Django hands out its own under more than one path.
    if (signal.is === 'external') return DJANGOS_SIGNAL.test(signal.name) ? [{ key: labelOf(signal), topic }] : [];
    const isMade = signal.is === 'call' && signal.made !== undefined;
    const isSignal = isMade && externalBases(signal.callee, scope).some((base) => SIGNAL_CLASS.test(base));
    // Every `Signal()` of a file is the same term, so only its variable tells it from the others.
    return isSignal && signal.holder?.symbol ? [{ key: signal.holder.symbol, topic }] : [];
  });
}

function originOf(value: Value | undefined): string | undefined {
  if (value?.is === 'class') return value.file.symbolAt(value.id);
  // A model may be named as `'shop.Order'`, of which the end of its id is known.
  if (value?.is === 'text') return `#${lastName(value.text)}`;
  return value && (value.is === 'external' ? value.name : UNKNOWN_TEXT);
}
