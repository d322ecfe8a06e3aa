import { Flag, Use } from '../../model/facts.js';
import type { Reference } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import { evaluate, nameTermOf } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { libraryTypeName } from '../core/library.js';
import { isTarget } from '../core/meaning.js';
import { firstKnown } from '../core/values.js';
import type { Known } from '../core/values.js';
import { hasUnseenMembers } from '../overloads/choice.js';
import { boundOf, typeOf } from '../types/declared-values.js';
import { ancestorsOf } from '../types/hierarchy.js';

/** What a use of a member is made on. */

/** The bits of `Use` that limit which members and overrides a use can reach. */
export function dispatchFlags(file: FileView, reference: Reference): number {
  const member = file.term(nameTermOf(file, reference.term));
  if (member?.[0] !== 'member') return 0;
  return receiverFlag(file, member[1], reference) | (member[3] === 'onValue' ? Use.OnValue : 0);
}

function receiverFlag(file: FileView, id: TermId, { kind, from }: Reference): number {
  const receiver = file.term(withoutIndirection(file, id));
  if (receiver?.[0] === 'super') return Use.Undispatched;
  if (receiver?.[0] === 'self') return receiver[1] === typeAround(file, from)?.id ? Use.OnSelf : 0;
  // `Base::save()` and `Base.save(self)` name one body. A trait's name, or a method reference, leaves the choice open.
  const owner = kind === 'call' ? evaluate(file, id) : undefined;
  const named = owner?.kind === 'named' && owner.link === 'exact' ? owner.found[0]!.declared : undefined;
  return named?.isType && named.data.kind !== 'trait' ? Use.Undispatched : 0;
}

/** The repository's type on which a member of a dependency is used, and which so inherits it. */
export function subtypeAsked(file: FileView, { term }: Reference): Declared | undefined {
  const member = file.term(nameTermOf(file, term));
  const receiver = member?.[0] === 'member' ? boundOf(typeOf(file, member[1])) : undefined;
  const subject = receiver?.kind === 'static' ? receiver.instance : receiver;
  return subject?.kind === 'instance' && isTarget(subject.type) ? subject.type : undefined;
}

/**
 * The name of the base from which the repository's type inherits a called method, where only the prelude or the base's
 * name tells of that. A compiler knows better, and what every type or every implementer of a trait has is left out.
 */
export function libraryBaseCalled(file: FileView, reference: Reference, callee: Known): string | undefined {
  const { links, types } = file.profile;
  const subtype = reference.kind !== 'call' || links.hasCompiler ? undefined : subtypeAsked(file, reference);
  if (!subtype || (subtype.data.kind !== 'class' && subtype.data.kind !== 'interface')) return undefined;
  if (callee?.kind === 'named') {
    const { declared } = callee.found[0]!;
    const owner = declared.file.isPrelude && !declared.has(Flag.Extension) ? declared.parent : undefined;
    return owner?.isType && owner.data.name !== types.root ? owner.data.name : undefined;
  }
  // A class may have generated members too.
  if (callee ? callee.kind !== 'library' : subtype.data.kind !== 'interface') return undefined;
  return firstKnown(ancestorsOf(subtype), (base) => {
    if (base?.kind !== 'instance') return libraryTypeName(base);
    const isDescribed = !callee && base.type.file.isPrelude && base.type.data.name !== types.root;
    return isDescribed && hasUnseenMembers(base) ? base.type.data.name : undefined;
  });
}

/** `this->`, `(*this).` and the `this` of a static method all stand for the enclosing type. */
function withoutIndirection(file: FileView, id: TermId): TermId {
  const term = file.term(id);
  const isWrapper =
    term?.[0] === 'pointer' || term?.[0] === 'typeOf' || (term?.[0] === 'unwrap' && term[2] === 'pointee');
  return isWrapper ? withoutIndirection(file, term[1]) : id;
}

function typeAround(file: FileView, from: DeclarationId): Declared | undefined {
  let around = from === NONE ? undefined : file.declared(from);
  while (around && !around.isType && around.data.kind !== 'block') around = around.parent;
  return around;
}
