// The uses whose target is not what their name means.
import { Flag } from '../../../model/facts.js';
import type { EdgeKind } from '../../../model/symbols.js';
import type { Term, TermId, TermOf } from '../../../model/terms.js';
import { keywordOf } from '../../../resolve/calls/arguments.js';
import { chosenOverload } from '../../../resolve/calls/calls.js';
import { evaluate, nameTermOf } from '../../../resolve/core/evaluation.js';
import type { Declared, FileView } from '../../../resolve/core/file-view.js';
import type { LinkRules, Meant } from '../../../resolve/core/profile.js';
import { LIBRARY } from '../../../resolve/core/values.js';
import type { Known } from '../../../resolve/core/values.js';
import { throughStandIns } from '../../../resolve/links/stand-ins.js';
import { overloadsOfFunction, typeOf } from '../../../resolve/types/declared-values.js';
import { haveSameParameters } from '../../../resolve/types/signatures.js';
import { setterName } from '../../shared/jvm/accessors.js';
import { javaAccessors } from './levels.js';
import { propertyAround, propertyOn } from './properties.js';

export function redirect(file: FileView, id: TermId, kind: EdgeKind, meant: Meant): Meant {
  const term = file.term(id)!;
  if (term[0] === 'expectedArgument') return { targets: namedProperty(file, term), isExact: false, value: undefined };
  const written = term[0] === 'call' ? ofCall(file, term, meant) : ofAccessor(file, term, kind, meant);
  return throughStandIns(file, id, written.kind ?? kind, written);
}

/** A value of unknown type may have a member of the extension's name, which would come first. */
export const meansLibrary: LinkRules['meansLibrary'] = (file, { term }, target, value) => {
  const found = value?.kind === 'named' ? value.found.find(({ declared }) => declared === target) : undefined;
  return found?.receiver === LIBRARY && file.term(nameTermOf(file, term))?.[0] === 'member' ? 'perhaps' : undefined;
};

/** The property that a constructor, or `copy`, fills with a named argument. */
function namedProperty(file: FileView, [, id, index]: TermOf<'expectedArgument'>): Declared[] {
  const call = file.term(id);
  if (call?.[0] !== 'call' && call?.[0] !== 'new') return [];
  const called = chosenOverload(file, id, call)?.found?.declared;
  const name = keywordOf({ file, terms: call[2] }, index)!;
  return called?.has(Flag.Hidden)
    ? (called.parent?.childrenNamed(name) ?? []).filter((each) => each.has(Flag.Parameter))
    : [];
}

function ofCall(file: FileView, [, callee]: TermOf<'call'>, meant: Meant): Meant {
  const [target] = meant.targets;
  if (!target?.isFunction || meant.value?.kind !== 'named') return meant;
  const { found } = meant.value;
  if (found.length === 1 && target.data.name !== 'invoke') return meant;
  // An override takes the default values of what it overrides, so that one alone seemed to fit.
  const index = found.findIndex(({ declared }) => declared === target);
  const [chosen] = index > 0 ? overloadsOfFunction(found[index]!) : [];
  const override = found
    .slice(0, Math.max(index, 0))
    .find((each) => each.declared.has(Flag.Override) && haveSameParameters(overloadsOfFunction(each)[0]!, chosen!));
  const targets = [override?.declared ?? target];
  return { ...meant, targets, read: target.data.name === 'invoke' ? holderOf(file, callee) : undefined };
}

/** The property or object whose `invoke` is called. */
function holderOf(file: FileView, callee: TermId): Declared | undefined {
  const term = file.term(callee);
  const value = term?.[0] === 'first' ? evaluate(file, term[1][0]!) : propertyNamedBy(file, term);
  return value?.kind === 'named' && value.link !== 'indirect' ? value.found[0]!.declared : undefined;
}

function ofAccessor(file: FileView, term: Term, kind: EdgeKind, meant: Meant): Meant {
  if (meant.targets.length > 0 || (term[0] !== 'name' && term[0] !== 'member') || term[3] !== 'data') return meant;
  const getter = propertyNamedBy(file, term);
  if (getter?.kind !== 'named') return meant;
  const { receiver } = getter.found[0]!;
  const name = term[0] === 'name' ? term[1] : term[2];
  const setter = kind === 'write' && receiver ? javaAccessors(file, receiver, setterName(name), 1) : undefined;
  const { declared } = (setter?.kind === 'named' ? setter : getter).found[0]!;
  return { targets: [declared], isExact: false, value: getter, kind: declared.isFunction ? 'call' : kind };
}

function propertyNamedBy(file: FileView, term: Term | undefined): Known {
  if (term?.[0] === 'member') return propertyOn(file, typeOf(file, term[1]), term[2]);
  return term?.[0] === 'name' ? propertyAround(file, term) : undefined;
}
