import type { Glob } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import type { Known, ModuleScope, Value } from '../../../resolve/core/values.js';

/** A glob takes private names only within their module. */
export function globTakes(from: FileView, glob: Glob, module: ModuleScope, offered: Value): boolean {
  return !isPrivateTo(module, offered) || standsWithin(from, glob, module);
}

function isPrivateTo({ file, scope }: ModuleScope, value: Known): boolean {
  if (value?.kind !== 'named') return false;
  return value.found.every(
    ({ declared: { file: home, data } }) => home === file && data.parent === scope && data.visibility === 'private',
  );
}

/** Whether a glob stands inside the module that it names, as `use super::*` does. */
function standsWithin(from: FileView, glob: Glob, { file, scope }: ModuleScope): boolean {
  if (from !== file) {
    return from.term(glob.target)?.[0] === 'module' || isBelowModule(from.path, file.path);
  }
  let around = glob.scope;
  while (around !== scope && around !== NONE) around = from.declared(around).data.parent;
  return around === scope;
}

function isBelowModule(path: string, module: string): boolean {
  return path.startsWith(module.replace(/(?<=^|\/)(?:mod|lib|main)\.rs$/, '').replace(/\.rs$/, '/'));
}
