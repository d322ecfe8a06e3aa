// Where middleware is named, grouped and ordered: `bootstrap/app.php`, the HTTP kernel, providers, and controllers.
import type { ResolvedFile } from '../../../resolve/index.js';
import { codeOfBody, scopeOfCall } from '../../values/calls.js';
import { evaluate } from '../../values/evaluate.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import {
  argumentOf,
  calledName,
  entryOf,
  flattened,
  libraryNameOf,
  signatureOf,
  text,
  textOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { chainOf, middlewareIn, pairsIn, textsIn } from './chains.js';
import { GLOBAL } from './findings.js';
import type { Finding, ListChange, OwnMiddleware, Setup } from './findings.js';

const KERNEL = 'Illuminate.Foundation.Http.Kernel';
/** By its type, or as the first parameter of a function that Laravel is given. */
const CONFIGURATION = /Configuration\.Middleware|<0:0>/;

/** The methods that change a list, with whether their first argument names a group. */
const CHANGES: Readonly<Record<string, [how: ListChange['how'], isOfGroup: boolean]>> = {
  use: ['set', false],
  prepend: ['prepend', false],
  append: ['append', false],
  remove: ['remove', false],
  replace: ['replace', false],
  group: ['set', true],
  prependToGroup: ['prepend', true],
  appendToGroup: ['append', true],
  removeFromGroup: ['remove', true],
  replaceInGroup: ['replace', true],
  middlewareGroup: ['set', true],
  prependMiddlewareToGroup: ['prepend', true],
  pushMiddlewareToGroup: ['append', true],
};
/** Those of the router, which a provider may call. */
const OF_ROUTER = /^(?:aliasMiddleware|middlewareGroup|\w+MiddlewareToGroup)$/;

export function setupIn(file: ResolvedFile): Setup | undefined {
  const { declarations } = file.facts;
  const isBootstrap =
    file.calls.some(({ name }) => name === 'withRouting' || name === 'withMiddleware') &&
    /(?:^|\/)bootstrap\//.test(file.path);
  const kernel = declarations.findIndex(
    ({ kind, name }, id) => kind === 'class' && name.endsWith('Kernel') && file.libraryBasesOf(id).includes(KERNEL),
  );
  const reader = new SetupReader(isBootstrap || kernel >= 0);
  declarations.forEach(({ parent, name, line, initializer }) => {
    if (kernel < 0 || parent !== kernel || initializer === undefined) return;
    const scope = moduleScope(file);
    reader.property(name, evaluate(initializer, scope), { file: file.path, line }, scope);
  });
  readCalls(
    file,
    ({ name }) => isBootstrap || OF_ROUTER.test(name),
    (site) => {
      const start = libraryNameOf(chainOf(site.call).start);
      if (OF_ROUTER.test(site.name) || CONFIGURATION.test(start)) reader.call(site);
      return [];
    },
  );
  const { isKernel, changes, aliases } = reader.setup;
  return isKernel || changes.length > 0 || Object.keys(aliases).length > 0 ? reader.setup : undefined;
}

class SetupReader {
  readonly setup: Setup;

  constructor(isKernel: boolean) {
    this.setup = { isKernel, changes: [], aliases: {} };
  }

  property(name: string, value: Value, at: Place, scope: Scope): void {
    if (name === 'middleware') this.change(GLOBAL, 'set', [value], at, scope);
    if (name === 'middlewarePriority') this.setup.priority = middlewareIn([value], at, scope);
    if (name === 'routeMiddleware' || name === 'middlewareAliases') this.alias(pairsIn(value), at, scope);
    if (name !== 'middlewareGroups') return;
    for (const [list, items] of pairsIn(value)) this.change(textOf(list), 'set', [items], at, scope);
  }

