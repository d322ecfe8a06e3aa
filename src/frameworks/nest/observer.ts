import { Use } from '../../model/facts.js';
import type { Declaration, Reference } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../resolve/index.js';
import type { Observer } from '../framework.js';
import { calledExport, importsAny } from '../shared/packages.js';
import { joinPaths } from '../shared/path-pattern.js';
import { listed, textsOf } from '../shared/values.js';
import { decoratorsOf, enhancersOf, enhancerStep, NEST, routeChoiceOf, versionsOf } from './decorators.js';
import type { Decorator } from './decorators.js';
import type { Controller, Endpoint, EnhancerRole, Module, NestFindings } from './findings.js';

const ENDPOINT_DECORATORS = new Set([
  'Get',
  'Post',
  'Put',
  'Patch',
  'Delete',
  'Options',
  'Head',
  'All',
  'Search',
  'Sse',
]);

const GLOBAL_ROLES = new Map<string | undefined, EnhancerRole>([
  ['APP_GUARD', 'guard'],
  ['APP_INTERCEPTOR', 'interceptor'],
  ['APP_PIPE', 'pipe'],
  ['useGlobalGuards', 'guard'],
  ['useGlobalInterceptors', 'interceptor'],
  ['useGlobalPipes', 'pipe'],
  ['use', 'middleware'],
]);

const DEEPEST_CHILDREN = 8;

const SETTERS = new Set(['create', 'setGlobalPrefix', 'enableVersioning', 'forRoutes']);

export const nestObserver: Observer<NestFindings> = {
  name: 'nest',
  observe(file) {
    if (file.family !== 'typescript' || !importsAny(file, NEST)) return undefined;
    const found: NestFindings = { controllers: [], modules: [], middleware: [], roots: [], settings: { globals: [] } };
    file.facts.declarations.forEach((declaration, id) => {
      if (declaration.kind !== 'class') return;
      const decorators = decoratorsOf(file, declaration);
      const options = decorators.find(({ name }) => name === 'Module')?.args[0]?.entries();
      if (options) found.modules.push(moduleOf(file, id, options));
      else found.controllers.push(...controllerOf(file, declaration, id, decorators));
    });
    for (const reference of file.facts.references) {
      if (reference.kind === 'call' && (SETTERS.has(reference.name) || GLOBAL_ROLES.has(reference.name)))
        readCall(file, reference, found);
    }
    const { settings, ...lists } = found;
    const isEmpty =
      Object.values(lists).every((list) => list.length === 0) &&
      settings.globals.length === 0 &&
      Object.keys(settings).length === 1;
    return isEmpty ? undefined : found;
  },
};

function controllerOf(file: ResolvedFile, declaration: Declaration, id: number, decorators: Decorator[]): Controller[] {
  const marked = decorators.find(({ name }) => name === 'Controller');
  const endpoints = file.facts.declarations.flatMap((member, index) =>
    member.parent === id && member.markers ? endpointsOf(file, member, index) : [],
  );
  if (!marked && endpoints.length === 0) return [];
  const options = marked?.args[0]?.entries();
  return [
    {
      id: file.symbolAt(id),
      paths: marked && (textsOf(options ? options.get('path') : marked.args[0]) ?? ['']),
      versions: versionsOf(options?.get('version')),
      bases: (declaration.bases ?? []).flatMap((base) => file.expression(base).ownTypes()),
      enhancers: enhancersOf(decorators, { file: file.path, line: declaration.startLine }),
      endpoints,
    },
  ];
}

function endpointsOf(file: ResolvedFile, method: Declaration, id: number): Endpoint[] {
  const decorators = decoratorsOf(file, method);
  const verb = decorators.find(({ name }) => ENDPOINT_DECORATORS.has(name));
  if (!verb) return [];
  const at = { file: file.path, line: method.startLine };
  return [
    {
      name: method.name,
      method: verb.name === 'Sse' ? 'GET' : verb.name.toUpperCase(),
      paths: textsOf(verb.args[0]) ?? [''],
      versions: versionsOf(decorators.find(({ name }) => name === 'Version')?.args[0]),
      handler: { role: 'handler', label: method.key, symbol: file.symbolAt(id), file: file.path, line: method.line },
      enhancers: enhancersOf(decorators, at),
    },
  ];
}

