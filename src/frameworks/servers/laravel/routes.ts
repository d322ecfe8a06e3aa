// Reads the calls of the `Route` facade in running order. No object tells which group a route is in: it is in the groups
// whose functions are running.
import { NONE } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import { handlerStep } from '../../routes/handlers.js';
import { codeOfBody, idOfCode, mayFollow, scopeOfCall } from '../../values/calls.js';
import { externalBases } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCall } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import { bodyOf, Statements } from '../../values/statements.js';
import type { BodyId } from '../../values/statements.js';
import {
  argumentOf,
  calledMethod,
  calledName,
  entryOf,
  flattened,
  isCode,
  labelOf,
  libraryNameOf,
  text,
  textOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Call, Code, Place, Value } from '../../values/value.js';
import { noAttributes, setAttribute } from './attributes.js';
import { chainOf, controllerOf, pairsIn, textsIn } from './chains.js';
import type { Link } from './chains.js';
import type { Action, Attributes, Entry, Finding } from './findings.js';
import { resourceRoutes } from './resources.js';
import type { Option } from './resources.js';

const FACADE: Value = { is: 'external', name: 'Illuminate.Support.Facades.Route' };
const ROUTER =
  /^(?:(?:global|Illuminate\.Support\.Facades)\.Route|Illuminate\.(?:Routing\.Router|Contracts\.Routing\.Registrar)\.\(\))$/;

const VERB = /^(?:get|post|put|patch|delete|options|any)$/;
const RESOURCE = /^(?:api|softDeletable)?(?:resource|singleton)s?$/i;
const OTHER_REGISTRATION = /^(?:match|group|view|inertia|redirect|permanentRedirect|fallback|patterns?)$/;
/** Besides the router's own methods. */
const LOADS_ROUTES = /^(?:withRouting|loadRoutesFrom)$/;

/** The folders that Laravel's helpers name, from that of the application. */
const FOLDERS: Readonly<Record<string, string>> = { base_path: '.', basePath: '.', app_path: './app' };

/** Whether a file may register routes. It looks into no other. */
export function mayRegister(file: ResolvedFile): boolean {
  const { terms, imports } = file.facts;
  const hasRouter =
    /(?:^|\/)routes\//i.test(file.path) ||
    imports.some(({ specifier }) => /^(?:Illuminate\\.*\\)?(?:Router?|Registrar)$/.test(specifier)) ||
    terms.some((term) => term[0] === 'member' && term[2] === 'Route' && term[3] === 'type');
  return file.calls.some(
    ({ name }) => LOADS_ROUTES.test(name) || (hasRouter && (registers(name) || /^(?:require|include)/.test(name))),
  );
}

export function routesIn(file: ResolvedFile): Pick<Finding, 'blocks' | 'followed'> {
  const walk = new Walk();
  const module = moduleScope(file);
  const blocks: Finding['blocks'] = [{ id: file.path, entries: walk.body(NONE, module) }];
  file.facts.declarations.forEach(({ signatures, kind }, id) => {
    if (!signatures || kind === 'test') return;
    const code = codeOfBody(id, module);
    const entries = walk.body(id, scopeOfCall(code, undefined, module));
    const bases = entries.length > 0 && code.self?.is === 'call' ? externalBases(code.self.callee, module) : [];
    blocks.push({ id: idOfCode(code), entries, isProvider: bases.some((base) => base.endsWith('ServiceProvider')) });
  });
  const filled = blocks.filter(({ entries }) => entries.length > 0);
  return filled.length > 0 ? { blocks: filled, followed: [...walk.followed] } : {};
}

function registers(method: string): boolean {
  return VERB.test(method) || RESOURCE.test(method) || OTHER_REGISTRATION.test(method);
}

class Walk {
  readonly followed = new Set<string>();

  body(body: BodyId, scope: Scope): Entry[] {
    // Each call of a chain is a statement that says more of the same route, so the last one counts.
    const byCall = new Map<string, Entry[]>();
    for (const statement of Statements.of(scope.file).callsByBody.get(body) ?? []) {
      for (const [id, entries] of readCall(statement, scope, (site) => [this.read(site)])) byCall.set(id, entries);
    }
    return [...byCall.values()].flat();
  }

