import { Flag, hasFlag } from '../../../model/facts.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import type { Annotation } from '../../routes/by-annotations/annotations.js';
import type { Annotated, ControllerTable } from '../../routes/by-annotations/controllers.js';
import { objectStep, shortened } from '../../routes/handlers.js';
import { joinPaths } from '../../routes/paths/pattern.js';
import { externalBases } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { readCalls, typeArgumentOf } from '../../values/sites.js';
import { argumentOf, declarationOf, givenText, labelOf, textsIn } from '../../values/value.js';
import type { Definition, Place, Value } from '../../values/value.js';
import { withTokens } from './templates.js';
import type { Tokens } from './templates.js';

export interface Action {
  /** Set where no attribute gives it a path, so that the application's conventions do. */
  conventional?: Tokens;
  allowsAnonymous: boolean;
}

/** In the order in which the kinds of filter run. */
export const FILTER_ROLES = ['authorize', 'guard', 'filter'];

const FILTER_METHODS = [
  'Authorization',
  'ResourceExecuting',
  'ResourceExecution',
  'ActionExecuting',
  'ActionExecution',
].flatMap((event) => [`On${event}`, `On${event}Async`]);

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;

/** Stands in a path for a template that no attribute gives. */
const NO_TEMPLATE = '\n';

