import { Flag, WHOLE_MODULE } from '../model/facts.js';
import type { Alias, Glob } from '../model/facts.js';
import type { Language } from '../model/language.js';
import { NONE } from '../model/terms.js';
import type { DeclarationId } from '../model/terms.js';
import { stepsFrom } from './barrels.js';
import type { ModuleScope, Step } from './barrels.js';
import { evaluate, typeOf } from './evaluate.js';
import { externalMember } from './externals.js';
import type { FileView } from './file-view.js';
import { force } from './declared-values.js';
import { anyModuleKey } from './keys.js';
import { fitting, isFallback, merged } from './meaning.js';
import type { Wanted } from './meaning.js';
import { declaredMember, memberOf } from './members.js';
import { aliasValue } from './names.js';
import type { Repository } from './repository.js';
import { spaceMember } from './spaces.js';
import { firstKnown, named } from './values.js';
import type { External, Known, Value } from './values.js';

/** The value of a specifier. */
export function moduleOf(file: FileView, specifier: string): Known {
  const { repository, language } = file;
  const target = repository.moduleTarget(file, specifier);
  switch (target.kind) {
    case 'file': {
      const imported = repository.file(target.path);
      return imported && { kind: 'module', file: imported };
    }
    case 'folder':
      return { kind: 'folder', path: target.path, language };
    case 'space':
      return { kind: 'space', key: target.key, language };
    case 'package':
      return (
        describedModule(file, specifier) ?? {
          kind: 'external',
          package: target.name,
          path: [],
          installed: target.installed,
        }
      );
    default:
      return undefined;
  }
}

/** A package for which the repository has a `declare module` block: a global, named with the quotes. */
function describedModule(file: FileView, specifier: string): Known {
  if (file.profile.moduleOffers !== 'aliases') return undefined;
  return force(spaceMember(file, '', `"${specifier}"`, 'any'));
}

/** What other code gets when it asks a module for a name. */
export function moduleMember({ file, scope }: ModuleScope, name: string, wanted: Wanted): Known {
  return file.repository.memo.getIn(file.exported, `${scope} ${wanted} ${name}`, () => {
    const own = offeredDirectly({ file, scope }, name, wanted, false);
    if (own) return own;
    const globs = file.outwardGlobs(scope);
    const globbed =
      globs.length === 0 ? undefined : followGlobs({ file, scope }, stepsFrom({ file, scope }, name), name, wanted);
    if (globbed || scope !== NONE) return globbed;
    return submodule(file.repository, file.language, file.path, name) ?? interopMember(file, name, wanted, globs);
  });
}

/** The value that a CommonJS module is as a whole. */
export function wholeModule(file: FileView): Known {
  return merged(file.aliasesNamed(WHOLE_MODULE).map((alias) => evaluate(file, alias.target)));
}

export function submodule(repository: Repository, language: Language, path: string, name: string): Known {
  return firstKnown(language.profile.submodules?.(path, name) ?? [], (candidate): Known => {
    const file = repository.probe(candidate);
    return file && { kind: 'module', file };
  });
}

/** Looks for a name in all that these globs bring in, and in what that brings in, each module once. */
export function searchGlobs(
  file: FileView,
  scope: DeclarationId,
  globs: readonly Glob[],
  name: string,
  wanted: Wanted,
): Known {
  return followGlobs(
    { file, scope },
    globs.map((glob) => ({ from: file, glob })),
    name,
    wanted,
  );
}

function followGlobs({ file, scope }: ModuleScope, first: readonly Step[], name: string, wanted: Wanted): Known {
  if (name === 'default' && file.profile.moduleOffers === 'aliases') return undefined;
  file.repository.memo.record(anyModuleKey(name));
  const seen = new Set([`${scope} ${file.path}`]);
  const values: Known[] = [];
  const pending = [...first];
  for (const { from, glob, routes } of pending) {
    const target = typeOf(from, glob.target);
    const module = asModuleScope(target);
    if (!module) {
      values.push(target && globbedMember(from, target, name, wanted));
    } else if (!seen.has(`${module.scope} ${module.file.path}`)) {
      seen.add(`${module.scope} ${module.file.path}`);
      if (isKeptFromGlobs(module.file, name)) continue;
      const offered = offeredDirectly(module, name, wanted, true);
      values.push(isPrivateTo(module, offered) && !standsWithin(from, glob, module) ? undefined : offered);
      if (!values.at(-1)) for (const step of stepsFrom(module, name, routes)) pending.push(step);
    }
    if (values.at(-1) && file.profile.overloads === 'none') break;
  }
  return merged(values);
}

