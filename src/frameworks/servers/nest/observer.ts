import type { Reference } from '../../../model/facts.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { annotatedRoutesIn, classesIn } from '../../routes/by-annotations/controllers.js';
import { fastifyMatching } from '../../routes/paths/fastify.js';
import { importsAny } from '../../shared/packages.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import type { CallSite } from '../../values/sites.js';
import {
  calledMethod,
  calledName,
  entryOf,
  flattened,
  lastName,
  libraryNameOf,
  text,
  textOf,
  UNKNOWN,
} from '../../values/value.js';
import type { Call, Value } from '../../values/value.js';
import { controllers, enhancerStep, NEST, versionsOf } from './controllers.js';
import type { EnhancerRole, NestFindings, RouteChoice } from './findings.js';
import { classNamedBy, moduleOf } from './modules.js';

const GLOBAL_ROLES = new Map<string, EnhancerRole>([
  ['useGlobalGuards', 'guard'],
  ['useGlobalInterceptors', 'interceptor'],
  ['useGlobalPipes', 'pipe'],
  ['use', 'middleware'],
]);

const SETTERS = new Set(['create', 'setGlobalPrefix', 'enableVersioning', 'enableCors', 'forRoutes']);

export const nestObserver: Observer<NestFindings> = {
  name: 'nest',
  family: 'typescript',
  observe(file) {
    if (!importsAny(file, NEST)) return undefined;
    const scope = moduleScope(file);
    const modules = classesIn(file).flatMap((type) => moduleOf(type, scope));
    const routes = annotatedRoutesIn(file, controllers);
    const found: NestFindings = { routes, modules, middleware: [], roots: [], settings: { globals: [] } };
    const sites = readCalls(
      file,
      (call) => isSetting(call, file),
      (site) => [site],
    ).filter(isOnNest);
    for (const site of sites) readSetting(site, found);
    return routes.length + modules.length + sites.length > 0 ? found : undefined;
  },
};

function isSetting({ name, term }: Reference, file: ResolvedFile): boolean {
  // Services call `create` on all kinds of things.
  if (name === 'create') return NEST.test(file.libraryTypeOf(term));
  return SETTERS.has(name) || GLOBAL_ROLES.has(name);
}

/** Nest hands its consumer to `configure`, whether or not the parameter has a type. */
function isOnNest({ call: { callee }, name, scope, statement }: CallSite): boolean {
  if (name === 'forRoutes' && scope.file.facts.declarations[statement.body]?.name === 'configure') return true;
  return NEST.test(libraryNameOf(callee)) || NEST.test(callee.written?.origin()?.package ?? '');
}

function readSetting({ call, name, scope, statement, conditional }: CallSite, found: NestFindings): void {
  const { file } = scope;
  const { args } = call;
  const [first, second] = args;
  const at = { file: file.path, line: statement.line, conditional: conditional || undefined };
  const choicesIn = (list: readonly (Value | undefined)[]): RouteChoice[] =>
    flattened(list).map((each) => routeChoiceOf(each, scope));
  const role = GLOBAL_ROLES.get(name);
  const { settings } = found;
  if (role) {
    const path = role === 'middleware' && first?.is === 'text' ? first.text : undefined;
    const enhancers = flattened(args.slice(path === undefined ? 0 : 1));
    settings.globals.push(...enhancers.map((each) => ({ step: enhancerStep(role, each, at), path })));
  } else if (name === 'enableCors') {
    settings.globals.push({ step: { role: 'middleware', label: 'cors', ...at } });
  } else if (name === 'create') {
    found.roots.push(...[classNamedBy(first, scope)].filter((root) => root !== undefined));
    if (second?.is === 'call' && calledName(second).startsWith('@nestjs/platform-fastify'))
      settings.fastify = fastifyMatching(second.args[0]);
  } else if (name === 'setGlobalPrefix') {
    settings.prefix = textOf(first ?? UNKNOWN);
    settings.unprefixed = choicesIn([entryOf(second, 'exclude')]);
  } else if (name === 'enableVersioning') {
    const [type, prefix] = [entryOf(first, 'type'), entryOf(first, 'prefix') ?? text('v')];
    if (type && lastName(libraryNameOf(type) || 'URI') !== 'URI') return;
    settings.versioning = {
      prefix: prefix.is === 'text' ? prefix.text : '',
      defaults: versionsOf(entryOf(first, 'defaultVersion')),
    };
  } else {
    found.middleware.push({
      module: file.symbolAt(file.facts.declarations[statement.from]?.parent ?? statement.from),
      steps: flattened(earlierArguments(call, 'apply')).map((each) => enhancerStep('middleware', each, at)),
      routes: choicesIn(args),
      excluded: choicesIn(earlierArguments(call, 'exclude')),
    });
  }
}

/** Those of `apply` or `exclude` in `consumer.apply(…).exclude(…).forRoutes(…)`. */
function earlierArguments(call: Call, method: string): Value[] {
  const before = calledMethod(call)?.owner;
  if (before?.is !== 'call') return [];
  const name = calledMethod(before)?.name;
  return name === method ? before.args : name === 'apply' ? [] : earlierArguments(before, method);
}

function routeChoiceOf(choice: Value, scope: Scope): RouteChoice {
  const path = entryOf(choice, 'path') ?? choice;
  if (path.is !== 'text') return { controller: classNamedBy(choice, scope) };
  return { path: path.text, method: lastName(libraryNameOf(entryOf(choice, 'method') ?? UNKNOWN)) || undefined };
}
