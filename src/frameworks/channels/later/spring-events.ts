import { termsWithin } from '../../../model/term-parts.js';
import type { TermId } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { annotationNamed, annotationsOn } from '../../routes/by-annotations/annotations.js';
import { evaluate } from '../../values/evaluate.js';
import { assumedValue, lineageOf } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { Statements } from '../../values/statements.js';
import { calledName, flattened, lastName, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { edgePlaceOf, stepTo } from '../channel.js';
import type { Channel, Receiver, Sender } from '../channel.js';
import { deliveries } from './deliveries.js';

/** The last two are those of an aggregate in Spring Data. */
const PUBLISHES = new Set(['publishEvent', 'multicastEvent', 'registerEvent', 'andEvent']);
const LISTENER = /^(?:(?:Transactional)?EventListener|ApplicationModuleListener)$/;

/** The key is the event's type. */
type Publication = Sender & { supertypes: string[] };

export const springEvents: Channel<Publication> = {
  name: 'spring events',
  family: 'java',
  onlyLinks: true,
  hop: 'event',
  read(file) {
    const receivers = listenersIn(file);
    const published = readCalls(file, ({ name }) => PUBLISHES.has(name), publishedAt);
    return { senders: [...published, ...returnedBy(receivers, file)], receivers };
  },
  connect: (ends, { graph }) => deliveries(ends, graph, { otherKeys: ({ supertypes }) => supertypes }),
};

function publishedAt({ call: { callee, args }, scope, statement }: CallSite): Publication[] {
  // A method of the repository with such a name counts if it hands the event on.
  const inside = callee.is === 'function' ? (Statements.of(callee.file).callsByBody.get(callee.id) ?? []) : undefined;
  if (inside && !inside.some(({ name }) => PUBLISHES.has(name))) return [];
  const written = scope.file.expression(statement.term).asCall()?.args[0];
  const isMade = (value: Value): boolean => value.is === 'call' && value.callee.is === 'class';
  const values = flattened([args[0]]).filter(isMade);
  const events = values.length > 0 ? values : [(written && assumedValue(written.id, scope)) ?? UNKNOWN];
  return events.flatMap((event) => {
    const [key, ...supertypes] = event.is === 'call' ? lineageOf(event.callee, scope).flatMap(keysOfType) : [];
    return key === undefined ? [] : [{ key, supertypes, at: edgePlaceOf(scope.file, statement) }];
  });
}

/** What a listener returns is published in turn. */
function returnedBy(listeners: readonly Receiver[], file: ResolvedFile): Publication[] {
  const symbols = new Set(listeners.map(({ step }) => step.symbol));
  return (symbols.size > 0 ? file.facts.declarations : []).flatMap(({ kind, name, line, signatures }, id) => {
    if (kind !== 'method' || !symbols.has(file.symbolAt(id))) return [];
    const scope = moduleScope(file);
    const event = evaluate(signatures?.[0]?.returns, scope);
    const type = event.is === 'call' && event.callee.is === 'class' ? event.callee : undefined;
    const [key, ...supertypes] = type ? lineageOf(type, scope).flatMap(keysOfType) : [];
    const at = { from: file.symbolAt(id), name, file: file.path, line, col: 1, flags: 0 };
    return key === undefined ? [] : [{ key, supertypes, at }];
  });
}

function listenersIn(file: ResolvedFile): Receiver[] {
  return file.facts.declarations.flatMap(({ kind, name, decorators, markers = [], signatures }, id) => {
    const isOfInterface = name === 'onApplicationEvent';
    if (kind !== 'method' || !(isOfInterface || decorators?.some((each) => /^[\w.]*Listener\b/.test(each)))) return [];
    const scope = moduleScope(file);
    const annotations = annotationsOn({ is: 'function', file, id }, { annotations: /./ }, scope);
    if (!isOfInterface && !annotationNamed(annotations, LISTENER)) return [];
    const listed = markers
      .filter((marker) => LISTENER.test(lastName(calledName(evaluate(marker, scope)))))
      .flatMap((marker) => listedClasses(marker, file));
    const types = listed.length > 0 ? listed : [signatures?.[0]?.parameters[0]?.type];
    const step = stepTo(file.symbolAt(id), file.path);
    return types
      .map((type) => evaluate(type, scope))
      .flatMap((event) => keysOfType(event.is === 'call' ? event.callee : event))
      .map((key) => ({ key, step }));
  });
}

/** The `Booked` of each `Booked.class` in an annotation. */
function listedClasses(marker: TermId, { facts: { terms } }: ResolvedFile): TermId[] {
  return [...termsWithin(terms, [marker])].flatMap((id) => {
    const term = terms[id];
    const type = term?.[0] === 'instance' ? terms[term[1]] : undefined;
    return term?.[0] === 'instance' && type?.[0] === 'prelude' && /^K?Class$/.test(type[1]) ? term[2] : [];
  });
}

/** A dependency's type goes by its last name, which is all that a wildcard import leaves of it. */
function keysOfType(type: Value): string[] {
  if (type.is === 'class') return [type.file.symbolAt(type.id)];
  return type.is === 'external' && !/(?:^|\.)(?:Object|Any)$/.test(type.name) ? [lastName(type.name)] : [];
}
