import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { argumentsOf, callTerm, isMacroCall } from './calls.js';
import { WRAPPERS } from './patterns.js';

/** Blocks and branches are left this often in search of a written type. */
const MOST_STEPS = 12;

/** The type that the place of an expression wants. It must not enter the expression's own term, which the place may hold. */
export function expectedType(node: Node, file: Extraction, steps = 0): TermId {
  const { parent } = node;
  if (!parent || steps > MOST_STEPS) return NONE;
  const above = (outer: Node | null | undefined): TermId => (outer ? expectedType(outer, file, steps + 1) : NONE);
  const resultOf = (value: TermId): TermId => (value === NONE ? NONE : file.facts.builtin('Result', [value]));
  const isField = (name: string): boolean => parent.childForFieldName(name)?.id === node.id;
  switch (parent.type) {
    case 'let_declaration':
      return isField('value') ? file.fieldTerm(parent, 'type') : NONE;
    case 'assignment_expression':
      return isField('right') ? file.fieldTerm(parent, 'left') : NONE;
    case 'field_initializer':
      return file.facts.member(file.term(parent.parent?.parent), parent.firstNamedChild!.text, 'data');
    case 'function_item':
    case 'closure_expression':
      return file.fieldTerm(parent, 'return_type');
    case 'return_expression':
      return declaredResult(parent, file);
    case 'try_expression':
      return resultOf(above(parent));
    case 'base_field_initializer':
      return file.term(parent.parent?.parent);
    case 'field_expression':
      if (/^(?:map_err|(?:with_)?context|ok)$/.test(parent.lastChild!.text))
        return resultOf(file.facts.unwrap(above(parent.parent), 'unwrapped'));
      return /^(?:unwrap|expect)$/.test(parent.lastChild!.text) ? resultOf(above(parent.parent)) : NONE;
    case 'arguments':
      return expectedByCall(node, parent.parent!, above, file);
    case 'block':
      return childrenOf(parent).at(-1)?.id === node.id ? above(parent) : NONE;
    case 'expression_statement':
      return file.text[parent.endIndex - 1] === ';' ? NONE : above(parent);
    case 'if_expression':
      return isField('condition') ? NONE : above(parent);
    case 'match_arm':
      return above(parent.parent?.parent);
    case 'else_clause':
    case 'unsafe_block':
    case 'parenthesized_expression':
      return above(parent);
    default:
      return NONE;
  }
}

function expectedByCall(argument: Node, call: Node, above: (outer: Node) => TermId, file: Extraction): TermId {
  const callee = call.childForFieldName('function');
  if (!callee || isMacroCall(callee, file)) return NONE;
  const protocol = callee.type === 'identifier' ? WRAPPERS.get(callee.text) : undefined;
  if (protocol) return file.facts.unwrap(above(call), protocol);
  const index = argumentsOf(argument.parent).findIndex(({ id }) => id === argument.id);
  return file.facts.term(['expectedArgument', callTerm(call, file), index]);
}

/** What the function or closure that a `return` leaves says it gives. */
function declaredResult(exit: Node, file: Extraction): TermId {
  let owner = exit.parent;
  while (owner && !/^(?:function_item|closure_expression|async_block)$/.test(owner.type)) owner = owner.parent;
  return owner ? file.fieldTerm(owner, 'return_type') : NONE;
}
