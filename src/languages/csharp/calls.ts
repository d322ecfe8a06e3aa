import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { ancestorOfType, expectedArgument, expectedResult } from '../shared/lambdas.js';
import type { ArgumentPlace, TargetTyping } from '../shared/lambdas.js';
import { construction, delegatedType } from '../shared/members.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { hasInferredType, lastName, namedTerm, typeArgumentsOf, typeTerm, writtenType } from './names.js';
import { TARGET_TYPED } from './rules/conversions.js';
import { formsOf, parametersIn } from './signatures.js';

const LAMBDAS: ReadonlySet<string> = new Set(['lambda_expression', 'anonymous_method_expression']);

/** What a `return` can belong to. */
export const FUNCTIONS: ReadonlySet<string> = new Set([
  ...LAMBDAS,
  'method_declaration',
  'local_function_statement',
  'property_declaration',
  'indexer_declaration',
  'operator_declaration',
  'conversion_operator_declaration',
]);

/** With `openFrom`, the lambdas from that position on are still being worked out. */
export function argumentsOf(call: Node, file: Extraction, openFrom = Infinity): TermId[] {
  return childrenOf(childOfType(call, 'argument_list')).map((argument, index) => {
    const value = argument.lastChild;
    const term = value ? argumentTerm(value, index >= openFrom, file) : NONE;
    const name = argument.childForFieldName('name');
    return name ? file.facts.term(['keyword', file.textOf(name), term]) : term;
  });
}

/** The term of an invocation, `new`, `: this(…)` or `: base(…)`. */
export function callTerm(node: Node, file: Extraction, args = argumentsOf(node, file)): TermId {
  const id = callByValue(node, args, file);
  const forms = formsOf(
    childrenOf(childOfType(node, 'argument_list')).map(({ children }) => children.map(({ type }) => type)),
  );
  const call = file.facts.terms[id];
  if (!forms || (call?.[0] !== 'call' && call?.[0] !== 'new')) return id;
  return file.facts.term([call[0], call[1], call[2], call[3] ?? [], forms]);
}

function callByValue(node: Node, args: TermId[], file: Extraction): TermId {
  if (node.type !== 'invocation_expression') return construction(constructedType(node, file), args, file);
  const written = node.childForFieldName('function');
  if (!written) return NONE;
  const callee = lastName(written) ? namedTerm(written, 'value', file) : file.term(written);
  const typeArgs = typeArgumentsOf(written, file);
  return file.facts.term(typeArgs.length > 0 ? ['call', callee, args, typeArgs] : ['call', callee, args]);
}

export function isNameOf(call: Node, file: Extraction): boolean {
  return file.text.startsWith('nameof(', call.startIndex) && call.firstChild?.type === 'identifier';
}

/** Whether the mask made this number, tuple or parenthesis out of a collection expression. */
export function isCollection(node: Node, file: Extraction): boolean {
  return file.text[node.startIndex] === '[';
}

export const targetTyping: TargetTyping = {
  argumentPlace(expression, file) {
    const argument = expression.parent;
    if (argument?.type === 'initializer_expression') return placeInAdd(expression, argument, file);
    const list = argument?.type === 'argument' ? argument.parent : null;
    if (list?.type !== 'argument_list' || !list.parent) return undefined;
    const index = childrenOf(list).findIndex((other) => other.id === argument!.id);
    return { call: callTerm(list.parent, file, argumentsOf(list.parent, file, index)), index };
  },

  expectedType(expression, file) {
    const outer = expression.parent;
    const list = outer?.type === 'argument' ? outer.parent : outer;
    if (list && /^(tuple|parenthesized)_expression$/.test(list.type) && isCollection(list, file)) {
      return file.facts.unwrap(targetTyping.expectedType(list, file), 'element');
    }
    switch (outer?.type) {
      case 'variable_declarator':
        return writtenType(outer.parent, file);
      case 'assignment_expression':
        return assignedTerm(outer, file);
      case 'cast_expression':
      case 'property_declaration':
        return writtenType(outer, file);
      case 'return_statement':
      case 'arrow_expression_clause':
        return resultType(ancestorOfType(outer, FUNCTIONS), file);
      case 'lambda_expression':
        return resultType(outer, file);
      case 'argument':
        return expectedArgument(expression, targetTyping, file);
      case 'initializer_expression':
        return file.facts.combine('first', [
          expectedArgument(expression, targetTyping, file),
          file.facts.unwrap(initializedBy(outer, file), 'element'),
        ]);
      case 'switch_expression_arm':
        return outer.parent ? targetTyping.expectedType(outer.parent, file) : NONE;
      case 'binary_expression':
      case 'parenthesized_expression':
      case 'conditional_expression':
        return targetTyping.expectedType(outer, file);
      default:
        return NONE;
    }
  },
};

/** The left side of an assignment. In `new Order { Total = 1 }` it is a member of the new object. */
export function assignedTerm(assignment: Node, file: Extraction): TermId {
  const left = assignment.childForFieldName('left');
  const outer = assignment.parent;
  if (!left || outer?.type !== 'initializer_expression') return file.term(left);
  const owner = initializedBy(outer, file);
  return left.type === 'identifier' ? file.facts.member(owner, file.textOf(left)) : file.facts.unwrap(owner, 'indexed');
}

/** In `new Rules { a, { b, c } }` the items are the arguments of `Add(a)` and `Add(b, c)`. */
function placeInAdd(item: Node, list: Node, file: Extraction): ArgumentPlace | undefined {
  const isGroup = list.parent?.type === 'initializer_expression';
  const initializer = isGroup ? list.parent! : list;
  if (!/object_creation_expression|assignment_expression/.test(initializer.parent?.type ?? '')) return undefined;
  const items = isGroup ? childrenOf(list) : [item];
  const index = items.findIndex((other) => other.id === item.id);
  const args = items.map((value, position) => argumentTerm(value, position >= index, file));
  const add = file.facts.member(initializedBy(initializer, file), 'Add', 'value');
  return { call: file.facts.term(['call', add, args]), index };
}

function initializedBy(initializer: Node, file: Extraction): TermId {
  const outer = initializer.parent;
  return outer?.type.endsWith('creation_expression') ? file.term(outer) : targetTyping.expectedType(initializer, file);
}

/** An argument that takes its type from the parameter says nothing about which overload is meant. */
function argumentTerm(value: Node, isOpen: boolean, file: Extraction): TermId {
  if (isOpen && LAMBDAS.has(value.type)) return file.facts.term(['pending', parametersIn(value, file).length]);
  if (value.type === 'implicit_object_creation_expression') return file.facts.literal('__Null', TARGET_TYPED);
  return value.type === 'declaration_expression' && hasInferredType(value) ? NONE : file.term(value);
}

function constructedType(node: Node, file: Extraction): TermId {
  switch (node.type) {
    case 'object_creation_expression':
    case 'primary_constructor_base_type':
      return writtenType(node, file);
    case 'implicit_object_creation_expression':
      return targetTyping.expectedType(node, file);
    default:
      return file.facts.instance(delegatedType(node.children[1]?.type !== 'this', node, file));
  }
}

function resultType(callable: Node | undefined, file: Extraction): TermId {
  if (!callable) return NONE;
  const type = LAMBDAS.has(callable.type)
    ? expectedResult(callable, targetTyping, file)
    : typeTerm(callable.childForFieldName('returns') ?? callable.childForFieldName('type'), file);
  const isAsync = childrenOf(callable).some((part) => part.type === 'modifier' && file.textOf(part) === 'async');
  return isAsync ? file.facts.unwrap(type, 'awaited') : type;
}
