// Under `#if`, a repository may supply what only some target frameworks lack. Other builds use the framework's own.
import { Flag } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import type { TermId } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { isTarget } from '../../../resolve/core/meaning.js';
import type { Meant } from '../../../resolve/core/profile.js';
import { spaceOfScope } from '../../../resolve/core/spaces.js';
import type { Found } from '../../../resolve/core/values.js';

const FRAMEWORK_SPACE = /^System(\.|$)/;

/** For `links.redirect`: a use that may mean a polyfill is left open. */
export function withPolyfillsOpen(_file: FileView, _id: TermId, _kind: EdgeKind, meant: Meant): Meant {
  const found = meant.value?.kind === 'named' ? meant.value.found : [];
  const isOwn = meant.targets.some((target) => isTarget(target) && !isConditional(target));
  return !isOwn && found.some(isPolyfill) ? { targets: [], isExact: false, value: undefined } : meant;
}

function isPolyfill({ declared, receiver }: Found): boolean {
  if (!isConditional(declared)) return false;
  if (declared.has(Flag.Extension) && receiver) return receiver.kind !== 'instance' || !isTarget(receiver.type);
  const type = declared.isType ? declared : declared.parent;
  return type !== undefined && FRAMEWORK_SPACE.test(spaceOfScope(type.file, type.data.parent) ?? '');
}

function isConditional(declared: Declared | undefined): boolean {
  return declared !== undefined && (declared.has(Flag.Alternative) || isConditional(declared.parent));
}
