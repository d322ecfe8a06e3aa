import { NONE } from '../../model/terms.js';
import type { Term, TermId, TermOf } from '../../model/terms.js';
import { callOf, resultOf } from './calls.js';
import { memberOf } from './members.js';
import { importedModule } from './modules.js';
import { eachTurn, frameAround, itemInTurn } from './scope.js';
import type { Scope } from './scope.js';
import { conditionally, either, itemsOf, joined, UNKNOWN } from './values.js';
import type { Value } from './values.js';
import { declaredValue, localValue, namedValue } from './variables.js';

const MOST_STEPS = 500_000;
const DEEPEST = 150;

/** What a term of the scope's file stands for. Nothing is run. */
export function evaluate(id: TermId | undefined, scope: Scope): Value {
  const { reading } = scope;
  const term = scope.file.facts.terms[id ?? NONE];
  if (!term || reading.steps++ > MOST_STEPS || reading.depth > DEEPEST) return UNKNOWN;
  reading.depth++;
  const value = valueOfTerm(id!, term, scope);
  reading.depth--;
  return value;
}

/** The items of a list or the arguments of a call, with those of the lists that are spread among them. */
export function evaluateAll(ids: readonly TermId[], scope: Scope): Value[] {
  return ids.flatMap((id) => {
    const term = scope.file.facts.terms[id];
    return term?.[0] === 'spread' ? itemsOf(evaluate(term[1], scope)) : [evaluate(id, scope)];
  });
}

function valueOfTerm(id: TermId, term: Term, scope: Scope): Value {
  switch (term[0]) {
    case 'literal':
      return { is: term[1] === 'str' ? 'text' : 'constant', text: term[2] };
    case 'concat':
      return joined(evaluateAll(term[1], scope));
    case 'array':
    case 'tuple':
      return { is: 'list', items: evaluateAll(term[1], scope) };
    case 'name':
      return namedValue(term[1], term[2], scope);
    case 'local':
      return localValue(id, term[1], scope);
    case 'declared':
      return declaredValue(term[1][0]!, scope);
    case 'module':
      return importedModule(term[1], scope.file);
    case 'prelude':
      return { is: 'external', name: term[1] };
    case 'member':
      return memberOf(evaluate(term[1], scope), term[2], scope);
    case 'call':
      return resultOf(callOf(id, scope), scope);
    case 'first':
    case 'union':
      return choiceOf(term[1], scope);
    case 'instance':
      return instanceOf(id, term, scope);
    default:
      return unnamedValue(id, term, scope);
  }
}

/** Terms that name nothing: a loop's variable, an item of a list, a lambda, the object that a method runs on. */
function unnamedValue(id: TermId, term: Term, scope: Scope): Value {
  switch (term[0]) {
    case 'unwrap':
      return term[2] === 'element' ? itemInTurn(term[1], scope, () => evaluate(term[1], scope)) : UNKNOWN;
    case 'position': {
      const list = evaluate(term[1], scope);
      return (list.is === 'list' && list.items[term[2]]) || UNKNOWN;
    }
    case 'function':
      return { is: 'unknown', lambda: term[2] && { file: scope.file.path, lines: term[2] } };
    case 'typeOf':
      return evaluate(term[1], scope);
    case 'self':
    case 'receiver':
      return (
        frameAround(scope, ({ self }) => self !== undefined)?.self ??
        anyInstance(declaredValue(term[1], scope), id, scope)
      );
    default:
      return UNKNOWN;
  }
}

/** `a if c else b` and its like. The extractor also puts what tells a type beside what tells a value. */
function choiceOf(ids: readonly TermId[], scope: Scope): Value {
  const { terms } = scope.file.facts;
  const [first, second] = ids.map((id) => terms[id]);
  if (first?.[0] === 'unwrap' && first[2] === 'indexed' && second?.[0] === 'position') return evaluate(ids[1], scope);
  const callee = first?.[0] === 'call' ? terms[first[1]] : undefined;
  if (callee?.[0] === 'member' && /^__(add|getitem)__$/.test(callee[2])) return evaluate(ids[0], scope);
  const options = evaluateAll(ids, scope);
  const pairs = options[0]?.is === 'dictionary' && second?.[0] === 'array' ? itemsOf(options[1]) : undefined;
  if (pairs) return { is: 'dictionary', pairs: pairs.map((pair) => itemsOf(pair) as [Value, Value]) };
  return options.reduceRight((usual, other) => either(usual, other));
}

/** An annotation, or a comprehension, whose one type argument is its body. */
function instanceOf(id: TermId, [, type, [body]]: TermOf<'instance'>, scope: Scope): Value {
  const builtin = scope.file.facts.terms[type];
  if (builtin?.[0] !== 'prelude') return anyInstance(evaluate(type, scope), id, scope);
  if (builtin[1] === 'dict') return { is: 'dictionary', pairs: [] };
  if (body === undefined || !/^(list|Iterator)$/.test(builtin[1])) return UNKNOWN;
  // Its `if` clauses leave no term.
  const items = eachTurn(scope, (turn) => evaluate(body, turn));
  return { is: 'list', items: items.map(conditionally) };
}

/** An object of which only the class is known. */
function anyInstance(callee: Value, term: TermId, { file }: Scope): Value {
  if (callee.is !== 'class' && callee.is !== 'external') return callee.is === 'call' ? callee : UNKNOWN;
  const id = `${file.path}@${term}`;
  return { is: 'call', id, callee, args: [], keywords: new Map(), isOpen: true, file: file.path, line: 1 };
}
