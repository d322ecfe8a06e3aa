import type { FileView } from './file-view.js';
import { fitting } from './meaning.js';
import type { Wanted } from './meaning.js';
import { instance, named } from './values.js';
import type { External, Known, Value } from './values.js';

export const CALLED = '()';

/** Ids of dependencies' symbols keep this many steps, so that fluent chains do not each make a new one. */
const LONGEST_PATH = 8;

export function preludeNamed(asker: FileView, name: string, wanted: Wanted): Known {
  return named(fitting(asker.repository.prelude(asker.language).topLevelNamed(name), wanted));
}

/** An instance of a type of the prelude. */
export function builtin(asker: FileView, name: string, args?: readonly Known[]): Known {
  const type = asker.repository
    .prelude(asker.language)
    .topLevelNamed(name)
    .find((declared) => declared.isType);
  return type && instance(type, args);
}

export function externalMember(asker: FileView, owner: External, name: string, wanted: Wanted): Value {
  const { preludeCovers, moduleOffers } = asker.profile;
  const isCovered = preludeCovers?.(owner.package ?? owner.path[0] ?? '') ?? moduleOffers === 'declarations';
  const described = isCovered && !owner.path.includes(CALLED) ? preludeNamed(asker, name, wanted) : undefined;
  const isModule = owner.path.length === 0 && asker.profile.modulesNamedAfterTypes?.test(name);
  return (isModule ? undefined : described) ?? extended(owner, name);
}

/** The names of the methods that a value of a library's type is known to have. */
export function libraryMethodsOf({ profile }: FileView, value: Known): string[] {
  if (value?.kind !== 'external' || !profile.libraryMethods) return [];
  const type = [value.package, ...value.path.slice(0, -1)].join('.');
  return profile.libraryMethods[type]?.split(' ') ?? [];
}

/** What calling or instantiating something of a dependency gives. */
export function externalResult(callee: External, wasGivenSomething: boolean): External {
  const result = extended(callee, CALLED);
  if (result.rowsOf) result.rowsOf = undefined;
  return wasGivenSomething || callee.typeArguments ? { ...result, opaque: true } : result;
}

/** What a dependency hands to a callback. It may well be the repository's own. */
export function handedToCallback(callee: External, argument: number, parameter: number): External {
  return { ...extended(extended(callee, CALLED), `<${argument}:${parameter}>`), opaque: true };
}

export function externalInstance(type: External, args: readonly Known[]): External {
  return { ...extended(type, CALLED), typeArguments: args.length > 0 ? args : undefined };
}

function extended(owner: External, step: string): External {
  const path = owner.path.length < LONGEST_PATH ? [...owner.path, step] : owner.path.with(-1, step);
  return { ...owner, path };
}

/** The package of an external value, and its name there: `express` and `Router.get`. */
export function externalName({ package: known, path }: External): { package: string; name: string } {
  const names = path.filter((step) => step !== CALLED);
  if (known !== undefined) return { package: known, name: names.join('.') || 'default' };
  const firstType = names.findIndex((name) => /^\p{Lu}/u.test(name));
  const split = Math.max(1, firstType > 0 ? firstType : names.length - 2);
  return { package: names.slice(0, split).join('.'), name: names.slice(split).join('.') || names[0]! };
}

/** What an import path that is not in the repository most likely calls itself: `gopkg.in/yaml.v3` is `yaml`. */
export function guessedPackageName(specifier: string): string {
  const last = specifier
    .replace(/[/.]v\d+$/, '')
    .split('/')
    .at(-1)!;
  return last.replace(/^go-|[-.]go$/g, '').replaceAll('-', '');
}
