import type { Declaration } from '../../../model/facts.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { Expression, ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { handlerOf, stepOf } from '../../shared/handlers.js';
import { calledExport } from '../../shared/packages.js';
import type { EnhancerRole, RouteChoice } from './findings.js';

export const NEST = /^@nestjs\/(common|core|platform-\w+)(\/|$)/;

const ENHANCER_DECORATORS: Readonly<Record<string, EnhancerRole>> = {
  UseGuards: 'guard',
  UseInterceptors: 'interceptor',
  UsePipes: 'pipe',
};

/** The method that Nest calls on each kind of enhancer. */
const ENTRY_METHODS: Readonly<Record<EnhancerRole, string>> = {
  middleware: 'use',
  guard: 'canActivate',
  interceptor: 'intercept',
  pipe: 'transform',
};

/** Parameters that no pipe applies to. */
const UNPIPED = /^(Req|Request|Res|Response|Next|Headers|Session|Ip|HostParam)$/;

const DEEPEST_COMPOSITION = 3;

export interface Decorator {
  name: string;
  args: Expression[];
}

/** Nest's own decorators on a declaration, those inside the repository's `applyDecorators(…)` helpers too. */
export function decoratorsOf(file: ResolvedFile, declaration: Declaration): Decorator[] {
  const expand = (call: Expression | undefined, depth: number): Decorator[] => {
    const written = depth > DEEPEST_COMPOSITION ? undefined : call?.followed();
    const parts = written?.asCall();
    if (!written || !parts) return [];
    const name = calledExport(written, NEST);
    if (name === 'applyDecorators') return parts.args.flatMap((inner) => expand(inner, depth + 1));
    return name === undefined ? expand(parts.callee.returned(), depth + 1) : [{ name, args: parts.args }];
  };
  return (declaration.markers ?? []).flatMap((marker) => expand(file.expression(marker), 0));
}

/** Decorators are applied from the bottom up, and each appends to those before it. */
export function enhancersOf(decorators: readonly Decorator[], at: { file: string; line: number }): RouteStep[] {
  return decorators.toReversed().flatMap(({ name, args }) => {
    const role = Object.hasOwn(ENHANCER_DECORATORS, name) ? ENHANCER_DECORATORS[name] : undefined;
    return role ? args.map((argument) => enhancerStep(role, argument, at)) : [];
  });
}

/** The pipes of `@Param('id', ParseIntPipe)`. Without any parameter that pipes apply to, nothing. */
export function parameterPipes(
  file: ResolvedFile,
  method: Declaration,
  at: { file: string; line: number },
): RouteStep[] | undefined {
  // Nest works through the parameters in the order in which their decorators are applied.
  const markers = (method.signatures?.[0]?.parameters ?? [])
    .flatMap((parameter) => parameter.markers ?? [])
    .toReversed();
  const piped = markers
    .map((marker) => file.expression(marker))
    .filter((call) => !UNPIPED.test(calledExport(call, NEST) ?? ''));
  const pipes = piped.flatMap((call) => call.asCall()?.args ?? []).filter(isPipe);
  return piped.length > 0 ? pipes.map((pipe) => enhancerStep('pipe', pipe, at)) : undefined;
}

/** A class or an object of one, and not the name of the value or a decorator's own data. */
function isPipe(argument: Expression): boolean {
  const end = argument.followed();
  return (
    end.term?.[0] === 'new' ||
    argument.declaration()?.data.kind === 'class' ||
    (end.origin() !== undefined && /Pipe/.test(end.label()))
  );
}

export function enhancerStep(
  role: EnhancerRole,
  enhancer: Expression,
  at: { file: string; line: number; conditional?: boolean },
): RouteStep {
  const step = stepOf(role, handlerOf(enhancer), at);
  return step.symbol === undefined
    ? step
    : { ...step, uses: [...(step.uses ?? []), `${step.symbol}.${ENTRY_METHODS[role]}`] };
}

/** `VERSION_NEUTRAL` is the empty version. */
export function versionsOf(expression: Expression | undefined): string[] | undefined {
  const each = expression && (expression.items() ?? [expression]);
  return each?.map(
    (version) => version.text() ?? (version.origin()?.path.at(-1) === 'VERSION_NEUTRAL' ? '' : UNKNOWN_TEXT),
  );
}

export function routeChoiceOf(expression: Expression): RouteChoice {
  const entries = expression.entries();
  const path = (entries?.get('path') ?? expression).text();
  if (path === undefined) return { controller: expression.symbol() };
  return { path, method: entries?.get('method')?.origin()?.path.at(-1) };
}
