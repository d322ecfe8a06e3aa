// The second way to register routes: by annotations on a class and its methods.
import { Flag, hasFlag } from '../../../model/facts.js';
import { addTo } from '../../../model/lazy.js';
import type { TermId } from '../../../model/terms.js';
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
  /** A method has the annotations of those that it overrides too. */
  inherits?: boolean;
  /** The paths before those of its methods, if a class is a controller. It is given with its bases, itself first. */
  prefixes(classes: readonly Annotated[]): string[] | undefined;
  /** The requests that a method serves, if any. */
  endpoints(method: Annotated, classes: readonly Annotated[]): { method: string; path: string }[];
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
    return overridesIn(lineage).flatMap((versions) => {
      const definition = versions[0]!;
      const all = (table.inherits ? versions : [definition]).map(annotated);
      const method = { ...all[0]!, annotations: all.flatMap(({ annotations }) => annotations) };
      const served = table.endpoints(method, classes);
      if (served.length === 0) return [];
      const { key, line } = declarationOf(definition);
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
      return served.flatMap(({ method: verb, path: own }) => {
        const paths = prefixes.map((prefix) => table.join?.(prefix, own, classes, method) ?? joinPaths(prefix, own));
        return [...new Set(paths)].map((path) => ({ ...common, method: verb, path }));
      });
    });
  });
}

export function classesIn(file: ResolvedFile): Definition[] {
  return file.facts.declarations.flatMap(({ kind }, id): Definition[] =>
    kind === 'class' ? [{ is: 'class', file, id }] : [],
  );
}

/** Each method of a class and its bases that nothing overrides, followed by those that it overrides. */
function overridesIn(lineage: readonly Definition[]): Definition[][] {
  const byName = new Map<string, Definition[][]>();
  for (const type of lineage) {
    const methods = childrenOf(type).map((id): Definition => ({ is: 'function', file: type.file, id }));
    const placed = methods
      .filter((each) => declarationOf(each).kind === 'method')
      .map((method) => {
        const { name } = declarationOf(method);
        const namesakes = byName.get(name) ?? [];
        // An override may fill in the type parameters of its base.
        const isLike = ([nearest]: Definition[]): boolean =>
          isOverride(nearest!) && signatureOf(nearest!)?.parameters.length === signatureOf(method)?.parameters.length;
        const same = namesakes.find(([nearest]) => overloadOf(nearest!) === overloadOf(method));
        return { name, method, versions: same ?? namesakes.find(isLike) };
      });
    for (const { name, method, versions } of placed) {
      if (versions) versions.push(method);
      else addTo(byName, name, [method]);
    }
  }
  return [...byName.values()].flat();
}

/** The names of its parameters' types, where those tell it from its namesakes. */
function overloadOf(method: Definition): string {
  const { family, facts } = method.file;
  const nameOf = (id: TermId): string => {
    const term = facts.terms[id];
    if (term?.[0] === 'instance') return nameOf(term[1]);
    return term?.[0] === 'member' ? term[2] : term?.[0] === 'name' || term?.[0] === 'prelude' ? term[1] : '';
  };
  return family === 'typescript' ? '' : (signatureOf(method)?.parameters ?? []).map(({ type }) => nameOf(type)).join();
}

function isOverride(method: Definition): boolean {
  const declaration = declarationOf(method);
  return hasFlag(declaration, Flag.Override) || declaration.decorators?.includes('Override') === true;
}
