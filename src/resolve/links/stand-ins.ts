// A compiler or its plug-in may add members that stand for what is written, such as the getter of a field.
import { Flag } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Declared, FileView } from '../core/file-view.js';
import type { Meant } from '../core/profile.js';
import { parameterCount } from './prototypes.js';

function writtenFor(member: Declared): Declared | undefined {
  const term = member.has(Flag.Hidden) ? member.file.term(member.data.initializer ?? NONE) : undefined;
  return term?.[0] === 'declared' ? member.file.declared(term[1][0]!).touch() : undefined;
}

export function isStandIn(member: Declared): boolean {
  return writtenFor(member) !== undefined;
}

/** For `links.redirect`. A method that stands for a field writes it if it takes a value, and else reads it. */
export function throughStandIns(_file: FileView, _id: TermId, kind: EdgeKind, meant: Meant): Meant {
  const [member] = meant.targets;
  const written = member && writtenFor(member);
  if (!written) return meant;
  const isAccessor = member.isFunction && !written.isFunction && !written.isType && kind !== 'import' && kind !== 'doc';
  const access = parameterCount(member) > parameterCount(written) ? 'write' : 'reference';
  return { ...meant, targets: [written], kind: isAccessor ? access : meant.kind };
}