  call({ name, call, scope, conditional }: CallSite): void {
    const at = { file: call.file, line: call.line };
    const args = [...call.args, ...call.keywords.values()].map((each) =>
      conditional ? { ...each, conditional } : each,
    );
    const [first = UNKNOWN, second = UNKNOWN] = args;
    if (Object.hasOwn(CHANGES, name)) {
      const [how, isOfGroup] = CHANGES[name]!;
      this.change(isOfGroup ? textOf(first) : GLOBAL, how, args.slice(Number(isOfGroup)), at, scope);
    } else if (name === 'web' || name === 'api') {
      (['append', 'prepend', 'remove'] as const).forEach((how, index) =>
        this.change(name, how, [argumentOf(call, how, index)], at, scope),
      );
      for (const pair of pairsIn(argumentOf(call, 'replace', 3))) this.change(name, 'replace', pair, at, scope);
    } else if (name === 'throttleApi') {
      this.change('api', 'prepend', [text(`throttle:${args[0] ? textOf(first) : 'api'}`)], at, scope);
    } else if (name === 'statefulApi') {
      this.change('api', 'prepend', [text('EnsureFrontendRequestsAreStateful')], at, scope);
    } else if (name === 'priority') {
      this.setup.priority = middlewareIn(args, at, scope);
    } else if (name === 'alias' || name === 'aliasMiddleware') {
      this.alias(name === 'alias' ? pairsIn(first) : [[first, second]], at, scope);
    }
  }

  private change(list: string, how: ListChange['how'], values: (Value | undefined)[], at: Place, scope: Scope): void {
    const items = middlewareIn(values, at, scope);
    if (items.length > 0 || how === 'set') this.setup.changes.push({ list, how, items });
  }

  private alias(pairs: readonly [Value, Value][], at: Place, scope: Scope): void {
    for (const [name, value] of pairs) {
      for (const meant of middlewareIn([value], at, scope)) this.setup.aliases[textOf(name)] = meant;
    }
  }
}

/** What controllers add by `$this->middleware(…)` in their constructor, or give from a static `middleware()`. */
export function controllersIn(file: ResolvedFile): Finding['controllers'] {
  const { declarations } = file.facts;
  const found: NonNullable<Finding['controllers']> = {};
  const isInConstructor = (from: number): boolean => declarations[from]?.kind === 'constructor';
  const chains = readCalls(
    file,
    ({ name, from }) => /^(?:middleware|only|except)$/.test(name) && isInConstructor(from),
    ({ call, scope, statement }) => {
      const { start, links } = chainOf(call);
      const [made] = links;
      if (made?.method !== 'middleware' || start.is !== 'call' || start.callee.is !== 'class') return [];
      const own = ownMiddleware(call, call, scope);
      return [[made.call.id, { owner: declarations[statement.from]!.parent, own }] as const];
    },
  );
  for (const { owner, own } of new Map(chains).values()) (found[file.symbolAt(owner)] ??= []).push(own);

  declarations.forEach(({ name, kind, signature = '', parent, line }, id) => {
    if (name !== 'middleware' || kind !== 'method' || !/\bstatic\b/.test(signature)) return;
    const module = moduleScope(file);
    const code = codeOfBody(id, module);
    const scope = scopeOfCall(code, undefined, module);
    const items = flattened([evaluate(signatureOf(code)?.returned, scope)]);
    found[file.symbolAt(parent)] = items.map((item) => ownMiddleware(item, { file: file.path, line }, scope));
  });
  return Object.keys(found).length > 0 ? found : undefined;
}

/** `$this->middleware(…)` or `new Middleware(…)`, with the actions that its arguments or later calls limit it to. */
function ownMiddleware(value: Value, at: Place, scope: Scope): OwnMiddleware {
  const { start, links } = value.is === 'call' ? chainOf(value) : { start: value, links: [] };
  const made =
    start.is === 'call' && calledName(start).endsWith('.Middleware')
      ? start
      : links.find(({ method }) => method === 'middleware')?.call;
  if (!made) return { items: middlewareIn([value], at, scope) };
  const actions = (key: string, position: number): string[] | undefined => {
    const given = made.args[1]?.is === 'dictionary' ? entryOf(made.args[1], key) : argumentOf(made, key, position);
    const names = textsIn(links.findLast(({ method }) => method === key)?.call.args ?? [given]);
    return names.length > 0 ? names : undefined;
  };
  return {
    items: middlewareIn([argumentOf(made, 'middleware', 0)], made, scope),
    only: actions('only', 1),
    except: actions('except', 2),
  };
}
