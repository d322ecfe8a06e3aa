import type { FileView } from './file-view.js';
import { fitting } from './meaning.js';
import type { Wanted } from './meaning.js';
import type { LibraryRules } from './profile.js';
import { firstKnown, instance, named } from './values.js';
import type { External, Known, Value } from './values.js';

export const CALLED = '()';

/** Ids of dependencies' symbols keep this many steps, so that fluent chains do not each make a new one. */
const LONGEST_PATH = 8;

export function preludeNamed({ repository, language }: FileView, name: string, wanted: Wanted): Known {
  return firstKnown(repository.preludesOf(language), (prelude) => named(fitting(prelude.topLevelNamed(name), wanted)));
}

/** An instance of a type of the prelude. */
export function builtin(asker: FileView, name: string, args?: readonly Known[]): Known {
  const type = firstKnown(asker.repository.preludesOf(asker.language), (prelude) =>
    prelude.topLevelNamed(name).find((declared) => declared.isType),
  );
  return type && instance(type, args);
}

export function externalMember(asker: FileView, owner: External, name: string, wanted: Wanted): Value {
  const isDescribed = !owner.path.includes(CALLED) && asker.profile.library.isInPrelude(owner, name);
  return (isDescribed ? preludeNamed(asker, name, wanted) : undefined) ?? extended(owner, name);
}

/** The names of the methods that a value of a library's type is known to have. */
export function libraryMethodsOf({ profile }: FileView, value: Known): string[] {
  if (value?.kind !== 'external' || !profile.library.methods) return [];
  const type = [value.package, ...value.path.slice(0, -1)].join('.');
  return profile.library.methods[type]?.split(' ') ?? [];
}

/** Whether a supertype is a dependency's, and nothing tells which members it has. */
export function isUndescribed(file: FileView, base: Known): base is External {
  return base?.kind === 'external' && libraryMethodsOf(file, base).length === 0;
}

/** What calling or instantiating something of a dependency gives. */
export function externalResult(callee: External, wasGivenSomething: boolean): External {
  const result = extended(callee, CALLED);
  if (result.holds) result.holds = undefined;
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

/** The simple name of a library's type that the prelude does not describe. */
export function libraryTypeName(value: Known): string | undefined {
  if (value?.kind === 'library') return value.typeName;
  if (value?.kind !== 'external' || value.path.indexOf(CALLED) !== value.path.length - 1) return undefined;
  const name = value.path.at(-2);
  return name !== undefined && /^\p{Lu}/u.test(name) ? name : undefined;
}

export function isBuiltin(value: Known, name: string | undefined): boolean {
  return name !== undefined && builtinName(value) === name;
}

export function builtinName(value: Known): string | undefined {
  return value?.kind === 'instance' && value.type.file.isPrelude ? value.type.data.name : undefined;
}

/** For `isInPrelude`: the prelude describes these packages, and no others. */
export function packagesLike(pattern: RegExp): LibraryRules['isInPrelude'] {
  return (owner) => pattern.test(owner.package ?? owner.path[0] ?? '');
}
