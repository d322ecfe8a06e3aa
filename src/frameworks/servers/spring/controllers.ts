import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import { ANY_METHOD } from '../../framework.js';
import { annotationNamed } from '../../routes/by-annotations/annotations.js';
import type { Annotation } from '../../routes/by-annotations/annotations.js';
import type { ControllerTable } from '../../routes/by-annotations/controllers.js';
import { shortened } from '../../routes/handlers.js';
import { argumentOf, flattened, labelOf, lastName, libraryNameOf, textOf } from '../../values/value.js';

const MAPPING = /^((Request|Get|Post|Put|Patch|Delete)Mapping|(Http|Get|Post|Put|Patch|Delete)Exchange)$/;

/** Those of Spring Security, Jakarta and Shiro. */
const GUARD = /^(PreAuthorize|Secured|RolesAllowed|Requires(Permissions|Roles|Authentication|User))$/;

/** What a controller is chosen by. */
export interface ControllerType {
  package: string;
  annotations: string[];
}

export const controllers: ControllerTable<ControllerType> = {
  // Through a wildcard import, any annotation of a dependency has only its last name.
  annotations: /./,
  inherits: true,
  prefixes(classes) {
    const all = classes.flatMap(({ annotations }) => annotations);
    const isBean = annotationNamed(classes[0]!.annotations, /^(Component|Service)$/) && annotationNamed(all, MAPPING);
    return isBean || annotationNamed(all, /^(Rest)?Controller$/) ? pathsOf(all) : undefined;
  },
  endpoints({ annotations }, classes) {
    if (!annotationNamed(annotations, MAPPING)) return [];
    const methods = [...classes.flatMap((each) => methodsOf(each.annotations)), ...methodsOf(annotations)];
    const verbs = methods.length > 0 ? [...new Set(methods)] : [ANY_METHOD];
    return verbs.flatMap((method) => pathsOf(annotations).map((path) => ({ method, path })));
  },
  steps: ({ annotations, at }) =>
    annotations
      .filter(({ name, isOwn }) => !isOwn && GUARD.test(name))
      .map(({ call }) => ({ role: 'guard', label: shortened(labelOf(call)), ...at })),
  join: (prefix, path) => `/${prefix}${prefix && path && '/'}${path}`.replace(/\/{2,}/g, '/'),
  details(classes) {
    const names = classes.flatMap(({ annotations }) => annotations.map(({ name }) => name));
    const implied = names.includes('RestController') ? ['Controller', 'ResponseBody'] : [];
    return { package: classes[0]!.definition.file.facts.space ?? '', annotations: [...names, ...implied] };
  },
};

function pathsOf(annotations: readonly Annotation[]): string[] {
  const mapping = annotationNamed(annotations, MAPPING);
  // The repository's own annotation, made of a mapping, hands its path on.
  const written = [mapping?.usedBy, mapping].flatMap((each) => {
    const named = ['value', 'path', 'url'].map((name) => each && argumentOf(each.call, name));
    const paths = flattened([...(each?.call.args ?? []), ...named]);
    return paths.length > 0 ? [paths.map(textOf)] : [];
  });
  return written[0] ?? [''];
}

function methodsOf(annotations: readonly Annotation[]): string[] {
  const mapping = annotationNamed(annotations, MAPPING);
  if (!mapping) return [];
  const verb = mapping.name.replace(/Mapping|Exchange/, '');
  if (verb !== 'Request' && verb !== 'Http') return [verb.toUpperCase()];
  return flattened([argumentOf(mapping.call, 'method')]).map((each) =>
    each.is === 'text' ? each.text : lastName(libraryNameOf(each)) || UNKNOWN_TEXT,
  );
}
