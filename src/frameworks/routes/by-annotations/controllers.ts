// The second way to register routes: by annotations on a class and its methods.
import { Flag, hasFlag } from '../../../model/facts.js';
import { groupBy } from '../../../model/groups.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import type { RouteStep } from '../../framework.js';
import { childrenOf, lineageOf } from '../../values/members.js';
import { moduleScope } from '../../values/scope.js';
import type { Scope } from '../../values/scope.js';
import { declarationOf, signatureOf } from '../../values/value.js';
import type { Definition, Place } from '../../values/value.js';
import { joinPaths } from '../paths/pattern.js';
import { annotationsOn } from './annotations.js';
import type { Annotation, AnnotationSigns } from './annotations.js';

/** A class or a method, with its annotations. */
export interface Annotated {
  definition: Definition;
  annotations: Annotation[];
  /** Where its annotations start. */
  at: Place;
}

export interface ControllerTable<Details> extends AnnotationSigns {
  /** The paths before those of its methods, if a class is a controller. It is given with its bases, itself first. */
  prefixes(classes: readonly Annotated[]): string[] | undefined;
  /** The requests that a method serves, if it is an endpoint. */
  endpoint(method: Annotated): { methods: string[]; paths: string[] } | undefined;
  /** What the annotations of one class or method put before the handler, in running order. */
  steps(annotated: Annotated, scope: Scope): RouteStep[];
  /** Puts a method's path below its class's, where `joinPaths` does not do it rightly. */
  join?(prefix: string, path: string, classes: readonly Annotated[], method: Annotated): string;
  /** Whatever else the framework needs to know of an endpoint, as JSON. */
  details(classes: readonly Annotated[], method: Annotated, scope: Scope): Details;
}

/** An endpoint below the path of its controller. The framework adds what its application puts around that. */
export interface AnnotatedRoute<Details> {
  /** The id of the class. */
  controller: string;
  method: string;
  path: string;
  /** Those of the base classes, of the class and of the method. */
  steps: RouteStep[];
  handler: RouteStep;
  details: Details;
}

/** The routes of a file's controllers, with those that they inherit. */
export function annotatedRoutesIn<Details>(
  file: ResolvedFile,
  table: ControllerTable<Details>,
): AnnotatedRoute<Details>[] {
  const scope = moduleScope(file);
  const annotated = (definition: Definition): Annotated => ({
    definition,
    annotations: annotationsOn(definition, table, scope),
    at: { file: definition.file.path, line: declarationOf(definition).startLine },
  });
  return classesIn(file).flatMap((type) => {
    const lineage = lineageOf(type, scope).filter((each) => each.is === 'class') as Definition[];
    const classes = lineage.map(annotated);
    const prefixes = hasFlag(declarationOf(type), Flag.Abstract) ? undefined : table.prefixes(classes);
    if (!prefixes) return [];
    const shared = classes.toReversed().flatMap((each) => table.steps(each, scope));
    const methods = lineage.flatMap(markedMethodsOf).map(annotated);
    const endpoints = methods.flatMap((method) => {
      const served = table.endpoint(method);
      return served ? [{ method, ...served }] : [];
    });
    const byName = groupBy(endpoints, ({ method }) => declarationOf(method.definition).name);
    return endpoints.flatMap(({ method, methods: verbs, paths }) => {
      const { definition } = method;
      const { name, key, line, parent } = declarationOf(definition);
      // A method hides its namesakes in base classes, and not its own overloads.
      const nearest = byName.get(name)![0]!.method.definition;
      if (nearest.file.path !== definition.file.path || declarationOf(nearest).parent !== parent) return [];
      const common = {
        controller: file.symbolAt(type.id),
        steps: [...shared, ...table.steps(method, scope)],
        handler: {
          role: 'handler',
          label: key,
          symbol: definition.file.symbolAt(definition.id),
          file: definition.file.path,
          line,
        },
        details: table.details(classes, method, scope),
      };
      const full = prefixes.flatMap((prefix) =>
        paths.map((path) => table.join?.(prefix, path, classes, method) ?? joinPaths(prefix, path)),
      );
      return verbs.flatMap((verb) => full.map((path) => ({ ...common, method: verb, path })));
    });
  });
}

export function classesIn(file: ResolvedFile): Definition[] {
  return file.facts.declarations.flatMap(({ kind }, id): Definition[] =>
    kind === 'class' ? [{ is: 'class', file, id }] : [],
  );
}

function markedMethodsOf(type: Definition): Definition[] {
  const members = childrenOf(type).map((id): Definition => ({ is: 'function', file: type.file, id }));
  return members.filter((each) => declarationOf(each).markers && signatureOf(each));
}
