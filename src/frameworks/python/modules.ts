import { foldersAround } from '../../model/paths.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { UNKNOWN } from './values.js';
import type { Value } from './values.js';

/** These count as dependencies even in their own repositories, whose examples use them as any application does. */
const FRAMEWORK_MODULE = /^(fastapi|starlette|flask|django|rest_framework)(\.|$)/;

export function importedModule(specifier: string, from: ResolvedFile): Value {
  const target = from.moduleTarget(specifier);
  if (target.kind === 'package' || FRAMEWORK_MODULE.test(specifier)) return { is: 'external', name: specifier };
  if (target.kind === 'folder') return { is: 'module', path: target.path };
  const file = target.kind === 'file' ? from.other(target.path) : undefined;
  return file ? moduleOf(file) : UNKNOWN;
}

export function moduleOf(file: ResolvedFile): Value {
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
