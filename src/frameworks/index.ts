import type { RouteMatch } from '../model/graph.js';
import type { CodeSymbol, Edge } from '../model/symbols.js';
import type { ResolvedFile, Trait } from '../resolve/index.js';
import { linksOf, observerOf } from './channels/channel.js';
import type { Channel, Ends, Receiver, Sender } from './channels/channel.js';
import { events } from './channels/events.js';
import { injection } from './channels/injection.js';
import { activeJob } from './channels/later/active-job.js';
import { bull } from './channels/later/bull.js';
import { celery } from './channels/later/celery.js';
import { csharpEvents } from './channels/later/csharp-events.js';
import { signals } from './channels/later/signals.js';
import { springEvents } from './channels/later/spring-events.js';
import { requests } from './channels/http/requests.js';
import { DECLARES_CLIENT } from './channels/http/clients.js';
import { SENDS_BY_OBJECT } from './channels/http/relevance.js';
import { citations } from './citations/index.js';
import { config } from './config/index.js';
import { djangoLookups } from './data/django-lookups.js';
import { mybatis } from './data/mybatis.js';
import { namedTables } from './data/named-tables.js';
import { templates } from './data/templates.js';
import { env } from './env/index.js';
import type { Framework, RepositoryState, Purpose } from './framework.js';
import { handedRouters } from './routes/by-calls/relevance.js';
import { RouteTable } from './routes/table.js';
import { axum } from './servers/axum.js';
import { aspnet } from './servers/aspnet/index.js';
import { django } from './servers/django/index.js';
import { reversals } from './servers/django/reversals.js';
import { express } from './servers/express.js';
import { fastapi } from './servers/fastapi/index.js';
import { fastify } from './servers/fastify/index.js';
import { flask } from './servers/flask/index.js';
import { chi } from './servers/go/chi.js';
import { echo } from './servers/go/echo.js';
import { gin } from './servers/go/gin.js';
import { netHttp } from './servers/go/net-http.js';
import { rpcCalls } from './servers/grpc/calls.js';
import { grpc } from './servers/grpc/index.js';
import { hono } from './servers/hono.js';
import { koa } from './servers/koa.js';
import { laravel } from './servers/laravel/index.js';
import { eloquent } from './servers/laravel/models.js';
import { testRequests } from './servers/laravel/test-requests.js';
import { nest } from './servers/nest/index.js';
import { next } from './servers/next/index.js';
import { nuxt } from './servers/nuxt/index.js';
import { rails } from './servers/rails/index.js';
import { activeRecord } from './servers/rails/models.js';
import { railsRequests } from './servers/rails/test-requests.js';
import { reactRouter } from './servers/react-router/index.js';
import { spring } from './servers/spring/index.js';
import { svelteKit } from './servers/sveltekit/index.js';
import { trpc, trpcCalls } from './servers/trpc.js';
import { startReading } from './values/reading.js';

export type { RepositoryState } from './framework.js';

const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  koa,
  nest,
  next,
  svelteKit,
  reactRouter,
  nuxt,
  fastapi,
  flask,
  django,
  netHttp,
  gin,
  echo,
  chi,
  laravel,
  axum,
  spring,
  rails,
  aspnet,
  grpc,
  trpc,
  // What adds symbols without serving requests.
  citations,
  config,
  env,
  eloquent,
  activeRecord,
  namedTables,
  djangoLookups,
  templates,
  mybatis,
];

const CHANNELS: readonly Channel[] = [
  requests,
  reversals,
  testRequests,
  railsRequests,
  rpcCalls,
  trpcCalls,
  events,
  injection,
  celery,
  activeJob,
  bull,
  signals,
  springEvents,
  csharpEvents,
];

export const OBSERVERS = [
  ...FRAMEWORKS.map((framework) => framework.observer),
  ...CHANNELS.map(observerOf),
  handedRouters,
];
const LIBRARIES = OBSERVERS.flatMap(({ library }) => library ?? []);

/** What observers ask of files that they do not read. */
export const TRAITS: readonly Trait[] = [SENDS_BY_OBJECT, DECLARES_CLIENT];

/** What each observer found in one file, and `isCutShort` if the budget ended the work on it. */
export type Findings = Record<string, unknown>;

/** What frameworks add to the graph. */
export interface Derived {
  symbols: readonly CodeSymbol[];
  edges: readonly Edge[];
  /** Kept apart, since they are guesses. */
  possibleEdges: readonly Edge[];
  cutShort: readonly string[];
  matchRoutes(url: string, method?: string): RouteMatch[];
  unroutedSteps(url: string, method?: string): Omit<RouteMatch, 'route'>[];
}

/** A narrow purpose spares work, and the files that the work would look into. */
export function observe(file: ResolvedFile, purpose: Purpose = 'all'): Findings | undefined {
  const { family } = file;
  const reading = startReading(file, LIBRARIES);
  let findings: Findings | undefined;
  for (const observer of OBSERVERS) {
    const isNeedless = purpose === 'symbols' ? observer.onlyLinks : purpose === 'uses' && observer.onlyToRoutes;
    if (isNeedless || (observer.family ?? family) !== family) continue;
    const finding = observer.observe(file, purpose);
    if (finding !== undefined) (findings ??= {})[observer.name] = finding;
  }
  return reading.isCutShort ? { ...findings, isCutShort: true } : findings;
}

export function assemble(findingsByFile: ReadonlyMap<string, Findings>, repository: RepositoryState): Derived {
  const byObserver = new Map(OBSERVERS.map(({ name }) => [name, new Map<string, unknown>()]));
  for (const [path, findings] of findingsByFile) {
    for (const [name, finding] of Object.entries(findings)) byObserver.get(name)?.set(path, finding);
  }
  const parts = FRAMEWORKS.map((framework) => framework.assemble(byObserver.get(framework.observer.name)!, repository));
  const apps = parts.flatMap((part) => part.apps ?? []);
  const table = new RouteTable(apps, repository.graph);
  const cutShort = new Set([
    ...[...findingsByFile].flatMap(([path, { isCutShort }]) => (isCutShort ? [path] : [])),
    ...apps.flatMap(({ file, isCutShort }) => (isCutShort ? [file] : [])),
  ]);
  const takenIds = new Map<string, number>();
  for (const channel of CHANNELS) {
    const found = [...byObserver.get(channel.name)!.values()] as Partial<Ends<Sender, Receiver>>[];
    parts.push(linksOf(channel, found, { graph: repository.graph, routes: table }, takenIds));
  }
  const edges = [...table.edges(), ...parts.flatMap((part) => part.edges ?? [])];
  return {
    symbols: [...table.symbols(), ...parts.flatMap((part) => part.symbols ?? [])],
    edges: edges.filter(({ confidence }) => confidence !== 'possible'),
    possibleEdges: edges.filter(({ confidence }) => confidence === 'possible'),
    cutShort: [...cutShort],
    matchRoutes: (url, method) => table.match(url, method),
    unroutedSteps: (url, method) => table.unrouted(url, method),
  };
}
