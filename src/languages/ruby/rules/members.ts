import { Flag } from '../../../model/facts.js';
import type { Declared } from '../../../resolve/core/file-view.js';
import { builtin, CALLED, libraryTypeName } from '../../../resolve/core/library.js';
import { nearestFirst } from '../../../resolve/core/meaning.js';
import type { MemberSearch } from '../../../resolve/core/profile.js';
import { LIBRARY, named, preferring, weakened } from '../../../resolve/core/values.js';
import type { Instance, Known, Value } from '../../../resolve/core/values.js';
import { memberByKind } from '../../../resolve/members/members.js';
import { boundOf, force } from '../../../resolve/types/declared-values.js';
import { classLine, instanceLine } from './ancestors.js';
import type { Line } from './ancestors.js';
import { constantIn, globalsNamed, partsOf, pathOf } from './constants.js';
import { constantOf } from './names.js';

/** The prelude's class for a query of Active Record. */
export const RELATION = 'ActiveRecordRelation';

/** What is known to be one of these may still be any object. */
const VAGUE = /^(?:Object|NilClass|TrueClass)$/;

export function findDirect(search: MemberSearch, subject: Value, receiver: Value): Known {
  const { asker, name, wanted } = search;
  switch (subject.kind) {
    case 'instance':
      return wanted === 'type' ? undefined : ofInstance(search, subject, receiver);
    case 'static':
      return ofClass(search, subject.instance);
    case 'space':
      return wanted === 'type' ? constantOf(asker, subject.key, name) : undefined;
    case 'object':
      return findDirect(search, builtin(asker, 'Hash')!, receiver);
    case 'callable':
      return name === 'call' ? subject : undefined;
    case 'external': {
      // A library's method may give anything, and only `new` says what.
      const isResult = subject.path.includes(CALLED) && libraryTypeName(subject) === undefined;
      return memberByKind(search, isResult ? { ...subject, opaque: true } : subject, receiver);
    }
    default:
      return memberByKind(search, subject, receiver);
  }
}

function ofInstance(search: MemberSearch, subject: Instance, receiver: Value): Known {
  const { asker, wanted } = search;
  const { type } = subject;
  const self = subject.isSuper ? { ...subject, isSuper: false } : receiver;
  const own = inLine(search, instanceLine(type), subject, self);
  if (own || wanted === 'data') return own;
  if (!type.file.isPrelude)
    return ofEveryObject(search, self) ?? sharedSetting(search, subject) ?? atTopLevel(search, type);
  // A query has the class methods of its model, and a class of the library has those that the repository adds to it.
  if (type.data.name === RELATION) return subject.args[0] && ofClass(search, subject.args[0]);
  const reopened = force(constantIn(asker, '', type.data.name));
  const added = reopened?.kind === 'static' && reopened.instance.kind === 'instance' ? reopened.instance : undefined;
  return (
    (added && inLine(search, instanceLine(added.type), added, self)) ??
    ofEveryObject(search, self) ??
    (VAGUE.test(type.data.name) ? atTopLevel(search, type) : LIBRARY)
  );
}

function ofClass(search: MemberSearch, written: Value): Known {
  const { asker, name, wanted } = search;
  // In a module that only nests others, `self` is a class already.
  if (written.kind === 'static') return ofClass(search, written.instance);
  const subject = boundOf(written);
  if (subject?.kind !== 'instance') return undefined;
  if (subject.type.file.isPrelude) return LIBRARY;
  if (wanted === 'type') return constantOf(asker, subject.type, name);
  const self: Value = { kind: 'static', instance: subject.isSuper ? { ...subject, isSuper: false } : written };
  const line = classLine(subject.type);
  const own = inLine(search, line, subject, self);
  if (own || wanted === 'data') return own;
  if (line.some((ancestor) => isBaseOf('ActionMailer', ancestor))) return ofMailer(search, subject, self);
  const query = line.some((ancestor) => isBaseOf('ActiveRecord', ancestor))
    ? (builtin(asker, RELATION, [self.instance]) as Instance)
    : undefined;
  return (
    (query && inLine(search, [query], query, query)) ?? ofEveryObject(search, self) ?? atTopLevel(search, subject.type)
  );
}

