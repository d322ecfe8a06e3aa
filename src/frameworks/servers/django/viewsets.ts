import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import { CONSTRUCTOR } from '../../routes/by-calls/kind.js';
import type { Registration, RouterKind } from '../../routes/by-calls/kind.js';
import { decoratorsOf, methodsIn, stepOf } from '../../routes/views.js';
import { argumentOf, declarationOf, textArgument, textOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import { ClassView, isAction } from './class-views.js';
import type { Action, Nesting, RouterEntry } from './findings.js';

type Handlers = [method: string, handler: string][];

const LIST_HANDLERS: Handlers = [
  ['get', 'list'],
  ['post', 'create'],
];
const DETAIL_HANDLERS: Handlers = [
  ['get', 'retrieve'],
  ['put', 'update'],
  ['patch', 'partial_update'],
  ['delete', 'destroy'],
];

/** The routers of Django REST framework. */
export const restRouters: RouterKind<RouterEntry> = {
  name: 'rest_framework',
  language: 'python',
  parts: /^registry$/,
  packages: /^rest_framework(_nested)?(\.routers\b|$)/,
  makers: /^rest_framework(_nested)?\.routers\.(Nested)?(Default|Simple)Router$/,
  methods: new Set(['register', 'extend']),
  read(registration) {
    const { method, call, routerId } = registration;
    if (method === 'register') return [viewsetOf(registration)];
    if (method !== CONSTRUCTOR) {
      const router = routerId(call.args[0]);
      return router === undefined ? [] : [{ is: 'registry', router }];
    }
    const hasSlash = textArgument(call, 'trailing_slash', 0) !== 'False';
    const isRegex = textArgument(call, 'use_regex_path') !== 'False';
    return [{ is: 'options', hasSlash, isRegex, nesting: nestingOf(registration) }];
  },
};

function nestingOf({ call, routerId }: Registration): Nesting | undefined {
  const parent = routerId(argumentOf(call, 'parent_router', 0));
  if (parent === undefined) return undefined;
  return { parent, prefix: textArgument(call, 'parent_prefix', 1) ?? UNKNOWN_TEXT, name: textArgument(call, 'lookup') };
}

function viewsetOf(registration: Registration): RouterEntry {
  const { call, at, scope } = registration;
  const type = argumentOf(call, 'viewset', 1) ?? UNKNOWN;
  const view = new ClassView(type, at, scope);
  const text = (name: string): string | undefined => {
    const value = view.attribute(name);
    return value?.is === 'constant' ? undefined : value && textOf(value);
  };
  const lookup = {
    name: text('lookup_url_kwarg') ?? text('lookup_field') ?? 'pk',
    regex: text('lookup_value_regex') ?? '[^/.]+',
  };
  const standard = (isDetail: boolean, handlers: Handlers): Action => ({
    isDetail,
    path: '',
    name: isDetail ? 'detail' : 'list',
    methods: view.mapped(handlers.filter(([, handler]) => view.has(handler))),
  });
  const extra = extraActions(view, registration);
  const known = [
    standard(false, LIST_HANDLERS),
    ...extra.filter(({ isDetail }) => !isDetail),
    standard(true, DETAIL_HANDLERS),
    ...extra.filter(({ isDetail }) => isDetail),
  ].filter(({ methods }) => methods.length > 0);
  const unknown: Action = {
    isDetail: false,
    path: UNKNOWN_TEXT,
    methods: [[ANY_METHOD, [stepOf('handler', type, at, scope)]]],
  };
  const basename = textArgument(call, 'basename', 2) ?? modelOf(view.attribute('queryset'))?.toLowerCase();
  const actions =
    type.is === 'class' ? known.map((action) => ({ ...action, name: `${basename}-${action.name}` })) : [unknown];
  return { is: 'viewset', at, prefix: textArgument(call, 'prefix', 0) ?? UNKNOWN_TEXT, lookup, actions };
}

/** The `User` of `User.objects.all()`. */
function modelOf(queryset: Value | undefined): string | undefined {
  if (queryset?.is === 'call') return modelOf(queryset.callee);
  if (queryset?.is === 'member') return modelOf(queryset.owner);
  if (queryset?.is === 'external') return /(\w+)\.objects\b/.exec(queryset.name)?.[1];
  return queryset?.is === 'class' ? declarationOf(queryset).name : undefined;
}

/** The methods that have `@action`, in the order of their names. */
function extraActions(view: ClassView, { scope }: Registration): Action[] {
  const marked = [...view.methods]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, method]) =>
      decoratorsOf(method, scope)
        .filter(({ value }) => isAction(value))
        .map((mark) => ({ name, ...mark })),
    );
  return marked.flatMap(({ name, value, at }): Action[] => {
    if (value.is !== 'call') return [];
    const own = (methodsIn(argumentOf(value, 'methods', 0)) ?? ['GET']).map((method): Handlers[number] => [
      method,
      name,
    ]);
    const mapped = marked.flatMap((other): Handlers => {
      const method = methodMappedBy(other.value, name);
      return method === undefined ? [] : [[method, other.name]];
    });
    const path = textArgument(value, 'url_path', 2) ?? name;
    return [
      {
        isDetail: textArgument(value, 'detail', 1) === 'True',
        path,
        name: textArgument(value, 'url_name', 3) ?? name.replaceAll('_', '-'),
        at,
        methods: view.mapped([...own, ...mapped], value),
      },
    ];
  });
}

/** `delete`, for `@password.mapping.delete` and the action `password`. */
function methodMappedBy(decorator: Value, action: string): string | undefined {
  if (decorator.is !== 'member' || decorator.owner.is !== 'member') return undefined;
  const { owner } = decorator.owner;
  const name = owner.is === 'function' ? declarationOf(owner).name : owner.is === 'external' ? owner.name : undefined;
  return name === action ? decorator.name : undefined;
}
