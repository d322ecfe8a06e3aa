// The servlet filters and interceptors that a file registers.
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { annotationNamed, annotationsOn } from '../../routes/by-annotations/annotations.js';
import { objectStep } from '../../routes/handlers.js';
import { placeOf } from '../../routes/views.js';
import { returnedBy } from '../../values/calls.js';
import { ownMember } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import { readCalls } from '../../values/sites.js';
import { argumentOf, calledMethod, calledName, flattened, libraryNameOf, textOf } from '../../values/value.js';
import type { Call, Definition, Value } from '../../values/value.js';
import { controllers } from './controllers.js';

export interface Filter {
  step: RouteStep;
  order: number;
  /** Patterns in Spring's syntax. Without any, it applies to every URL. */
  included: string[];
  excluded: string[];
  /** Spring Boot registers it for being a bean, unless something else does. */
  isAutomatic?: boolean;
}

const FILTER_METHODS = ['doFilter', 'doFilterInternal', 'filter'];
const INTERCEPTOR_METHODS = ['preHandle', 'postHandle', 'afterCompletion'];

const [LAST, SECURITY_ORDER] = [2 ** 31 - 1, -100];

const START = /^(addInterceptor|FilterRegistrationBean|addFilter(Before|After|At)?)$/;
const SETTING = /^((add|exclude)PathPatterns|(add|set)UrlPatterns|setFilter|order|setOrder|setEnabled)$/;

/** `registry.addInterceptor(…)`, `new FilterRegistrationBean(…)` and `http.addFilterBefore(…)`, with what is set on each. */
export function registeredFilters(file: ResolvedFile): Filter[] {
  if (!file.calls.some(({ name }) => START.test(name))) return [];
  const isPartialChain = file.calls.some(({ name }) => /^(security|ant|request)Matcher$/.test(name));
  const found = new Map<string, Omit<Filter, 'step'> & Partial<Filter> & { mayBeOff?: boolean }>();
  const isWanted = ({ name }: { name: string }): boolean => START.test(name) || SETTING.test(name);
  for (const { call, name, scope, conditional } of readCalls(file, isWanted, (site) => [site])) {
    const start = startOf(call);
    if (!start) continue;
    const order = name === 'addInterceptor' ? 0 : name.startsWith('addFilter') ? SECURITY_ORDER : LAST;
    if (!found.has(start.id)) found.set(start.id, { order, included: [], excluded: [] });
    const filter = found.get(start.id)!;
    const [first] = call.args;
    const patterns = flattened(call.args).map(textOf);
    if (name === 'setEnabled' || (order === SECURITY_ORDER && isPartialChain)) filter.mayBeOff = true;
    if (name === 'addPathPatterns') filter.included.push(...patterns);
    else if (name === 'excludePathPatterns') filter.excluded.push(...patterns);
    else if (name.endsWith('UrlPatterns')) filter.included.push(...patterns.map(fromServletPattern));
    else if (/order$/i.test(name)) filter.order = orderOf(first);
    else if (first && name !== 'setEnabled') {
      const at = { file: file.path, line: call.line, conditional };
      filter.step =
        name === 'addInterceptor'
          ? objectStep('interceptor', first, INTERCEPTOR_METHODS, at, scope)
          : objectStep('filter', first, FILTER_METHODS, at, scope);
    }
  }
  return [...found.values()].flatMap(({ step, mayBeOff, ...filter }) =>
    step ? [{ ...filter, step: mayBeOff ? { ...step, conditional: true } : step }] : [],
  );
}

function startOf(value: Value | undefined): Call | undefined {
  if (value?.is !== 'call') return undefined;
  const method = calledMethod(value);
  const isStart = calledName(value).endsWith('FilterRegistrationBean') || START.test(method?.name ?? '');
  return isStart ? value : startOf(method?.owner);
}

/** The filters that are components, or that a `@Bean` method makes. */
export function filterBeans(file: ResolvedFile): Filter[] {
  const scope = moduleScope(file);
  return file.facts.declarations.flatMap(({ kind, markers, signature = '' }, id): Filter[] => {
    if (!markers || !signature.includes('Filter') || kind === 'field' || kind === 'property') return [];
    const definition: Definition = { is: kind === 'class' ? 'class' : 'function', file, id };
    const annotations = annotationsOn(definition, controllers, scope);
    const bean =
      annotationNamed(annotations, /^WebFilter$/) ??
      annotationNamed(annotations, /^(Component|Configuration|Service|Bean)$/);
    const filter = bean && (kind === 'class' ? definition : returnedBy(definition, scope));
    const isFilter = (name: string): boolean => name !== 'filter' || /\bWebFilter\b/.test(signature);
    if (!filter || !FILTER_METHODS.some((name) => isFilter(name) && ownMember(filter, name, scope))) return [];
    const patterns =
      bean.name === 'WebFilter' ? [argumentOf(bean.call, 'value', 0), argumentOf(bean.call, 'urlPatterns')] : [];
    const order = annotationNamed(annotations, /^Order$/);
    const conditional = annotationNamed(annotations, /^(Conditional|Profile$)/) !== undefined;
    return [
      {
        step: objectStep('filter', filter, FILTER_METHODS, { ...placeOf(definition), conditional }, scope),
        order: order ? orderOf(argumentOf(order.call, 'value', 0)) : LAST,
        included: flattened(patterns).map(textOf).map(fromServletPattern),
        excluded: [],
        isAutomatic: true,
      },
    ];
  });
}

/** `/api/*` and `*.do`. */
function fromServletPattern(pattern: string): string {
  return pattern.includes(UNKNOWN_TEXT) ? pattern : pattern.replace(/\/\*$/, '/**').replace(/^\*\./, '/**/*.');
}

/** A number, or a sum such as `Ordered.HIGHEST_PRECEDENCE + 1`. */
function orderOf(value: Value | undefined): number {
  const numbers = flattened([value]).map((part) => {
    const name = libraryNameOf(part);
    return /HIGHEST|MIN_VALUE/.test(name) ? -LAST : /LOWEST|MAX_VALUE/.test(name) ? LAST : Number(textOf(part)) || 0;
  });
  return numbers.reduce((sum, each) => sum + each, 0);
}
