// `Route::resource` and its kin, which stand for a route for each action of a controller.
import { singular } from './inflection.js';
import type { Scope } from '../../values/scope.js';
import { textOf, truthOf, UNKNOWN } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import { joinUris, noAttributes, setAttribute } from './attributes.js';
import { controllerOf, pairsIn, textsIn } from './chains.js';
import type { Entry } from './findings.js';

/** In the order of registration: the methods, what follows the path, and whether it is about one item. */
const ACTIONS: Readonly<Record<string, [methods: string[], end: string, isOfItem: boolean]>> = {
  index: [['GET'], '', false],
  create: [['GET'], 'create', false],
  store: [['POST'], '', false],
  show: [['GET'], '', true],
  edit: [['GET'], 'edit', true],
  update: [['PUT', 'PATCH'], '', true],
  destroy: [['DELETE'], '', true],
};

export type Option = [key: string, args: readonly Value[]];

export function resourceRoutes(
  kind: string,
  written: string,
  controller: Value,
  options: readonly Option[],
  at: Place,
  scope: Scope,
): Entry[] {
  const argsOf = (key: string): readonly Value[] | undefined => options.findLast(([each]) => each === key)?.[1];
  const isSet = (key: string): boolean => argsOf(key) !== undefined && truthOf(argsOf(key)![0]) !== false;
  const isSingleton = /singleton/i.test(kind);
  const extras = isSet('creatable') ? ['create', 'store', 'destroy'] : isSet('destroyable') ? ['destroy'] : [];
  const only = argsOf('only') && textsIn(argsOf('only')!);
  const except = textsIn(argsOf('except') ?? []);
  const actions = (isSingleton ? ['show', 'edit', 'update', ...extras] : Object.keys(ACTIONS)).filter(
    (action) =>
      (only?.includes(action) ?? !(kind.startsWith('api') && ACTIONS[action]![1])) && !except.includes(action),
  );

  const renamed = new Map(
    options.flatMap(([key, args]) => {
      const pairs = key === 'parameter' ? [args] : key === 'parameters' ? pairsIn(args[0]) : [];
      return pairs.map(([name = UNKNOWN, parameter = UNKNOWN]) => [textOf(name), textOf(parameter)] as const);
    }),
  );
  const item = (name: string): string => `${name}/{${(renamed.get(name) ?? singular(name)).replaceAll('-', '_')}}`;
  const cut = written.lastIndexOf('/');
  const parents = written.slice(cut + 1).split('.');
  const own = parents.pop()!;

  return actions.map((action) => {
    const [methods, end, isOfItem] = ACTIONS[action]!;
    const above = isOfItem && isSet('shallow') ? [] : parents;
    const attributes = noAttributes();
    for (const [key, args] of options) {
      const isForSome = /^(?:withoutM|m)iddlewareFor$/.test(key);
      if (!isForSome && key !== 'name') setAttribute(attributes, key, args, at, scope);
      if (isForSome && textsIn([args[0]]).includes(action))
        setAttribute(attributes, key.slice(0, -3), args.slice(1), at, scope);
    }
    const [names] = argsOf('names') ?? [];
    const usual = `${names?.is === 'text' ? names.text : [...above, own].join('.')}.${action}`;
    const given = [...pairsIn(names), ...options.flatMap(([key, args]) => (key === 'name' ? [args] : []))];
    const name = given.findLast(([key]) => key && textOf(key) === action)?.[1];
    attributes.name = name ? textOf(name) : attributes.name ? `${attributes.name}.${usual}` : usual;
    const path = joinUris(
      written.slice(0, cut + 1),
      ...above.map(item),
      isOfItem && !isSingleton ? item(own) : own,
      end,
    );
    return {
      is: 'route',
      at,
      methods,
      path,
      attributes,
      action: { controller: controllerOf(controller), method: action },
    };
  });
}
