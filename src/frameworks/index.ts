import type { RouteMatch } from '../model/graph.js';
import type { CodeSymbol, Edge } from '../model/symbols.js';
import type { ResolvedFile } from '../resolve/index.js';
import { citations } from './citations/index.js';
import { config } from './config/index.js';
import { django } from './django/index.js';
import { env } from './env/index.js';
import { events } from './events/index.js';
import { express } from './express/index.js';
import { fastapi } from './fastapi/index.js';
import { fastify } from './fastify/index.js';
import { flask } from './flask/index.js';
import type { Framework, RepositoryState } from './framework.js';
import { hono } from './hono/index.js';
import { injection } from './injection/index.js';
import { nest } from './nest/index.js';
import { next } from './next/index.js';
import { nuxt } from './nuxt/index.js';
import { reactRouter } from './react-router/index.js';
import { requests } from './requests/index.js';
import { RouteTable } from './route-table.js';
import { svelteKit } from './sveltekit/index.js';

export type { RepositoryState } from './framework.js';

const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  nest,
  next,
  svelteKit,
  reactRouter,
  nuxt,
  fastapi,
  flask,
  django,
  // What links code without serving requests.
  requests,
  events,
  injection,
  citations,
  config,
  env,
];

const OBSERVERS = [...new Set(FRAMEWORKS.map((framework) => framework.observer))];

/** What each observer found in one file. */
export type Findings = Record<string, unknown>;

/** What frameworks add to the graph. */
export interface Derived {
  symbols: readonly CodeSymbol[];
  edges: readonly Edge[];
  matchRoutes(url: string, method?: string): RouteMatch[];
  unroutedSteps(url: string, method?: string): Omit<RouteMatch, 'route'>[];
}

export function observe(file: ResolvedFile): Findings | undefined {
  let findings: Findings | undefined;
  for (const observer of OBSERVERS) {
    const finding = observer.observe(file);
    if (finding !== undefined) (findings ??= {})[observer.name] = finding;
  }
  return findings;
}

export function assemble(findingsByFile: ReadonlyMap<string, Findings>, repository: RepositoryState): Derived {
  const byObserver = new Map(OBSERVERS.map(({ name }) => [name, new Map<string, unknown>()]));
  for (const [path, findings] of findingsByFile) {
    for (const [name, finding] of Object.entries(findings)) byObserver.get(name)?.set(path, finding);
  }
  const parts = FRAMEWORKS.map((framework) => framework.assemble(byObserver.get(framework.observer.name)!, repository));
  const table = new RouteTable(
    parts.flatMap((part) => part.apps ?? []),
    repository.graph,
  );
  const requestEdges = parts.flatMap((part) => part.requests ?? []).flatMap((request) => table.edgesOfRequest(request));
  const namedEdges = table.edgesOfNamed(parts.flatMap((part) => part.namedRequests ?? []));
  return {
    symbols: [...table.symbols(), ...parts.flatMap((part) => part.symbols ?? [])],
    edges: [...table.edges(), ...requestEdges, ...namedEdges, ...parts.flatMap((part) => part.edges ?? [])],
    matchRoutes: (url, method) => table.match(url, method),
    unroutedSteps: (url, method) => table.unrouted(url, method),
  };
}
