// Without the framework, routes are objects that are given to `createBrowserRouter`, or `<Route>` elements.
import { Use } from '../../../model/facts.js';
import type { Reference } from '../../../model/facts.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { readTable } from '../../routes/by-table.js';
import type { Below } from '../../routes/by-table.js';
import { handlerStep } from '../../routes/handlers.js';
import { placeOf } from '../../routes/views.js';
import { importsAny } from '../../shared/packages.js';
import { returnedBy } from '../../values/calls.js';
import { defaultExportOf } from '../../values/idioms/typescript.js';
import { readCalls } from '../../values/sites.js';
import { calledName, entryOf, flattened, givenText, isNone, itemsOf, lastName, truthOf } from '../../values/value.js';
import type { Place, Value } from '../../values/value.js';
import type { BrowserRouter } from './observer.js';
import type { RouteNode } from './tree.js';

const LIBRARY = /^react-router(-dom)?([./]|$)/;
const ROUTER_MAKERS = /^create(Browser|Hash|Memory)Router$/;

export function browserRoutersOf(file: ResolvedFile): BrowserRouter[] | undefined {
  if (!importsAny(file, LIBRARY)) return undefined;
  const isElement = ({ name, flags }: Reference): boolean =>
    (name === 'Routes' || name === 'Switch') && (flags & Use.Element) !== 0;
  const makesRouter = (call: Reference): boolean =>
    isElement(call) || call.name === 'useRoutes' || ROUTER_MAKERS.test(call.name);
  const routers = readCalls(file, makesRouter, ({ call, statement }) => {
    if (!LIBRARY.test(calledName(call))) return [];
    const [first, options] = call.args;
    const at = { file: file.path, line: statement.line };
    const roots = readTable(isElement(statement) ? entryOf(first, 'children') : first, at, nodesOf);
    const component = /^(use)?Routes$/.test(statement.name) ? file.symbolAt(statement.from) : undefined;
    return [{ basename: givenText(entryOf(options, 'basename')), roots, component }];
  });
  return routers.length > 0 ? routers : undefined;
}

function nodesOf(item: Value, below: Below<RouteNode, Place>, at: Place): RouteNode[] {
  const called = item.is === 'call' && LIBRARY.test(calledName(item)) ? lastName(calledName(item)) : undefined;
  const argument = item.is === 'call' ? item.args[0] : undefined;
  if (called === 'createRoutesFromElements') return below(argument, at);
  const fields = called === 'Route' ? argument : item;
  if (fields?.is !== 'dictionary') return [];
  const field = (name: string): Value | undefined => {
    const value = entryOf(fields, name);
    return value && isNone(value) ? undefined : value;
  };
  const around = fields.file && fields.line ? { file: fields.file, line: fields.line } : at;
  const place = item.is === 'call' ? placeOf(item) : around;
  const steps = (role: string, values: readonly (Value | undefined)[]): RouteStep[] =>
    values.flatMap((value) => (value ? [handlerStep(role, value, place)] : []));
  const shown = field('Component') ?? field('component') ?? field('render') ?? field('element') ?? field('lazy');
  const components = field('element') ? componentsOf(shown!) : [shown];
  return [
    {
      ...place,
      path: givenText(field('path')),
      isIndex: field('index') !== undefined && truthOf(field('index')) !== false,
      conditional: item.conditional,
      middleware: steps('middleware', flattened([field('middleware')])),
      loaders: steps('loader', [field('loader')]),
      actions: steps('action', [field('action')]),
      component: steps('layout', components),
      loaded: components.flatMap((each) => loadedBy(each) ?? []),
      children: below(field('children'), place),
    },
  ];
}

/** The symbol of the component that `lazy(() => import('./page'))` stands for. */
function loadedBy(component: Value | undefined): string | undefined {
  if (component?.is !== 'call' || !component.made || calledName(component) !== 'react.lazy') return undefined;
  const { scope } = component.made;
  const module = returnedBy(component.args[0], scope);
  const loaded = module && defaultExportOf(module, scope);
  return loaded?.is === 'function' ? loaded.file.symbolAt(loaded.id) : loaded?.written?.symbol();
}

/** `<RequireAuth><Page /></RequireAuth>` gives both, the outer first. */
function componentsOf(element: Value): Value[] {
  const call = element.via ?? element;
  if (call.is !== 'call') return [element];
  const children = itemsOf(entryOf(call.args[0], 'children'));
  return [call.callee, ...(children.length === 1 && children[0]!.is !== 'text' ? componentsOf(children[0]!) : [])];
}
