import { FLIPPED_ALIAS_KEYS, NODE_FIELDS, VISITOR_KEYS } from '@babel/types';
import { nearestWords } from '../forms/query-error.js';
import { SELECTOR_SHORTHANDS } from './shorthands.js';

const NODE_TYPES = new Map(Object.keys(VISITOR_KEYS).map((type) => [type.toLowerCase(), type]));

const CHILD_FIELD_NAMES = new Set(Object.values(VISITOR_KEYS).flat());

/** Fields that the parser adds to those that are declared. */
const PARSER_FIELDS = [
  'type',
  'start',
  'end',
  'loc',
  'extra',
  'method',
  'leadingComments',
  'trailingComments',
  'innerComments',
];

/** What an attribute test can read. */
export const ATTRIBUTE_NAMES: ReadonlySet<string> = new Set([
  ...Object.values(NODE_FIELDS).flatMap((fields) => Object.keys(fields)),
  ...PARSER_FIELDS,
]);

/** Babel's names for nodes that ESTree calls otherwise. */
const BABEL_NAMES: Readonly<Record<string, string>> = {
  Literal: 'StringLiteral, NumericLiteral, BooleanLiteral, NullLiteral, BigIntLiteral, RegExpLiteral',
  Property: 'ObjectProperty, ObjectMethod',
  MethodDefinition: 'ClassMethod, ClassPrivateMethod, TSDeclareMethod',
  TSAbstractMethodDefinition: 'TSDeclareMethod[abstract=true]',
  PropertyDefinition: 'ClassProperty, ClassPrivateProperty',
  TSAbstractPropertyDefinition: 'ClassProperty[abstract=true]',
  AccessorProperty: 'ClassAccessorProperty',
  PrivateIdentifier: 'PrivateName',
  ChainExpression: 'OptionalCallExpression, OptionalMemberExpression',
  ImportExpression: 'CallExpression[callee.type="Import"]',
  TSClassImplements: 'TSExpressionWithTypeArguments',
  TSInterfaceHeritage: 'TSExpressionWithTypeArguments',
};

/** The type as Babel spells it. `ImportExpression` is declared by Babel 7, and never made by it. */
export function nodeTypeNamed(name: string): string | undefined {
  const type = NODE_TYPES.get(name.toLowerCase());
  return type === 'ImportExpression' ? undefined : type;
}

export function isNodeType(name: string): boolean {
  return nodeTypeNamed(name) !== undefined;
}

/** A node type or a group of them, of Babel or of ESTree. */
export function isSyntaxName(name: string): boolean {
  return isNodeType(name) || Object.hasOwn(BABEL_NAMES, name) || Object.hasOwn(FLIPPED_ALIAS_KEYS, name);
}

/** A selector that is written for several parsers names ESTree's type beside Babel's: `Literal, StringLiteral`. */
export function standsBesideBabelName(name: string, query: string): boolean {
  const counterparts = Object.hasOwn(BABEL_NAMES, name) ? BABEL_NAMES[name]!.split(', ') : [];
  const words = new Set(query.match(/\w+/g));
  return counterparts.some((counterpart) => words.has(counterpart.split('[', 1)[0]!));
}

export function isChildField(name: string): boolean {
  return CHILD_FIELD_NAMES.has(name);
}

export function adviceOnType(name: string): string {
  if (Object.hasOwn(BABEL_NAMES, name)) return `Selectors use Babel's names: ${BABEL_NAMES[name]}.`;
  if (Object.hasOwn(FLIPPED_ALIAS_KEYS, name)) {
    return `It is a group; name its members: ${FLIPPED_ALIAS_KEYS[name]!.slice(0, 8).join(', ')}.`;
  }
  if (/^comment/i.test(name)) return 'Comments are found by the tree-sitter query (comment).';
  return `Nearest: ${nearestTypes(name).words.join(', ')}.`;
}

function nearestTypes(name: string): ReturnType<typeof nearestWords> {
  return nearestWords(name, [...NODE_TYPES.values(), ...SELECTOR_SHORTHANDS.keys()]);
}

/** Whether the name is so unlike every type that it is rather a name in code. */
export function isLikeNoType(name: string): boolean {
  return !isSyntaxName(name) && nearestTypes(name).distance > Math.min(3, name.length / 3);
}
