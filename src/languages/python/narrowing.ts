import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { localScopeOf } from './state.js';
import { instanceOfAny } from './variables.js';

const LEAVES = /^(return|raise|continue|break)_statement$/;

/** `isinstance` and class patterns give a local a narrower type. */
export const narrowing: Handlers = {
  guard(node, file) {
    const condition = node.childForFieldName('condition') ?? node.firstNamedChild;
    const scope = condition && file.textOf(condition).includes('isinstance') ? localScopeOf(node, file) : undefined;
    if (!condition || !scope) return;
    const body = node.childForFieldName('consequence');
    if (condition.type === 'not_operator') {
      if (body && LEAVES.test(body.lastNamedChild?.type ?? ''))
        narrowBy(condition.firstNamedChild, scope, file, body.endIndex);
    } else {
      narrowBy(condition, scope, file, undefined, body?.endIndex);
    }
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
  if (
    condition?.type === 'boolean_operator' &&
    condition.childForFieldName('operator')?.type === 'and' &&
    from === undefined
  ) {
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
  const earlier = subject.type === 'identifier' ? file.regions.bindingAt(name, subject.startIndex) : undefined;
  if (!earlier || name === 'self') return;
  file.bindName(name, () => instanceOfAny(classes, file), from, scope);
  if (until !== undefined) file.bindName(name, () => file.localAt(name, subject.startIndex)!, until, scope);
}
