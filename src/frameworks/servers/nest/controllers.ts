import type { RouteStep } from '../../framework.js';
import { annotationNamed, annotationsOf } from '../../routes/by-annotations/annotations.js';
import type { Annotation } from '../../routes/by-annotations/annotations.js';
import type { ControllerTable } from '../../routes/by-annotations/controllers.js';
import { handlerStep } from '../../routes/handlers.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import type { Scope } from '../../values/scope.js';
import { entryOf, flattened, isNone, itemsOf, libraryNameOf, signatureOf, textOf } from '../../values/value.js';
import type { Definition, Place, Value } from '../../values/value.js';
import type { EndpointDetails, EnhancerRole } from './findings.js';

export const NEST = /^@nestjs\/(common|core|platform-\w+)([./]|$)/;

const ENDPOINTS = /^(Get|Post|Put|Patch|Delete|Options|Head|All|Search|Sse)$/;

const ENHANCER_DECORATORS = new Map<string, EnhancerRole>([
  ['UseGuards', 'guard'],
  ['UseInterceptors', 'interceptor'],
  ['UsePipes', 'pipe'],
]);

/** The method that Nest calls on each kind of enhancer. */
const ENTRY_METHODS: Readonly<Record<EnhancerRole, string>> = {
  middleware: 'use',
  guard: 'canActivate',
  interceptor: 'intercept',
  pipe: 'transform',
};

/** Parameters that no pipe applies to. */
const UNPIPED = /^(Req|Request|Res|Response|Next|Headers|Session|Ip|HostParam)$/;

export const controllers: ControllerTable<EndpointDetails> = {
  annotations: NEST,
  composers: /^@nestjs\/common\.applyDecorators$/,
  prefixes([own]) {
    const marked = annotationNamed(own!.annotations, /^Controller$/);
    const [first] = marked?.call.args ?? [];
    return marked && pathsIn(first?.is === 'dictionary' ? entryOf(first, 'path') : first);
  },
  endpoints({ annotations }) {
    const verb = annotationNamed(annotations, ENDPOINTS);
    if (!verb) return [];
    const method = verb.name === 'Sse' ? 'GET' : verb.name.toUpperCase();
    return pathsIn(verb.call.args[0]).map((path) => ({ method, path }));
  },
  steps({ definition, annotations, at }, scope) {
    // Decorators are applied from the bottom up, and each appends to those before it.
    const enhancers = annotations.toReversed().flatMap(({ name, call, isOwn }) => {
      const role = isOwn ? undefined : ENHANCER_DECORATORS.get(name);
      return role ? flattened(call.args).map((each) => enhancerStep(role, each, at)) : [];
    });
    const pipes = pipedParameters(definition, scope).flatMap(({ call }) => call.args.filter(isPipe));
    return [...enhancers, ...pipes.map((pipe) => enhancerStep('pipe', pipe, at))];
  },
  join: (prefix, path) => joinPaths(prefix, path).replace(/(?<=.)\/$/, ''),
  details([own], { definition, annotations }, scope) {
    const ofClass = entryOf(annotationNamed(own!.annotations, /^Controller$/)!.call.args[0], 'version');
    return {
      versions: versionsOf(annotationNamed(annotations, /^Version$/)?.call.args[0] ?? ofClass),
      takesValues: pipedParameters(definition, scope).length > 0,
    };
  },
};

function pathsIn(paths: Value | undefined): string[] {
  return paths && !isNone(paths) ? itemsOf(paths).map(textOf) : [''];
}

/** The decorators of the parameters that pipes apply to, in the order in which Nest works through them. */
function pipedParameters(method: Definition, scope: Scope): Annotation[] {
  const markers = (signatureOf(method)?.parameters ?? []).flatMap((parameter) => parameter.markers ?? []);
  return annotationsOf(markers.toReversed(), method, controllers, scope).filter(
    ({ name, isOwn }) => isOwn || !UNPIPED.test(name),
  );
}

/** A class or an object of one, and not the name of the value or a decorator's own data. */
function isPipe(argument: Value): boolean {
  const type = argument.is === 'call' ? argument.callee : argument;
  return type.is === 'class' || /Pipe/.test(libraryNameOf(type));
}

export function enhancerStep(role: EnhancerRole, enhancer: Value, at: Place): RouteStep {
  const step = handlerStep(role, enhancer, at);
  return step.symbol === undefined
    ? step
    : { ...step, uses: [...(step.uses ?? []), `${step.symbol}.${ENTRY_METHODS[role]}`] };
}

/** `VERSION_NEUTRAL` is the empty version. */
export function versionsOf(versions: Value | undefined): string[] | undefined {
  return (
    versions && itemsOf(versions).map((each) => (libraryNameOf(each).endsWith('.VERSION_NEUTRAL') ? '' : textOf(each)))
  );
}
