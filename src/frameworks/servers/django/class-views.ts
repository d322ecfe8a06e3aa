import { ANY_METHOD } from '../../framework.js';
import type { RouteStep } from '../../framework.js';
import { VERBS } from '../../routes/by-calls/kind.js';
import type { Endpoint } from '../../routes/endpoints.js';
import { decoratorsOf, guardSteps, methodsIn, placeOf, stepOf } from '../../routes/views.js';
import type { Wrapper } from '../../routes/views.js';
import { externalBases, lineageOf, methodsOf, ownMember } from '../../values/members.js';
import type { Scope } from '../../values/scope.js';
import { Statements } from '../../values/statements.js';
import { argumentOf, calledName, itemsOf, labelOf, lastName, textArgument } from '../../values/value.js';
import type { Call, Definition, Place, Value } from '../../values/value.js';
import { ACTIONS_OF_METHOD, isCalledBy, libraryHandlers } from './library-views.js';
import { POLICIES, policySteps } from './policies.js';

const ACCESS_MIXIN = /(Required|PassesTest)Mixin$/;

/** For each of `POLICIES`, the method that can choose other classes for each request. */
const CHOOSERS = ['get_authenticators', 'get_permissions', 'get_throttles'];

/** A class-based view or a viewset, where a pattern or a router names it. */
export class ClassView {
  readonly methods: ReadonlyMap<string, Definition>;
  private readonly bases: string[];
  private readonly inherited: string[];

  constructor(
    private readonly type: Value,
    private readonly at: Place,
    private readonly scope: Scope,
  ) {
    this.methods = methodsOf(type, scope);
    this.bases = externalBases(type, scope);
    this.inherited = this.bases.flatMap((base) => libraryHandlers(lastName(base)) ?? []);
  }

  has(handler: string): boolean {
    return this.methods.has(handler) || this.inherited.includes(handler);
  }

  attribute(name: string, options?: Call): Value | undefined {
    return options?.keywords.get(name) ?? ownMember(this.type, name, this.scope);
  }

  /** By the handlers that it has. One with a base that is not known may have any. */
  byVerbs(options: Call): Endpoint['methods'] {
    const known = this.mapped(
      VERBS.filter((verb) => this.has(verb)).map((verb) => [verb, verb]),
      options,
    );
    const hasUnknownBase = lineageOf(this.type, this.scope).some(
      (base) => base.is !== 'class' && (base.is !== 'external' || !libraryHandlers(lastName(base.name))),
    );
    return known.length > 0 && !hasUnknownBase ? known : [...known, [ANY_METHOD, this.stepsOf('dispatch', options)]];
  }

  /** `options` is the call of `as_view` or `action`, whose keywords replace attributes. */
  mapped(handlers: readonly [method: string, handler: string][], options?: Call): Endpoint['methods'] {
    const allowed = methodsIn(this.attribute('http_method_names', options)) ?? [ANY_METHOD];
    return handlers
      .filter(([method]) => allowed.includes(ANY_METHOD) || allowed.includes(method.toUpperCase()))
      .map(([method, handler]) => [method.toUpperCase(), this.stepsOf(handler, options)]);
  }

  private stepsOf(name: string, options: Call | undefined): RouteStep[] {
    const { scope } = this;
    const isGeneric = !this.methods.has(name) && Object.hasOwn(ACTIONS_OF_METHOD, name) && this.isOfRestFramework();
    const handler = this.methods.get(
      isGeneric ? (ACTIONS_OF_METHOD[name]!.find((each) => this.methods.has(each)) ?? name) : name,
    );
    const lineage = lineageOf(this.type, scope);
    const onHandler =
      name === 'dispatch'
        ? []
        : [...lineage.flatMap((each) => this.addedTo(name, each)), ...this.decoratorsOn(handler)];
    return [
      ...lineage.flatMap((each) => this.dispatchSteps(each, handler)),
      ...(this.isOfRestFramework() ? this.policySteps(options) : []),
      ...guardSteps(onHandler, scope),
      handler ? stepOf('handler', handler, this.at, scope) : this.inheritedStep(name),
    ];
  }

  /** Each class of the line may check the request in its `dispatch`, before it calls that of the next. */
  private dispatchSteps(type: Value, handler: Definition | undefined): RouteStep[] {
    const { scope } = this;
    if (type.is === 'external' && ACCESS_MIXIN.test(type.name)) {
      const check = type.name.includes('PassesTest') ? this.methods.get('test_func') : undefined;
      return [{ ...stepOf('guard', type, this.place(), scope), symbol: check?.file.symbolAt(check.id) }];
    }
    if (type.is !== 'class') return [];
    const id = Statements.of(type.file).declarationIn(type.id, 'dispatch');
    const own: Definition | undefined = id === undefined ? undefined : { ...type, is: 'function', id, self: type };
    const isHandler = own && handler?.id === own.id && handler.file.path === own.file.path;
    const checks = own && !isHandler ? [{ value: own, at: this.at }] : [];
    return guardSteps([...this.addedTo('dispatch', type), ...this.decoratorsOn(own), ...checks], scope);
  }

  /** What `@method_decorator(…, name=…)` on a class puts on one of its methods. */
  private addedTo(method: string, type: Value): Wrapper[] {
    return decoratorsOf(type, this.scope)
      .filter(({ value }) => isMethodDecorator(value) && textArgument(value, 'name', 1) === method)
      .flatMap(opened);
  }

  private decoratorsOn(method: Definition | undefined): Wrapper[] {
    return (method ? decoratorsOf(method, this.scope) : []).filter(({ value }) => !isAction(value)).flatMap(opened);
  }

  private policySteps(options: Call | undefined): RouteStep[] {
    return POLICIES.flatMap((policy, index) => {
      const steps = policySteps(policy, this.attribute(policy, options), this.place(), this.scope);
      const chooser = this.methods.get(CHOOSERS[index]!);
      if (!chooser) return steps;
      return [stepOf('guard', chooser, this.at, this.scope), ...steps.map((step) => ({ ...step, conditional: true }))];
    });
  }

  /** The library's handler runs, and calls the methods that the view overrides. */
  private inheritedStep(name: string): RouteStep {
    const step = stepOf('handler', this.type, this.at, this.scope);
    const uses = [...this.methods].flatMap(([own, { file, id }]) => (isCalledBy(name, own) ? [file.symbolAt(id)] : []));
    return { ...step, label: name === 'dispatch' ? step.label : `${labelOf(this.type)}.${name}`, uses };
  }

  private isOfRestFramework(): boolean {
    return this.bases.some((base) => base.startsWith('rest_framework'));
  }

  private place(): Place {
    return this.type.is === 'class' ? placeOf(this.type) : this.at;
  }
}

/** `@action(…)`, or `@other.mapping.delete`. */
export function isAction(decorator: Value): boolean {
  const isMapping = decorator.is === 'member' && decorator.owner.is === 'member' && decorator.owner.name === 'mapping';
  return isMapping || calledName(decorator) === 'rest_framework.decorators.action';
}

function isMethodDecorator(value: Value): value is Call {
  return calledName(value) === 'django.utils.decorators.method_decorator';
}

function opened({ value, at }: Wrapper): Wrapper[] {
  const inner = isMethodDecorator(value) ? itemsOf(argumentOf(value, 'decorator', 0)) : [value];
  return inner.map((each) => ({ value: each, at }));
}
