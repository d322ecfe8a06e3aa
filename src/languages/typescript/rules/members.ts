import { Flag } from '../../../model/facts.js';
import type { Protocol } from '../../../model/terms.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import { nearestFirst } from '../../../resolve/core/meaning.js';
import type { MemberSearch } from '../../../resolve/core/profile.js';
import { spaceOfScope } from '../../../resolve/core/spaces.js';
import { combined, instance } from '../../../resolve/core/values.js';
import type { External, Known, Named, Value } from '../../../resolve/core/values.js';
import { byProtocol, chainFor, unwrap } from '../../../resolve/members/containers.js';
import { withoutLending } from '../../../resolve/members/members.js';
import { instanceByArity } from '../../../resolve/types/declared-values.js';
import { partsAmongNamesakes } from '../../../resolve/types/parts.js';
import { EMITTED } from '../registered-names.js';
import { autoImported } from './auto-imports.js';
import { addedTo, browserGlobal } from './registered.js';

/** What needs no import is also a member of Nuxt's `#imports` and `#components`, of a library's object, or of `window`. */
export function withUnimported(search: MemberSearch, subject: Value): Known {
  const { asker, name, wanted } = search;
  if (name === EMITTED) return isStream(subject) ? subject.typeArguments?.[0] : undefined;
  const member = withoutLending(search, subject);
  // Each project may declare a global interface, and their parts merge here.
  if (member?.kind === 'named' && !member.found[0]!.declared.file.isPrelude) return nearestFirst(member, asker);
  if (subject.kind === 'external' && subject.package === 'nuxt' && subject.path.length === 0) {
    return autoImported({ file: asker, name, wanted }) ?? member;
  }
  if (member?.kind === 'external' && member.path.length > 1) return addedTo(member, asker, name) ?? member;
  const isWindow = subject.kind === 'intersection' && subject.parts[0]!.kind === 'space';
  return (isWindow && member?.kind !== 'named' && browserGlobal(asker, name)) || member;
}

/** As it was declared: an operator may give it values of another type. */
function isStream(value: Value): value is External {
  return value.kind === 'external' && value.package === 'rxjs' && value.path.length === 2;
}

/** Interfaces, classes and namespaces of one name merge. Global ones merge with the prelude's too. */
export function mergedParts(type: Declared): readonly Declared[] {
  return partsAmongNamesakes(type, (namesakes) => {
    const { file, parent, data } = type;
    const isGlobal = (file.isPrelude && !parent) || spaceOfScope(file, data.parent) === '';
    const builtIn = isGlobal
      ? file.repository.preludesOf(file.language).flatMap((prelude) => prelude.topLevelNamed(data.name))
      : [];
    return [...builtIn, ...namesakes]
      .filter((part) => (part.isType && part.data.kind !== 'type') || part.data.kind === 'namespace')
      .sort((a, b) => Number(b.isType) - Number(a.isType));
  });
}

/** A plain function can be a constructor. */
export function instanceOfTypeOrFunction(namesakes: Named, args: readonly Known[]): Known {
  const hasType = namesakes.found.some(({ declared }) => declared.isType);
  return hasType ? instanceByArity(namesakes, args) : instance(namesakes.found[0]!.declared);
}

/** Members are added to a function or a variable by assigning them. */
export function withProperties(declared: Declared, value: Known): Known {
  const hasProperties = declared.children('statics').length > 0;
  return hasProperties ? combined('intersection', [{ kind: 'static', instance: instance(declared) }, value]) : value;
}

/** Static members and those of instances are kept apart. */
export function isMember(member: Declared, isStatic: boolean): boolean {
  const owner = member.parent!;
  if (member.data.kind === 'constructor') return false;
  if (member.has(Flag.Local) && !owner.isType && !member.has(Flag.Static)) return false;
  if (member.has(Flag.Static) || owner.data.kind === 'namespace' || owner.data.kind === 'enum') return isStatic;
  return !isStatic && owner.data.kind !== 'variable' && owner.data.kind !== 'constant';
}

/** `await` also opens a promise of a promise. */
export function unwrapNestedPromises(asker: FileView, value: Value, protocol: Protocol, wrappers: number): Known {
  const inner = byProtocol(asker, value, protocol, wrappers);
  const isOpened = protocol === 'awaited' && value.kind !== 'external' && chainFor(asker, value, protocol);
  return isOpened ? unwrap(asker, inner, protocol, wrappers + 1) : inner;
}
