import path from 'node:path';
import type { Route, RouteStep } from '../framework.js';
import { handlersIn, optionsOf, pathsOf } from '../routers/arguments.js';
import type { Argument } from '../routers/arguments.js';
import type { MethodCall } from '../routers/observer.js';
import type { RouterProgram } from '../routers/program.js';
import { HTTP_METHODS } from '../routers/router.js';
import type { Router } from '../routers/router.js';
import { colonPattern } from '../shared/colon-paths.js';
import { stepOf } from '../shared/handlers.js';
import type { Handler } from '../shared/handlers.js';
import { joinPaths } from '../shared/path-pattern.js';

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

type Options = Readonly<Record<string, Argument | undefined>>;

/** Plays through the registrations of one server. */
export class Server {
  private readonly routes: Route[] = [];
  private readonly hooks: { context: Context; step: RouteStep }[] = [];
  private readonly decorations = new Map<string, Handler>();

  /** `loaded` gathers the plugins that some server has registered. */
  constructor(
    private readonly program: RouterProgram,
    private readonly loaded: Set<string>,
  ) {}

  routesOf(root: Router, prefix: string): Route[] {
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
        const options = optionsOf(first);
        this.addRoutes(call, context, pathsOf(options.method, false) ?? [], options.url ?? options.path, options);
      } else if (HTTP_METHODS.includes(call.method) && rest.length > 0) {
        const handler = rest.at(-1)!.is === 'options' ? {} : { handler: rest.at(-1) };
        this.addRoutes(call, context, [call.method], first, { ...optionsOf(rest[0]), ...handler });
      }
    }
  }

  private register(call: MethodCall, context: Context, depth: number): void {
    const [plugin, given] = call.args;
    if (plugin?.is !== 'handler') return;
    const options = optionsOf(given);
    if (/^(@fastify\/|fastify-)autoload$/.test(plugin.package ?? ''))
      return this.autoload(call, options, context, depth);
    if (HOOKING_PLUGINS.test(plugin.package ?? ''))
      this.hooks.push({ context, step: stepOf('onRequest', plugin.handler, call) });
    const code = plugin.handler.function;
    if (!code) return;
    // fastify-plugin makes a plugin work on its parent's context, and then a prefix has no effect.
    const inner = plugin.package === 'fastify-plugin' ? context : inside(context, prefixOf(options), call);
    this.load({ id: `${code.id}/0` }, inner, depth, call.conditional);
  }

  /** Each file of the folder is a plugin, under the names of its folders; `autohooks` files apply to all below them. */
  private autoload(call: MethodCall, options: Options, context: Context, depth: number): void {
    const folder = path.posix.join(path.posix.dirname(call.file), pathsOf(options.dir, false)?.[0] ?? '\0');
    const usesFolders = pathsOf(options.dirNameRoutePrefix, false)?.[0] !== 'false';
    const contexts = new Map([['.', inside(context, prefixOf(optionsOf(options.options)), call)]]);
    const contextOf = (relative: string): Context => {
      const segment = usesFolders ? path.posix.basename(relative).replace(/^_+/, ':') : '';
      if (!contexts.has(relative))
        contexts.set(relative, inside(contextOf(path.posix.dirname(relative)), segment, call));
      return contexts.get(relative)!;
    };
    const isHooks = ({ file }: Router): boolean => /(^|\/)[_.]?auto_?hooks\.\w+$/i.test(file);
    const plugins = this.program.looseParameters().filter(({ file }) => file.startsWith(`${folder}/`));
    for (const plugin of plugins.toSorted((a, b) => Number(isHooks(b)) - Number(isHooks(a)))) {
      if (this.loaded.has(plugin.id)) continue;
      const own = contextOf(path.posix.dirname(plugin.file.slice(folder.length + 1)));
      this.load(plugin, isHooks(plugin) ? own : plugin.isShared ? context : inside(own, '', call), depth);
    }
  }

  /** `fastify.authenticate` is the function that `decorate` was given under that name. */
  private decorated(handler: Handler): Handler {
    const { label, conditional } = handler;
    const found = handler.function ? undefined : this.decorations.get(label.slice(label.lastIndexOf('.') + 1));
    return found ? { ...found, label, conditional } : handler;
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
    const pattern = colonPattern(full, { strictSlash: own !== '/' });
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

function prefixOf(options: Options): string {
  return pathsOf(options.prefix, true)?.[0] ?? '';
}
