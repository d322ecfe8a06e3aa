import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { each, partsIn, pathsOf, requiredPaths, routes } from '../../routes/by-calls/entries.js';
import type { Entry, Reader } from '../../routes/by-calls/entries.js';
import { byCalls } from '../../routes/by-calls/index.js';
import { CONSTRUCTOR } from '../../routes/by-calls/kind.js';
import type { KnownRouter, Registration } from '../../routes/by-calls/kind.js';
import { Program } from '../../routes/by-calls/program.js';
import { codeOfHandler, handlerStep } from '../../routes/handlers.js';
import { colonPattern } from '../../routes/paths/colons.js';
import { fastifyMatching } from '../../routes/paths/fastify.js';
import { calledName, entryOf, isCode, libraryNameOf, textOf, truthOf, UNKNOWN } from '../../values/value.js';
import type { Call, Code, Value } from '../../values/value.js';
import { autoloaded } from './autoload.js';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all', UNKNOWN_TEXT];

/** The hooks that run before a handler, in the order of Fastify's lifecycle. */
const HOOKS = ['onRequest', 'preParsing', 'preValidation', 'preHandler'];

/** Fastify's own plugins that add an `onRequest` hook to the context that registers them. */
const HOOKING_PLUGINS =
  /^@fastify\/(cors|helmet|cookie|session|secure-session|rate-limit|under-pressure|bearer-auth)(\.|$)/;

const calls: Record<string, Reader> = {
  ...each(METHODS, (registration) => {
    const [url, ...rest] = registration.call.args;
    const handler = rest.at(-1)?.is === 'dictionary' ? undefined : rest.at(-1);
    return route(registration, [registration.method], url, rest[0], handler);
  }),
  route: (registration) => described(registration, registration.call.args[0]),
  register,
  addHook(registration) {
    const [name = UNKNOWN, ...handlers] = registration.call.args;
    return HOOKS.includes(textOf(name)) ? hooks(registration, textOf(name), handlers) : [];
  },
  // `fastify.authenticate` is the function that `decorate` was given under that name.
  decorate: ({ call: { args }, at }) =>
    args[1] ? [{ is: 'alias', name: textOf(args[0]!), step: handlerStep('', args[1], at) }] : [],
  [CONSTRUCTOR]: made,
};

export const fastify = byCalls({
  name: 'fastify',
  language: 'typescript',
  packages: /^@?fastify\b/,
  // The last is the first parameter of a function that has the type of a plugin, or is given to `fastify-plugin`.
  makers:
    /^fastify(\.([fF]astify|FastifyInstance))?$|^(fastify-plugin|@?fastify[\w/-]*\.FastifyPlugin\w*)[.()]*\.<0:0>$/,
  applications: /./,
  isServed,
  calls,
  chained: (router, method) =>
    Object.hasOwn(calls, method) || method === 'withTypeProvider' || method === 'after' ? router : undefined,
  presumes(statements, file) {
    const plugins = statements
      .filter(({ name }) => name === 'register')
      .map(({ term }) => file.expression(term).asCall()?.args[0]);
    return plugins.some((each) => /^@?fastify[/-]/.test(each?.origin()?.package ?? '')) ? 'fastify' : undefined;
  },
  picks: 'specific',
  dispatch: { decodes: true },
  phases: [...HOOKS, 'handler'],
  pattern: (path, { own, appMatching }) =>
    colonPattern(path, { strictSlash: own !== '/' || path.endsWith('/'), ...appMatching, wildcardNeedsSlash: true }),
});

/** Where no server is made, a launcher such as fastify-cli serves the plugin that registers the others. */
function isServed(root: KnownRouter, program: Program<Entry>): boolean {
  if (!root.isGiven) return true;
  const hasServer = program.roots().some((each) => !each.isGiven && !program.isOfTest(each.id));
  return !hasServer && program.entriesOf(root.id).some((entry) => entry.is === 'mount');
}

