import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import type { Graph } from '../../model/graph.js';
import { groupBy } from '../../model/groups.js';
import { termsWithin } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { Term, TermId } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { importsAny, packageFolderOf } from '../shared/packages.js';
import { resultOf, returnedBy } from '../values/calls.js';
import { evaluate } from '../values/evaluate.js';
import { moduleScope } from '../values/scope.js';
import type { Scope } from '../values/scope.js';
import { readCalls } from '../values/sites.js';
import type { CallSite } from '../values/sites.js';
import { calledName, entryOf, labelOf, libraryNameOf, UNKNOWN } from '../values/value.js';
import type { Call, Value } from '../values/value.js';
import { edgePlaceOf, stepTo } from './channel.js';
import type { Channel, EdgePlace, Receiver, Sender } from './channel.js';

const CONTAINERS = /^(@nestjs\/(common|core|testing)|@angular\/core(\/testing)?|inversify)(\.|$)/;
const INJECTORS = new Set(['Inject', 'inject', 'multiInject']);
/** `const InjectMailer = () => Inject(MAILER)` */
const OWN_INJECTOR = /^Inject[A-Z]/;
/** Decorators that leave a parameter to be injected by its type. */
const QUALIFIERS = /\.(Optional|optional|Self|SkipSelf|Host)$/;
const GETTERS = new Set(['get', 'getAsync', 'getAll', 'resolve']);
const ASKS_FOR_ALL = new Set(['multiInject', 'getAll']);
const BINDERS = new Set(['to', 'toService', 'toConstantValue', 'toDynamicValue', 'toFactory', 'toConstructor']);
const PROVIDER_KEYS = ['useClass', 'useExisting', 'useFactory', 'useValue'];

/** `target` is a symbol: the class or factory, or else the code that provides the value. */
interface Provider {
  token: string;
  target: string;
  /** The module or component that lists it. */
  lister?: string;
  /** It is one of a list, as with Angular's `multi`. */
  isOneOfMany?: boolean;
}

type Provided = Receiver & Pick<Provider, 'lister' | 'isOneOfMany'>;
type Asking = Sender & { takesAll?: boolean };

/** Links each place that asks for a token to what provides it: NestJS, Angular, Inversify. */
export const injection: Channel<Asking, Provided> = {
  name: 'injection',
  family: 'typescript',
  onlyLinks: true,
  hop: 'injection',
  connect({ senders, receivers }, { graph }) {
    const providers = groupBy(receivers, ({ key }) => key);
    return senders.map((sender) => {
      const asker = sender.at.file;
      // A test's doubles serve that test alone, and a package's own providers come before those of others.
      const listed = inNearestModule(providers.get(sender.key) ?? [], sender.at.from, graph);
      const inReach = listed.filter(({ step: { file } }) => file === asker || !graph.file(file)?.test);
      const isNear = ({ step }: Provided): boolean =>
        packageFolderOf(step.file, graph) === packageFolderOf(asker, graph);
      const own = inReach.length > 1 ? inReach.filter(isNear) : [];
      const left = own.length > 0 ? own : inReach;
      const steps = left.map(({ step }) => step);
      return {
        senders: [sender],
        ...(sender.takesAll || areAllMeant(left) ? { steps } : { steps: [], guessed: steps }),
      };
    });
  },
  read(file) {
    const usesContainer = importsAny(file, CONTAINERS);
    const scope = moduleScope(file);
    const isProviding = ({ name }: Reference): boolean =>
      BINDERS.has(name) || (usesContainer && name === 'InjectionToken');
    const isAsking = ({ name }: Reference): boolean =>
      INJECTORS.has(name) || GETTERS.has(name) || OWN_INJECTOR.test(name);
    const providers = [...listedProviders(scope), ...readCalls(file, isProviding, providedByCall)];
    const injected = usesContainer ? [...readCalls(file, isAsking, injectedByCall), ...injectedByType(file)] : [];
    const receivers = providers.map(({ token, target, ...rest }) => ({
      key: token,
      step: stepTo(target, file.path),
      ...rest,
    }));
    return { senders: injected, receivers };
  },
};

/** Whether all of them provide, or they are the branches of one module's condition, or there is no choice. */
function areAllMeant(providers: readonly Provided[]): boolean {
  const [first] = providers;
  return (
    providers.every(({ isOneOfMany }) => isOneOfMany) ||
    providers.every(({ lister }) => lister !== undefined && lister === first!.lister) ||
    providers.every(({ step }) => step.symbol === first!.step.symbol)
  );
}

/** Of several providers: that of the asking class itself, of a module that lists the class, or of one that this imports. */
function inNearestModule(providers: readonly Provided[], asker: string, graph: Graph): readonly Provided[] {
  const member = providers.length > 1 ? graph.symbol(asker) : undefined;
  const type = member && (graph.symbol(member.parent ?? '') ?? member);
  if (!type) return providers;
  const modules = graph
    .edgesTo(type)
    .flatMap(({ kind, from }) => (kind === 'reference' ? (graph.symbol(from) ?? []) : []))
    .filter(({ kind, file }) => kind === 'class' && !graph.file(file)?.test);
  const imported = modules.flatMap((module) => graph.edgesFrom(module).map(({ to }) => to));
  const listed = [[type.id], modules.map(({ id }) => id), imported].map((listers) =>
    providers.filter(({ lister }) => lister !== undefined && listers.includes(lister)),
  );
  return listed.find((some) => some.length > 0) ?? providers;
}

