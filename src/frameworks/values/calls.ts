import { Flag, hasFlag } from '../../model/facts.js';
import { isTypeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { TermId, TermOf } from '../../model/terms.js';
import { evaluate, evaluateAll } from './evaluate.js';
import { idiomsOf } from './idioms/index.js';
import { constructorOf, objectKey, selfOf, setsFields } from './members.js';
import { mayGoOn, remembered } from './reading.js';
import { eachTurn, frameAround, oncePerRun, scopeBefore, scopeIn } from './scope.js';
import type { Frame, Scope } from './scope.js';
import { bodyOf, lambdaOf, Statements } from './statements.js';
import type { BodyId, Statement } from './statements.js';
import { declarationOf, either, isCode, isNone, itemsOf, joined, NOTHING, signatureOf, UNKNOWN } from './value.js';
import type { Call, Code, Value } from './value.js';

/** A call term with its arguments worked out. */
export function callOf(id: TermId, around: Scope, knownCallee?: Value): Call {
  const { scope, statement, run } = placed(id, around);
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
  const own = `${path}@${id}(${argumentsKey({ args, keywords })})`;
  const [line, made] = [statement?.line ?? 1, { scope, statement, memo: undefined }];
  return { is: 'call', id: run?.id ? `${run.id} ${own}` : own, callee, args, keywords, isOpen, file: path, line, made };
}

/** What a call term gives. */
export function valueOfCall(id: TermId, around: Scope): Value {
  const { scope, statement, run } = placed(id, around);
  // Only a statement has one place, and so one value, wherever in its run it is asked for.
  const isFixed = scope.before === statement?.offset;
  const work = (): Value => resultOf(callOf(id, scope), around);
  return (
    (isFixed && run ? oncePerRun(`(${id}`, scope, work, run) : oncePerRun(`(${id} ${scope.before}`, scope, work)) ??
    UNKNOWN
  );
}

/** The statement of a call term, the run that it belongs to, and the scope just before it. */
function placed(id: TermId, around: Scope): { scope: Scope; statement?: Statement; run?: Frame } {
  const { callsByTerm } = Statements.of(around.file);
  const statement = callsByTerm.get(id) ?? callsByTerm.get((around.file.facts.terms[id] as TermOf<'call'>)[1]);
  const scope =
    around.frame && statement && statement.offset < around.before ? scopeBefore(statement.offset, around) : around;
  // A call that is no statement of a function makes a literal, or gives a field its first value.
  const isOwnRun = ({ body }: Frame): boolean =>
    statement && statement.body !== NONE ? body === statement.body : !statement || isInField(statement, scope);
  return { scope, statement, run: frameAround(scope, isOwnRun) };
}

function isInField({ from }: Statement, { file }: Scope): boolean {
  const { declarations } = file.facts;
  return isTypeKind(declarations[declarations[from]?.parent ?? NONE]?.kind ?? '');
}

/** The texts and classes among the arguments tell the turns of a loop apart, and the objects of one class. */
export function argumentsKey({ args, keywords }: Pick<Call, 'args' | 'keywords'>): string {
  const keyOf = (each: Value): string[] =>
    each.is === 'text' ? [each.text] : each.is === 'class' ? [declarationOf(each).name] : [];
  return [...args, ...keywords.values()].flatMap(keyOf).join();
}

/** What a call gives; the call itself, where that cannot be told. */
export function resultOf(call: Call, scope: Scope): Value {
  const { callee } = call;
  const known = idiomsOf(scope.file).result?.(call, scope);
  if (known || !isCode(callee) || !mayFollow(callee, scope)) return known ?? call;
  const { returned: told, returns = NONE } = signatureOf(callee) ?? {};
  const inside = scopeOfCall(callee, call, scope);
  const [first = UNKNOWN, ...others] = eachTurn(inside, (turn) => evaluate(told ?? returns, turn));
  const result = others.reduce((usual, other) => either(usual, other), first);
  const isOpaque = result.is === 'unknown' || (result.is === 'call' && !/^(class|external)$/.test(result.callee.is));
  // Its annotation may still tell the class, as that of the settings which the environment chooses.
  const typed = isOpaque && callee.file.facts.terms[returns]?.[0] === 'instance' ? evaluate(returns, inside) : UNKNOWN;
  if (typed.is === 'call' && typed.callee.is === 'class') return { ...typed, via: call };
  if (result.is === 'call' && !result.made && result.callee.is === 'external' && told === undefined)
    return { ...result, id: call.id, via: call };
  return result.is === 'unknown' ? call : { ...result, via: call };
}

/** The value of what a function returns, for a call or with arguments that are not known. */
export function returnedBy(code: Value | undefined, scope: Scope, call?: Call): Value | undefined {
  if (!isCode(code) || !mayFollow(code, scope)) return undefined;
  const { returned, returns } = signatureOf(code) ?? {};
  return evaluate(returned ?? returns, scopeOfCall(code, call, scope));
}

/** Recursion is not followed, and nothing is once the budget is spent. */
export function mayFollow(code: Code, { callers, reading }: Scope): boolean {
  return !callers.includes(idOfCode(code)) && mayGoOn(reading, callers.length);
}

/** Tells a function from all others in the repository. */
export function idOfCode(code: Code): string {
  return `${code.file.path}@${bodyOf(code)}`;
}

/** The end of a function's body, in the run that a call starts. Without a call, its parameters have their defaults. */
export function scopeOfCall(callee: Code, call: Call | undefined, from: Scope): Scope {
  const { file, closure, self } = callee;
  const around = scopeIn(file, closure, from);
  const signature = signatureOf(callee);
  const parameters = new Map<TermId, Value>();
  // What an extension method is called on is its first argument.
  const isExtension = callee.is === 'function' && hasFlag(declarationOf(callee), Flag.Extension);
  const args = isExtension && call && self && self.is !== 'class' ? [self, ...call.args] : (call?.args ?? []);
  signature?.parameters.forEach(({ local, name = '', variadic, fallback }, index) => {
    const given: Value | undefined =
      call && variadic ? { is: 'list', items: args.slice(index) } : (call?.keywords.get(name) ?? args[index]);
    const leftOut = fallback === undefined ? (call ? NOTHING : UNKNOWN) : evaluate(fallback, around);
    const usual = !call && leftOut.is === 'text' ? { ...leftOut, parameterOf: idOfCode(callee) } : leftOut;
    const value = given ?? (call?.isOpen ? UNKNOWN : usual);
    // Else its annotation may tell its class.
    const isTold = value.is !== 'unknown' && (call !== undefined || !isNone(value));
    if (local !== undefined && (isTold || given)) parameters.set(local, value);
  });
  if (self && signature?.self !== undefined) parameters.set(signature.self, self);
  const id = (self && setsFields(callee) && objectKey(self)) || (call?.id ?? closure?.id ?? '');
  const frame: Frame = { id, body: bodyOf(callee), parameters, self, outer: closure, memo: undefined };
  return scopeIn(file, frame, { callers: [...from.callers, idOfCode(callee)], reading: from.reading });
}

/** A body in a run that no known call starts, as are the runs of the bodies around it. */
export function scopeOfBody(body: BodyId, module: Scope): Scope {
  if (body === NONE) return module;
  const around = scopeOfBody(Statements.of(module.file).parents.get(body) ?? NONE, module);
  const run = (): Scope => scopeOfCall(codeOfBody(body, around), undefined, around);
  const known = remembered(module.reading, `${module.file.path} run ${body}`, run) ?? run();
  return scopeIn(known.file, known.frame, known);
}

/** The function or lambda of a body, inside the run of the one around it. A method runs on any object of its class. */
export function codeOfBody(body: BodyId, around: Scope): Code {
  const { file, frame: closure } = around;
  const term = lambdaOf(body);
  if (term !== undefined) return { is: 'lambda', file, term, closure };
  const { parent } = file.facts.declarations[body]!;
  const self = selfOf(parent, around);
  return { is: 'function', file, id: body, closure, self: self.is === 'call' ? self : undefined };
}

/** The function that a call runs: the one that it calls, or the constructor of the class. */
export function codeOfCall(call: Call, scope: Scope): Code | undefined {
  const { callee, made } = call;
  if (callee.is !== 'class') return isCode(callee) ? callee : undefined;
  // `super(…)` builds the object that is being built.
  const self = made?.statement?.name === 'super' ? frameAround(scope, (frame) => !!frame.self)?.self : undefined;
  return constructorOf(callee, self ?? call, scope);
}

export function sumOf(left: Value, right: Value): Value {
  if (left.is === 'constant' && right.is === 'constant')
    return { is: 'constant', text: `${Number(left.text) + Number(right.text)}` };
  if (left.is === 'text' || right.is === 'text') return joined([left, right]);
  return { is: 'list', items: [...itemsOf(left), ...itemsOf(right)] };
}
