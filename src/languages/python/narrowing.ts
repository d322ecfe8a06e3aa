import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { instanceOfAny } from './patterns.js';
import { localScopeOf, stateOf } from './state.js';

const LEAVES = /^(return|raise|continue|break)_statement$/;
const TYPE_TEST = /\b(?:isinstance|type)\(/;

/** The text in which a test is known to have had an outcome. By default it starts after the test and never ends. */
interface Stretch {
  scope: Region;
  from?: number;
  until?: number;
}

/** `isinstance`, `type(x) is C` and class patterns give a local a narrower type. */
export const narrowing: Handlers = {
  guard(node, file) {
    const condition = node.childForFieldName('condition') ?? node.firstNamedChild;
    const scope = condition && TYPE_TEST.test(file.textOf(condition)) ? localScopeOf(node, file) : undefined;
    if (!condition || !scope) return;
    const body = node.childForFieldName('consequence') ?? node.childForFieldName('body');
    narrowBy(condition, true, { scope, until: body?.endIndex }, file);
    if (!body) return;
    const statement = node.type === 'elif_clause' ? node.parent! : node;
    const leaves = LEAVES.test(body.lastNamedChild?.type ?? '');
    if (leaves || statement.endIndex > body.endIndex) {
      narrowBy(
        condition,
        false,
        { scope, from: body.endIndex + 1, until: leaves ? undefined : statement.endIndex },
        file,
      );
    }
  },

  /** `a if test else b`, `test and a`, and `[a for … if test]`. */
  inlineGuard(node, file) {
    const scope = TYPE_TEST.test(node.text) ? localScopeOf(node, file) : undefined;
    if (!scope) return;
    const within = (guarded: Node | null | undefined, test: Node | undefined, outcome: boolean): void => {
      if (guarded) narrowBy(test, outcome, { scope, from: guarded.startIndex, until: guarded.endIndex }, file);
    };
    const [first, second, third] = childrenOf(node);
    if (node.type === 'if_clause') {
      within(node.parent?.childForFieldName('body') ?? node.parent?.childForFieldName('consequence'), first, true);
    } else if (node.type === 'conditional_expression') {
      within(first, second, true);
      within(third, second, false);
    } else {
      within(second, first, node.childForFieldName('operator')?.type === 'and');
    }
  },

  classPattern(pattern, file) {
    const whole = pattern.parent?.type === 'union_pattern' ? pattern.parent : pattern;
    const clause = whole.parent?.parent;
    const subject = clause?.type === 'case_clause' ? clause.parent?.parent?.childForFieldName('subject') : undefined;
    const scope = localScopeOf(pattern, file);
    if (!clause || !subject || !scope || whole.endIndex !== pattern.endIndex) return;
    const type = (): TermId => instanceOfAny(whole, file);
    narrow(subject, type, { scope, from: whole.endIndex, until: clause.endIndex }, file);
  },
};

function narrowBy(test: Node | null | undefined, outcome: boolean, stretch: Stretch, file: Extraction): void {
  if (!test) return;
  if (test.type === 'not_operator') return narrowBy(test.firstNamedChild, !outcome, stretch, file);
  if (test.type === 'parenthesized_expression') return narrowBy(test.firstNamedChild, outcome, stretch, file);
  if (test.type === 'boolean_operator') {
    const bindsBoth = test.childForFieldName('operator')?.type === (outcome ? 'and' : 'or');
    for (const operand of bindsBoth ? childrenOf(test) : []) narrowBy(operand, outcome, stretch, file);
    return;
  }
  const [subject, classes] = operandsOf(test, file);
  if (!subject) return;
  const type = (): TermId => {
    const tested = instanceOfAny(classes, file);
    return outcome ? tested : file.facts.term(['filtered', file.term(subject), tested, '', 'failed']);
  };
  narrow(subject, type, { from: test.endIndex, ...stretch }, file);
}

/** The value and the classes of `isinstance(value, classes)` or `type(value) is classes`. */
function operandsOf(test: Node, file: Extraction): (Node | undefined)[] {
  const argumentsOf = (call: Node | undefined, name: string): Node[] =>
    call?.type === 'call' && file.text.startsWith(`${name}(`, call.startIndex)
      ? childrenOf(call.childForFieldName('arguments'))
      : [];
  if (test.type !== 'comparison_operator') return argumentsOf(test, 'isinstance');
  const [left, operator, right] = test.children;
  return operator?.type === 'is' || operator?.type === '==' ? [argumentsOf(left, 'type')[0], right] : [];
}

function narrow(subject: Node, type: () => TermId, stretch: Stretch & { from: number }, file: Extraction): void {
  const { scope, from, until } = stretch;
  const name = file.textOf(subject);
  const isPath = subject.type === 'attribute';
  if (isPath) stateOf(file).narrowedPaths.add(name);
  else if (name === 'self' || !file.regions.bindingAt(name, subject.startIndex)) return;
  file.bindName(name, type, from, scope);
  if (until === undefined) return;
  file.bindName(name, isPath ? NONE : () => file.localAt(name, from - 1) ?? NONE, until, scope);
}
