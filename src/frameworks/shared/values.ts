import { Use } from '../../model/facts.js';
import { UNKNOWN_TEXT } from '../../resolve/index.js';
import type { Expression } from '../../resolve/index.js';

const DEEPEST = 8;

export interface Listed {
  item: Expression;
  /** It is in the list only under a condition. */
  conditional?: boolean;
}

/** The items of a list, with those of every branch of `...(isOn ? [a] : [])`. What is no list is its only item. */
export function listed(list: Expression | undefined, depth = 0): Listed[] {
  if (!list || depth > DEEPEST) return [];
  const options = list.choices()?.filter((option) => option.items());
  if (options && options.length > 1)
    return options.flatMap((option) => listed(option, depth + 1).map(({ item }) => ({ item, conditional: true })));
  const end = list.followed();
  const method = listMethodOf(end);
  if (method?.name === 'concat') return [method.owner, ...method.args].flatMap((part) => listed(part, depth + 1));
  if (method) return listed(method.owner, depth + 1);
  if (end.term?.[0] !== 'array')
    return end.term ? ((end.asCall() && end.items()) ?? [list]).map((item) => ({ item })) : [];
  const written = end.term[1].flatMap((id) => {
    const item = end.at(id);
    return item.term?.[0] === 'spread' ? listed(end.at(item.term[1]), depth + 1) : [{ item }];
  });
  const pushed = (end === list ? [] : list.pushes()).flatMap(({ call, flags }) =>
    call.asCall()!.args.map((item) => ({ item, conditional: (flags & Use.Conditional) !== 0 || undefined })),
  );
  return [...written, ...pushed];
}

export function isList(expression: Expression): boolean {
  const end = expression.followed();
  return end.asCall() ? (listMethodOf(end) ?? end.items()) !== undefined : end.term?.[0] === 'array';
}

/** For `list.concat(…)` and `list.filter(Boolean)`, where the list is written out. */
function listMethodOf(end: Expression): { owner: Expression; name: string; args: Expression[] } | undefined {
  const call = end.asCall();
  const method = call?.callee.asMember();
  const isKnown = method?.name === 'concat' || (method?.name === 'filter' && call!.args[0]?.label() === 'Boolean');
  return isKnown && method.owner.items() ? { ...method, args: call!.args } : undefined;
}

/** One string or several; what is computed is unknown. */
export function textsOf(expression: Expression | undefined): string[] | undefined {
  return expression && (expression.items() ?? [expression]).map((each) => each.text() ?? UNKNOWN_TEXT);
}

/** A string that may be left out; what is computed is unknown. */
export function textOf(expression: Expression | undefined): string | undefined {
  return expression && (expression.text() ?? UNKNOWN_TEXT);
}

/** Whether a function merges all its arguments. Those of a plugin are the configuration, and then its own options. */
export function mergesArguments(callee: Expression): boolean {
  return /merge|assign|extend/i.test(callee.label());
}

/** The value of `true` or `false`. */
export function booleanOf(expression: Expression | undefined): boolean | undefined {
  const term = expression?.followed().term;
  return term?.[0] === 'literal' && term[1] === 'Boolean' ? term[2] === 'true' : undefined;
}

/** The source and flags of a regular expression literal. */
export function regExpOf(expression: Expression | undefined): { source: string; flags: string } | undefined {
  const term = expression?.followed().term;
  if (term?.[0] !== 'literal' || term[1] !== 'RegExp') return undefined;
  const end = term[2].lastIndexOf('/');
  return { source: term[2].slice(1, end), flags: term[2].slice(end + 1) };
}