/** A token is a string, or a class or constant by its id. */
function tokenOf(token: Value | undefined, scope: Scope): string | undefined {
  if (token?.is === 'text') return `'${token.text}'`;
  if (token?.is !== 'call') return token?.written?.symbol();
  const name = calledName(token);
  if (name === 'Symbol.for') return `Symbol.for(${tokenOf(token.args[0], scope)})`;
  return (name.endsWith('.forwardRef') ? returnedBy(token.args[0], scope) : token)?.written?.symbol();
}

/** `{ provide: TOKEN, useClass: Mailer }`, of Nest and Angular. */
function listedProviders(scope: Scope): Provider[] {
  const { terms } = scope.file.facts;
  const provides = (term: Term): boolean => term[0] === 'object' && term[1].includes('provide');
  return (terms.some(provides) ? terms : []).flatMap((term, id) => {
    if (!provides(term)) return [];
    const provider = evaluate(id, scope);
    const token = tokenOf(entryOf(provider, 'provide'), scope);
    const value = PROVIDER_KEYS.map((key) => entryOf(provider, key)).find(Boolean);
    if (token === undefined || !value) return [];
    const targets = (value.choices ?? [value]).flatMap((choice) => targetOf(choice, scope) ?? []);
    const lister = symbolAround(scope.file, id);
    const isOneOfMany = entryOf(provider, 'multi') && true;
    return (targets.length > 0 ? targets : [lister]).map((target) => ({ token, target, lister, isOneOfMany }));
  });
}

/** A provider without a name of its own, like a plain value, goes by the module or constant that lists it. */
function symbolAround(file: ResolvedFile, term: TermId): string {
  const { declarations, terms } = file.facts;
  const around = declarations.findLastIndex(({ markers = [], type = NONE, initializer = NONE, signatures = [] }) => {
    const results = signatures.map(({ returned, returns }) => returned ?? returns);
    return termsWithin(terms, [...markers, type, initializer, ...results]).has(term);
  });
  return file.symbolAt(around);
}

function targetOf(value: Value, scope: Scope): string | undefined {
  return value.written?.symbol() ?? returnedBy(value, scope)?.written?.symbol();
}

/** Angular's `new InjectionToken('clock', { factory })`, and Inversify's `bind(TOKEN).to(Mailer)`. */
function providedByCall({ call, name, owner, scope, statement }: CallSite): Provider[] {
  const [first, options] = call.args;
  if (name === 'InjectionToken') {
    const factory = entryOf(options, 'factory');
    const target = factory && (returnedBy(factory, scope)?.written?.symbol() ?? targetOf(factory, scope));
    return target === undefined ? [] : [{ token: scope.file.symbolAt(statement.from), target }];
  }
  const token = owner?.is === 'call' && isOfContainer(call) ? tokenOf(owner.args[0], scope) : undefined;
  const target = token === undefined ? undefined : first && targetOf(first, scope);
  return token === undefined || target === undefined ? [] : [{ token, target }];
}

function isOfContainer({ callee }: Call): boolean {
  return CONTAINERS.test(libraryNameOf(callee)) || CONTAINERS.test(callee.written?.origin()?.package ?? '');
}

function injectedByCall({ call: written, name, scope, statement }: CallSite): Asking[] {
  const call = OWN_INJECTOR.test(name) ? resultOf(written, scope) : written;
  if (call.is !== 'call' || !isOfContainer(call) || (OWN_INJECTOR.test(name) && !call.via)) return [];
  const [argument = UNKNOWN] = call.args;
  const key = tokenOf(argument, scope);
  return key === undefined
    ? []
    : [
        {
          key,
          at: placeOf(scope.file, statement, argument.written?.label() ?? labelOf(argument)),
          takesAll: ASKS_FOR_ALL.has(name),
        },
      ];
}

/** A constructor parameter of a decorated class is injected by its type. */
function injectedByType(file: ResolvedFile): Sender[] {
  const { declarations, references } = file.facts;
  const isQualifier = (marker: TermId): boolean => QUALIFIERS.test(file.libraryTypeOf(marker));
  return references.flatMap((reference) => {
    const owner = reference.kind === 'type' ? declarations[reference.from] : undefined;
    const constructor = owner?.kind === 'constructor' && declarations[owner.parent]?.markers ? owner : undefined;
    const key = constructor && file.expression(reference.term).symbol();
    const isParameterType = constructor?.signatures?.[0]?.parameters.some(
      ({ type, markers = [] }) => markers.every(isQualifier) && file.expression(type).symbol() === key,
    );
    return key !== undefined && isParameterType ? [{ key, at: placeOf(file, reference, reference.name) }] : [];
  });
}

function placeOf(file: ResolvedFile, reference: Reference, name: string): EdgePlace {
  return { ...edgePlaceOf(file, reference, name), flags: Use.New };
}
