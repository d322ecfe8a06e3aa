// `instanceof` gives a variable, or a path of members, a narrower type for as long as its outcome is known.
import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import { perFile } from '../shared/extraction.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { classTerm } from './types.js';
import { branchAround, functionAround, leaves, narrowBetween, variableAt } from './variables.js';

/** That a value is of one of these classes, or of none. */
interface Finding {
  subject: Node;
  classes: Node[];
  isOne: boolean;
}

const DEEPEST_CONDITION = 32;

const AND = /^(?:&&|and)$/i;
const OR = /^(?:\|\||or)$/i;

/** The lengths of the narrowed paths of a file: most accesses can then be passed over at once. */
const pathLengthsOf = perFile(() => new Set<number>());

export const narrowing: Handlers = {
  guard(node, file) {
    const [condition, body] = [node.childForFieldName('condition'), node.childForFieldName('body')];
    if (!condition || !body) return;
    narrowBy(condition, true, condition.endIndex, body.endIndex, file);
    if (node.type === 'while_statement') return;
    const statement = node.type === 'else_if_clause' ? node.parent! : node;
    const goesOn = node === statement && leaves(body, file, true);
    narrowBy(condition, false, body.endIndex, goesOn ? endOfBlock(statement) : statement.endIndex, file);
  },

  inlineGuard(node, file) {
    const within = (guarded: Node | null, test: Node | null, outcome: boolean): void => {
      if (guarded && test) narrowBy(test, outcome, guarded.startIndex, guarded.endIndex, file);
    };
    if (node.type === 'binary_expression') {
      const operator = operatorOf(node);
      if ((AND.test(operator) || OR.test(operator)) && !isTooLong(node))
        within(node.lastChild, node.firstChild, AND.test(operator));
    } else if (node.type === 'conditional_expression') {
      within(node.childForFieldName('body'), node.firstChild, true);
      within(node.lastChild, node.firstChild, false);
    } else {
      // An arm of `switch (true)` or `match (true)`.
      const tests = node.type === 'case_statement' ? casesInto(node) : childrenOf(node.firstChild);
      const findings = ofEither(tests.map((test) => findingsOf(test, true)));
      for (const finding of findings) narrow(finding, tests.at(-1)!.endIndex, node.endIndex, file);
    }
  },

  assertion(call, file) {
    const name = call.childForFieldName('name') ?? call.firstChild!;
    if (!file.text.startsWith('assert', name.startIndex + Number(file.text[name.startIndex] === '\\'))) return;
    const [first, second] = childrenOf(call.childForFieldName('arguments')).map((argument) => argument.lastNamedChild);
    const named = first?.type === 'class_constant_access_expression' ? first.firstChild : null;
    if (named && second && file.textOf(name) === 'assertInstanceOf') {
      narrow({ subject: second, classes: [named], isOne: true }, call.endIndex, endOfBlock(call), file);
    } else if (first && /^\\?assert(?:True)?$/.test(file.textOf(name))) {
      narrowBy(first, true, call.endIndex, endOfBlock(call), file);
    }
  },
};

/** The type that a test has shown for a property or a call's result. */
export function narrowedPath(path: Node, file: Extraction): TermId | undefined {
  const term = pathLengthsOf(file).has(path.endIndex - path.startIndex) ? variableAt(path, file) : NONE;
  return term === NONE ? undefined : term;
}

function narrowBy(test: Node, outcome: boolean, from: number, until: number, file: Extraction): void {
  if (from < until) for (const finding of findingsOf(test, outcome)) narrow(finding, from, until, file);
}

function narrow({ subject, classes, isOne }: Finding, from: number, until: number, file: Extraction): void {
  const { facts } = file;
  const type = (): TermId => {
    const options = classes.map((name) => facts.instance(classTerm(name, file)));
    const [tested, before] = [facts.combine('union', options), file.term(subject)];
    return isOne
      ? facts.combine('intersection', [tested, before])
      : facts.term(['filtered', before, tested, '', 'failed']);
  };
  const held = subject.type === 'assignment_expression' ? subject.firstChild! : subject;
  if (held.type !== 'variable_name') pathLengthsOf(file).add(held.endIndex - held.startIndex);
  narrowBetween(held, type, from, until, file);
}

function findingsOf(written: Node | null, outcome: boolean, depth = 0): Finding[] {
  const test = withoutParentheses(written);
  if (!test || depth > DEEPEST_CONDITION) return [];
  if (test.type === 'unary_op_expression' && test.firstChild!.type === '!') {
    return findingsOf(test.lastChild, !outcome, depth + 1);
  }
  const operator = test.type === 'binary_expression' ? operatorOf(test) : '';
  if (operator === 'instanceof') {
    return [{ subject: withoutParentheses(test.firstChild)!, classes: [test.lastChild!], isOne: outcome }];
  }
  if (!AND.test(operator) && !OR.test(operator)) return [];
  const sides = [test.firstChild, test.lastChild].map((side) => findingsOf(side, outcome, depth + 1));
  return AND.test(operator) === outcome ? sides.flat() : ofEither(sides);
}

/** What is known where any one of several sets of findings holds. */
function ofEither([first = [], ...others]: readonly Finding[][]): Finding[] {
  return first.flatMap((finding) => {
    const same = others.map((each) =>
      each.find(({ subject, isOne }) => isOne && subject.text === finding.subject.text),
    );
    if (!finding.isOne || same.includes(undefined)) return [];
    return [{ ...finding, classes: [finding, ...same].flatMap((each) => each!.classes) }];
  });
}

/** The values of a `case` and of the empty ones that fall into it. */
function casesInto(arm: Node): Node[] {
  const values = [arm.firstNamedChild!];
  if (childrenOf(arm).length === 1) return [];
  for (
    let above = arm.previousNamedSibling;
    above && childrenOf(above).length === 1;
    above = above.previousNamedSibling
  ) {
    values.unshift(above.firstNamedChild!);
  }
  return values;
}

/** Each operand of a generated condition would be narrowed by all before it. */
function isTooLong(condition: Node): boolean {
  let depth = 0;
  for (let left = condition; left.type === condition.type && depth <= DEEPEST_CONDITION; left = left.firstChild!)
    depth++;
  return depth > DEEPEST_CONDITION;
}

function withoutParentheses(node: Node | null): Node | null {
  let inner = node;
  while (inner?.type === 'parenthesized_expression') inner = childrenOf(inner)[0] ?? null;
  return inner;
}

function operatorOf(binary: Node): string {
  return binary.childForFieldName('operator')?.type ?? '';
}

function endOfBlock(node: Node): number {
  return (branchAround(node) ?? functionAround(node)).endIndex;
}
