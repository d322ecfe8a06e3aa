import { Flag } from '../../model/facts.js';
import type { Alias, Glob } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId } from '../../model/terms.js';
import { aliasValue, evaluate } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { anyModuleKey } from '../core/keys.js';
import { fitting, isFallback, merged } from '../core/meaning.js';
import type { Wanted } from '../core/meaning.js';
import { firstKnown, named } from '../core/values.js';
import type { Known, ModuleScope, Value } from '../core/values.js';
import { globbedFromType } from '../types/declared-members.js';
import { typeOf } from '../types/declared-values.js';
import { stepsFrom } from './barrels.js';
import type { Step } from './barrels.js';
import { spaceMember } from './space-members.js';

/** The value of a specifier. */
export function moduleOf(file: FileView, specifier: string): Known {
  const { repository, profile } = file;
  const target = repository.moduleTarget(file, specifier);
  switch (target.kind) {
    case 'file': {
      const imported = repository.file(target.path);
      return imported && { kind: 'module', file: imported };
    }
    case 'folder':
      return { kind: 'folder', path: target.path };
    case 'space':
      return { kind: 'space', key: target.key };
    case 'package':
      return (
        profile.modules.describePackage?.(file, specifier) ?? {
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

/** What other code gets when it asks a module for a name. */
export function moduleMember({ file, scope }: ModuleScope, name: string, wanted: Wanted): Known {
  return file.repository.memo.getIn(file.exported, `${scope} ${wanted} ${name}`, () => {
    const own = offeredDirectly({ file, scope }, name, wanted, false);
    if (own) return own;
    const globs = file.outwardGlobs(scope);
    const globbed =
      globs.length === 0 ? undefined : followGlobs({ file, scope }, stepsFrom({ file, scope }, name), name, wanted);
    if (globbed || scope !== NONE) return globbed;
    return submodule(file, file.path, name) ?? file.profile.modules.missingExport?.(file, name, wanted);
  });
}

export function submodule({ repository, profile }: FileView, path: string, name: string): Known {
  return firstKnown(profile.modules.submodules?.(path, name) ?? [], (candidate): Known => {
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
  file.repository.memo.record(anyModuleKey(name));
  let seen: Set<string> | undefined;
  const values: Known[] = [];
  const pending = [...first];
  for (const { from, glob, routes } of pending) {
    const target = typeOf(from, glob.target);
    const module = asModuleScope(target);
    if (!module) {
      if (target && !from.profile.modules.globHides?.(name)) values.push(globbedMember(from, target, name, wanted));
    } else if (!(seen ??= new Set([`${scope} ${file.path}`])).has(`${module.scope} ${module.file.path}`)) {
      seen.add(`${module.scope} ${module.file.path}`);
      if (isKeptFromGlobs(module.file, name)) continue;
      const offered = offeredDirectly(module, name, wanted, true);
      const isTaken = offered && (from.profile.modules.globTakes?.(from, glob, module, offered) ?? true);
      values.push(isTaken ? offered : undefined);
      if (!values.at(-1)) for (const step of stepsFrom(module, name, routes)) pending.push(step);
    }
    if (values.at(-1) && !file.profile.overloads.haveBodies) break;
  }
  return merged(values);
}

export function asModuleScope(value: Known): ModuleScope | undefined {
  if (value?.kind === 'module') return { file: value.file, scope: NONE };
  const declared = value?.kind === 'static' && value.instance.kind === 'instance' ? value.instance.type : undefined;
  return declared?.data.kind === 'module' ? { file: declared.file, scope: declared.id } : undefined;
}

export function isKeptFromGlobs(file: FileView, name: string): boolean {
  return !(file.listsAsPublic(name) ?? !file.profile.modules.globHides?.(name));
}

/** A glob over a package, or over the static members of a type. */
export function globbedMember(from: FileView, target: Value, name: string, wanted: Wanted): Known {
  if (target.kind === 'space') {
    const member = spaceMember(from, target.key, name, wanted);
    return member?.kind === 'space' && !from.profile.modules.globsTakeSpaces ? undefined : member;
  }
  return globbedFromType(target, name, wanted);
}

function offeredDirectly({ file, scope }: ModuleScope, name: string, wanted: Wanted, quietly: boolean): Known {
  const offersDeclarations = !file.profile.modules.explicitExports || scope !== NONE;
  const declarations = offersDeclarations ? fitting(file.childrenNamed(scope, name, quietly), wanted) : [];
  const own = named(declarations.filter((declared) => !declared.has(Flag.Local)));
  if (own && !isFallback(own)) return own;
  const aliases = file
    .aliasesNamed(name, quietly)
    .filter((alias) => alias.scope === scope && alias.reach !== 'inside' && !importsItself(file, alias));
  return merged(aliases.map((alias) => aliasValue(file, alias, wanted))) ?? own;
}

/** `from . import helpers` in a package's own file means the submodule. */
function importsItself(file: FileView, alias: Alias): boolean {
  const term = file.term(alias.target);
  if (!file.profile.modules.submodules || term?.[0] !== 'member' || term[2] !== alias.name) return false;
  const from = evaluate(file, term[1]);
  return from?.kind === 'module' && from.file === file;
}
