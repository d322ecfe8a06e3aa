// Without the framework, routes are objects that are given to `createBrowserRouter`, or `<Route>` elements.
import { Use } from '../../../model/facts.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { handlerOf, stepOf } from '../../shared/handlers.js';
import { calledExport, importsAny } from '../../shared/packages.js';
import { booleanOf, isList, listed, textOf } from '../../shared/values.js';
import type { RouterFindings } from './observer.js';
import type { RouteNode } from './tree.js';

const LIBRARY = /^react-router(-dom)?(\/|$)/;
const ROUTER_MAKERS = /^create(Browser|Hash|Memory)Router$/;
const DEEPEST_ROUTE = 16;

export function browserRoutersOf(file: ResolvedFile): RouterFindings['browserRouters'] {
  if (!importsAny(file, LIBRARY)) return undefined;
  const routers = file.facts.references.flatMap(({ kind, name, term, line, flags }) => {
    const isElement = (name === 'Routes' || name === 'Switch') && (flags & Use.Element) !== 0;
    if (kind !== 'call' || !(isElement || name === 'useRoutes' || ROUTER_MAKERS.test(name))) return [];
    const call = file.expression(term);
    if (calledExport(call, LIBRARY) === undefined) return [];
    const [first, options] = call.asCall()!.args;
    const roots = nodesOf(isElement ? first?.entries()?.get('children') : first, { file: file.path, line }, 0);
    return [{ basename: textOf(options?.entries()?.get('basename')), roots }];
  });
  return routers.length > 0 ? routers : undefined;
}

function nodesOf(list: Expression | undefined, at: { file: string; line: number }, depth: number): RouteNode[] {
  return (depth > DEEPEST_ROUTE ? [] : listed(list)).flatMap(({ item, conditional }): RouteNode[] => {
    const end = item.followed();
    if (isList(end)) return nodesOf(end, at, depth + 1);
    const argument = end.asCall()?.args[0];
    const called = calledExport(end, LIBRARY);
    if (called === 'createRoutesFromElements') return nodesOf(argument, at, depth + 1);
    const fields = (called === 'Route' ? argument : item)?.entries();
    if (!fields) return [];
    const place = end.path === at.file ? at : { file: end.path, line: 1 };
    const steps = (role: string, value: Expression | undefined): RouteStep[] =>
      value ? [stepOf(role, handlerOf(value), place)] : [];
    const shown =
      fields.get('Component') ??
      fields.get('component') ??
      fields.get('render') ??
      fields.get('element') ??
      fields.get('lazy');
    return [
      {
        ...place,
        path: textOf(fields.get('path')),
        isIndex: fields.has('index') && booleanOf(fields.get('index')) !== false,
        conditional,
        middleware: listed(fields.get('middleware')).flatMap((each) => steps('middleware', each.item)),
        loaders: steps('loader', fields.get('loader')),
        actions: steps('action', fields.get('action')),
        component: (fields.has('element') ? componentsOf(shown, 0) : [shown]).flatMap((each) => steps('layout', each)),
        children: nodesOf(fields.get('children'), place, depth + 1),
      },
    ];
  });
}

/** `<RequireAuth><Page /></RequireAuth>` gives both, the outer first. */
function componentsOf(element: Expression | undefined, depth: number): (Expression | undefined)[] {
  const call = element?.followed().asCall();
  if (!call) return [element];
  const children = depth < DEEPEST_ROUTE ? call.args[0]?.entries()?.get('children')?.items() : undefined;
  return [call.callee, ...(children?.length === 1 ? componentsOf(children[0], depth + 1) : [])];
}
