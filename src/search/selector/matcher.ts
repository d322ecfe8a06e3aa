import type { Node } from '@babel/types';
import esquery, { type Attribute, type Selector } from 'esquery';
import type { Node as EstreeNode } from 'estree';
import { decidingSpans, isCallType, ownName } from '../forms/deciding-names.js';
import type { Matcher } from '../forms/matcher.js';
import type { Grammar } from '../grammars.js';
import { babelAccess, CHILD_FIELDS, childrenOf, parseScript } from './babel-tree.js';
import { doubtAbout, parseSelector, partsOf } from './parse.js';
import { printNode } from './print.js';
import { requiredWords } from './required-words.js';

const OPTIONS = { visitorKeys: CHILD_FIELDS };

type RegexTest = Attribute & { value: { value: RegExp } };

function regexTests(selector: Selector): RegexTest[] {
  if (selector.type !== 'attribute') return partsOf(selector).flatMap(regexTests);
  return selector.operator === '=' && selector.value?.type === 'regexp' ? [selector as RegexTest] : [];
}

function capturesOf(node: Node, tests: readonly RegexTest[]): Record<string, string> {
  const captures: Record<string, string> = {};
  for (const { name, value: regex } of tests) {
    const value = name.split('.').reduce<unknown>((from, key) => (from as Record<string, unknown> | null)?.[key], node);
    const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
    if (isScalar && regex.value.test(String(value))) captures[name] = String(value);
  }
  return captures;
}

/** `a?.b()` is a call like any other, for all who do not ask about `optional`. */
function renameOptionalChains(root: Node): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'OptionalCallExpression') Object.assign(node, { type: 'CallExpression' });
    else if (node.type === 'OptionalMemberExpression') Object.assign(node, { type: 'MemberExpression' });
    for (const child of childrenOf(node)) pending.push(child);
  }
}

function namesCall(selector: Selector): boolean {
  if (selector.type === 'identifier') return isCallType(selector.value);
  return (selector.type === 'compound' || selector.type === 'matches') && selector.selectors.some(namesCall);
}

/** The steps above the matched node that are calls, as in `call > StringLiteral`. */
function callSteps(selector: Selector, above = false): Selector[] {
  if (selector.type === 'child' || selector.type === 'descendant') {
    return [...callSteps(selector.left, true), ...callSteps(selector.right, above)];
  }
  if (above && namesCall(selector)) return [selector];
  return selector.type === 'matches' ? selector.selectors.flatMap((option) => callSteps(option, above)) : [];
}

/** The nearest ancestor that one of the steps stands for. */
function callAround(ancestry: EstreeNode[], steps: readonly Selector[]): Node | undefined {
  return ancestry.find((ancestor, index) =>
    steps.some((step) => esquery.matches(ancestor, step, ancestry.slice(index + 1), OPTIONS)),
  ) as Node | undefined;
}

export function compileSelector(query: string, grammar: Grammar): Matcher {
  const selector = parseSelector(query);
  const words = requiredWords(selector);
  const tests = regexTests(selector);
  const steps = callSteps(selector);
  const withComments = /(?:leading|trailing|inner)Comments/.test(query);
  return {
    doubt: doubtAbout(selector, query),
    mayMatch: (text) => words.every((options) => options.some((word) => text.includes(word))),
    scan(text, onHit) {
      const { file, problem } = parseScript(text, grammar, { withComments });
      if (!file) return problem;
      if (text.includes('?.')) renameOptionalChains(file);
      const visit = (found: EstreeNode, _parent: unknown, ancestry: EstreeNode[]): void => {
        const node = found as Node;
        onHit({
          ...babelAccess.span(node),
          captures: capturesOf(node, tests),
          printTree: () => printNode(node),
          decidingSpans() {
            const call = isCallType(node.type) ? undefined : callAround(ancestry, steps);
            return [...(call ? ownName(call, babelAccess) : []), ...decidingSpans(node, babelAccess)];
          },
        });
      };
      esquery.traverse(file as unknown as EstreeNode, selector, visit, OPTIONS);
      return problem;
    },
  };
}
