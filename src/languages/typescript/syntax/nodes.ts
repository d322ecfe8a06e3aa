import type * as ast from 'oxc-parser';

/** The name that stands in a mended text for one that is yet to be typed. */
export const PLACEHOLDER = '__missing';

export type FunctionNode = ast.Function | ast.ArrowFunctionExpression;

export function isFunction(node: ast.Node): node is FunctionNode {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

export function isName(node: ast.Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

/** The expression inside any casts and assertions. */
export function withoutCasts(node: ast.Expression): ast.Expression {
  while (
    node.type === 'TSAsExpression' ||
    node.type === 'TSSatisfiesExpression' ||
    node.type === 'TSNonNullExpression' ||
    node.type === 'TSTypeAssertion'
  ) {
    node = node.expression;
  }
  return node;
}

/** The content of a string literal, or of a template without substitutions. */
export function stringOf(node: ast.Node | null | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node?.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]!.value.cooked ?? undefined;
}

/** The name that a key spells out; a computed key has one only if it is a literal. */
export function keyName(key: ast.Node, computed: boolean): string | undefined {
  if (key.type === 'Identifier') return computed ? undefined : key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' && typeof key.value === 'number' ? String(key.value) : stringOf(key);
}

export function memberName(node: ast.MemberExpression): string | undefined {
  return keyName(node.property, node.computed);
}

export function isMemberNamed(node: ast.Node, name: string): node is ast.MemberExpression {
  return node.type === 'MemberExpression' && memberName(node) === name;
}

/** Whether this is `object.name`, with a bare name as its object. */
export function isPath(node: ast.Node, object: string, name: string): boolean {
  return isMemberNamed(node, name) && isName(node.object, object);
}

export function exportName(node: ast.ModuleExportName | ast.BindingIdentifier): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

/** Whether a function stands in this literal, however deep. */
export function holdsFunction(node: ast.Node | null): boolean {
  switch (node?.type) {
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return true;
    case 'ObjectExpression':
      return node.properties.some((property) => property.type === 'Property' && holdsFunction(property.value));
    case 'ArrayExpression':
      return node.elements.some(holdsFunction);
    default:
      return false;
  }
}

/** `useCallback(() => …)` is how a React component writes a local function. */
export function isKeptCallback(node: ast.Node): boolean {
  if (node.type !== 'CallExpression' || !node.arguments[0] || !isFunction(node.arguments[0])) return false;
  return isName(node.callee, 'useCallback') || isMemberNamed(node.callee, 'useCallback');
}

export function forEachBoundName(pattern: ast.Node | null, visit: (name: string) => void): void {
  switch (pattern?.type) {
    case 'Identifier':
      return visit(pattern.name);
    case 'AssignmentPattern':
      return forEachBoundName(pattern.left, visit);
    case 'RestElement':
      return forEachBoundName(pattern.argument, visit);
    case 'Property':
      return forEachBoundName(pattern.value, visit);
    case 'TSParameterProperty':
      return forEachBoundName(pattern.parameter, visit);
    case 'ObjectPattern':
      for (const property of pattern.properties) forEachBoundName(property, visit);
      return;
    case 'ArrayPattern':
      for (const element of pattern.elements) forEachBoundName(element, visit);
  }
}

/** The `a` of `a.b.c`. */
export function leftmostName(name: ast.TSModuleDeclaration['id'] | ast.TSTypeName): string | undefined {
  if (name.type === 'TSQualifiedName') return leftmostName(name.left);
  return name.type === 'Identifier' ? name.name : undefined;
}

/** Whether control never reaches the end of this statement. */
export function alwaysLeaves(node: ast.Statement | null | undefined): boolean {
  switch (node?.type) {
    case 'ReturnStatement':
    case 'ThrowStatement':
    case 'ContinueStatement':
    case 'BreakStatement':
      return true;
    case 'BlockStatement':
      return alwaysLeaves(node.body.at(-1));
    case 'IfStatement':
      return alwaysLeaves(node.consequent) && alwaysLeaves(node.alternate);
    default:
      return false;
  }
}

/** Visits each node of any tree once, children first. Too slow for the main walk. */
export function forEachNode(
  tree: unknown,
  visit: (node: ast.Span & { type: string }) => void,
  seen = new Set<object>(),
): void {
  if (typeof tree !== 'object' || tree === null || seen.has(tree)) return;
  seen.add(tree);
  for (const child of Object.values(tree)) forEachNode(child, visit, seen);
  if ('type' in tree && 'start' in tree) visit(tree as ast.Span & { type: string });
}

/** `null` or `undefined`. */
export function isNothing(node: ast.Node): boolean {
  return isName(node, 'undefined') || (node.type === 'Literal' && node.raw === 'null');
}
