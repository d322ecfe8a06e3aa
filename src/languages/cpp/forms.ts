import type { Forms } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { identifierOf, readDeclarator } from './declarators.js';
import type { Declarator } from './declarators.js';
import { stateOf } from './state.js';

const CAST_TO_CONSTANT = /^\w+_cast<\s*const\b/;

/** The forms that a function takes. What is passed by value takes what a constant reference does. */
export function takenForms(
  declaration: Node,
  { node, callable, pointers }: Declarator,
  parameters: readonly Node[],
): Forms {
  const taken = parameters.map((parameter) => {
    const declarator = parameter.childForFieldName('declarator');
    const form = declaredForm(parameter, declarator);
    if (declarator?.text.startsWith('&&')) return isDeduced(parameter) ? '?' : 't';
    if (form === 'v') return '?';
    return form === 'm' && !declarator?.text.startsWith('&') ? 'c' : form;
  });
  const [plain, constant] = pointers > 0 ? 'ak' : /^&(?!&)/.test(node.text) ? 'mc' : 'tt';
  const isForTemporaries = callable?.children.some(({ type, text }) => type === 'ref_qualifier' && text === '&&');
  const receiver = isForTemporaries ? 't' : isConstant(callable) ? 'c' : 'm';
  const isDeducedResult = declaration.childForFieldName('type')?.type === 'placeholder_type_specifier';
  const result = isDeducedResult ? '?' : isConstant(declaration) ? constant : plain;
  return `${receiver}${taken.join('')}>${result}`;
}

/** Whether a parameter's type is `auto`, or a parameter of its function's own template. */
function isDeduced(parameter: Node): boolean {
  let template = parameter.parent;
  while (template && !/^template_declaration$|(?:declaration_list|statement)$/.test(template.type))
    template = template.parent;
  const names = template?.childForFieldName('parameters')?.text.split(/\W+/) ?? [];
  return [...names, 'auto'].includes(parameter.firstChild!.text);
}

/** The forms that a call gives, as far as its own file shows them. */
export function givenForms(callee: Node | null, list: Node | null | undefined, file: Extraction): Forms {
  const args = childrenOf(list).map((argument) => formOf(argument, file));
  return (callee && isOnConstant(callee, file) ? 'c' : 'm') + args.join('');
}

/** Remembers how a local or a parameter is declared. */
export function noteVariable(name: Node, declaration: Node, declarator: Node, file: Extraction): void {
  const { variables } = stateOf(file);
  const scope = file.regions.scopeAt(name.startIndex) ?? { start: 0, end: Infinity };
  const namesakes = variables.get(name.text) ?? [];
  namesakes.push({ start: scope.start, end: scope.end, declaration, declarator });
  variables.set(name.text, namesakes);
}

function variableOf(name: Node, file: Extraction): { declaration: Node; declarator: Node } | undefined {
  const namesakes = stateOf(file).variables.get(name.text);
  return namesakes?.findLast(({ start, end }) => start <= name.startIndex && name.startIndex < end);
}

/** Whether a declaration, or the declarator of a method, says `const`. */
export function isConstant(node: Node | undefined): boolean {
  return node?.children.some(({ type, text }) => type === 'type_qualifier' && text.startsWith('const')) ?? false;
}

function declaredForm(declaration: Node, declarator: Node | null): string {
  if (declarator && readDeclarator(declarator).pointers > 0) {
    const isArray = declaration.type === 'declaration' && /^\w+\s*\[/.test(declarator.text);
    return isConstant(declaration) ? (isArray ? 'c' : 'k') : 'p';
  }
  if (declaration.childForFieldName('type')?.type === 'placeholder_type_specifier') {
    return isConstant(declaration) || declarator?.text.startsWith('&') ? '?' : 'v';
  }
  return isConstant(declaration) ? 'c' : 'm';
}

function formOf(expression: Node, file: Extraction): string {
  switch (expression.type) {
    case 'identifier': {
      const variable = variableOf(expression, file);
      return variable ? declaredForm(variable.declaration, variable.declarator) : '?';
    }
    case 'assignment_expression':
      return 'm';
    case 'update_expression':
      return expression.firstChild!.isNamed ? 't' : 'm';
    case 'binary_expression':
      return /^(?:<<|>>)$/.test(expression.children[1]?.type ?? '') ? '?' : 't';
    case 'parenthesized_expression':
      return expression.lastNamedChild ? formOf(expression.lastNamedChild, file) : '?';
    case 'pointer_expression':
      return expression.firstChild?.type === '&'
        ? isOnConstant(expression, file)
          ? 'k'
          : 'a'
        : isOnConstant(expression, file)
          ? 'c'
          : 'm';
    case 'this':
      return isOnConstant(expression, file) ? 'k' : 'a';
    case 'string_literal':
      return 'k';
    case 'new_expression':
    case 'null':
      return 'a';
    case 'compound_literal_expression':
    case 'initializer_list':
    case 'number_literal':
    case 'char_literal':
    case 'true':
    case 'false':
    case 'unary_expression':
    case 'lambda_expression':
      return 't';
    case 'call_expression': {
      const callee = expression.firstChild!;
      if (CAST_TO_CONSTANT.test(callee.text)) return callee.text.includes('*') ? 'k' : 'c';
      // Only its spelling tells a construction from a call that may give a reference.
      const isMade = callee.type !== 'field_expression' && /^(move$|make_|[A-Z][a-z])/.test(identifierOf(callee).text);
      return isMade ? 't' : '?';
    }
    default:
      return '?';
  }
}

/** Whether a chain of members and calls starts at something constant, and so most likely ends at it. */
function isOnConstant(expression: Node, file: Extraction): boolean {
  let start = expression;
  let isThroughPointer = false;
  while (/^(field|call|subscript|pointer|parenthesized)_expression$/.test(start.type) && start.firstNamedChild) {
    if (
      start.type === 'call_expression' &&
      /^(?:static|const|dynamic)_cast</.test(start.firstChild!.text) &&
      start.firstChild!.type === 'template_function'
    )
      return CAST_TO_CONSTANT.test(start.text);
    if (isThroughPointer && start.type !== 'parenthesized_expression') return false;
    isThroughPointer ||= start.type === 'pointer_expression' || start.children[1]?.type === '->';
    start = start.firstNamedChild;
  }
  const variable = start.type === 'identifier' ? variableOf(start, file) : undefined;
  if (variable && isConstant(variable.declaration)) return true;
  // What a member points to does not share the constancy of its method.
  if (start.type !== 'this' && (isThroughPointer || file.regions.bindingAt(start.text, start.startIndex))) return false;
  const method = file.enclosing(start, ({ kind }) => kind === 'method');
  return stateOf(file).constantMethods.has(method);
}
