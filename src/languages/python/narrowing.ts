import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { localScopeOf, stateOf } from './state.js';
import { instanceOfAny } from './variables.js';

const LEAVES = /^(return|raise|continue|break)_statement$/;

/** `isinstance` and class patterns give a local a narrower type. */
export const narrowing: Handlers = {
  guard(node, file) {
    const condition = node.childForFieldName('condition') ?? node.firstNamedChild;
    const scope = condition && file.textOf(condition).includes('isinstance') ? localScopeOf(node, file) : undefined;
    if (!condition || !scope) return;
    const body = node.childForFieldName('consequence') ?? node.childForFieldName('body');
    if (condition.type === 'not_operator') {
      if (body && LEAVES.test(body.lastNamedChild?.type ?? ''))
        narrowBy(condition.firstNamedChild, scope, file, body.endIndex);
    } else {
      narrowBy(condition, scope, file, undefined, body?.endIndex);
    }
  },

  /** `a if test else b`, `test and a`, and `[a for … if test]`. */
  inlineGuard(node, file) {
    const scope = node.text.includes('isinstance') ? localScopeOf(node, file) : undefined;
    if (!scope) return;
    const [first, second] = childrenOf(node);
    const [test, guarded] =
      node.type === 'if_clause'
        ? [first, node.parent?.childForFieldName('body') ?? node.parent?.childForFieldName('consequence')]
        : node.type === 'conditional_expression'
          ? [second, first]
          : [first, second];
    const isNegated = node.childForFieldName('operator')?.type === 'or';
    if (!test || !guarded || isNegated !== (test.type === 'not_operator')) return;
    narrowBy(isNegated ? test.firstNamedChild : test, scope, file, guarded.startIndex, guarded.endIndex);
  },

  classPattern(pattern, file) {
    const clause = pattern.parent?.parent;
    const subject = clause?.type === 'case_clause' ? clause.parent?.parent?.childForFieldName('subject') : undefined;
    const scope = localScopeOf(pattern, file);
    if (clause && subject && scope)
      narrow(subject, pattern.firstNamedChild, scope, file, pattern.endIndex, clause.endIndex);
  },
};

function narrowBy(condition: Node | null, scope: Region, file: Extraction, from?: number, until?: number): void {
  if (condition?.type === 'boolean_operator' && condition.childForFieldName('operator')?.type === 'and') {
    for (const operand of childrenOf(condition)) narrowBy(operand, scope, file, from, until);
  } else if (condition?.type === 'call' && file.text.startsWith('isinstance(', condition.startIndex)) {
    const [subject, classes] = childrenOf(condition.childForFieldName('arguments'));
    if (subject) narrow(subject, classes, scope, file, from ?? condition.endIndex, until);
  }
}

function narrow(
  subject: Node,
  classes: Node | null | undefined,
  scope: Region,
  file: Extraction,
  from: number,
  until?: number,
): void {
  const name = file.textOf(subject);
  const isPath = subject.type === 'attribute';
  if (isPath) stateOf(file).narrowedPaths.add(name);
  else if (name === 'self' || !file.regions.bindingAt(name, subject.startIndex)) return;
  file.bindName(name, () => instanceOfAny(classes, file), from, scope);
  const before = Math.min(subject.startIndex, from - 1);
  if (until !== undefined) file.bindName(name, isPath ? NONE : () => file.localAt(name, before) ?? NONE, until, scope);
}
