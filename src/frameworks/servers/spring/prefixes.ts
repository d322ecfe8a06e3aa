// The prefixes that `PathMatchConfigurer.addPathPrefix` puts before the paths of some controllers.
import { NONE } from '../../../model/terms.js';
import type { TermId, TermOf } from '../../../model/terms.js';
import { UNKNOWN_TEXT } from '../../../resolve/index.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { returnedBy } from '../../values/calls.js';
import type { Scope } from '../../values/scope.js';
import { readCalls, writtenName } from '../../values/sites.js';
import { calledMethod, flattened, textOf, truthOf, UNKNOWN } from '../../values/value.js';
import type { Value } from '../../values/value.js';
import type { ControllerType } from './controllers.js';

/** Without `annotations` and `packages`, it is for every controller. */
export interface PathPrefix {
  path: string;
  annotations?: string[];
  packages?: string[];
}

export function pathPrefixesIn(file: ResolvedFile): PathPrefix[] {
  return readCalls(
    file,
    ({ name }) => name === 'addPathPrefix',
    ({ call: { args, keywords }, scope }) => {
      const [path = UNKNOWN, predicate = UNKNOWN] = [...args, ...keywords.values()];
      const chosen = chosenBy(predicate, scope);
      return [{ path: chosen ? textOf(path) : UNKNOWN_TEXT, ...chosen }];
    },
  );
}

/** The controllers that a predicate accepts, if it can be read. */
function chosenBy(predicate: Value, scope: Scope): Omit<PathPrefix, 'path'> | undefined {
  const test = predicate.is === 'lambda' ? returnedBy(predicate, scope) : predicate;
  if (!test || test.choices) return undefined;
  if (test.is !== 'call') return truthOf(test) ? {} : undefined;
  const [name, args] = [calledMethod(test)?.name, flattened(test.args)];
  if (name === 'forAnyHandlerType') return {};
  if (name === 'forAnnotation') {
    const { statement, scope: made } = test.made ?? {};
    const written = statement && (made!.file.facts.terms[statement.term] as TermOf<'call'>)[2];
    const annotations = written?.map((id) => classNamedBy(id, made!.file));
    return annotations?.every(Boolean) ? { annotations } : undefined;
  }
  const packages = args.map(textOf);
  return name === 'forBasePackage' && !packages.join().includes(UNKNOWN_TEXT) ? { packages } : undefined;
}

/** The last name in `A.class` or `A::class.java`; else the empty string. */
function classNamedBy(id: TermId, file: ResolvedFile): string {
  const { terms } = file.facts;
  const literal = terms[id];
  if (literal?.[0] === 'member' && literal[2] === 'java') return classNamedBy(literal[1], file);
  if (literal?.[0] !== 'instance') return '';
  const [type = NONE] = literal[2];
  const term = terms[type];
  return writtenName(term?.[0] === 'instance' ? term[1] : type, file);
}

/** The first that fits counts. */
export function prefixOf(type: ControllerType, prefixes: readonly PathPrefix[]): string {
  const fits = ({ annotations, packages }: PathPrefix): boolean =>
    (annotations?.some((name) => type.annotations.includes(name)) ?? true) &&
    (packages?.some((name) => `${type.package}.`.startsWith(name.replace(/\.?$/, '.'))) ?? true);
  return prefixes.find(fits)?.path ?? '';
}
