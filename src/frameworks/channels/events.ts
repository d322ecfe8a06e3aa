import type { Reference } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { isImport } from '../../model/links.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { handlerStep } from '../routes/handlers.js';
import { assumedValue, lineageOf } from '../values/members.js';
import type { Scope } from '../values/scope.js';
import { readCalls } from '../values/sites.js';
import type { CallSite } from '../values/sites.js';
import { calledName, itemsOf, labelOf, textOf, UNKNOWN } from '../values/value.js';
import type { Value } from '../values/value.js';
import { declaredValue } from '../values/variables.js';
import { edgePlaceOf } from './channel.js';
import type { Channel, Delivery, Receiver, Sender } from './channel.js';

const EMITS = new Set(['emit', 'emitAsync']);
const LISTENS = new Set(['on', 'once', 'addListener', 'prependListener', 'prependOnceListener']);

/** Emitters that deliver within the process. A socket's `emit` reaches another one, and is left out. */
const EMITTER_PACKAGES =
  /^((node:)?events|eventemitter[23]|mitt|emittery|tiny-emitter|(tiny-)?typed-emitter|strict-event-emitter(-types)?|nanoevents)(\.|$)/;

/** Nest injects one emitter everywhere. */
const NEST_EVENTS = /^@nestjs\/event-emitter\./;
const NEST_EMITTER = '@nestjs/event-emitter';

interface Emitter {
  /** The very object, where the code says which. */
  object?: string;
  /** Its class and that class's supertypes, where they are the repository's. */
  types: string[];
  /** The symbol that makes it. */
  home?: string;
  /** Set where a function is given it, and its class is a package's. */
  parameter?: { owner: string; key: string };
}

/** The key is the event's name, or for a `Symbol`, the id of that. */
interface OfEvent {
  key: string;
  event: string;
  emitter: Emitter;
  /** The symbol around the place. */
  user?: string;
}

type Emit = Sender & OfEvent;
type Listener = Receiver & OfEvent;
type Certainty = 'sure' | 'possible' | undefined;

/** Links `emit('x')` to the `on('x')` handlers of the same emitter, through a symbol for the event. */
export const events: Channel<Emit, Listener> = {
  name: 'events',
  family: 'typescript',
  makes: () => ['event'],
  hop: 'event',
  read(file) {
    return {
      senders: readCalls(
        file,
        (call) => EMITS.has(call.name) && mayBeOnEmitter(call, file),
        (site) => eventAt(site).map((each) => ({ ...each, at: edgePlaceOf(file, site.statement, each.event) })),
      ),
      receivers: readCalls(
        file,
        (call) => (LISTENS.has(call.name) && mayBeOnEmitter(call, file)) || call.name === 'OnEvent',
        listenersAt,
      ),
    };
  },
  connect({ senders, receivers }, { graph }) {
    const emitted = [...new Set(senders.filter(isOfNest).map(({ event }) => event))];
    const listeners = groupBy(
      receivers.flatMap((each) => withWildcardFilled(each, emitted)),
      ({ key }) => key,
    );
    const emits = groupBy(senders, ({ key }) => key);
    const keys = new Set([...emits.keys(), ...listeners.keys()]);
    return [...keys].flatMap((key) => deliveriesOf(emits.get(key) ?? [], listeners.get(key) ?? [], graph));
  },
};

/** Most calls of `on` are on a stream, a server or the like. */
function mayBeOnEmitter({ term }: Reference, file: ResolvedFile): boolean {
  const owner = file.expression(term).asCall()?.callee.asMember()?.owner;
  const type = owner ? file.libraryTypeOf(owner.id) : '';
  return type === '' || EMITTER_PACKAGES.test(type) || NEST_EVENTS.test(type);
}

function eventAt({ call, owner, scope, statement }: CallSite): OfEvent[] {
  const [name = UNKNOWN] = call.args;
  const isSymbol = name.is === 'call' && calledName(name).startsWith('Symbol');
  const event = isSymbol ? labelOf(name) : name.is === 'text' ? name.text : UNKNOWN_TEXT;
  const emitter = owner && !event.includes(UNKNOWN_TEXT) ? emitterOf(owner, scope) : undefined;
  return emitter
    ? [{ key: isSymbol ? name.id : event, event, emitter, user: scope.file.symbolAt(statement.from) }]
    : [];
}

function listenersAt(site: CallSite): Listener[] {
  const { call, scope, statement, conditional } = site;
  const at = { file: scope.file.path, line: statement.line, conditional };
  const [names, handler] = call.args;
  if (site.name !== 'OnEvent')
    return handler ? eventAt(site).map((each) => ({ ...each, step: handlerStep('handler', handler, at) })) : [];
  if (statement.decorates === undefined || !NEST_EVENTS.test(calledName(call))) return [];
  const step = handlerStep('handler', declaredValue(statement.decorates, scope), at);
  const known = itemsOf(names)
    .map(textOf)
    .filter((event) => !event.includes(UNKNOWN_TEXT));
  return known.map((event) => ({ key: event, event, emitter: { object: NEST_EMITTER, types: [] }, step }));
}

