import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer, Request } from '../framework.js';
import { givenOf, keyOfGiven } from '../shared/given.js';
import { handlerOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { calledExport } from '../shared/packages.js';

const EMITS = new Set(['emit', 'emitAsync']);
const LISTENS = new Set(['on', 'once', 'addListener', 'prependListener', 'prependOnceListener']);

/** Emitters that deliver within the process. A socket's `emit` reaches another one, and is left out. */
const EMITTER_PACKAGES =
  /^((node:)?events|eventemitter[23]|mitt|emittery|tiny-emitter|(tiny-)?typed-emitter|strict-event-emitter(-types)?|nanoevents|@nestjs\/event-emitter)$/;

/** Nest injects one emitter everywhere. */
const NEST_EVENTS = /^@nestjs\/event-emitter$/;
export const NEST_EMITTER = '@nestjs/event-emitter';

export interface Emitter {
  /** The very object, where the code says which. */
  object?: string;
  /** Its class and that class's supertypes, where they are the repository's. */
  types: string[];
  /** Set where a function is given it, and its class is a package's. */
  parameter?: { owner: string; key: string };
}

export interface EventUse {
  event: string;
  /** For an event that is a `Symbol`: the id of its constant. */
  key?: string;
  emitter: Emitter;
  at: Request['at'];
  conditional?: boolean;
  /** Absent where the event is emitted. */
  listener?: Handler;
}

export const eventUses: Observer<EventUse[]> = {
  name: 'events',
  observe(file) {
    if (file.family !== 'typescript') return undefined;
    const uses = file.calls
      .filter(({ name }) => EMITS.has(name) || LISTENS.has(name) || name === 'OnEvent')
      .flatMap((call) => (call.name === 'OnEvent' ? decoratorUses(file, call) : methodUses(file, call)));
    return uses.length > 0 ? uses : undefined;
  },
};

function methodUses(file: ResolvedFile, reference: Reference): EventUse[] {
  const turns = file.eachTurn(reference, (expression, isUnrolled): EventUse[] => {
    const call = expression.asCall();
    const receiver = call?.callee.asMember()?.owner;
    const [name, listener] = call?.args ?? [];
    const key = name?.followed().asCall()?.callee.label().startsWith('Symbol') ? name.identity() : undefined;
    const event = key === undefined ? eventName(name) : name!.label();
    const emitter = receiver && event !== undefined ? emitterOf(receiver) : undefined;
    const listens = LISTENS.has(reference.name);
    if (!emitter || (listens && !listener)) return [];
    const place = placeOf(file, reference, event!);
    const conditional = isUnrolled && !(reference.flags & Use.Branched) ? undefined : place.conditional;
    return [{ ...place, conditional, key, emitter, listener: listens ? handlerOf(listener!) : undefined }];
  });
  return turns.flat();
}

function decoratorUses(file: ResolvedFile, reference: Reference): EventUse[] {
  const call = file.expression(reference.term);
  const names = calledExport(call, NEST_EVENTS) === 'OnEvent' ? call.asCall()!.args[0] : undefined;
  const method = file.facts.declarations[reference.from];
  if (!names || !method) return [];
  const listener = { label: method.key, symbol: file.symbolAt(reference.from) };
  return (names.items() ?? [names])
    .flatMap((name) => eventName(name) ?? [])
    .map((event) => ({ ...placeOf(file, reference, event), emitter: { object: NEST_EMITTER, types: [] }, listener }));
}

/** A string, the name of a class (`OrderCreated.name`), or what a function without arguments returns. */
function eventName(name: Expression | undefined): string | undefined {
  const member = name?.asMember();
  const type = member?.name === 'name' ? member.owner.declaration()?.data : undefined;
  const call = name?.followed().asCall();
  const returned = call?.args.length === 0 ? call.callee.returned() : undefined;
  const text = name?.text() ?? returned?.text() ?? (type?.kind === 'class' ? type.name : undefined);
  return text?.includes(UNKNOWN_TEXT) ? undefined : text;
}

function placeOf(
  file: ResolvedFile,
  { from, line, col, flags }: Reference,
  event: string,
): Pick<EventUse, 'event' | 'at' | 'conditional'> {
  const at = { from: file.symbolAt(from), name: event, file: file.path, line, col, flags };
  return { event, at, conditional: (flags & Use.Conditional) !== 0 || undefined };
}

function emitterOf(written: Expression, depth = 0): Emitter | undefined {
  // `on` gives back its emitter.
  const chained = written.asCall()?.callee.asMember();
  if (chained && LISTENS.has(chained.name)) return emitterOf(chained.owner);
  const end = written.followed();
  // `getBus()` gives the same object each time, if a variable holds that.
  const returned = depth === 0 ? end.asCall()?.callee.returned() : undefined;
  const held = returned?.term?.[0] === 'declared' && returned.symbol() !== undefined && emitterOf(returned, depth + 1);
  if (held) return held;
  const receiver = written.term?.[0] === 'module' ? end : written;
  const types = receiver.ownTypes();
  if (types.length > 0) return { types, object: end.term?.[0] === 'new' ? receiver.identity() : undefined };
  const made = receiver.origin()?.package ?? '';
  if (NEST_EVENTS.test(made)) return { types, object: NEST_EMITTER };
  if (!EMITTER_PACKAGES.test(made)) return undefined;
  const given = end.asCall() ? undefined : givenOf(receiver);
  return given
    ? { types, parameter: { owner: given.owner, key: keyOfGiven(given) } }
    : { types, object: receiver.identity() };
}
