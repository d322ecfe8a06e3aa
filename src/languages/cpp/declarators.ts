import type { Extraction } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';

/** What one declarator says: `*name`, `name(int)`, `(*name)(int)`, `name[3] = {…}`. */
export interface Declarator {
  node: Node;
  /** With its qualifiers. Absent in an abstract declarator. */
  name?: Node;
  /** The innermost part that has a parameter list. */
  callable?: Node;
  /** It declares a function itself, not a pointer to one. */
  isFunction: boolean;
  /** How often it makes a pointer or an array of its type; for a function, of its result. */
  pointers: number;
  value?: Node;
}

export function readDeclarator(node: Node): Declarator {
  const result: Declarator = { node, isFunction: false, pointers: 0 };
  for (let part: Node | null | undefined = node; part;) {
    const { type }: Node = part;
    if (!type.endsWith('_declarator') || type === 'structured_binding_declarator') {
      if (type !== 'type_qualifier' && type !== 'parameter_list') result.name = part;
      break;
    }
    if (type === 'init_declarator') result.value = part.childForFieldName('value') ?? undefined;
    else if (type.endsWith('function_declarator')) Object.assign(result, { callable: part, isFunction: true });
    else if (/pointer|array/.test(type)) Object.assign(result, { pointers: result.pointers + 1, isFunction: false });
    const wraps: boolean = /reference|parenthesized|variadic|attributed/.test(type);
    part = wraps
      ? childrenOf(part).find((child) => !/^(?:ms_|attribute_)/.test(child.type))
      : part.childForFieldName('declarator');
  }
  const last = result.name && unqualified(result.name);
  if (last?.type !== 'operator_cast') return result;
  return { ...result, callable: readDeclarator(last.lastNamedChild!).callable, isFunction: true };
}

export function declaratorsOf(declaration: Node): Declarator[] {
  return declaration.childrenForFieldName('declarator').map(readDeclarator);
}

/** A name without what stands before its last `::`. */
export function unqualified(name: Node): Node {
  const inner = name.type === 'qualified_identifier' ? name.childrenForFieldName('name').at(-1) : undefined;
  if (name.type === 'dependent_name' || name.type === 'dependent_type')
    return unqualified(name.lastNamedChild ?? name.firstChild!);
  return inner ? unqualified(inner) : name;
}

/** The identifier of a name, without qualifiers and template arguments. */
export function identifierOf(name: Node): Node {
  const last = unqualified(name);
  return last.type.startsWith('template_') ? (last.childForFieldName('name') ?? last) : last;
}

/** The identifier that an expression ends in, if it is a name or a member. */
export function nameIn(expression: Node | null): Node | undefined {
  const named = expression?.type === 'field_expression' ? expression.childForFieldName('field') : expression;
  const name = named ? identifierOf(named) : undefined;
  return name && /identifier$|_name$/.test(name.type) ? name : undefined;
}

/** The names before each `::`, outermost first. */
export function qualifiersOf(name: Node): Node[] {
  if (name.type !== 'qualified_identifier') return [];
  const [scope, rest] = [name.childForFieldName('scope'), name.childrenForFieldName('name').at(-1)];
  return [...(scope ? [scope] : []), ...(rest ? qualifiersOf(rest) : [])];
}

/** One spelling for each name: `operator()`, `operator bool`, `~Lock`. */
export function spellingOf(name: Node, file: Extraction): string {
  const identifier = identifierOf(name);
  const text = file.textOf(identifier);
  if (identifier.type === 'operator_cast') return text.replace(/\s*\([^]*/, '').replace(/\s+/g, ' ');
  return identifier.type.endsWith('_name') ? text.replace(/\s+(?!\w)|(?<=~)\s+/g, '') : text;
}

export function hasSpecifier(declaration: Node, word: string, file: Extraction): boolean {
  const end = (declaration.childForFieldName('declarator') ?? declaration).startIndex;
  const type = declaration.childForFieldName('type');
  const head = file.text.slice(declaration.startIndex, type?.childForFieldName('body')?.startIndex ?? end);
  return head.split(/\W+/).includes(word);
}
