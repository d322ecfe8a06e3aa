// tRPC. Each procedure is a route at its dotted path, and a call on a client reaches the one at the path that it spells.
import type { Reference } from '../../model/facts.js';
import { groupBy } from '../../model/groups.js';
import { NONE } from '../../model/terms.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { edgePlaceOf, stepTo } from '../channels/channel.js';
import type { Channel, Sender } from '../channels/channel.js';
import type { Framework, Route, RouteStep } from '../framework.js';
import { handlerStep } from '../routes/handlers.js';
import { PathPattern } from '../routes/paths/pattern.js';
import { packageFolderOf } from '../shared/packages.js';
import { readCalls } from '../values/sites.js';
import { calledMethod, entriesIn, libraryNameOf } from '../values/value.js';
import type { Call, Value } from '../values/value.js';

interface Router {
  id: string;
  file: string;
  /** A merged router has the empty name. */
  children: { name: string; id: string }[];
  procedures: { name: string; method: string; file: string; line: number; steps: RouteStep[] }[];
}

const ROUTER = /^@trpc\/server\b.*\.(router|mergeRouters)\.\(\)$/;
const METHODS = new Map([
  ['query', 'GET'],
  ['mutation', 'POST'],
  ['subscription', 'GET'],
]);
const DEEPEST_RECORD = 8;

const CLIENT = /^@trpc\/(client|next|react-query|tanstack-react-query)\b.*\(\)\.([\w$.]+)\.\w+$/;
const SENDS =
  /^(query|mutate|subscribe|(pre)?fetch(Infinite)?|ensureData|use\w*(Query|Mutation|Subscription)|(query|infiniteQuery|mutation|subscription)Options)$/;

export const trpc: Framework<Router[]> = {
  observer: {
    name: 'trpc',
    family: 'typescript',
    observe(file) {
      const mayBeRouter = ({ name, term }: Reference): boolean =>
        /routers?$/i.test(name) && file.libraryTypeOf(term).startsWith('@trpc/server');
      const routers = readCalls(file, mayBeRouter, ({ call }) => (isRouter(call) ? [routerOf(call)] : []));
      return routers.length > 0 ? routers : undefined;
    },
  },
  assemble(findings) {
    const routers = new Map([...findings.values()].flat().map((router) => [router.id, router]));
    const nested = new Set([...routers.values()].flatMap(({ children }) => children.map(({ id }) => id)));
    const routesOf = (router: Router, prefix: string, above: readonly string[]): Route[] => [
      ...router.procedures.map((procedure) => routeOf(procedure, prefix)),
      ...router.children.flatMap(({ name, id }) =>
        routers.has(id) && !above.includes(id) ? routesOf(routers.get(id)!, dotted(prefix, name), [...above, id]) : [],
      ),
    ];
    const roots = [...routers.values()].filter(({ id }) => !nested.has(id));
    return { apps: roots.map((root) => ({ framework: 'trpc', file: root.file, routes: routesOf(root, '', []) })) };
  },
};

export const trpcCalls: Channel = {
  name: 'trpc calls',
  family: 'typescript',
  onlyLinks: true,
  hop: 'request',
  read: (file) => ({
    senders: file.calls.filter(({ name }) => SENDS.test(name)).flatMap((call) => sentBy(call, file)),
  }),
  connect: ({ senders }, { graph, routes }) =>
    senders.map((sender) => {
      const all = routes.named(`trpc ${sender.key}`, undefined).filter(({ file }) => !graph.file(file)?.test);
      const byPackage = groupBy(all, ({ file }) => packageFolderOf(file, graph));
      const meant = byPackage.get(packageFolderOf(sender.at.file, graph)) ?? all;
      return { senders: [sender], steps: meant.length === 1 ? meant.map(({ id, file }) => stepTo(id, file)) : [] };
    }),
};

function sentBy(call: Reference, file: ResolvedFile): Sender[] {
  const term = file.facts.terms[call.term];
  const key = term && CLIENT.exec(file.libraryTypeOf(term[0] === 'call' ? term[1] : NONE))?.[2];
  // The hooks' utilities hold a plain client.
  return key ? [{ key: key.replace(/^client\./, ''), at: edgePlaceOf(file, call) }] : [];
}

function isRouter(value: Value): value is Call {
  return ROUTER.test(libraryNameOf(value));
}

function routerOf({ id, file, args }: Call): Router {
  const router: Router = { id, file, children: [], procedures: [] };
  const add = (name: string, value: Value, depth: number): void => {
    if (value.is === 'dictionary' && depth < DEEPEST_RECORD)
      for (const [key, each] of entriesIn(value)) add(dotted(name, key), each, depth + 1);
    if (value.is !== 'call') return;
    const method = METHODS.get(calledMethod(value)?.name ?? '');
    const [resolver] = value.args;
    if (ROUTER.test(libraryNameOf(value))) router.children.push({ name, id: value.id });
    else if (method && resolver) {
      const steps = [...middlewareOf(value), handlerStep('handler', resolver, value)];
      router.procedures.push({ name, method, file: value.file, line: value.line, steps });
    }
  };
  for (const each of args) add('', each, 0);
  return router;
}

/** What the calls of `use` on the way to a procedure have added. */
function middlewareOf(builder: Value): RouteStep[] {
  if (builder.is !== 'call' || builder.callee.is !== 'member') return [];
  const { owner, name } = builder.callee;
  const added = name === 'use' ? builder.args.map((each) => handlerStep('middleware', each, builder)) : [];
  return [...middlewareOf(owner), ...added];
}

/** The URL of the endpoint is given to an adapter, apart from the router. */
function routeOf({ name, method, file, line, steps }: Router['procedures'][number], prefix: string): Route {
  const path = `${UNKNOWN_TEXT}/${dotted(prefix, name)}`;
  const pattern = new PathPattern([{ kind: 'text', text: path }]);
  const naming = { name: `trpc ${dotted(prefix, name)}`, namespaces: [] };
  return { method, path, pattern, naming, file, line, stepsFor: () => steps };
}

function dotted(...names: string[]): string {
  return names.filter(Boolean).join('.');
}
