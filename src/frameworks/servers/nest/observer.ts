import { Use } from '../../../model/facts.js';
import type { Declaration, Reference } from '../../../model/facts.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import type { Observer } from '../../framework.js';
import { calledExport, importsAny } from '../../shared/packages.js';
import { textsOf } from '../../shared/values.js';
import {
  decoratorsOf,
  enhancersOf,
  enhancerStep,
  NEST,
  parameterPipes,
  routeChoiceOf,
  versionsOf,
} from './decorators.js';
import type { Decorator } from './decorators.js';
import type { Controller, Endpoint, EnhancerRole, NestFindings } from './findings.js';
import { importedModule, moduleOf } from './modules.js';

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

const GLOBAL_ROLES = new Map<string, EnhancerRole>([
  ['useGlobalGuards', 'guard'],
  ['useGlobalInterceptors', 'interceptor'],
  ['useGlobalPipes', 'pipe'],
  ['use', 'middleware'],
]);

const SETTERS = new Set(['create', 'setGlobalPrefix', 'enableVersioning', 'enableCors', 'forRoutes']);

export const nestObserver: Observer<NestFindings> = {
  name: 'nest',
  observe(file) {
    if (file.family !== 'typescript' || !importsAny(file, NEST)) return undefined;
    const found: NestFindings = { controllers: [], modules: [], middleware: [], roots: [], settings: { globals: [] } };
    file.facts.declarations.forEach((declaration, id) => {
      if (declaration.kind !== 'class') return;
      const decorators = decoratorsOf(file, declaration);
      if (decorators.some(({ name }) => name === 'Module')) found.modules.push(moduleOf(file, id, decorators));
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
  const enhancers = enhancersOf(decorators, { file: file.path, line: declaration.startLine });
  if (!marked && endpoints.length + enhancers.length === 0) return [];
  const options = marked?.args[0]?.entries();
  return [
    {
      id: file.symbolAt(id),
      paths: marked && (textsOf(options ? options.get('path') : marked.args[0]) ?? ['']),
      versions: versionsOf(options?.get('version')),
      bases: (declaration.bases ?? []).flatMap((base) => file.expression(base).ownTypes()),
      enhancers,
      endpoints,
    },
  ];
}

function endpointsOf(file: ResolvedFile, method: Declaration, id: number): Endpoint[] {
  const decorators = decoratorsOf(file, method);
  const verb = decorators.find(({ name }) => ENDPOINT_DECORATORS.has(name));
  if (!verb) return [];
  const at = { file: file.path, line: method.startLine };
  const pipes = parameterPipes(file, method, at);
  return [
    {
      name: method.name,
      method: verb.name === 'Sse' ? 'GET' : verb.name.toUpperCase(),
      paths: textsOf(verb.args[0]) ?? [''],
      versions: versionsOf(decorators.find(({ name }) => name === 'Version')?.args[0]),
      handler: { role: 'handler', label: method.key, symbol: file.symbolAt(id), file: file.path, line: method.line },
      enhancers: [...enhancersOf(decorators, at), ...(pipes ?? [])],
      takesValues: pipes !== undefined,
    },
  ];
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
  } else if (reference.name === 'enableCors') {
    settings.globals.push({
      step: {
        role: 'middleware',
        label: 'cors',
        file: at.file,
        line: at.line,
        conditional: at.conditional || undefined,
      },
    });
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
    let call = callee.asMember()?.owner.followed().asCall();
    call && !calls.has('apply') && !calls.has(call.callee.asMember()?.name ?? '');
    call = call.callee.asMember()?.owner.followed().asCall()
  ) {
    calls.set(call.callee.asMember()?.name ?? '', call.args);
  }
  return calls;
}
