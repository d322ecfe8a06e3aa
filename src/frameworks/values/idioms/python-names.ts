// Python binds names as a module runs, so what one means depends on the statements that have run before.
import { foldersAround } from '../../../model/paths.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId } from '../../../model/terms.js';
import type { ResolvedFile } from '../../../resolve/index.js';
import { evaluate } from '../evaluate.js';
import { memberOf } from '../members.js';
import type { Scope } from '../scope.js';
import { entryName, Statements } from '../statements.js';
import { UNKNOWN } from '../value.js';
import type { Value } from '../value.js';
import { afterChanges, declaredValue, once } from '../variables.js';

export function importedModule(specifier: string, from: ResolvedFile): Value {
  const target = from.moduleTarget(specifier);
  if (target.kind === 'package') return { is: 'external', name: specifier };
  if (target.kind === 'folder') return { is: 'module', path: target.path };
  const file = target.kind === 'file' ? from.other(target.path) : undefined;
  return file ? moduleOf(file) : UNKNOWN;
}

function moduleOf(file: ResolvedFile): Value {
  return { is: 'module', path: file.path.replace(/(^|\/)__init__\.pyi?$|\.py[iw]?$/, ''), file };
}

/** The files that a dotted name may stand for, below a folder. */
export function modulePaths(folder: string, dotted: string): string[] {
  const stem = [folder, dotted.replaceAll('.', '/')].filter(Boolean).join('/');
  return [`${stem}/__init__.py`, `${stem}.py`];
}

export function submoduleOf(folder: string, dotted: string, from: ResolvedFile): Value | undefined {
  const file = modulePaths(folder, dotted)
    .map((path) => from.other(path))
    .find(Boolean);
  return file && moduleOf(file);
}

/** A module that is named by a string, as `import_module` takes it. */
export function moduleNamed(dotted: string, from: ResolvedFile): Value | undefined {
  const name = dotted.replace(/^\.+/, '');
  const dots = dotted.length - name.length;
  const folders = dots > 0 ? foldersAround(from.path).slice(dots - 1, dots) : foldersAround(from.path);
  return folders.map((folder) => submoduleOf(folder, name, from)).find(Boolean);
}

/** A bare name: in the body of the class that it stands in, in the module, or among the builtins. */
export function boundValue(name: string, around: DeclarationId, scope: Scope): Value {
  const { facts } = scope.file;
  const owner = facts.declarations[around];
  const isInClassBody = (owner?.kind === 'field' && owner.name !== name) || (owner?.kind === 'method' && !scope.frame);
  const sibling = isInClassBody ? Statements.of(scope.file).declarationIn(owner.parent, name) : undefined;
  if (sibling !== undefined) return declaredValue(sibling, scope);
  const isModuleDone = scope.frame !== undefined || scope.before === Infinity;
  const value = isModuleDone ? moduleVariable(scope.file, name, scope) : variableSoFar(name, scope);
  return value ?? { is: 'external', name };
}

/** What a module has under a name once it has run. */
export function moduleVariable(file: ResolvedFile, name: string, from: Scope): Value | undefined {
  return once(file, name, from, (scope) => variableSoFar(name, scope));
}

/** An entry of a module's dictionary, after what the scope's module appends to it. */
export function changedEntry(variable: string, key: string, value: Value | undefined, scope: Scope): Value | undefined {
  return afterChanges(entryName(variable, key), () => value, scope);
}

function variableSoFar(name: string, scope: Scope): Value | undefined {
  const { file } = scope;
  const id = Statements.of(file).declarationIn(NONE, name);
  const isVariable = id !== undefined && /^(variable|constant)$/.test(file.facts.declarations[id]!.kind);
  const initial = (): Value | undefined =>
    id === undefined || isVariable ? importedValue(name, scope) : declaredValue(id, scope);
  const value = afterChanges(name, initial, scope);
  const needsName = value?.is === 'call' || value?.is === 'unknown' || value?.is === 'lambda';
  return isVariable && needsName && !value.holder && scope.turn.items.size === 0
    ? { ...value, holder: { name, symbol: file.symbolAt(id) } }
    : value;
}

function importedValue(name: string, scope: Scope): Value | undefined {
  const { aliases, globs } = scope.file.facts;
  const alias = aliases.find((each) => each.name === name && each.scope === NONE);
  if (alias) return evaluate(alias.target, scope);
  const modules = globs.map(({ target }) => evaluate(target, scope)).toReversed();
  const own = modules.map(
    (module) => module.is === 'module' && module.file && moduleVariable(module.file, name, scope),
  );
  const framework = modules.find(
    (module) => module.is === 'external' && /^(flask|fastapi|django\.urls)$/.test(module.name),
  );
  return own.find(Boolean) || (framework && memberOf(framework, name, scope));
}