/** A mailer's class runs the instance method of the same name, also after `with(…)`. */
function ofMailer(search: MemberSearch, subject: Instance, self: Value): Known {
  if (search.name === 'with') return ofEveryObject({ ...search, name: 'itself' }, self);
  return (
    ofEveryObject(search, self) ?? weakened(inLine(search, instanceLine(subject.type), subject, subject), 'inferred')
  );
}

function isBaseOf(library: string, ancestor: Known): boolean {
  if (ancestor?.kind === 'external') return ancestor.path.join('.') === `${library}.Base.${CALLED}`;
  const type = ancestor && typeIn(ancestor);
  return type?.data.name === 'Base' && pathOf(type) === `${library}.Base`;
}

function ofEveryObject(search: MemberSearch, receiver: Value): Known {
  const object = builtin(search.asker, 'Object') as Instance;
  return inLine(search, [object], object, receiver);
}

/** What `class_attribute` declares can be read on instances too. */
function sharedSetting(search: MemberSearch, subject: Instance): Known {
  const member = inLine(search, classLine(subject.type), subject, subject);
  const isSetting = ({ data }: Declared): boolean => data.signatures?.length === 2 && data.signatures[0]!.returns < 0;
  return member?.kind === 'named' && isSetting(member.found[0]!.declared) ? member : undefined;
}

/** A method of the top level is a private one of every object. A library's base class may hide one of another file. */
function atTopLevel({ asker, name, wanted }: MemberSearch, type: Declared): Known {
  if (wanted !== 'value') return undefined;
  const functions = globalsNamed(asker, name).filter(({ data }) => data.kind === 'function');
  const chosen = preferring(functions, ({ file }) => file === asker).at(-1);
  if (!chosen || chosen.file === asker) return chosen && named([chosen]);
  const isOnly = functions.every(({ file }) => file === chosen.file);
  const isLoaded = !chosen.file.language.isTestFile(chosen.file.path) || asker.language.isTestFile(asker.path);
  const isPlain = type.data.kind === 'class' && instanceLine(type).every((ancestor) => ancestor?.kind === 'instance');
  return isOnly && isLoaded && isPlain ? named([chosen]) : undefined;
}

/** The nearest method of the name. All assignments of a variable along the line are to one variable. */
function inLine({ asker, name, wanted }: MemberSearch, line: Line, subject: Instance, receiver: Value): Known {
  const own = subject.isSuper ? partsOf(subject.type)[0] : undefined;
  const start = own ? line.findIndex((ancestor) => ancestor && typeIn(ancestor) === own) + 1 : 0;
  const members: Declared[] = [];
  let holder: Known;
  for (let index = start; index < line.length && (members.length === 0 || wanted === 'data'); index++) {
    holder = line[index];
    members.push(...declaredBy(holder, name));
  }
  if (members.length === 0) return undefined;
  // A class method's `receiver` term means an instance.
  const self = holder?.kind === 'static' && receiver.kind === 'static' ? receiver.instance : receiver;
  const value: Value = {
    kind: 'named',
    link: 'exact',
    found: members.map((declared) => ({ declared, holder: subject, receiver: self })),
  };
  return wanted === 'data' ? value : nearestFirst(value, asker);
}

export function typeIn(ancestor: Value): Declared | undefined {
  const inner = ancestor.kind === 'static' ? ancestor.instance : ancestor;
  return inner.kind === 'instance' ? inner.type : undefined;
}

/**
 * What one place in a line has under a name: from each part the last definition, or that of the first branch. `name=`
 * asks for a writer.
 */
export function declaredBy(ancestor: Known, written: string): Declared[] {
  const type = ancestor && typeIn(ancestor);
  if (!type) return [];
  const name = written.endsWith('=') ? written.replace(/(?<=\w)=$/, '') : written;
  const isWanted = (member: Declared): boolean => {
    const { kind, signatures } = member.data;
    if (member.has(Flag.Static) !== (ancestor.kind === 'static')) return false;
    if (name !== written) return kind === 'setter' || signatures?.length === 2;
    return kind === 'method' || kind === 'constructor' || kind === 'field';
  };
  return partsOf(type).flatMap((part) => {
    const all = part.childrenNamed(name).filter(isWanted);
    return all.findLast((each) => !each.has(Flag.Alternative)) ?? all[0] ?? [];
  });
}