function moduleOf(file: ResolvedFile, id: number, options: ReadonlyMap<string, Expression>): Module {
  const all = (key: string): Expression[] => listed(options.get(key)).flatMap(({ item }) => possibleValues(item, 0));
  const at = { file: file.path, line: file.facts.declarations[id]!.startLine };
  const globals = all('providers').flatMap((provider) => {
    const entries = provider.entries();
    const role = GLOBAL_ROLES.get(entries?.get('provide')?.origin()?.path.at(-1));
    const enhancer =
      entries?.get('useClass') ?? entries?.get('useExisting') ?? entries?.get('useValue') ?? entries?.get('useFactory');
    return role && enhancer ? [enhancerStep(role, enhancer.written(), at)] : [];
  });
  const routers = all('imports').filter(
    (each) => each.asCall()?.callee.origin()?.path.join('.') === 'RouterModule.register',
  );
  return {
    id: file.symbolAt(id),
    imports: all('imports').flatMap((each) => importedModule(each) ?? []),
    controllers: all('controllers').flatMap((each) => each.symbol() ?? []),
    globals,
    prefixes: routers.flatMap((router) => prefixesOf(router.asCall()!.args[0], '', 0)),
  };
}

/** Every branch of `isLocal ? LocalModule : isTest ? FakeModule : CloudModule`. */
function possibleValues(value: Expression, depth: number): Expression[] {
  const choices = depth < DEEPEST_CHILDREN ? value.choices() : undefined;
  return choices?.flatMap((choice) => possibleValues(choice, depth + 1)) ?? [value];
}

/** `UsersModule`, `UsersModule.forRoot(…)` or `forwardRef(() => UsersModule)`. */
function importedModule(expression: Expression): string | undefined {
  const call = expression.followed().asCall();
  if (!call) return expression.symbol();
  return (
    calledExport(expression, NEST) === 'forwardRef' ? call.args[0]?.returned() : call.callee.asMember()?.owner
  )?.symbol();
}

function prefixesOf(routes: Expression | undefined, above: string, depth: number): Module['prefixes'] {
  return ((depth < DEEPEST_CHILDREN && routes?.items()) || []).flatMap((route): Module['prefixes'] => {
    const entries = route.entries();
    const prefix = joinPaths(above, textsOf(entries?.get('path'))?.[0] ?? '');
    const module = (entries ? entries.get('module') : route)?.written().symbol();
    const below = prefixesOf(entries?.get('children'), prefix, depth + 1);
    return module === undefined ? below : [[module, prefix], ...below];
  });
}

function readCall(file: ResolvedFile, reference: Reference, found: NestFindings): void {
  const expression = file.expression(reference.term);
  if (calledExport(expression, NEST) === undefined) return;
  const { callee, args } = expression.asCall()!;
  const at = { file: file.path, line: reference.line, conditional: (reference.flags & Use.Conditional) !== 0 };
  const role = GLOBAL_ROLES.get(reference.name);
  const { settings } = found;
  if (role) {
    const path = role === 'middleware' ? args[0]?.text() : undefined;
    settings.globals.push(
      ...args.slice(path === undefined ? 0 : 1).map((each) => ({ step: enhancerStep(role, each, at), path })),
    );
  } else if (reference.name === 'create') {
    found.roots.push(...[args[0] && importedModule(args[0])].flatMap((root) => root ?? []));
  } else if (reference.name === 'setGlobalPrefix') {
    settings.prefix = args[0]?.text() ?? UNKNOWN_TEXT;
    settings.unprefixed = args[1]?.entries()?.get('exclude')?.items()?.map(routeChoiceOf);
  } else if (reference.name === 'enableVersioning') {
    const options = args[0]?.entries();
    const prefix = options?.get('prefix');
    const isInPath = (options?.get('type')?.origin()?.path.at(-1) ?? 'URI') === 'URI';
    if (isInPath)
      settings.versioning = {
        prefix: prefix ? (prefix.text() ?? '') : 'v',
        defaults: versionsOf(options?.get('defaultVersion')),
      };
  } else {
    const earlier = callsBefore(callee);
    found.middleware.push({
      module: file.symbolAt(file.facts.declarations[reference.from]?.parent ?? reference.from),
      steps: (earlier.get('apply') ?? []).map((each) => enhancerStep('middleware', each, at)),
      routes: args.map(routeChoiceOf),
      excluded: (earlier.get('exclude') ?? []).map(routeChoiceOf),
    });
  }
}

/** The arguments of `apply` and `exclude` in `consumer.apply(…).exclude(…).forRoutes`. */
function callsBefore(callee: Expression): Map<string, Expression[]> {
  const calls = new Map<string, Expression[]>();
  for (
    let call = callee.asMember()?.owner.asCall();
    call && !calls.has('apply');
    call = call.callee.asMember()?.owner.asCall()
  ) {
    calls.set(call.callee.asMember()?.name ?? '', call.args);
  }
  return calls;
}
