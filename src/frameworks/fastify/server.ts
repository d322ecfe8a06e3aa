import type { Route, RouteStep } from '../framework.js';
import { flattened, handlersIn, optionsOf, pathsOf } from '../routers/arguments.js';
import type { Argument, Options } from '../routers/arguments.js';
import type { MethodCall } from '../routers/observer.js';
import type { RouterProgram } from '../routers/program.js';
import { HTTP_METHODS } from '../routers/router.js';
import type { Router } from '../routers/router.js';
import { colonPattern } from '../shared/colon-paths.js';
import { keyOfGiven } from '../shared/given.js';
import { stepOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { joinPaths } from '../shared/path-pattern.js';
import type { PatternOptions } from '../shared/path-pattern.js';
import { autoloaded } from './autoload.js';

/** The hooks that run before a handler, in the order of Fastify's lifecycle. */
const PHASES = ['onRequest', 'preParsing', 'preValidation', 'preHandler'];

/** Fastify's own plugins that add an `onRequest` hook to the context that registers them. */
const HOOKING_PLUGINS = /^@fastify\/(cors|helmet|cookie|session|secure-session|rate-limit|under-pressure|bearer-auth)$/;

const DEEPEST_PLUGIN = 30;

/** An encapsulation context: hooks added to it apply to its routes and to those of the plugins inside it. */
interface Context {
  prefix: string;
  /** The contexts around it, outermost first. */
  above: readonly Context[];
  conditional?: boolean;
}

/** Plays through the registrations of one server. */
export class Server {
  private readonly routes: Route[] = [];
  private readonly hooks: { context: Context; step: RouteStep }[] = [];
  private readonly decorations = new Map<string, Handler>();
  private matching: PatternOptions | undefined;

  /** `loaded` gathers the plugins that some server has registered. */
  constructor(
    private readonly program: RouterProgram,
    private readonly loaded: Set<string>,
  ) {}

  routesOf(root: Router, prefix: string): Route[] {
    this.matching = root.matching;
    this.load(root, { prefix, above: [] }, 0);
    return this.routes;
  }

  private load(
    instance: Pick<Router, 'id' | 'factory'>,
    context: Context,
    depth: number,
    conditional = context.conditional,
  ): void {
    this.loaded.add(instance.id);
    for (const written of depth < DEEPEST_PLUGIN ? this.program.callsOn(instance) : []) {
      const call = conditional ? { ...written, conditional } : written;
      const [first, ...rest] = call.args;
      if (call.method === 'register') {
        this.register(call, context, depth + 1);
      } else if (call.method === 'addHook' && first?.is === 'text') {
        this.hooks.push(
          ...handlersIn(rest).map((handler) => ({ context, step: stepOf(first.text, this.decorated(handler), call) })),
        );
      } else if (call.method === 'decorate' && first?.is === 'text') {
        for (const handler of handlersIn(rest.slice(0, 1))) this.decorations.set(first.text, handler);
      } else if (call.method === 'route') {
        this.addDescribed(call, context, optionsOf(first));
      } else if (HTTP_METHODS.includes(call.method) && rest.length > 0) {
        const handler = rest.at(-1)!.is === 'options' ? {} : { handler: rest.at(-1) };
        this.addRoutes(call, context, [call.method], first, { ...optionsOf(rest[0]), ...handler });
      }
    }
  }

  private register(call: MethodCall, context: Context, depth: number): void {
    const options = optionsOf(call.args[1]);
    for (const plugin of flattened(call.args.slice(0, 1))) {
      const isLoader = plugin.is === 'handler' && /^(@fastify\/|fastify-)autoload$/.test(plugin.package ?? '');
      if (isLoader) this.autoload(call, options, context, depth);
      else this.run(plugin, pathsOf(options.prefix, true)?.[0] ?? '', call, context, depth);
    }
  }

  /** Without a prefix, the plugin gets no context of its own. */
  private run(plugin: Argument, prefix: string | undefined, call: MethodCall, context: Context, depth: number): void {
    // The loader also takes the options of a route for a plugin.
    if (plugin.is === 'options') return this.addDescribed(call, inside(context, prefix ?? '', call), plugin.entries);
    if (plugin.is !== 'handler') return;
    if (HOOKING_PLUGINS.test(plugin.package ?? ''))
      this.hooks.push({ context, step: stepOf('onRequest', plugin.handler, call) });
    const instance = instanceOf(plugin);
    // fastify-plugin makes a plugin work on its parent's context, and then a prefix has no effect.
    const isShared = prefix === undefined || plugin.package === 'fastify-plugin';
    if (instance)
      this.load({ id: instance }, isShared ? context : inside(context, prefix, call), depth, call.conditional);
  }

  private autoload(call: MethodCall, options: Options, context: Context, depth: number): void {
    const isShared = pathsOf(options.encapsulate, false)?.[0] === 'false';
    for (const { file, plugin, prefix, hooks, isSkipped } of autoloaded(call.file, options, this.program.modules)) {
      const place = { ...call, file, line: this.program.modules.get(file)!.line };
      if (isSkipped) {
        this.loaded.add(instanceOf(plugin) ?? '');
        continue;
      }
      const around = hooks.length > 0 ? inside(context, '', call) : context;
      for (const hook of hooks) this.run(hook, undefined, place, around, depth);
      this.run(plugin, isShared ? undefined : prefix, place, around, depth);
    }
  }

  /** `fastify.authenticate` is the function that `decorate` was given under that name. */
  private decorated(handler: Handler): Handler {
    const { label, conditional } = handler;
    const found = handler.function ? undefined : this.decorations.get(label.slice(label.lastIndexOf('.') + 1));
    return found ? { ...found, label, conditional } : handler;
  }

  private addDescribed(call: MethodCall, context: Context, options: Options): void {
    this.addRoutes(call, context, pathsOf(options.method, false) ?? [], options.url ?? options.path, options);
  }

  private addRoutes(
    call: MethodCall,
    context: Context,
    methods: string[],
    url: Argument | undefined,
    options: Options,
  ): void {
    const own = pathsOf(url, true)?.[0];
    const handler = handlersIn([options.handler]).at(-1);
    if (own === undefined || !handler) return;
    // Hooks that are added after the route apply too, so they are gathered only when all is loaded.
    const stepsFor = (): RouteStep[] => {
      const shared = this.hooks.filter((hook) => hook.context === context || context.above.includes(hook.context));
      const hooks = PHASES.flatMap((phase) => [
        ...shared.flatMap(({ step }) => (step.role === phase ? [step] : [])),
        ...handlersIn([options[phase]]).map((each) => stepOf(phase, this.decorated(each), call)),
      ]);
      return [...hooks, stepOf('handler', handler, call)];
    };
    const full = joinPaths(context.prefix, own);
    const pattern = colonPattern(full, { strictSlash: own !== '/', ...this.matching });
    this.routes.push(
      ...methods.map((method) => ({
        method: method.toUpperCase(),
        path: full,
        pattern,
        file: call.file,
        line: call.line,
        stepsFor,
      })),
    );
  }
}

function inside(context: Context, prefix: string, { conditional }: MethodCall): Context {
  return { prefix: joinPaths(context.prefix, prefix), above: [...context.above, context], conditional };
}

/** The id of the router that a plugin is given. */
function instanceOf(plugin: Argument): string | undefined {
  const code = plugin.is === 'handler' ? (plugin.made ?? plugin.handler.function?.id) : undefined;
  return code && keyOfGiven({ owner: code, index: 0, path: [] });
}