function emitterOf(value: Value, scope: Scope): Emitter | undefined {
  if (value.is !== 'call') {
    const typed =
      value.written && scope.file.path === value.written.path ? assumedValue(value.written.id, scope) : undefined;
    return typed?.is === 'call' ? emitterOf(typed, scope) : undefined;
  }
  const { callee, made, via, parameterOf } = value;
  // `on` gives back its emitter.
  if (callee.is === 'member') return LISTENS.has(callee.name) ? emitterOf(callee.owner, scope) : undefined;
  // An emitter in a field is known by the place that makes it, whichever object holds it.
  const place = made?.statement ? `${value.file}@${made.statement.term}` : value.id;
  const object = via && value.id.startsWith(via.id) ? via.id : place;
  const types = lineageOf(callee, scope).flatMap((each) => (each.is === 'class' ? [each.file.symbolAt(each.id)] : []));
  const home = made?.statement && made.scope.file.symbolAt(made.statement.from);
  if (types.length > 0) return { types, object: made && object, home };
  if (NEST_EVENTS.test(calledName(value))) return { types, object: NEST_EMITTER };
  if (!EMITTER_PACKAGES.test(calledName(value))) return undefined;
  return parameterOf === undefined
    ? { types, object, home }
    : { types, parameter: { owner: parameterOf, key: value.id } };
}

function isOfNest({ emitter }: OfEvent): boolean {
  return emitter.object === NEST_EMITTER;
}

/** Nest's `@OnEvent('order.*')` becomes a listener of each emitted event that it matches. */
function withWildcardFilled(listener: Listener, emitted: readonly string[]): Listener[] {
  const pattern = isOfNest(listener) && listener.event.includes('*') ? listener.event.split('.') : undefined;
  const matched = pattern ? emitted.filter((event) => fits(event.split('.'), pattern)) : [];
  return matched.length > 0 ? matched.map((event) => ({ ...listener, key: event, event })) : [listener];
}

function fits(parts: readonly string[], pattern: readonly string[]): boolean {
  const isOpenEnded = pattern.at(-1) === '**';
  const fixed = isOpenEnded ? pattern.slice(0, -1) : pattern;
  const isLongEnough = isOpenEnded ? parts.length >= fixed.length : parts.length === fixed.length;
  return isLongEnough && fixed.every((part, index) => part === '*' || part === parts[index]);
}

/** Sorts the uses of one name by their emitters. */
function deliveriesOf(emits: readonly Emit[], listeners: readonly Listener[], graph: Graph): Delivery[] {
  const name = (emits[0] ?? listeners[0]!).event;
  const byEmitter = ({ emitter }: OfEvent): unknown => emitter.object ?? emitter.types[0] ?? emitter.parameter?.key;
  const known = new Set([...emits, ...listeners].filter(({ emitter }) => !emitter.parameter).map(byEmitter));
  const handing = (given: OfEvent, { emitter }: OfEvent): Certainty =>
    known.size <= 1 ? certaintyOfHanding(given, emitter, graph) : undefined;
  const emitted = [...groupBy(emits, byEmitter).values()].map((senders) => {
    const hearing = groupBy(listeners, (each) => certaintyOfSameness(each, senders[0]!, handing));
    return { senders, heard: hearing.get('sure') ?? [], guessed: hearing.get('possible')?.map(({ step }) => step) };
  });
  // Only the repository's own emitters are listened to in vain: a server or a stream emits from inside its package.
  const unheard = listeners.filter((each) => each.emitter.object && !emitted.some(({ heard }) => heard.includes(each)));
  const silent = [...groupBy(unheard, byEmitter).values()].map((heard) => ({ senders: [], heard }));
  return [...emitted, ...silent].map(({ heard, ...rest }) => ({ name, ...rest, steps: heard.map(({ step }) => step) }));
}

/**
 * `this` or a parameter may be any object of its class, or of a class derived from it. A parameter that is just some
 * emitter is taken for the one that has this event, if only one has, and it can get there.
 */
function certaintyOfSameness(
  one: OfEvent,
  other: OfEvent,
  handing: (given: OfEvent, known: OfEvent) => Certainty,
): Certainty {
  const [a, b] = [one.emitter, other.emitter];
  if (a.object !== undefined && b.object !== undefined) return sureIf(a.object === b.object);
  if (a.parameter && a.parameter.owner === b.parameter?.owner) return sureIf(a.parameter.key === b.parameter.key);
  if (a.parameter || b.parameter) return a.parameter ? handing(one, other) : handing(other, one);
  return sureIf(a.types.includes(b.types[0]!) || b.types.includes(a.types[0]!));
}

function sureIf(holds: boolean): Certainty {
  return holds ? 'sure' : undefined;
}

/** Sure if the code that leads to the use of a parameter has the emitter, and possible if nothing is seen to lead there. */
function certaintyOfHanding({ user }: OfEvent, { home, types }: Emitter, graph: Graph): Certainty {
  const usersOf = (id: string): string[] => {
    const symbol = graph.symbol(id);
    return symbol && symbol.kind !== 'file'
      ? graph.edgesTo(symbol).flatMap((edge) => (isImport(edge) ? [] : [edge.from]))
      : [];
  };
  const homes = home === undefined ? types : [home];
  if (user === undefined || homes.length === 0) return 'possible';
  const having = new Set([...homes, ...homes.flatMap(usersOf)]);
  const leading = new Set([user, graph.symbol(user)?.parent ?? user]);
  const isUncalled = [...leading].every((id) => usersOf(id).length === 0);
  // The loop also visits what it adds.
  for (const id of leading) {
    if (having.has(id)) return 'sure';
    for (const caller of usersOf(id)) leading.add(caller);
  }
  return isUncalled ? 'possible' : undefined;
}
