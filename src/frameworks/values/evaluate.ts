// The one interpreter of values. It reads the terms of any language, follows names, calls and loops over literal
// tables, and gives `UNKNOWN` for whatever only running the code would tell. `idioms/` holds what a language adds.
import { NONE } from '../../model/terms.js';
import type { Term, TermId, TermOf } from '../../model/terms.js';
import type { ResolvedFile } from '../../resolve/index.js';
import { sumOf, valueOfCall } from './calls.js';
import { idiomsOf } from './idioms/index.js';
import { assumedValue, memberOf, memberValue, selfOf } from './members.js';
import { takeStep } from './reading.js';
import { frameAround, itemInTurn } from './scope.js';
import type { Scope } from './scope.js';
import { Statements } from './statements.js';
import { either, isNone, itemsOf, joined, text, textOf, UNKNOWN } from './value.js';
import type { Dictionary, Value } from './value.js';
import { localValue, referredValue, variableValue } from './variables.js';

/** What a term of the scope's file stands for. Nothing is run. */
export function evaluate(id: TermId | undefined, scope: Scope): Value {
  const { reading, file } = scope;
  const term = file.facts.terms[id ?? NONE];
  if (!term || !takeStep(reading)) return UNKNOWN;
  reading.depth++;
  const value = idiomsOf(file).value?.(id!, term, scope) ?? valueOfTerm(id!, term, scope);
  reading.depth--;
  return value;
}

/** The items of a list or the arguments of a call, with those of the lists that are spread among them. */
export function evaluateAll(ids: readonly TermId[], scope: Scope): Value[] {
  const values: Value[] = [];
  for (const id of ids) {
    const term = scope.file.facts.terms[id];
    const value = evaluate(term?.[0] === 'spread' ? term[1] : id, scope);
    if (term?.[0] !== 'spread') values.push(value);
    else if (!isNone(value)) for (const item of itemsOf(value)) values.push(item);
  }
  return values;
}

function valueOfTerm(id: TermId, term: Term, scope: Scope): Value {
  const { file } = scope;
  switch (term[0]) {
    case 'literal':
      return { is: file.isStringType(term[1]) ? 'text' : 'constant', text: term[2] };
    case 'concat':
      return joined(evaluateAll(term[1], scope));
    case 'binary':
      return term[1] === '+' ? evaluateAll(summandsOf(term, file), scope).reduce(sumOf) : UNKNOWN;
    case 'array':
    case 'tuple':
      return { is: 'list', items: evaluateAll(term[1], scope) };
    case 'object':
      return objectValue(term, scope);
    case 'function':
      return term[2] ? { is: 'lambda', file, term: id, closure: scope.frame } : UNKNOWN;
    case 'local':
      return localValue(id, term, scope);
    case 'prelude':
      return { is: 'external', name: term[1] };
    case 'declared':
    case 'name':
    case 'module':
    case 'member':
    case 'call':
    case 'new':
      return asWritten(namedValue(id, term, scope), id, term, scope);
    case 'first':
      return firstKnown(term[1], scope);
    case 'union':
      return anyOf(term, scope);
    default:
      return derivedValue(id, term, scope);
  }
}

/** Generated code adds up hundreds of strings, which would fill the stack if each sum were read inside the next. */
function summandsOf(sum: TermOf<'binary'>, file: ResolvedFile): TermId[] {
  const { terms } = file.facts;
  const summands = [sum[3]];
  for (let left = sum[2]; ;) {
    const written = terms[left];
    // A sum may be wrapped with its type.
    const inner =
      written?.[0] === 'local' && !Statements.of(file).changes.has(left) ? terms[written[2] ?? NONE] : written;
    if (inner?.[0] !== 'binary' || inner[1] !== '+') return [left, ...summands.reverse()];
    summands.push(inner[3]);
    left = inner[2];
  }
}

type Naming = TermOf<'declared' | 'name' | 'module' | 'member' | 'call' | 'new'>;

