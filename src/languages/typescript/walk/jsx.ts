import type * as ast from 'oxc-parser';
import { Use } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { TermId } from '../../../model/terms.js';
import { holdsFunction } from '../syntax/nodes.js';
import { expression, visit } from './expressions.js';
import { useName, valueName } from './names.js';
import { typeArguments } from './types.js';
import type { Walk } from './walk.js';

/** An element of a component is a call of it, with the attributes as an object. */
export function jsxElement(walk: Walk, { openingElement: tag, closingElement, children }: ast.JSXElement): TermId {
  const { facts } = walk;
  const component = componentOf(walk, tag.name);
  typeArguments(walk, tag.typeArguments);
  const names: string[] = [];
  const values: TermId[] = [];
  for (const attribute of tag.attributes) {
    if (component === NONE && attribute.type === 'JSXAttribute') markPlainAttribute(walk, attribute);
    if (attribute.type === 'JSXSpreadAttribute') {
      names.push('');
      values.push(facts.term(['spread', expression(walk, attribute.argument)]));
    } else if (attribute.value && (component !== NONE || attribute.value.type !== 'Literal')) {
      const name = attribute.name.type === 'JSXIdentifier' ? attribute.name.name : attribute.name.name.name;
      names.push(name);
      values.push(propValue(walk, attribute.value, component, name));
    } else if (walk.keepsElements && attribute.name.type === 'JSXIdentifier') {
      names.push(attribute.name.name);
      values.push(facts.literal('Boolean', 'true'));
    }
  }
  const inner = jsxChildren(walk, children, component);
  if (component === NONE) {
    walk.marks.mark('accounted', tag.name.start, tag.name.end);
    if (closingElement) walk.marks.mark('accounted', closingElement.start, closingElement.end);
    return NONE;
  }
  if (closingElement) referToClosingTag(walk, closingElement.name);
  if (walk.keepsElements && inner.length > 0) {
    names.push('children');
    values.push(facts.term(['array', inner]));
  }
  const name = lastNameOf(tag.name);
  const term = facts.term(['call', component, [facts.term(['object', names, values])]]);
  walk.refer('call', term, walk.text.slice(name.start, name.end), name.start, Use.Element);
  return walk.keepsElements ? facts.term(['local', NONE, term]) : NONE;
}

function lastNameOf(name: ast.JSXElementName): ast.Span {
  return name.type === 'JSXMemberExpression' ? name.property : name;
}

/** The attributes of HTML's own elements are no members of the repository. */
function markPlainAttribute(walk: Walk, { name, value }: ast.JSXAttribute): void {
  walk.marks.mark('accounted', name.start, name.end);
  if (value?.type === 'Literal') visit(walk, value);
}

/** It names the component, and neither calls it nor hands it on. */
function referToClosingTag(walk: Walk, name: ast.JSXElementName): void {
  const { start, end } = lastNameOf(name);
  walk.refer('type', componentOf(walk, name), walk.text.slice(start, end), start);
}

export function jsxFragment(walk: Walk, { children }: ast.JSXFragment): TermId {
  const inner = jsxChildren(walk, children, NONE);
  return walk.keepsElements ? walk.facts.term(['local', NONE, walk.facts.term(['array', inner])]) : NONE;
}

/** Gives the terms of the children that have one. */
function jsxChildren(walk: Walk, children: readonly ast.JSXChild[], component: TermId): TermId[] {
  const terms: TermId[] = [];
  for (const child of children) {
    if (child.type === 'JSXSpreadChild') visit(walk, child.expression);
    else if (child.type === 'JSXText') walk.marks.mark('string', child.start, child.end);
    else terms.push(propValue(walk, child, component, 'children'));
  }
  return terms.filter((term) => term !== NONE);
}

function propValue(walk: Walk, node: ast.JSXAttributeValue, component: TermId, name: string): TermId {
  const { facts } = walk;
  const value = node.type === 'JSXExpressionContainer' ? node.expression : node;
  if (component === NONE || !holdsFunction(value)) return expression(walk, value);
  return expression(walk, value, facts.member(facts.term(['expectedParameter', component, 0]), name, 'value'));
}

function componentOf(walk: Walk, name: ast.JSXElementName): TermId {
  if (name.type === 'JSXMemberExpression') {
    return walk.facts.member(containerOf(walk, name.object), name.property.name, 'value');
  }
  return name.type === 'JSXIdentifier' && !/^[a-z]|-/.test(name.name) ? valueName(walk, name.name) : NONE;
}

function containerOf(walk: Walk, node: ast.JSXMemberExpressionObject): TermId {
  if (node.type === 'JSXIdentifier') {
    return node.name === 'this' ? walk.frame.receiver.term : useName(walk, node.name, node.start, 'reference');
  }
  const term = componentOf(walk, node);
  walk.refer('reference', term, node.property.name, node.property.start);
  return term;
}