export const controllers: ControllerTable<Action> = {
  annotations: /./,
  inherits: true,
  prefixes(classes) {
    const { definition } = classes[0]!;
    const all = classes.flatMap(({ annotations }) => annotations);
    const isDerived = externalBases(definition, moduleScope(definition.file)).some((name) =>
      /Controller(Base)?$/.test(name),
    );
    const isMarked =
      named(all, /^(Api)?Controller$/).length > 0 ||
      (declarationOf(definition).name.endsWith('Controller') && named(all, /^Route$/).length > 0);
    if (!(isDerived || isMarked) || named(all, /^NonController$/).length > 0) return undefined;
    const own = classes
      .map(({ annotations }) => named(annotations, /^Route(Prefix)?$/))
      .find((found) => found.length > 0);
    return own?.map((each) => templateOf(each) ?? '') ?? [NO_TEMPLATE];
  },
  endpoints({ definition, annotations }) {
    const declaration = declarationOf(definition);
    const isHidden = declaration.visibility !== undefined || hasFlag(declaration, Flag.Static | Flag.Explicit);
    if (isHidden || /^(Dispose$|OnActionExecut)/.test(declaration.name) || named(annotations, /^NonAction$/).length > 0)
      return [];
    const verbs = named(annotations, VERB).map((each) => ({
      method: VERB.exec(nameOf(each))![1]!.toUpperCase(),
      path: templateOf(each),
    }));
    const listed = named(annotations, /^AcceptVerbs$/).flatMap(({ call }) => call.args.flatMap(textsIn));
    // A method without a template of its own serves those of `[Route]`, or else that of the controller.
    const bare = [
      ...verbs.flatMap(({ method, path }) => (path === undefined ? [method] : [])),
      ...listed.map((each) => each.toUpperCase()),
    ];
    const shared = named(annotations, /^Route$/).map((each) => templateOf(each) ?? '');
    const methods = bare.length > 0 || (verbs.length > 0 && shared.length === 0) ? bare : [ANY_METHOD];
    return [
      ...verbs.flatMap(({ method, path }) => (path === undefined ? [] : [{ method, path }])),
      ...methods.flatMap((method) => (shared.length > 0 ? shared : [NO_TEMPLATE]).map((path) => ({ method, path }))),
    ];
  },
  steps: ({ annotations, definition, at }, scope) =>
    annotations.flatMap((each) =>
      stepOf(each, at, scope).map((step) => ({ ...step, order: orderOf(each, definition) })),
    ),
  join(prefix, path, classes, method) {
    const parts = (/^~?\//.test(path) ? [path] : [prefix, path]).filter((part) => part !== NO_TEMPLATE);
    return withTokens(joinPaths(...parts.map((part) => part.replace(/^~/, ''))), tokensOf(classes, method));
  },
  details(classes, method) {
    const all = [method, ...classes].flatMap(({ annotations }) => annotations);
    const hasTemplate = named(all, /^(Route(Prefix)?|Http\w+)$/).some((each) => templateOf(each) !== undefined);
    return {
      conventional: hasTemplate ? undefined : tokensOf(classes, method),
      allowsAnonymous: named(all, /^AllowAnonymous$/).length > 0,
    };
  },
};

function nameOf({ name }: Annotation): string {
  return name.replace(/Attribute$/, '');
}

function named(annotations: readonly Annotation[], names: RegExp): Annotation[] {
  return annotations.filter((each) => !each.isOwn && !each.usedBy && names.test(nameOf(each)));
}

function templateOf(annotation: Annotation | undefined): string | undefined {
  return annotation && givenText(argumentOf(annotation.call, 'template', 0));
}

function tokensOf(classes: readonly Annotated[], method: Annotated): Tokens {
  const given = (name: RegExp): string | undefined =>
    templateOf(
      named(
        [method, ...classes].flatMap(({ annotations }) => annotations),
        name,
      )[0],
    );
  return {
    controller: declarationOf(classes[0]!.definition).name.replace(/Controller$/, ''),
    action: given(/^ActionName$/) ?? declarationOf(method.definition).name.replace(/Async$/, ''),
    area: given(/^Area$/),
  };
}

/** The `Order = 2` of a filter. C#'s facts hold no numbers, so it is read from the attribute as it is written. */
function orderOf(annotation: Annotation, definition: Definition): number | undefined {
  const written = declarationOf(definition).decorators?.filter((each) => each.startsWith(nameOf(annotation)));
  const order = written?.length === 1 ? /\bOrder *= *(-?\d+)/.exec(written[0]!)?.[1] : undefined;
  return order === undefined ? undefined : Number(order);
}

function stepOf(annotation: Annotation, at: Place, scope: Scope): RouteStep[] {
  const { call, isOwn, usedBy } = annotation;
  const name = nameOf(annotation);
  if (isOwn || usedBy) return isOwn && !usedBy ? filterStep(call, at, scope) : [];
  if (/^(Service|Type)Filter$/.test(name) && call.args[0]) return filterStep(call.args[0], at, scope);
  const given = [
    ...call.args.map((each) => labelOf(each)),
    ...[...call.keywords].map(([key, each]) => `${key} = ${labelOf(each)}`),
  ];
  const label = shortened(given.length > 0 ? `${name}(${given.join(', ')})` : name);
  if (name === 'Authorize') return [{ role: 'authorize', label, ...at }];
  return /^((Auto)?ValidateAnti[fF]orgeryToken|RequireHttps)$/.test(name) ? [{ role: 'guard', label, ...at }] : [];
}

/** Nothing, for a class of the repository that is no filter, or one that runs only after the action. */
function filterStep(filter: Value, at: Place, scope: Scope): RouteStep[] {
  const type = filter.is === 'call' ? filter.callee : filter;
  const bases = externalBases(type, scope).join();
  if (!/(Action|Resource|Authoriz\w+|Service|Type)Filter|AuthorizeAttribute/.test(bases)) return [];
  const role = /Authorize/.test(bases) ? 'authorize' : /Authorization/.test(bases) ? 'guard' : 'filter';
  return [objectStep(role, type, FILTER_METHODS, at, scope)];
}

/** `options.Filters.Add(…)`, which applies to every action. */
export function globalFiltersIn(file: ResolvedFile): RouteStep[] {
  const isWanted = ({ name, term }: { name: string; term: number }): boolean =>
    /^Add(Service)?$/.test(name) &&
    file.expression(term).asCall()?.callee.asMember()?.owner.asMember()?.name === 'Filters';
  return readCalls(file, isWanted, ({ call, scope, conditional }) => {
    const filter = typeArgumentOf(call) ?? call.args[0];
    return filter ? filterStep(filter, { file: file.path, line: call.line, conditional }, scope) : [];
  });
}
