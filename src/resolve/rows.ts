/** A database library hands the repository's own models back to it: `User.objects.get(…)` is a `User`. */
import type { TermId } from '../model/terms.js';
import { typeOf } from './evaluate.js';
import { externalResult } from './externals.js';
import type { FileView } from './file-view.js';
import type { External, Instance, Known } from './values.js';

/** A member that a model inherits from the library, which may be where its queries start. */
export function inheritedByModel({ profile }: FileView, member: External, model: Instance): External {
  const { rows } = profile;
  const isStart = rows?.starts.includes(member.path.at(-1) ?? '') && rows.packages.test(member.package ?? '');
  return isStart ? { ...member, rowsOf: { ...model, isSuper: false } } : member;
}

/** What a call into such a library gives, where that is a model or a query for one. */
export function rowsFromCall(file: FileView, callee: External, [first]: readonly TermId[]): Known {
  const { rows } = file.profile;
  if (!rows?.packages.test(callee.package ?? '')) return undefined;
  const name = callee.path.at(-1) ?? '';
  const model = callee.rowsOf;
  if (model && rows.narrow.includes(name)) return { ...externalResult(callee, true), rowsOf: model };
  if (model && rows.giveOne.includes(name)) return model;
  if (model && rows.giveOneFirst.includes(name)) return { kind: 'tuple', items: [model] };
  if (model || first === undefined || !rows.giveTheirArgument.includes(name)) return undefined;
  const type = typeOf(file, first);
  const named = type?.kind === 'static' ? type.instance : undefined;
  return named?.kind === 'instance' && !named.type.file.isPrelude ? named : undefined;
}
