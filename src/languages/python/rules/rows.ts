// A database library hands the repository's own models back to it: `User.objects.get(…)` is a `User`.
import type { TermId } from '../../../model/terms.js';
import type { FileView } from '../../../resolve/core/file-view.js';
import { externalResult } from '../../../resolve/core/library.js';
import type { MemberSearch } from '../../../resolve/core/profile.js';
import type { External, Known, Value } from '../../../resolve/core/values.js';
import { memberByKind } from '../../../resolve/members/members.js';
import { typeOf } from '../../../resolve/types/declared-values.js';

const PACKAGES = /^(?:django|(?:flask_)?sqlalchemy|sqlmodel)\b/;

/** The members of a model at which a query for it starts. */
const STARTS = ['objects', '_default_manager', 'query'];

/** Methods of a query that give another. */
const NARROW = `all filter exclude order_by distinct annotate only defer using iterator reverse
  select_related prefetch_related select_for_update filter_by join limit`.split(/\s+/);

const GIVE_ONE = 'get aget first last latest earliest create acreate one get_or_404 first_or_404'.split(' ');

/** They give a tuple that starts with a model. */
const GIVE_ONE_FIRST = ['get_or_create', 'update_or_create'];

/** They give an instance of the class that is their first argument. */
const GIVE_THEIR_ARGUMENT = ['get_object_or_404', 'ForeignKey', 'OneToOneField', 'get', 'get_or_404'];

/** A member that a model inherits from the library may be where its queries start. */
export function withQueries(search: MemberSearch, subject: Value, receiver: Value): Known {
  const member = memberByKind(search, subject, receiver);
  if (subject.kind !== 'instance' || member?.kind !== 'external') return member;
  const isStart = STARTS.includes(member.path.at(-1) ?? '') && PACKAGES.test(member.package ?? '');
  return isStart ? { ...member, holds: { ...subject, isSuper: false } } : member;
}

/** What a call into such a library gives, where that is a model or a query for one. */
export function rowsFromCall(file: FileView, callee: External, [first]: readonly TermId[]): Known {
  if (!PACKAGES.test(callee.package ?? '')) return undefined;
  const name = callee.path.at(-1) ?? '';
  const model = callee.holds;
  if (model && NARROW.includes(name)) return { ...externalResult(callee, true), holds: model };
  if (model && GIVE_ONE.includes(name)) return model;
  if (model && GIVE_ONE_FIRST.includes(name)) return { kind: 'tuple', items: [model] };
  if (model || first === undefined || !GIVE_THEIR_ARGUMENT.includes(name)) return undefined;
  const type = typeOf(file, first);
  const given = type?.kind === 'static' ? type.instance : undefined;
  return given?.kind === 'instance' && !given.type.file.isPrelude ? given : undefined;
}
