import type { Term, TermId, TermOf } from '../../../model/terms.js';
import { sumOf } from '../calls.js';
import { evaluate, evaluateAll } from '../evaluate.js';
import { anyInstance, memberOf } from '../members.js';
import { eachTurn, itemInTurn } from '../scope.js';
import type { Scope } from '../scope.js';
import {
  argumentOf,
  calledName,
  conditionally,
  dictionaryOf,
  either,
  entryOf,
  itemsOf,
  labelOf,
  pairsOf,
  text,
  textOf,
  UNKNOWN,
} from '../value.js';
import type { Call, Value } from '../value.js';
import type { Idioms } from './index.js';
import { boundValue, importedModule, moduleNamed, moduleVariable, submoduleOf } from './python-names.js';

export const python: Idioms = { bindsNames: true, value, member, result };

function value(id: TermId, term: Term, scope: Scope): Value | undefined {
  switch (term[0]) {
    case 'name':
      return boundValue(term[1], term[2], scope);
    case 'module':
      return importedModule(term[1], scope.file);
    case 'first':
    case 'union':
      return choiceOf(term[1], scope);
    case 'instance':
      return instanceOf(id, term, scope);
    case 'unwrap': {
      if (term[2] !== 'element') return UNKNOWN;
      // A loop over a dictionary takes its keys.
      const { key, item } = itemInTurn(term[1], scope, () => evaluate(term[1], scope));
      return key.is === 'unknown' ? item : key;
    }
    default:
      return undefined;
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
  if (options[0]?.is === 'dictionary' && second?.[0] === 'array') return dictionaryOf(itemsOf(options[1]));
  return options.reduceRight((usual, other) => either(usual, other));
}

/** An annotation, or a comprehension, whose one type argument is its body. */
function instanceOf(id: TermId, [, type, [body]]: TermOf<'instance'>, scope: Scope): Value {
  const builtin = scope.file.facts.terms[type];
  if (builtin?.[0] !== 'prelude') return anyInstance(evaluate(type, scope), id, scope);
  if (builtin[1] === 'dict') return { is: 'dictionary', pairs: [] };
  if (body === undefined || !/^(list|Iterator)$/.test(builtin[1])) return UNKNOWN;
  // Its `if` clauses leave no term.
  return { is: 'list', items: eachTurn(scope, (turn) => evaluate(body, turn)).map(conditionally) };
}

function member(owner: Value, name: string, scope: Scope): Value | undefined {
  // The value of a member of an enum.
  if (owner.is !== 'module') return owner.is === 'text' && name === 'value' ? owner : undefined;
  const variable = owner.file && moduleVariable(owner.file, name, scope);
  const known = variable?.is === 'unknown' ? undefined : variable;
  return known ?? submoduleOf(owner.path, name, scope.file) ?? variable ?? { ...UNKNOWN, holder: { name } };
}

function result(call: Call, scope: Scope): Value | undefined {
  const { callee, args } = call;
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (callee.is === 'member') return methodResult(callee.owner, callee.name, call);
  const name = calledName(call);
  if (/^(list|tuple|str)$|^django\.utils\.translation\./.test(name)) return first;
  if (/^(pydantic|dataclasses)\.(Field|field)$/.test(name)) return argumentOf(call, 'default', 0);
  if (name === 'importlib.import_module') return moduleNamed(textOf(first), scope.file);
  return name === 'getattr' && second.is === 'text' ? memberOf(first, second.text, scope) : undefined;
}

function methodResult(owner: Value, name: string, call: Call): Value | undefined {
  const [first = UNKNOWN] = call.args;
  if (name === '__add__') return sumOf(owner, first);
  if (owner.is === 'text') return textResult(owner.text, name, call);
  if (owner.is === 'list' && name === 'index') {
    const index = owner.items.findIndex((item) => labelOf(item) === labelOf(first));
    return index < 0 ? UNKNOWN : { is: 'constant', text: `${index}` };
  }
  if (owner.is !== 'dictionary') return name === 'copy' ? owner : undefined;
  if (name === '__getitem__' || name === 'get') return entryOf(owner, textOf(first));
  if (owner.pairs.length === 0) return undefined;
  if (name === 'values') return { is: 'list', items: owner.pairs.map(([, each]) => each()) };
  return name === 'items' ? { is: 'list', items: pairsOf(owner) } : undefined;
}

function textResult(own: string, method: string, call: Call): Value | undefined {
  const [first = UNKNOWN] = call.args;
  if (method === 'lower' || method === 'upper') return text(method === 'lower' ? own.toLowerCase() : own.toUpperCase());
  if (method === 'join' && first.is === 'list') return text(first.items.map(textOf).join(own));
  if (/^[lr]?strip$/.test(method) && textOf(first) === '/') {
    const start = method === 'rstrip' ? own : own.replace(/^\/+/, '');
    return text(method === 'lstrip' ? start : start.replace(/\/+$/, ''));
  }
  if (method !== 'format') return undefined;
  let position = 0;
  const filled = own.replace(/\{\{|\}\}|\{(\w*)\}/g, (braces, name?: string) => {
    if (name === undefined) return braces[0]!;
    return textOf(argumentOf(call, name, name === '' ? position++ : Number(name)) ?? UNKNOWN);
  });
  return text(filled);
}
