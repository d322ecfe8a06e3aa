import type * as ast from 'oxc-parser';
import type { EdgeKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { Meaning, TermId } from '../../../model/terms.js';
import { stringOf } from '../syntax/nodes.js';
import { carrierOf } from './libraries.js';
import { literal } from './literals.js';
import { anyName, typeName, valueName } from './names.js';
import { typeSignature } from './signatures.js';
import { typeLiteral } from './type-declarations.js';
import type { Walk } from './walk.js';

/** How many positions of `Parameters<F>` are followed. */
const PARAMETER_POSITIONS = [0, 1, 2, 3];

/**
 * Records the names that a type uses, and gives the term for a value of it. With `declares`, the members of type
 * literals in it become symbols of the current owner.
 */
export function typeOf(walk: Walk, node: ast.TSTupleElement, declares = false): TermId {
  const { facts } = walk;
  switch (node.type) {
    case 'TSTypeReference':
      return typeReference(walk, node, declares);
    case 'TSStringKeyword':
      return facts.builtin('String');
    case 'TSNumberKeyword':
      return facts.builtin('Number');
    case 'TSBooleanKeyword':
      return facts.builtin('Boolean');
    case 'TSArrayType':
      return facts.builtin('Array', [typeOf(walk, node.elementType, declares)]);
    case 'TSUnionType':
    case 'TSIntersectionType': {
      const parts = node.types.map((part) => typeOf(walk, part, declares));
      return facts.combine(node.type === 'TSUnionType' ? 'union' : 'intersection', parts);
    }
    case 'TSLiteralType':
      return node.literal.type === 'Literal' ? literal(walk, node.literal) : NONE;
    case 'TSTypeLiteral':
      return typeLiteral(walk, node.members, declares);
    case 'TSFunctionType':
    case 'TSConstructorType':
      return facts.term(['function', typeSignature(walk, node)]);
    case 'TSThisType':
      return walk.frame.receiver.owner === NONE ? NONE : facts.term(['receiver', walk.frame.receiver.owner]);
    case 'TSTupleType':
      return facts.term(['tuple', node.elementTypes.map((element) => typeOf(walk, element))]);
    case 'TSNamedTupleMember':
      return typeOf(walk, node.elementType);
    case 'TSRestType':
      return facts.unwrap(typeOf(walk, node.typeAnnotation), 'element');
    case 'TSOptionalType':
    case 'TSParenthesizedType':
    case 'TSJSDocNullableType':
    case 'TSJSDocNonNullableType':
      return typeOf(walk, node.typeAnnotation, declares);
    default:
      return computedType(walk, node, declares);
  }
}

function computedType(walk: Walk, node: ast.TSType, declares: boolean): TermId {
  const { facts } = walk;
  switch (node.type) {
    case 'TSTypeOperator': {
      const operand = typeOf(walk, node.typeAnnotation, declares);
      return node.operator === 'keyof' ? facts.builtin('String') : operand;
    }
    case 'TSTypeQuery':
      typeArguments(walk, node.typeArguments);
      if (node.exprName.type === 'TSImportType') return importType(walk, node.exprName, 'value');
      return qualifiedName(walk, node.exprName, 'value', 'type');
    case 'TSImportType':
      return facts.instance(importType(walk, node, 'type'), typeArguments(walk, node.typeArguments));
    case 'TSIndexedAccessType':
      return indexedAccess(walk, node);
    case 'TSTypePredicate':
      return facts.builtin('__Guard', [node.typeAnnotation ? typeOf(walk, node.typeAnnotation.typeAnnotation) : NONE]);
    case 'TSConditionalType':
      return conditionalType(walk, node);
    case 'TSInferType':
      walk.scopes.bindType(node.typeParameter.name.name);
      return node.typeParameter.constraint ? typeOf(walk, node.typeParameter.constraint) : NONE;
    case 'TSMappedType':
      return mappedType(walk, node);
    case 'TSTemplateLiteralType':
      for (const part of node.types) typeOf(walk, part);
      return facts.builtin('String');
    default:
      return NONE;
  }
}

export function typeArguments(
  walk: Walk,
  list: ast.TSTypeParameterInstantiation | null | undefined,
  declares = false,
): TermId[] | undefined {
  return list?.params.map((argument) => typeOf(walk, argument, declares));
}

function typeReference(walk: Walk, node: ast.TSTypeReference, declares: boolean): TermId {
  const { facts } = walk;
  const name = node.typeName;
  const args = typeArguments(walk, node.typeArguments, declares);
  if (args && name.type === 'Identifier' && !walk.scopes.type(name.name)) {
    const operand = args[0] ?? NONE;
    switch (name.name) {
      case 'Awaited':
        return facts.unwrap(operand, 'awaited');
      case 'ReturnType':
        return facts.term(['call', operand, []]);
      case 'InstanceType':
        return facts.term(['new', operand, []]);
      case 'Parameters':
      case 'ConstructorParameters':
        return facts.term([
          'tuple',
          PARAMETER_POSITIONS.map((index) => facts.term(['expectedParameter', operand, index])),
        ]);
    }
  }
  const type = qualifiedName(walk, name, 'type', 'type');
  const carrier = args ? carrierOf(walk, type) : NONE;
  return facts.instance(carrier === NONE ? type : carrier, args);
}

/** The term of `A` or `a.b.C` in a type. The last name gets a reference of the given kind. */
export function qualifiedName(walk: Walk, node: ast.Node, meaning: Meaning, kind: EdgeKind): TermId {
  if (node.type === 'Identifier') {
    const { name } = node;
    const term = (meaning === 'type' ? typeName : meaning === 'value' ? valueName : anyName)(walk, name);
    const binding = meaning === 'value' ? walk.scopes.value(name) : walk.scopes.type(name);
    if (term !== NONE && name !== 'const' && (!binding || binding.isLinked)) walk.refer(kind, term, name, node.start);
    else walk.marks.account(name, node.start);
    return term;
  }
  if (node.type === 'ThisExpression') return walk.frame.receiver.term;
  if (node.type !== 'TSQualifiedName' && node.type !== 'MemberExpression') return NONE;
  const [left, right] = node.type === 'TSQualifiedName' ? [node.left, node.right] : [node.object, node.property];
  if (right.type !== 'Identifier') return NONE;
  const container = qualifiedName(walk, left, meaning === 'value' ? 'value' : 'any', 'type');
  const term = walk.facts.member(container, right.name, meaning);
  walk.refer(kind, term, right.name, right.start);
  return term;
}

function importType(walk: Walk, { source, qualifier }: ast.TSImportType, meaning: Meaning): TermId {
  const module = walk.dependOn(source.value, source.start, 'static');
  const follow = (node: ast.TSImportTypeQualifier, wanted: Meaning): TermId => {
    const name = node.type === 'Identifier' ? node : node.right;
    const term = walk.facts.member(node.type === 'Identifier' ? module : follow(node.left, 'any'), name.name, wanted);
    walk.refer('type', term, name.name, name.start);
    return term;
  };
  return qualifier ? follow(qualifier, meaning) : module;
}

function indexedAccess(walk: Walk, { objectType, indexType }: ast.TSIndexedAccessType): TermId {
  const { facts } = walk;
  const object = typeOf(walk, objectType);
  const index = indexType.type === 'TSLiteralType' ? indexType.literal : undefined;
  if (index?.type === 'Literal' && typeof index.value === 'number') return facts.position(object, index.value);
  const name = stringOf(index);
  if (name === undefined) {
    typeOf(walk, indexType);
    return facts.unwrap(object, 'indexed');
  }
  const term = facts.member(object, name, 'value');
  walk.refer('type', term, name, indexType.start + 1);
  return term;
}

/** Which branch applies is not worked out: a value may have the members of either. */
function conditionalType(walk: Walk, node: ast.TSConditionalType): TermId {
  typeOf(walk, node.checkType);
  walk.scopes.open();
  typeOf(walk, node.extendsType);
  const whenTrue = typeOf(walk, node.trueType);
  walk.scopes.close();
  return walk.facts.combine('union', [whenTrue, typeOf(walk, node.falseType)]);
}

/** A mapping over the keys of a type keeps its members; any other is a dictionary. */
function mappedType(walk: Walk, { key, constraint, nameType, typeAnnotation }: ast.TSMappedType): TermId {
  const overKeys = constraint.type === 'TSTypeOperator' && constraint.operator === 'keyof';
  const source = typeOf(walk, overKeys ? constraint.typeAnnotation : constraint);
  walk.scopes.open();
  walk.scopes.bindType(key.name);
  if (nameType) typeOf(walk, nameType);
  const value = typeAnnotation ? typeOf(walk, typeAnnotation) : NONE;
  walk.scopes.close();
  const keepsTypes =
    typeAnnotation && walk.text.slice(typeAnnotation.start, typeAnnotation.end).includes(`[${key.name}]`);
  return overKeys && keepsTypes && !nameType ? source : walk.facts.builtin('Record', [NONE, value]);
}
