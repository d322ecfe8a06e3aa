import { Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { termsWithin } from '../../model/term-parts.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { RouteStep } from '../framework.js';
import { calledExport, importsAny, packageFolderOf } from '../shared/packages.js';
import { edgePlaceOf, stepTo } from './channel.js';
import type { Channel, EdgePlace, Sender } from './channel.js';

const CONTAINERS = /^(@nestjs\/(common|core|testing)|@angular\/core(\/testing)?|inversify)$/;
const INJECTORS = new Set(['Inject', 'inject', 'multiInject']);
/** Decorators that leave a parameter to be injected by its type. */
const QUALIFIERS = /^(Optional|optional|Self|SkipSelf|Host)$/;
const GETTERS = new Set(['get', 'getAsync', 'getAll', 'resolve']);
const BINDERS = new Set(['to', 'toService', 'toConstantValue', 'toDynamicValue', 'toFactory', 'toConstructor']);
const PROVIDER_KEYS = ['useClass', 'useExisting', 'useFactory', 'useValue'];

/** `target` is a symbol: the class or factory, or else the code that provides the value. */
interface Provider {
  token: string;
  target: string;
}

/** Links each place that asks for a token to what provides it: NestJS, Angular, Inversify. */
export const injection: Channel = {
  name: 'injection',
  hop: 'injection',
  connect({ senders, receivers }, { graph }) {
    const providers = groupBy(receivers, ({ key }) => key);
    return senders.map((sender) => {
      const asker = sender.at.file;
      // A test's doubles serve that test alone, and a package's own providers come before those of others.
      const steps = (providers.get(sender.key) ?? []).map(({ step }) => step);
      const inReach = steps.filter(({ file }) => file === asker || !graph.file(file)?.test);
      const isNear = ({ file }: RouteStep): boolean => packageFolderOf(file, graph) === packageFolderOf(asker, graph);
      const own = inReach.length > 1 ? inReach.filter(isNear) : [];
      return { senders: [sender], steps: own.length > 0 ? own : inReach };
    });
  },
  read(file) {
    if (file.family !== 'typescript') return undefined;
    const usesContainer = importsAny(file, CONTAINERS);
    const calls = file.calls.filter(({ name }) => usesContainer || BINDERS.has(name));
    const providers = [
      ...listedProviders(file),
      ...(usesContainer ? tokenFactories(file) : []),
      ...calls.flatMap((call) => boundProvider(file, call)),
    ];
    const injected = usesContainer
      ? [...calls.flatMap((call) => injectedByCall(file, call)), ...injectedByType(file)]
      : [];
    const receivers = providers.map(({ token, target }) => ({ key: token, step: stepTo(target, file.path) }));
    return { senders: injected, receivers };
  },
};

/** A token is a string, or a class or constant by its id. */
function tokenOf(expression: Expression | undefined): string | undefined {
  const text = expression?.text();
  if (text !== undefined) return `'${text}'`;
  const registered = expression?.followed().asCall();
  if (registered?.callee.label() === 'Symbol.for') return `Symbol.for(${tokenOf(registered.args[0])})`;
  const isLazy = expression && calledExport(expression, CONTAINERS) === 'forwardRef';
  return (isLazy ? expression.asCall()!.args[0]?.returned() : expression)?.symbol();
}

/** `{ provide: TOKEN, useClass: Mailer }`, of Nest and Angular. */
function listedProviders(file: ResolvedFile): Provider[] {
  const found: Provider[] = [];
  file.facts.terms.forEach((term, id) => {
    const entries = term[0] === 'object' && term[1].includes('provide') ? file.expression(id).entries() : undefined;
    const token = tokenOf(entries?.get('provide')?.written());
    const value = entries && PROVIDER_KEYS.map((key) => entries.get(key)).find(Boolean);
    if (token === undefined || !value) return;
    const targets = (value.choices() ?? [value]).flatMap((choice) => targetOf(choice) ?? []);
    found.push(...(targets.length > 0 ? targets : [symbolAround(file, id)]).map((target) => ({ token, target })));
  });
  return found;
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

/** `new InjectionToken('clock', { factory })`, of Angular. */
function tokenFactories(file: ResolvedFile): Provider[] {
  return file.facts.references.flatMap(({ kind, name, term, from }) => {
    const options = kind === 'call' && name === 'InjectionToken' ? file.expression(term).asCall()?.args[1] : undefined;
    const factory = options?.entries()?.get('factory');
    const target = factory && (factory.returned()?.followed().symbol() ?? targetOf(factory));
    return target === undefined ? [] : [{ token: file.symbolAt(from), target }];
  });
}

function targetOf(value: Expression): string | undefined {
  return value.written().symbol() ?? value.returned()?.followed().symbol();
}

/** `bind(TOKEN).to(Mailer)`, of Inversify. */
function boundProvider(file: ResolvedFile, { name, term }: Reference): Provider[] {
  const call = BINDERS.has(name) ? file.expression(term).asCall() : undefined;
  const binding =
    call?.args[0] && call.callee.origin()?.package === 'inversify'
      ? call.callee.asMember()?.owner.followed().asCall()
      : undefined;
  const token = tokenOf(binding?.args[0]);
  const target = token === undefined ? undefined : targetOf(call!.args[0]!);
  return token === undefined || target === undefined ? [] : [{ token, target }];
}

function injectedByCall(file: ResolvedFile, reference: Reference): Sender[] {
  const isOwnDecorator = !INJECTORS.has(reference.name) && /^Inject[A-Z]/.test(reference.name);
  if (!INJECTORS.has(reference.name) && !isOwnDecorator && !GETTERS.has(reference.name)) return [];
  const written = file.expression(reference.term);
  // `const InjectMailer = () => Inject(MAILER)`
  const call = isOwnDecorator ? written.asCall()?.callee.returned()?.followed() : written;
  if (!call) return [];
  const [argument] = call.asCall()?.args ?? [];
  const token = calledExport(call, CONTAINERS) === undefined ? undefined : tokenOf(argument);
  return token === undefined ? [] : [{ key: token, at: placeOf(file, reference, argument!.label()) }];
}

/** A constructor parameter of a decorated class is injected by its type. */
function injectedByType(file: ResolvedFile): Sender[] {
  const { declarations, references } = file.facts;
  const isQualifier = (marker: TermId): boolean =>
    QUALIFIERS.test(calledExport(file.expression(marker), CONTAINERS) ?? '');
  return references.flatMap((reference) => {
    const owner = reference.kind === 'type' ? declarations[reference.from] : undefined;
    const constructor = owner?.kind === 'constructor' && declarations[owner.parent]?.markers ? owner : undefined;
    const token = constructor && tokenOf(file.expression(reference.term));
    const isParameterType = constructor?.signatures?.[0]?.parameters.some(
      ({ type, markers = [] }) => markers.every(isQualifier) && tokenOf(file.expression(type)) === token,
    );
    return token !== undefined && isParameterType ? [{ key: token, at: placeOf(file, reference, reference.name) }] : [];
  });
}

function placeOf(file: ResolvedFile, reference: Reference, name: string): EdgePlace {
  return { ...edgePlaceOf(file, reference, name), flags: Use.New };
}
