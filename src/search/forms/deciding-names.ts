import type { Span } from '../types.js';

/** What the three kinds of syntax tree have in common. */
export interface TreeAccess<Node> {
  type(node: Node): string;
  span(node: Node): Span;
  field(node: Node, name: string): Node | null | undefined;
  children(node: Node): Node[];
}

/** For each kind of call or construction, the fields that may hold the callee. If none does, it is the first child. */
const CALLEE_FIELD: ReadonlyMap<string, string> = new Map(
  Object.entries({
    CallExpression: 'callee',
    NewExpression: 'callee',
    TaggedTemplateExpression: 'tag',
    JSXElement: 'openingElement',
    JSXOpeningElement: 'name',
    call: 'function method',
    call_expression: 'function',
    invocation_expression: 'function',
    method_invocation: 'name',
    function_call_expression: 'function',
    member_call_expression: 'name',
    nullsafe_member_call_expression: 'name',
    scoped_call_expression: 'name',
    macro_invocation: 'macro',
    object_creation_expression: 'type',
    new_expression: 'constructor type',
    composite_literal: 'type',
    struct_expression: 'name',
    jsx_element: 'open_tag',
    jsx_opening_element: 'name',
    jsx_self_closing_element: 'name',
  }),
);

/** For each kind of qualified name, the field that holds its last part. If that is empty, it is the last child. */
const LAST_PART_FIELD: ReadonlyMap<string, string> = new Map(
  Object.entries({
    MemberExpression: 'property',
    JSXMemberExpression: 'property',
    TSQualifiedName: 'right',
    TSNonNullExpression: 'expression',
    member_expression: 'property',
    attribute: 'attribute',
    selector_expression: 'field',
    field_expression: 'field',
    field_access: 'field',
    member_access_expression: 'name',
    nullsafe_member_access_expression: 'name',
    scope_resolution: 'name',
    scoped_identifier: 'name',
    qualified_identifier: 'name',
    qualified_name: 'name',
    qualified_type: 'name',
    generic_function: 'function',
    template_function: 'name',
    template_method: 'name',
  }),
);

const ENDS_IN_NAME =
  /^(?:scoped_type_identifier|conditional_access_expression|member_binding_expression|navigation_(?:expression|suffix))$/;
const STARTS_WITH_NAME = /^(?:generic_type|generic_name|non_null_expression)$/;

/** Nodes that only wrap one expression, like `await x`, `return x`, `defer x` and `x?`. */
const WRAPPER =
  /^(?:await|(?:await|try|unary|parenthesized|return|yield)_?expression|(?:expression|return|throw|raise|defer|go)_?statement|expression_list|decorator)$/i;

export function isCallType(type: string): boolean {
  return CALLEE_FIELD.has(type);
}

/** The one name that a call or a qualified name comes down to. `f()()` has none. */
export function ownName<Node>(node: Node, tree: TreeAccess<Node>): Span[] {
  const type = tree.type(node);
  const fields = (CALLEE_FIELD.get(type) ?? LAST_PART_FIELD.get(type))?.split(' ');
  let next: Node | null | undefined;
  if (fields)
    next =
      fields.map((field) => tree.field(node, field)).find(Boolean) ?? tree.children(node).at(isCallType(type) ? 0 : -1);
  else if (ENDS_IN_NAME.test(type)) next = tree.children(node).at(-1);
  else if (STARTS_WITH_NAME.test(type)) next = tree.children(node)[0];
  else return /identifier$|^(?:PrivateName|name|constant)$/i.test(type) ? [tree.span(node)] : [];

  const callsResult = next && isCallType(tree.type(next)) && !/opening/i.test(tree.type(next));
  return next && !callsResult ? ownName(next, tree) : [];
}

/** A match that is a call or a qualified name, perhaps wrapped, is decided by that name, and any other by all in it. */
export function decidingSpans<Node>(node: Node, tree: TreeAccess<Node>): Span[] {
  const type = tree.type(node);
  if (CALLEE_FIELD.has(type) || LAST_PART_FIELD.has(type)) return ownName(node, tree);
  const wrapped = WRAPPER.test(type) ? tree.children(node) : [];
  return wrapped.length === 1 ? decidingSpans(wrapped[0]!, tree) : [tree.span(node)];
}

/** The calls that stand in no other call, and in none of the `skipped` stretches. */
export function outermostCalls<Node>(node: Node, tree: TreeAccess<Node>, skipped: readonly Span[]): Node[] {
  const { start, end } = tree.span(node);
  if (skipped.some((span) => span.start <= start && end <= span.end)) return [];
  if (isCallType(tree.type(node))) return [node];
  return tree.children(node).flatMap((child) => outermostCalls(child, tree, skipped));
}