  private read({ call, scope, conditional }: CallSite): [id: string, entries: Entry[]] {
    const { start, links } = chainOf(call);
    const index = isRouter(start) ? links.findIndex(({ method }) => registers(method)) : -1;
    const { file, line, id } = links[index]?.call ?? call;
    const at = { file, line, conditional: conditional || undefined };
    // The router's other calls, such as `macro`, run nothing that they are given.
    if (index < 0) return [id, isRouter(start) ? [] : this.elsewhere(call, at, scope)];
    const attributes = noAttributes();
    for (const link of links.slice(0, index))
      setAttribute(attributes, link.method, link.call.args, { file, line: link.call.line }, scope);
    return [
      id,
      [{ is: 'group', at, attributes, entries: this.registration(links[index]!, links.slice(index + 1), scope) }],
    ];
  }

  private registration({ method, call }: Link, later: readonly Link[], scope: Scope): Entry[] {
    const at = { file: call.file, line: call.line };
    const [first = UNKNOWN, second = UNKNOWN] = call.args;
    const optionsAt = (table: Value | undefined): Option[] => [
      ...pairsIn(table).map(([key, value]): Option => [textOf(key), [value]]),
      ...later.map((link): Option => [link.method, link.call.args]),
    ];
    const attributesAt = (table: Value | undefined): Attributes => {
      const attributes = noAttributes();
      for (const [key, args] of optionsAt(table)) setAttribute(attributes, key, args, at, scope);
      return attributes;
    };
    const route = (methods: string[], path: Value, action: Value, step?: Action): Entry & { is: 'route' } => ({
      is: 'route',
      at,
      methods,
      path: textOf(path),
      action: step ?? actionOf(action, at),
      attributes: attributesAt(action),
    });
    const [uri = UNKNOWN, action = UNKNOWN] = [argumentOf(call, 'uri', 0), argumentOf(call, 'action', 1)];
    const answer = (role: string, label: string): Action => ({ step: { role, label, ...at } });

    if (VERB.test(method)) return [route([method === 'any' ? ANY_METHOD : method.toUpperCase()], uri, action)];
    if (RESOURCE.test(method)) {
      const resources = method.endsWith('s') ? pairsIn(first) : [[first, second] as const];
      const options = optionsAt(call.args[method.endsWith('s') ? 1 : 2]);
      return resources.flatMap(([name, controller]) =>
        resourceRoutes(method, textOf(name), controller, options, at, scope),
      );
    }
    switch (method) {
      case 'match': {
        const methods = textsIn([first]).map((each) => each.toUpperCase());
        return [
          route(
            methods.filter((each) => each !== 'HEAD' || !methods.includes('GET')),
            second,
            call.args[2] ?? UNKNOWN,
          ),
        ];
      }
      case 'view':
      case 'inertia':
        return [route(['GET'], uri, UNKNOWN, answer('handler', `${method}(${labelOf(second)})`))];
      case 'redirect':
      case 'permanentRedirect':
        return [route([ANY_METHOD], uri, UNKNOWN, answer('redirect', `to ${textOf(second)}`))];
      case 'fallback':
        return [{ ...route(['GET'], text('{fallbackPlaceholder}'), first), isFallback: true }];
      case 'group': {
        const entries = flattened([call.args.at(-1)]).flatMap((routes) => this.load(routes, call, scope));
        return [{ is: 'group', at, attributes: attributesAt(first), entries }];
      }
      default: {
        const attributes = noAttributes();
        setAttribute(attributes, 'where', call.args, at, scope);
        return [{ is: 'pattern', at, where: attributes.where }];
      }
    }
  }