function namedValue(id: TermId, term: Naming, scope: Scope): Value {
  const { file } = scope;
  switch (term[0]) {
    case 'declared':
      return variableValue(file, term[1][0]!, scope);
    case 'member':
      return memberValue(id, term, scope);
    case 'call':
    case 'new':
      return valueOfCall(id, scope);
    default:
      return referredValue(file.referentOf(id), scope) ?? UNKNOWN;
  }
}

/** Notes how a value is written, unless that says less than the name that it has: `row.handler`, `{ handler: list }`. */
function asWritten(value: Value, id: TermId, term: Naming, { file }: Scope): Value {
  if (idiomsOf(file).bindsNames) return value;
  const { terms, declarations } = file.facts;
  if (term[0] === 'declared' && declarations[term[1][0]!]!.kind === 'property') return value;
  const isNamed = value.written !== undefined || value.is === 'function';
  const isIndirect =
    term[0] === 'member' ? terms[term[1]]?.[0] === 'local' : (term[0] === 'call' || term[0] === 'new') && !value.via;
  // Values have so many shapes that a spread takes twice as long.
  return isNamed && isIndirect ? value : Object.assign({}, value, { written: file.expression(id) });
}

/** Terms that name nothing: a loop's variable, an item of a list, an annotation, the object that a method runs on. */
function derivedValue(id: TermId, term: Term, scope: Scope): Value {
  switch (term[0]) {
    case 'unwrap': {
      const [, of, protocol, key] = term;
      if (protocol === 'indexed') return memberOf(evaluate(of, scope), textOf(evaluate(key, scope)), scope);
      if (protocol !== 'element' && protocol !== 'key') return protocol === 'failure' ? UNKNOWN : evaluate(of, scope);
      const turn = itemInTurn(of, scope, () => evaluate(of, scope));
      return protocol === 'key' ? turn.key : turn.item;
    }
    case 'position': {
      const list = evaluate(term[1], scope);
      return (list.is === 'list' && list.items[term[2]]) || assumedValue(id, scope) || UNKNOWN;
    }
    case 'typeOf':
    case 'pointer':
    case 'filtered':
      return evaluate(term[1], scope);
    case 'intersection':
      return firstKnown(term[1], scope);
    case 'self':
    case 'receiver':
    case 'super':
      return frameAround(scope, ({ self }) => self !== undefined)?.self ?? selfOf(term[1], scope);
    default:
      return assumedValue(id, scope) ?? UNKNOWN;
  }
}

function objectValue([, names, values, line]: TermOf<'object'>, scope: Scope): Value {
  let isOpen = false;
  const pairs = names.flatMap((name, index): Dictionary['pairs'] => {
    const id = values[index]!;
    let known: Value | undefined;
    if (name !== '') return [[text(name), () => (known ??= evaluate(id, scope))]];
    const spread = evaluateAll([id], scope)[0];
    isOpen ||= spread !== undefined && (spread.is !== 'dictionary' || spread.isOpen === true);
    return spread?.is === 'dictionary' ? spread.pairs : [];
  });
  return { is: 'dictionary', pairs, isOpen, file: scope.file.path, line };
}

function anyOf([, ids, isDefault]: TermOf<'union'>, scope: Scope): Value {
  const options = evaluateAll(ids, scope);
  const [first] = options;
  const isGiven = isDefault && first?.is === 'text' && /[\w/]/.test(first.text) && first.parameterOf === undefined;
  return isGiven ? first : options.reduceRight((usual, other) => either(usual, other));
}

/** A value and its default, or an extractor's guesses. */
function firstKnown(ids: readonly TermId[], scope: Scope): Value {
  let last = UNKNOWN;
  for (const id of ids) {
    last = evaluate(id, scope);
    if (last.is !== 'unknown' && last.is !== 'member' && !isNone(last)) break;
  }
  return last;
}