function isPrivateTo({ file, scope }: ModuleScope, value: Known): boolean {
  if (!file.profile.isBelowModule || value?.kind !== 'named') return false;
  return value.found.every(
    ({ declared: { file: home, data } }) => home === file && data.parent === scope && data.visibility === 'private',
  );
}

/** Whether a glob stands inside the module that it names, as `use super::*` does. */
function standsWithin(from: FileView, glob: Glob, { file, scope }: ModuleScope): boolean {
  if (from !== file) {
    return from.term(glob.target)?.[0] === 'module' || from.profile.isBelowModule!(from.path, file.path);
  }
  let around = glob.scope;
  while (around !== scope && around !== NONE) around = from.declared(around).data.parent;
  return around === scope;
}

export function asModuleScope(value: Known): ModuleScope | undefined {
  if (value?.kind === 'module') return { file: value.file, scope: NONE };
  const declared = value?.kind === 'static' && value.instance.kind === 'instance' ? value.instance.type : undefined;
  return declared?.data.kind === 'module' ? { file: declared.file, scope: declared.id } : undefined;
}

export function isKeptFromGlobs(file: FileView, name: string): boolean {
  return !(file.listsAsPublic(name) ?? !file.profile.globHides?.(name));
}

/** A glob over a package, or over the static members of a type. */
export function globbedMember(from: FileView, target: Value, name: string, wanted: Wanted): Known {
  if (target.kind === 'space') {
    const member = spaceMember(from, target.key, name, wanted);
    return member?.kind === 'space' && from.profile.overloads === 'inherited' ? undefined : member;
  }
  const type = target.kind === 'static' ? target.instance : target;
  return type.kind === 'instance' ? declaredMember(type, name, wanted) : undefined;
}

function offeredDirectly({ file, scope }: ModuleScope, name: string, wanted: Wanted, quietly: boolean): Known {
  const offersDeclarations = file.profile.moduleOffers === 'declarations' || scope !== NONE;
  const declarations = offersDeclarations ? fitting(file.childrenNamed(scope, name, quietly), wanted) : [];
  const own = named(declarations.filter((declared) => !declared.has(Flag.Local)));
  if (own && !isFallback(own)) return own;
  const aliases = file
    .aliasesNamed(name, quietly)
    .filter((alias) => alias.scope === scope && alias.reach !== 'inside' && !importsItself(file, alias));
  return merged(aliases.map((alias) => aliasValue(file, alias, wanted))) ?? own;
}

/** `from . import helpers` in a package's `__init__` means the submodule. */
function importsItself(file: FileView, alias: Alias): boolean {
  const term = file.term(alias.target);
  if (!file.profile.submodules || term?.[0] !== 'member' || term[2] !== alias.name) return false;
  const from = evaluate(file, term[1]);
  return from?.kind === 'module' && from.file === file;
}

/** The last resorts of JavaScript: the members of `module.exports`, and a dependency that is re-exported whole. */
function interopMember(file: FileView, name: string, wanted: Wanted, globs: readonly Glob[]): Known {
  if (file.profile.moduleOffers !== 'aliases') return undefined;
  const whole = wholeModule(file);
  if (name === 'default') return whole ?? { kind: 'module', file };
  if (whole) return memberOf(file, whole, name, wanted);
  const dependency = globs
    .map((glob) => evaluate(file, glob.target))
    .find((value): value is External => value?.kind === 'external');
  return dependency && externalMember(file, dependency, name, wanted);
}
