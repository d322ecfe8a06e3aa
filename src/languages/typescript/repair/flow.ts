// Babel reads Flow. Its tree is then rewritten, node by node, into the shape that oxc gives to TypeScript.
import { parse } from '@babel/parser';
import type { Comment, Program } from 'oxc-parser';
import { forEachNode } from '../syntax/nodes.js';
import type { Parsed } from '../syntax/parse.js';

// oxlint-disable-next-line no-explicit-any -- a node changes its type here
type Loose = Record<string, any>;

const RENAMED: Readonly<Record<string, string>> = {
  TypeAnnotation: 'TSTypeAnnotation',
  TypeParameterDeclaration: 'TSTypeParameterDeclaration',
  TypeParameterInstantiation: 'TSTypeParameterInstantiation',
  StringTypeAnnotation: 'TSStringKeyword',
  NumberTypeAnnotation: 'TSNumberKeyword',
  BooleanTypeAnnotation: 'TSBooleanKeyword',
  ThisTypeAnnotation: 'TSThisType',
  ArrayTypeAnnotation: 'TSArrayType',
  UnionTypeAnnotation: 'TSUnionType',
  IntersectionTypeAnnotation: 'TSIntersectionType',
  NullableTypeAnnotation: 'TSParenthesizedType',
  IndexedAccessType: 'TSIndexedAccessType',
  TypeCastExpression: 'TSAsExpression',
};

/** Flow's utility types by the names that TypeScript has for them. */
const UTILITIES: Readonly<Record<string, string>> = {
  $ReadOnlyArray: 'Array',
  $ReadOnlyMap: 'Map',
  $ReadOnlySet: 'Set',
  $ReadOnly: 'Readonly',
  $Exact: 'Readonly',
  $Shape: 'Partial',
  $NonMaybeType: 'NonNullable',
};

const annotation = (type: Loose | null): Loose | null =>
  type && { ...type, type: 'TSTypeAnnotation', typeAnnotation: type };
const heritage = (node: Loose): Loose => ({ expression: node.id, typeArguments: node.typeParameters });
const alias = (node: Loose): Loose => ({
  type: 'TSTypeAliasDeclaration',
  typeAnnotation: node.right ?? node.impltype ?? node.supertype ?? { ...node.id, type: 'TSAnyKeyword' },
});
const asInterface = (node: Loose): Loose => ({
  type: 'TSInterfaceDeclaration',
  extends: node.extends ?? [],
  body: { ...node.body, body: node.body.members },
});
const asClass = (node: Loose): Loose => ({ superTypeArguments: node.superTypeArguments ?? node.superTypeParameters });

/** For each type of node, the fields to change. Its children are rewritten already. */
const REWRITES: Readonly<Record<string, (node: Loose) => Loose>> = {
  GenericTypeAnnotation: ({ id, typeParameters }) => ({
    type: 'TSTypeReference',
    typeName: Object.hasOwn(UTILITIES, id.name) ? { ...id, name: UTILITIES[id.name] } : id,
    typeArguments: typeParameters,
  }),
  QualifiedTypeIdentifier: (node) => ({ type: 'TSQualifiedName', left: node.qualification, right: node.id }),
  TypeofTypeAnnotation: ({ argument }) => ({ type: 'TSTypeQuery', exprName: argument.typeName ?? argument }),
  TupleTypeAnnotation: (node) => ({ type: 'TSTupleType', elementTypes: node.types }),
  TypeCastExpression: (node) => ({ typeAnnotation: node.typeAnnotation.typeAnnotation }),
  TypeParameter: ({ name, start, end, bound }) => ({
    name: { type: 'Identifier', name, start, end },
    constraint: bound?.typeAnnotation,
  }),
  FunctionTypeParam: (node) => ({
    type: 'Identifier',
    name: node.name?.name ?? '',
    typeAnnotation: annotation(node.typeAnnotation),
  }),
  FunctionTypeAnnotation: (node) => ({
    type: 'TSFunctionType',
    params: node.rest ? [...node.params, { ...node.rest, type: 'RestElement', argument: node.rest }] : node.params,
    returnType: annotation(node.returnType),
  }),
  ObjectTypeAnnotation: (node) => ({
    type: 'TSTypeLiteral',
    members: [
      ...node.properties.filter((part: Loose) => part.key),
      ...(node.indexers ?? []),
      ...(node.callProperties ?? []),
    ],
  }),
  ObjectTypeProperty: ({ method, kind, value, start, end }) =>
    method
      ? { ...value, start, end, type: 'TSMethodSignature', kind: kind === 'init' ? 'method' : kind }
      : { type: 'TSPropertySignature', typeAnnotation: annotation(value) },
  ObjectTypeIndexer: (node) => {
    delete node.key;
    return { type: 'TSIndexSignature', parameters: [], typeAnnotation: annotation(node.value) };
  },
  ObjectTypeCallProperty: (node) => ({ ...node.value, type: 'TSCallSignatureDeclaration' }),
  InterfaceExtends: heritage,
  ClassImplements: heritage,
  TypeAlias: alias,
  OpaqueType: alias,
  DeclareTypeAlias: alias,
  InterfaceDeclaration: asInterface,
  DeclareInterface: asInterface,
  ClassDeclaration: asClass,
  ClassExpression: asClass,
};

export function parseFlow(text: string): Parsed {
  try {
    const { program, comments } = parse(text, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      createImportExpressions: true,
      allowReturnOutsideFunction: true,
      plugins: [
        ['estree', { classFeatures: true }],
        ['flow', { all: true }],
        'jsx',
        'decorators-legacy',
        'exportDefaultFrom',
      ],
    });
    forEachNode(program, rewrite);
    for (const comment of (comments ?? []) as Loose[]) comment.type = comment.type.replace('Comment', '');
    return { program: program as unknown as Program, comments: (comments ?? []) as unknown as Comment[], errors: [] };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { program: { body: [] }, comments: [], errors: [{ labels: [{ start: (error as Loose).pos }] }] };
  }
}

function rewrite(node: Loose): void {
  const { type } = node;
  if (/^Class(?:Declaration|Expression)$|Definition$|^AccessorProperty$/.test(type)) node.decorators ??= [];
  // `export name from 'module'`
  if (type === 'ExportDefaultSpecifier') node.local = { ...node.exported, name: 'default' };
  Object.assign(node, { type: RENAMED[type] ?? type }, REWRITES[type]?.(node));
}
