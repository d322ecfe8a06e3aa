import { externalBases } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { readTable } from '../../routes/by-table.js';
import type { Below } from '../../routes/by-table.js';
import { placeOf } from '../../routes/views.js';
import { argumentOf, calledName, itemsOf, labelOf, textArgument, textOf, UNKNOWN } from '../../values/value.js';
import type { Call, Place, Value } from '../../values/value.js';
import type { Pattern, Piece, Prefix } from './findings.js';
import { methodsOfView } from './views.js';
import { restRouters } from './viewsets.js';

const PATTERN = /^django\.(?:conf\.)?urls\.(?:conf\.)?(path|re_path|url)$/;
const INCLUDE = /^django\.(conf\.)?urls\.(conf\.)?include$/;
const SETTING = /^django\.conf\.settings\.(\w+)$/;

const NO_PREFIX: Prefix = { pieces: [] };

/** The patterns of a list. Django's own helpers, which serve static files in development, are left out. */
export function patternsIn(list: Value | undefined, at: Place, scope: Scope): Pattern[] {
  return readTable<Pattern, Place>(list, at, (item, below, around) => patternsOf(item, below, around, scope), itemsOf);
}

function patternsOf(item: Value, below: Below<Pattern, Place>, around: Place, scope: Scope): Pattern[] {
  const at = { ...(item.is === 'call' ? placeOf(item) : around), conditional: item.conditional };
  const listed = (items: Value[], prefix = NO_PREFIX): Pattern[] => [
    { is: 'list', at, prefix, patterns: items.flatMap((each) => below(each, at)) },
  ];
  if (item.is === 'list') return listed(item.items);
  const router = routerOf(item, scope);
  if (router !== undefined) return [{ is: 'router', at, prefix: NO_PREFIX, router }];
  const hidden: Pattern = {
    is: 'hidden',
    at,
    prefix: NO_PREFIX,
    label: item.is === 'external' ? item.name : labelOf(item),
  };
  if (item.is !== 'call') return [hidden];
  const name = calledName(item);
  if (name === 'django.conf.urls.i18n.i18n_patterns') {
    const isOptional = textOf(argumentOf(item, 'prefix_default_language') ?? UNKNOWN) === 'False';
    return listed(item.args, isOptional ? NO_PREFIX : { pieces: ['<language>/'] });
  }
  if (name.endsWith('.format_suffix_patterns')) return listed(item.args.slice(0, 1));
  if (PATTERN.test(name)) return [patternOf(item, below, at, scope)];
  return name.startsWith('django.') ? [] : [hidden];
}

function patternOf(call: Call, below: Below<Pattern, Place>, at: Place, scope: Scope): Pattern {
  const route = argumentOf(call, 'route', 0) ?? argumentOf(call, 'regex') ?? UNKNOWN;
  const prefix = { pieces: piecesOf(route), isRegex: !calledName(call).endsWith('.path') };
  const view = argumentOf(call, 'view', 1) ?? UNKNOWN;
  const included = includedBy(view);
  if (!included)
    return { is: 'view', at, prefix, name: textArgument(call, 'name', 3), methods: methodsOfView(view, at, scope) };
  const namespaces = namespacesOf(view);
  if (included.is === 'text' || included.is === 'module')
    return {
      is: 'module',
      at,
      prefix,
      namespaces,
      name: included.is === 'text' ? included.text : included.path.replaceAll('/', '.'),
    };
  return { is: 'list', at, prefix, namespaces, patterns: below(included, at) };
}

/** What a pattern includes, without the name of its application. Nothing if it has a view. */
function includedBy(view: Value): Value | undefined {
  const isInclude = view.is === 'call' && INCLUDE.test(calledName(view));
  const isSite = (view.is === 'external' || view.is === 'member') && /(^|\.)urls$/.test(view.name);
  if (!isInclude && !isSite && view.is !== 'list') return undefined;
  const argument = isInclude ? (argumentOf(view, 'arg', 0) ?? UNKNOWN) : view;
  const isNamed = argument.is === 'list' && (argument.items[1]?.is === 'text' || !isInclude);
  return isNamed ? (argument.items[0] ?? UNKNOWN) : argument;
}

/** Both names of `include((patterns, 'app'), namespace='instance')` serve in `reverse`. */
function namespacesOf(include: Value): string[] {
  const names = include.is === 'call' ? [itemsOf(include.args[0])[1], argumentOf(include, 'namespace', 1)] : [];
  return names.flatMap((name) => (name?.is === 'text' ? [name.text] : []));
}

/** For `router.urls` and `router.get_urls()`. */
function routerOf(value: Value, scope: Scope): string | undefined {
  const member = value.is === 'call' ? value.callee : value;
  if (member.is !== 'member' || !/^(get_)?urls$/.test(member.name) || member.owner.is !== 'call') return undefined;
  return externalBases(member.owner.callee, scope).some((name) => restRouters.makers.test(name))
    ? member.owner.id
    : undefined;
}

function piecesOf(route: Value): Piece[] {
  if (route.is === 'text') return route.parts?.flatMap(piecesOf) ?? [route.text];
  const setting = route.is === 'external' ? SETTING.exec(route.name)?.[1] : undefined;
  return [setting === undefined ? textOf(route) : { setting }];
}
