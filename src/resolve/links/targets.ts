import { Flag } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { calleeOf } from '../calls/callees.js';
import { chosenOverload } from '../calls/calls.js';
import { evaluate, nameTermOf, wholeModule } from '../core/evaluation.js';
import type { Declared, FileView } from '../core/file-view.js';
import { isTarget } from '../core/meaning.js';
import type { Meant } from '../core/profile.js';
import { named, weakened } from '../core/values.js';
import type { Named } from '../core/values.js';
import { definitionOf } from './prototypes.js';

/** Names for names are followed this far. */
const MOST_FORWARDS = 8;

/** Picks, from all that a name means, the declarations that this kind of use is about. */
export function meantBy(file: FileView, id: TermId, kind: EdgeKind): Meant {
  const meant = namedBy(file, id, kind);
  return file.profile.links.redirect?.(file, id, kind, meant) ?? meant;
}

function namedBy(file: FileView, id: TermId, kind: EdgeKind): Meant {
  const nameTerm = nameTermOf(file, id);
  const tag = file.term(id)?.[0];
  // A method reference is no call, but its overload is chosen like that of one.
  const isLikeCall = kind === 'call' || (kind === 'reference' && (tag === 'call' || tag === 'new'));
  let value = isLikeCall ? calleeOf(file, nameTerm, argumentsOf(file, id)) : evaluate(file, nameTerm);
  if (value?.kind === 'module' && kind !== 'import') value = wholeModule(value.file) ?? value;
  // A construction such as `new()` has a type, and no name for it.
  if (value?.kind === 'static' && value.instance.kind === 'instance' && file.term(nameTerm)?.[0] === 'typeOf') {
    value = weakened(named([value.instance.type]), 'inferred');
  }
  if (value?.kind === 'named') {
    const call = file.term(id);
    if (call?.[0] === 'call' && file.profile.overloads.meansUnseen?.(value.found, { file, terms: call[2] })) {
      return { targets: [], isExact: false, value: undefined };
    }
    const chosen = isLikeCall ? calledDeclaration(file, id, value) : usedDeclaration(file, id, value, kind);
    const target = value.link === 'indirect' && !isCallable(chosen, kind) ? undefined : definitionOf(chosen, file);
    const forwarded = target && (kind === 'call' || target.has(Flag.Hidden)) ? forwardedTo(target) : target;
    const targets = forwarded ? [forwarded] : [];
    return { targets, isExact: value.link === 'exact' && forwarded === target, value };
  }
  const options = value?.kind === 'union' ? value.parts.filter((part): part is Named => part.kind === 'named') : [];
  const targets = options.flatMap((option) => {
    const chosen = usedDeclaration(file, id, option, kind);
    return option.link === 'indirect' && !isCallable(chosen, kind) ? [] : [chosen];
  });
  return { targets: [...new Set(targets)], isExact: false, value: weakened(value, 'inferred') };
}

/** The repository's overloads that a call may mean, where its arguments do not decide between several. */
export function undecidedOverloads(file: FileView, id: TermId): Declared[] {
  const term = file.term(id);
  if (!file.profile.overloads.haveBodies || (term?.[0] !== 'call' && term?.[0] !== 'new')) return [];
  const chosen = chosenOverload(file, id, term);
  if (!chosen?.rivals || file.profile.construction.isImplicit?.(chosen, { file, terms: term[2] })) return [];
  const all = [chosen, ...chosen.rivals].flatMap(({ found }) => (found ? [definitionOf(found.declared, file)] : []));
  const distinct = [...new Set(all)];
  return distinct.length > 1 ? distinct.filter(isTarget) : [];
}

function argumentsOf(file: FileView, id: TermId): readonly TermId[] {
  const term = file.term(id);
  return term?.[0] === 'call' ? term[2] : [];
}

/** A name that merely holds something is a use of it only if that is a function or class, and is not overwritten. */
function isCallable(declared: Declared, kind: EdgeKind): boolean {
  return kind !== 'write' && (declared.isFunction || declared.isType || declared.has(Flag.Forwards));
}

function calledDeclaration(file: FileView, id: TermId, { found }: Named): Declared {
  const term = file.term(id);
  const { overloads, construction } = file.profile;
  const first = (
    found.find(({ declared }) => declared.isFunction) ??
    found.find(({ declared }) => !isInterface(declared)) ??
    found[0]!
  ).declared;
  const hasChoice = first.isType
    ? construction.target === 'constructor'
    : first.isFunction && overloads.haveBodies && found.length > 1;
  if (!hasChoice || (term?.[0] !== 'call' && term?.[0] !== 'new')) return first;
  const chosen = chosenOverload(file, id, term);
  const isDeclared =
    chosen && !(first.isType && file.profile.construction.isImplicit?.(chosen, { file, terms: term[2] }));
  if (isDeclared && chosen.found && isTarget(definitionOf(chosen.found.declared, file))) return chosen.found.declared;
  if (!first.isType) return chosen?.found?.declared ?? first;
  return chosen?.constructs?.kind === 'instance' && first.data.kind !== 'type' ? chosen.constructs.type : first;
}

function isInterface({ data }: Declared): boolean {
  return data.kind === 'interface' || data.kind === 'namespace' || data.kind === 'type';
}

function usedDeclaration(file: FileView, id: TermId, { found }: Named, kind: EdgeKind): Declared {
  if (found.length === 1) return found[0]!.declared;
  const term = file.term(id);
  const suits = (declared: Declared): boolean => {
    if (kind === 'write') return declared.data.kind !== 'getter' && !declared.isFunction;
    if (kind === 'call') return declared.isFunction;
    if (kind === 'reference') return declared.data.kind !== 'setter' && !declared.isFunction && !isInterface(declared);
    if (term?.[0] !== 'instance' || !declared.isType) return declared.isType;
    return declared.children('typeParameters').length === term[2].length;
  };
  return (found.find(({ declared }) => suits(declared)) ?? found[0]!).declared;
}

/** The function or class that `const g = f` or `{ key: f }` stands for, or else the declaration itself. */
export function forwardedTo(start: Declared): Declared {
  let declared = start;
  for (let step = 0; step < MOST_FORWARDS && declared.has(Flag.Forwards); step++) {
    let value = evaluate(declared.file, declared.data.type ?? NONE);
    if (value?.kind === 'module') value = wholeModule(value.file);
    if (value?.kind !== 'named') break;
    declared = value.found[0]!.declared;
  }
  return (declared.isFunction || declared.isType || start.has(Flag.Hidden)) && isTarget(declared) ? declared : start;
}

/** What a component shows in its own place, from the outside in: the `Card` of `memo(Card)`. */
export function wrappedBy(start: Declared): Declared[] {
  const chain = [start];
  for (const outer of chain) {
    const inner = outer.data.wraps ?? (outer.has(Flag.Forwards) ? outer.data.type : undefined);
    const value = inner === undefined ? undefined : evaluate(outer.file, inner);
    const declared =
      value?.kind === 'named' ? value.found.find((it) => !isInterface(it.declared))?.declared : undefined;
    if (declared && !chain.includes(declared) && mayBeComponent(declared)) chain.push(declared);
  }
  return chain.slice(1).filter(isTarget);
}

/** Of constants, those that are made of a function, and not the settings that a factory of components is given. */
function mayBeComponent(declared: Declared): boolean {
  const { file, data } = declared;
  if (declared.isFunction || declared.isType || declared.has(Flag.Forwards) || data.wraps !== undefined) return true;
  const made = file.term(data.initializer ?? data.type ?? NONE);
  return made?.[0] === 'call' && file.term(made[2][0] ?? NONE)?.[0] === 'function';
}
