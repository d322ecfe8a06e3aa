import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { Framework, RouteStep } from '../../framework.js';
import type { Registered } from '../../routes/by-calls/kind.js';
import { Program } from '../../routes/by-calls/program.js';
import { partsOf, routesOf } from '../../routes/endpoints.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { markedIf } from '../../routes/views.js';
import type { Place } from '../../values/value.js';
import { distinctGuards } from './dependencies.js';
import { fastapiObserver, WEBSOCKET } from './observer.js';
import type { Entry, Middleware } from './observer.js';

const PARAMETER = /\{(?<name>\w+)(?::(?<converter>\w+))?\}/g;

/** What the routers around a route give it. */
interface Context {
  program: Program<Entry>;
  prefix: string;
  middleware: Middleware[];
  guards: RouteStep[];
  conditional?: boolean;
  above: string[];
}

export const fastapi: Framework<Registered<Entry>> = {
  observer: fastapiObserver,
  assemble(findings, { graph }) {
    const program = new Program(findings, graph);
    const apps = program.apps('fastapi', ({ id, type }) => {
      const prefix = type.endsWith('.APIRouter') ? UNKNOWN_TEXT : '';
      const endpoints = endpointsOf(id, { program, prefix, middleware: [], guards: [], above: [] });
      const redirects = program.entriesOf(id).every((entry) => entry.is !== 'options' || entry.redirects);
      return { routes: routesOf(endpoints, { redirects: redirects ? 'both ways' : undefined }) };
    });
    return { apps };
  },
};

function endpointsOf(router: string, outer: Context): Endpoint[] {
  const entries = outer.program.entriesOf(router, outer.above);
  const options = entries.filter((entry) => entry.is === 'options');
  const hasPrefix = outer.program.routers.get(router)?.type.endsWith('.APIRouter');
  const prefix = hasPrefix ? options.findLast((each) => each.prefix !== undefined)?.prefix : undefined;
  const added = entries.filter((entry) => entry.is === 'middleware');
  const context: Context = {
    ...outer,
    prefix: outer.prefix + (prefix ?? ''),
    // Each middleware wraps those that were added before it.
    middleware: [...outer.middleware, ...added.toReversed()],
    guards: [...outer.guards, ...options.flatMap((each) => each.guards)],
    above: [...outer.above, router],
  };
  return entries.flatMap((entry) => endpointsOfEntry(entry, context));
}

function endpointsOfEntry(entry: Entry, context: Context): Endpoint[] {
  if (entry.is === 'options' || entry.is === 'middleware') return [];
  const inside = { ...context, conditional: context.conditional ?? entry.at.conditional };
  if (entry.is === 'include') {
    const guards = [...context.guards, ...entry.guards];
    return endpointsOf(entry.router, { ...inside, prefix: context.prefix + entry.prefix, guards });
  }
  if (entry.is === 'route') {
    const guards = entry.isPlain ? [] : distinctGuards([...context.guards, ...entry.guards]);
    const steps = [...guards, ...markedIf(inside.conditional, entry.view)];
    return [endpointOf(context.prefix + entry.path, entry.methods, steps, entry.at, context)];
  }
  // A mounted application gets the middleware of the one around it, but not its dependencies.
  const prefix = context.prefix + entry.path.replace(/\/$/, '');
  if (entry.router !== undefined) return endpointsOf(entry.router, { ...inside, prefix, guards: [] });
  return [
    endpointOf(`${prefix}/{path:path}`, [ANY_METHOD], markedIf(inside.conditional, [entry.handler]), entry.at, context),
  ];
}

function endpointOf(
  written: string,
  methods: string[],
  steps: RouteStep[],
  at: Place,
  { middleware }: Context,
): Endpoint {
  const path = written.replaceAll(UNKNOWN_TEXT + UNKNOWN_TEXT, UNKNOWN_TEXT) || '/';
  // Starlette's `path` converter accepts the empty string too.
  const parts = partsOf(path, PARAMETER).map((part) => (part.kind === 'rest' ? { kind: part.kind } : part));
  const stepsFor = (method: string): RouteStep[] => [
    ...middleware.flatMap(({ step, isHttpOnly }) => (isHttpOnly && method === WEBSOCKET ? [] : [step])),
    ...steps,
  ];
  return { path, parts, file: at.file, line: at.line, methods: methods.map((method) => [method, stepsFor(method)]) };
}
