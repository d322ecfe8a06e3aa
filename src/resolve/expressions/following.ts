import { WHOLE_MODULE } from '../../model/facts.js';
import type { Alias } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { TermId, TermOf } from '../../model/terms.js';
import { evaluate } from '../core/evaluation.js';
import type { Declared } from '../core/file-view.js';
import { CONTENT } from '../core/keys.js';
import { typeOf } from '../types/declared-values.js';
import type { Expression } from './expression.js';

/** One step from an expression towards the literal or call that it stands for. */
export function stepFrom(from: Expression, steps: { left: number }): Expression | undefined {
  const { term, file } = from;
  const onward = (id: TermId): Expression => from.movedTo(file, id, from.holder);
  switch (term?.[0]) {
    case 'local': {
      const value = valueOfLocal(from, term);
      return value === NONE ? undefined : onward(value);
    }
    case 'first':
    case 'union':
      return onward(term[1].find((id) => isWritten(from.at(id))) ?? term[1].at(-1)!);
    case 'unwrap':
      if (term[3] !== undefined) return atKey(from.at(term[1]), from.at(term[3]), steps);
      return term[2] === 'awaited' ? onward(term[1]) : undefined;
    case 'instance': {
      // The result of an async function, or of `import()`.
      const type = file.term(term[1]);
      return type?.[0] === 'prelude' && type[1] === 'Promise' ? onward(term[2][0] ?? NONE) : undefined;
    }
    case 'position':
      return from.at(term[1]).followed(steps).items()?.[term[2]];
    case 'member': {
      const owner = from.at(term[1]).followed(steps);
      return (owner.term?.[0] === 'object' ? owner.entries()?.get(term[2]) : undefined) ?? intoDeclaration(from);
    }
    case 'call':
      return isFreezing(from.at(term[1])) ? onward(term[2][0] ?? NONE) : undefined;
    case 'module':
      return intoModule(from);
    case 'declared':
    case 'name':
      return intoDeclaration(from);
    default:
      return undefined;
  }
}

function isFreezing(callee: Expression): boolean {
  return callee.asMember()?.name === 'freeze' && callee.label() === 'Object.freeze';
}

/** `table[key]`, where both are written out. */
function atKey(table: Expression, key: Expression, steps: { left: number }): Expression | undefined {
  const owner = table.followed(steps);
  const name = owner.term?.[0] === 'object' ? key.followed(steps).text() : undefined;
  return name === undefined ? undefined : owner.entries()?.get(name);
}

/** The declaration that this very term names. */
export function declaredBy({ term, file, id }: Expression): Declared | undefined {
  const tag = term?.[0];
  const isName = tag === 'declared' || tag === 'name' || tag === 'member' || tag === 'first';
  const value = isName ? evaluate(file, id) : undefined;
  return value?.kind === 'named' ? value.found[0]!.declared : undefined;
}

/** What a local starts out as. A parameter has no such value, and an annotation is none. */
function valueOfLocal(local: Expression, [, value, initializer]: TermOf<'local'>): TermId {
  const { file } = local;
  if (file.parameterAt(local.id)) return NONE;
  if (initializer === undefined) return file.term(value)?.[0] === 'instance' ? NONE : value;
  file.record(CONTENT);
  return initializer;
}

/** Extractors put guesses first, such as what a stub or a type guard would say. Those are not in the code. */
function isWritten({ term, file, id }: Expression): boolean {
  return (term?.[0] !== 'member' && term?.[0] !== 'call') || typeOf(file, id) !== undefined;
}

function intoDeclaration(from: Expression): Expression | undefined {
  const declared = declaredBy(from);
  if (!declared) return intoModule(from);
  if (declared.isFunction || declared.isType || declared.file.isPrelude) return undefined;
  const { initializer, type = NONE } = declared.data;
  return from.movedTo(declared.file, initializer ?? type, declared);
}

/** A module stands for its `module.exports`, and an import for what is exported under its name. */
function intoModule(from: Expression): Expression | undefined {
  const { term } = from;
  const module = evaluate(from.file, term?.[0] === 'member' ? term[1] : from.id);
  if (module?.kind !== 'module') return undefined;
  const name = term?.[0] === 'member' ? term[2] : WHOLE_MODULE;
  const exported = (wanted: string): Alias | undefined =>
    module.file.aliasesNamed(wanted).find(({ reach }) => reach !== 'inside');
  const alias = exported(name) ?? (name === 'default' ? exported(WHOLE_MODULE) : undefined);
  return alias && from.movedTo(module.file, alias.target);
}