function made({ call: { args } }: Registration<Entry>): Entry[] {
  return [{ is: 'options', matching: fastifyMatching(args[0]) }];
}

function hooks(registration: Registration<Entry>, phase: string, handlers: readonly Value[]): Entry[] {
  const { at } = registration;
  const steps = partsIn(handlers, registration).map((each) => handlerStep(phase, each, at));
  return [{ is: 'middleware', at, steps, reach: 'all' }];
}

function described(registration: Registration<Entry>, options: Value | undefined): Entry[] {
  const url = entryOf(options, 'url') ?? entryOf(options, 'path');
  return route(registration, pathsOf(entryOf(options, 'method')) ?? [], url, options, undefined);
}

function route(
  registration: Registration<Entry>,
  methods: readonly string[],
  url: Value | undefined,
  options: Value | undefined,
  handler: Value | undefined,
): Entry[] {
  const own = HOOKS.flatMap((phase) =>
    partsIn([entryOf(options, phase)], registration).map((each) => handlerStep(phase, each, registration.at)),
  );
  const handlers = partsIn([handler ?? entryOf(options, 'handler')], registration).slice(-1);
  const entries = routes(registration, methods, requiredPaths(url).slice(0, 1), handlers);
  return entries.map((entry) => ({ ...entry, steps: [...own, ...entry.steps] }));
}

function register(registration: Registration<Entry>): Entry[] {
  const { call, at, router } = registration;
  const [plugins, options] = call.args;
  const prefix = entryOf(options, 'prefix');
  partsIn([plugins], registration).forEach((plugin, index) => {
    if (!/^(@fastify\/|fastify-)autoload(\.|$)/.test(libraryNameOf(plugin)))
      return run(plugin, router.call, prefix ? requiredPaths(prefix)[0] : '', `${index}`, registration);
    const isShared = truthOf(entryOf(options, 'encapsulate')) === false;
    for (const { file, line, plugin: loaded, prefix: path, hooks: around, isSkipped } of autoloaded(
      options,
      registration.scope,
    )) {
      const here = { ...registration, at: { ...at, file, line } };
      const code = codeOfPlugin(loaded);
      if (isSkipped && code) registration.enter(code, undefined);
      if (isSkipped) continue;
      const context = around.length > 0 ? contextIn(router.call, '', `${file} hooks`, here) : router.call;
      for (const hook of around) run(hook, context, undefined, file, here);
      run(loaded, context, isShared ? undefined : path, file, here);
    }
  });
  return [];
}

/** Runs a plugin in a context of its own. Without a prefix, or through fastify-plugin, it works on its parent's. */
function run(
  plugin: Value,
  parent: Call,
  prefix: string | undefined,
  name: string,
  registration: Registration<Entry>,
): void {
  const { add, enter, routerId } = registration;
  const addTo = (context: Call, entries: Entry[]): void =>
    entries.forEach((entry) => add({ ...entry, on: routerId(context) }));
  if (HOOKING_PLUGINS.test(libraryNameOf(plugin))) return addTo(parent, hooks(registration, 'onRequest', [plugin]));
  const isShared = prefix === undefined || /^fastify-plugin(\.|$)/.test(calledName(plugin));
  const context = isShared ? parent : contextIn(parent, prefix, name, registration);
  const code = codeOfPlugin(plugin);
  // The loader also takes the options of a route for a plugin.
  if (code) enter(code, context);
  else addTo(context, described(registration, plugin));
}

function codeOfPlugin(plugin: Value): Code | undefined {
  return isCode(plugin) ? plugin : codeOfHandler(plugin);
}

/** An encapsulation context: hooks added to it apply to its routes and to those of the plugins inside it. */
function contextIn(parent: Call, path: string, name: string, { at, inner, add, routerId }: Registration<Entry>): Call {
  const context = inner(name);
  add({ is: 'mount', at, path, router: routerId(context)!, on: routerId(parent) });
  return context;
}