  /** A call that is not the router's: it may load a file, or run a function that registers routes. */
  private elsewhere(call: Call, at: Place, scope: Scope): Entry[] {
    const { callee, args, keywords } = call;
    const name = calledMethod(call)?.name ?? calledName(call);
    const group = (entries: Entry[], own: Partial<Attributes> = {}): Entry[] =>
      entries.length > 0 ? [{ is: 'group', at, attributes: { ...noAttributes(), ...own }, entries }] : [];
    const load = (routes: Value | undefined): Entry[] =>
      flattened([routes]).flatMap((each) => this.load(each, call, scope));
    if (name === 'ǂrequire' || name === 'loadRoutesFrom') return group(load(args[0]));
    if (isCode(callee)) return mayRegister(callee.file) ? group(this.run(callee, call, scope)) : [];
    const callbacks = [...args, ...keywords.values()].filter(isCode).flatMap((code) => this.load(code, call, scope));
    if (name !== 'withRouting') return group(callbacks);
    if (argumentOf(call, 'using', 0)) return group(load(argumentOf(call, 'using', 0)));

    const under = (list: string): Attributes['middleware'] => [{ ...at, name: list, label: list }];
    const [health, prefix = text('api')] = [argumentOf(call, 'health'), argumentOf(call, 'apiPrefix')];
    const check = { action: { step: { role: 'handler', label: 'health check', ...at } }, attributes: noAttributes() };
    return [
      ...group(load(argumentOf(call, 'api', 2)), { prefix: textOf(prefix), middleware: under('api') }),
      ...group(health ? [{ is: 'route', at, methods: ['GET'], path: textOf(health), ...check }] : []),
      ...group(load(argumentOf(call, 'web', 1)), { middleware: under('web') }),
      ...callbacks,
    ];
  }

  /** A function, which gets the router, or the path of a file. */
  private load(routes: Value, call: Call, scope: Scope): Entry[] {
    const given = calledMethod(call)?.name === 'group' ? { ...call, args: [FACADE], keywords: new Map() } : undefined;
    if (isCode(routes)) return this.run(routes, given, scope);
    const path = pathOf(routes);
    return path.endsWith('.php') ? [{ is: 'file', at: { file: call.file, line: call.line }, path }] : [];
  }

  private run(code: Code, call: Call | undefined, scope: Scope): Entry[] {
    if (!mayFollow(code, scope)) return [];
    if (code.is === 'function') this.followed.add(idOfCode(code));
    return this.body(bodyOf(code), scopeOfCall(code, call, scope));
  }
}

function isRouter(value: Value): boolean {
  const key =
    value.is === 'member'
      ? value.name
      : calledName(value) === 'app' && value.is === 'call'
        ? textsIn(value.args)[0]
        : '';
  return key === 'router' || ROUTER.test(libraryNameOf(value));
}

function pathOf(value: Value): string {
  if (value.is === 'text') return value.parts?.map(pathOf).join('') ?? value.text;
  const helper = value.is === 'call' ? (calledMethod(value)?.name ?? calledName(value)) : '';
  if (value.is !== 'call' || !Object.hasOwn(FOLDERS, helper)) return textOf(value);
  return [FOLDERS[helper], ...value.args.map(pathOf)].join('/');
}

/** `[Photos::class, 'show']`, `'Photos@show'`, an invokable class, a function, or an array that `uses` one of these. */
function actionOf(value: Value, at: Place): Action {
  if (value.is === 'dictionary') {
    const unnamed = pairsIn(value).find(([key]) => key.is === 'unknown')?.[1];
    return actionOf(entryOf(value, 'uses') ?? unnamed ?? UNKNOWN, at);
  }
  const [type, method = text('__invoke')] = value.is === 'list' ? value.items : [value];
  if (type?.is === 'class' || type?.is === 'external' || (value.is === 'list' && type?.is === 'text')) {
    return { controller: controllerOf(type), method: textOf(method) };
  }
  if (value.is !== 'text') return { step: handlerStep('handler', value, at) };
  const [name, action] = value.text.split('@') as [string, string?];
  const owner = name.includes(UNKNOWN_TEXT) ? controllerOf(value) : { name };
  return action === undefined ? { method: name } : { controller: owner, method: action };
}
