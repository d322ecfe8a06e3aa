import type { Expression } from '../../resolve/index.js';

const DEEPEST = 12;

/** In a path: each item of a list, in turn. */
export const EACH = '[]';

/** A value that a function is given: a parameter, or something inside one. */
export interface Given {
  /** The id of the function. */
  owner: string;
  index: number;
  /** The members that lead from the parameter to the value. */
  path: string[];
}

export function givenOf(expression: Expression, depth = 0): Given | undefined {
  const { term } = expression;
  if (!term || depth > DEEPEST) return undefined;
  const inside = (whole: Expression, step: string): Given | undefined => {
    const given = givenOf(whole, depth + 1);
    return given && { ...given, path: [...given.path, step] };
  };
  if (term[0] === 'local') {
    const value = expression.at(term[2] ?? term[1]);
    const parameter = expression.asParameter();
    if (!parameter) return givenOf(value, depth + 1);
    const list = parameter.index === 0 ? listOfCallback(value) : undefined;
    return (list && inside(list, EACH)) ?? { ...parameter, path: [] };
  }
  if (term[0] === 'unwrap' && term[2] === 'element') return inside(expression.at(term[1]), EACH);
  const member = term[0] === 'member' ? inside(expression.at(term[1]), term[2]) : undefined;
  if (member) return member;
  // A field may hold a parameter of the constructor.
  const end = expression.followed();
  return end.asParameter() ? givenOf(end, depth + 1) : undefined;
}

/** The `list` of `list.forEach((item) => …)`. */
function listOfCallback(item: Expression): Expression | undefined {
  const method = item.term?.[0] === 'callbackParameter' ? item.at(item.term[1]).asCall()?.callee.asMember() : undefined;
  return method?.name === 'forEach' || method?.name === 'map' ? method.owner : undefined;
}

export function keyOfGiven({ owner, index, path }: Given): string {
  return [`${owner}/${index}`, ...path].join('.');
}
