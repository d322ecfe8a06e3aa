// Eloquent's queries give instances of the repository's models, and its models answer calls through `__call`.
import { CALLED, externalMember, externalResult, libraryTypeName } from '../../../resolve/core/library.js';
import type { MemberSearch } from '../../../resolve/core/profile.js';
import type { External, Instance, Known } from '../../../resolve/core/values.js';
import { isStandIn } from '../../../resolve/links/stand-ins.js';
import { declaredMember } from '../../../resolve/types/declared-members.js';
import { ancestorsOf } from '../../../resolve/types/hierarchy.js';

const MODELS = /^Illuminate\.(?:Database\.Eloquent|Foundation\.Auth$)/;
const COLLECTIONS = /^Illuminate\.(?:Database\.Eloquent|Support$|(?:Contracts\.)?Pagination$)/;

const GIVES_ONE =
  /^(?:find|first|sole|last)(?:Or(?:Fail|New|Create)|Where)?$|^(?:create|createOne|createQuietly|forceCreate|make|updateOrCreate|createOrFirst|fresh|refresh|replicate)$/;
/** They give another query or a collection, of the same model. */
const KEEPS_ROWS =
  /^(?:(?:or)?[wW]here\w*|with\w*|orderBy\w*|sort\w*|select\w*|(?:left|right)?[jJ]oin|query|newQuery|factory|all|get|cursor|lazy\w*|\w*[pP]aginate|latest|oldest|limit|take|skip|offset|has|doesntHave|distinct|onlyTrashed|inRandomOrder|lockForUpdate|when|unless|filter|reject|unique|values|reverse|keyBy|load|findMany)$/;

/** A scope, or a method of the library, that is asked of a model, or of a query or collection that holds models. */
export function modelMember({ asker, name, wanted }: MemberSearch, subject: Instance | External): Known {
  if (wanted !== 'value') return undefined;
  const rows = subject.kind === 'instance' ? queryFor(subject) : holding(subject);
  const scope = rows?.holds && declaredMember(rows.holds, name, 'callable');
  if (scope && isStandIn(scope.found[0]!.declared)) return scope;
  return rows && (GIVES_ONE.test(name) || KEEPS_ROWS.test(name))
    ? externalMember(asker, rows, name, wanted)
    : undefined;
}

export function rowsFromCall(callee: External): Known {
  const { holds } = callee;
  const name = callee.path.at(-1) ?? '';
  if (!holds || GIVES_ONE.test(name)) return holds;
  // What else is called on it may be a scope or a builder of the repository.
  return KEEPS_ROWS.test(name) ? { ...externalResult(callee, false), holds } : undefined;
}

function queryFor(model: Instance): External | undefined {
  // The traits of the library come before the parent.
  const base = ancestorsOf(model.type).findLast(
    (each) =>
      each?.kind === 'external' &&
      MODELS.test(each.package ?? '') &&
      /^(?:Model|User|Pivot|MorphPivot)$/.test(each.path[0]!),
  );
  return base?.kind === 'external' ? { ...base, holds: { ...model, isSuper: false } } : undefined;
}

/** `Builder<User>`, `HasMany<Post, $this>` or `Collection<int, User>`. */
function holding(value: External): External | undefined {
  if (value.holds) return value.path.at(-1) === CALLED ? value : undefined;
  const isCollection = COLLECTIONS.test(value.package ?? '') && libraryTypeName(value) !== undefined;
  const holds = isCollection ? value.typeArguments?.find((each) => each?.kind === 'instance') : undefined;
  return holds?.kind === 'instance' ? { ...value, typeArguments: undefined, holds } : undefined;
}
