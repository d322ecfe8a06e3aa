import { NONE } from '../../model/terms.js';
import type { TermId, TermOf } from '../../model/terms.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import { evaluate, evaluateAll } from './evaluate.js';
import { memberOf } from './members.js';
import { moduleNamed } from './modules.js';
import { eachTurn, frameAround, scopeIn } from './scope.js';
import type { Frame, Scope } from './scope.js';
import { Statements } from './statements.js';
import {
  argumentOf,
  declarationOf,
  either,
  entryOf,
  isNone,
  itemsOf,
  joined,
  labelOf,
  textOf,
  UNKNOWN,
} from './values.js';
import type { Call, Definition, Value } from './values.js';

/** Functions are followed this many calls deep. */
export const DEEPEST_CALL = 6;

/** A call term with its arguments worked out. */
export function callOf(id: TermId, scope: Scope, knownCallee?: Value): Call {
  const { path, facts } = scope.file;
  const [, calleeTerm, written] = facts.terms[id] as TermOf<'call'>;
  const callee = knownCallee ?? evaluate(calleeTerm, scope);
  const keywords = new Map<string, Value>();
  const positional: TermId[] = [];
  let isOpen = false;
  for (const argument of written) {
    const term = facts.terms[argument];
    if (term?.[0] === 'keyword') keywords.set(term[1], evaluate(term[2], scope));
    else if (term?.[0] === 'spread' && term[1] === NONE) isOpen = true;
    else positional.push(argument);
  }
  const args = evaluateAll(positional, scope);
  const { callsByTerm } = Statements.of(facts);
  const statement = callsByTerm.get(id) ?? callsByTerm.get(calleeTerm);
  const run = frameAround(scope, ({ owner }) => owner === statement?.body)?.id;
  // The texts among the arguments tell the turns of a loop apart.
  const texts = [...args, ...keywords.values()].flatMap((each) => (each.is === 'text' ? [each.text] : []));
  const own = `${path}@${id}(${texts.join()})`;
  const line = statement?.line ?? 1;
  return { is: 'call', id: run ? `${run} ${own}` : own, callee, args, keywords, isOpen, file: path, line };
}

/** What a call gives; the call itself, where that cannot be told. */
export function resultOf(call: Call, scope: Scope): Value {
  const { callee } = call;
  if (callee.is === 'member') return methodResult(callee.owner, callee.name, call) ?? call;
  if (callee.is === 'external') return libraryResult(callee.name, call, scope) ?? call;
  if (callee.is !== 'function' || scope.calls >= DEEPEST_CALL) return call;
  const { returned, returns = NONE } = declarationOf(callee).signatures?.at(-1) ?? {};
  const inside = scopeOfCall(callee, call, scope);
  const [first = UNKNOWN, ...others] = eachTurn(inside, (turn) => evaluate(returned, turn));
  const result = others.reduce((usual, other) => either(usual, other), first);
  const isOpaque = result.is === 'unknown' || (result.is === 'call' && !/^(class|external)$/.test(result.callee.is));
  // Its annotation may still tell the class, as that of the settings which the environment chooses.
  const typed = isOpaque && callee.file.facts.terms[returns]?.[0] === 'instance' ? evaluate(returns, inside) : UNKNOWN;
  if (typed.is === 'call' && typed.callee.is === 'class') return { ...typed, via: call };
  return result.is === 'unknown' && !result.lambda ? call : { ...result, via: call };
}

/** The end of a function's body, in the run that a call starts. Without a call, its parameters have their defaults. */
export function scopeOfCall(callee: Definition, call: Call | undefined, from: Scope): Scope {
  const { file, id, closure, self } = callee;
  const around = scopeIn(file, closure, from);
  const parameters = new Map<TermId, Value>();
  declarationOf(callee)
    .signatures?.at(-1)
    ?.parameters.forEach(({ local, name = '', variadic, fallback }, index) => {
      const given: Value | undefined =
        call && variadic
          ? { is: 'list', items: call.args.slice(index) }
          : (call?.keywords.get(name) ?? call?.args[index]);
      const value = given ?? (call?.isOpen ? UNKNOWN : evaluate(fallback, around));
      // Else its annotation may tell its class.
      const isTold = value.is !== 'unknown' && (call !== undefined || !isNone(value));
      if (local !== undefined && (isTold || given)) parameters.set(local, value);
    });
  const frame: Frame = { id: call?.id ?? '', owner: id, parameters, self, outer: closure };
  return { ...around, frame, calls: from.calls + 1 };
}

export function sumOf(left: Value, right: Value): Value {
  if (left.is === 'constant' && right.is === 'constant')
    return { is: 'constant', text: `${Number(left.text) + Number(right.text)}` };
  if (left.is === 'text' || right.is === 'text') return joined([left, right]);
  return { is: 'list', items: [...itemsOf(left), ...itemsOf(right)] };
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
  if (name === 'values') return { is: 'list', items: owner.pairs.map(([, value]) => value) };
  return name === 'items' ? { is: 'list', items: owner.pairs.map((items) => ({ is: 'list', items })) } : undefined;
}

function textResult(text: string, method: string, call: Call): Value | undefined {
  const [first = UNKNOWN] = call.args;
  if (method === 'lower' || method === 'upper')
    return { is: 'text', text: method === 'lower' ? text.toLowerCase() : text.toUpperCase() };
  if (method === 'join' && first.is === 'list') return { is: 'text', text: first.items.map(textOf).join(text) };
  if (/^[lr]?strip$/.test(method) && textOf(first) === '/') {
    const start = method === 'rstrip' ? text : text.replace(/^\/+/, '');
    return { is: 'text', text: method === 'lstrip' ? start : start.replace(/\/+$/, '') };
  }
  if (method !== 'format') return undefined;
  let position = 0;
  const filled = text.replace(/\{\{|\}\}|\{(\w*)\}/g, (braces, name?: string) => {
    if (name === undefined) return braces[0]!;
    const value = argumentOf(call, name, name === '' ? position++ : Number(name));
    return value ? textOf(value) : UNKNOWN_TEXT;
  });
  return { is: 'text', text: filled };
}

function libraryResult(name: string, call: Call, scope: Scope): Value | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = call.args;
  if (/^(list|tuple|str)$|^django\.utils\.translation\./.test(name)) return first;
  if (/^(pydantic|dataclasses)\.(Field|field)$/.test(name)) return argumentOf(call, 'default', 0);
  if (name === 'importlib.import_module') return moduleNamed(textOf(first), scope.file);
  return name === 'getattr' && second.is === 'text' ? memberOf(first, second.text, scope) : undefined;
}
