import type * as ast from 'oxc-parser';
import { Flag } from '../../../model/facts.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, Signature, TermId } from '../../../model/terms.js';
import { keyName } from '../syntax/nodes.js';
import { declare, declaredName, headText, placeOf } from './declare.js';
import type { Place } from './declare.js';
import { visit } from './expressions.js';
import { addOverload } from './functions.js';
import { noteGlobalComponents } from './global-components.js';
import { typeParameters, typeSignature } from './signatures.js';
import { qualifiedName, typeArguments, typeOf } from './types.js';
import { Frame } from './walk.js';
import type { Walk } from './walk.js';

type NamedMember = ast.TSPropertySignature | ast.TSMethodSignature;

/** The members of an interface or a type literal. */
interface Shape {
  members: Map<string, TermId>;
  signatures: Signature[];
  /** The dictionary type that its index signature amounts to. */
  dictionary: TermId;
}

export function typeAlias(walk: Walk, node: ast.TSTypeAliasDeclaration, place: Place): void {
  const body = node.typeAnnotation;
  if (walk.isJavaScript && body.type === 'TSImportType' && !body.typeArguments) {
    // `@typedef {import('./store').Store} Store` is how JavaScript imports a type.
    const imported = walk.facts.terms[typeOf(walk, body)];
    if (imported?.[0] === 'instance') return walk.scopes.alias(walk.scopes.bindType(node.id.name), imported[1]);
  }
  const id = declare(walk, 'type', node.id.name, node.id.start, place);
  const declaration = walk.facts.declaration(id);

  // The members of a literal are symbols with heads of their own.
  declaration.signature =
    body.type === 'TSTypeLiteral'
      ? `${headText(walk, node.start, body.start)} {…}`
      : headText(walk, node.start, node.end);
  if (walk.text[node.start] === '@') declaration.signature = `type ${node.id.name}`;
  walk.scopes.attach(walk.scopes.bindType(node.id.name), id);
  const outer = walk.enter(id);
  walk.scopes.open();
  typeParameters(walk, node.typeParameters, id);
  declaration.type = typeOf(walk, body, true);
  walk.scopes.close();
  walk.owner = outer;
}

export function interfaceDeclaration(walk: Walk, node: ast.TSInterfaceDeclaration, place: Place): void {
  const id = declare(walk, 'interface', node.id.name, node.id.start, place);
  walk.scopes.attach(walk.scopes.bindType(node.id.name), id);
  interfaceBody(walk, id, node);
}

export function interfaceBody(walk: Walk, id: DeclarationId, node: ast.TSInterfaceDeclaration): void {
  const { frame } = walk;
  const declaration = walk.facts.declaration(id);
  declaration.signature = headText(walk, node.start, node.body.start);
  const outer = walk.enter(id);
  walk.frame = new Frame(walk.instanceOf(id), false);
  walk.scopes.open();
  typeParameters(walk, node.typeParameters, id);
  const extended = node.extends.map((clause) => heritage(walk, clause, 'extends'));
  const { signatures, dictionary } = shapeOf(walk, node.body.body, true);
  const bases = [...extended, dictionary].filter((base) => base !== NONE);
  if (bases.length > 0) declaration.bases = bases;
  if (signatures.length > 0) declaration.signatures = signatures;
  walk.scopes.close();
  walk.frame = frame;
  walk.owner = outer;
  if (node.id.name === 'GlobalComponents' && walk.isAmbient) noteGlobalComponents(walk, id, node.id);
}

export function heritage(
  walk: Walk,
  node: ast.TSInterfaceHeritage | ast.TSClassImplements,
  kind: 'extends' | 'implements',
): TermId {
  return walk.facts.instance(
    qualifiedName(walk, node.expression, 'type', kind),
    typeArguments(walk, node.typeArguments),
  );
}

export function typeLiteral(walk: Walk, nodes: readonly ast.TSSignature[], declares: boolean): TermId {
  const { facts } = walk;
  const { members, signatures, dictionary } = shapeOf(walk, nodes, declares);
  const parts = [...signatures.map((signature) => facts.term(['function', signature])), dictionary];
  if (members.size > 0 || nodes.length === 0) {
    parts.unshift(facts.term(['object', [...members.keys()], [...members.values()]]));
  }
  return facts.combine('intersection', parts);
}

export function indexSignature(walk: Walk, node: ast.TSIndexSignature): TermId {
  for (const key of node.parameters) typeOf(walk, key.typeAnnotation.typeAnnotation);
  return walk.facts.builtin('Record', [
    NONE,
    node.typeAnnotation ? typeOf(walk, node.typeAnnotation.typeAnnotation) : NONE,
  ]);
}

function shapeOf(walk: Walk, nodes: readonly ast.TSSignature[], declares: boolean): Shape {
  const shape: Shape = { members: new Map(), signatures: [], dictionary: NONE };
  const methods = new Map<string, DeclarationId>();
  for (const node of nodes) {
    if (node.type === 'TSIndexSignature') shape.dictionary = indexSignature(walk, node);
    else if (!('key' in node)) shape.signatures.push(typeSignature(walk, node));
    else {
      if (node.computed) visit(walk, node.key);
      const term = declares ? walk.facts.declared(declareMember(walk, node, methods)) : memberType(walk, node);
      const name = keyName(node.key, node.computed);
      if (name && !shape.members.has(name)) shape.members.set(name, term);
    }
  }
  return shape;
}

function memberType(walk: Walk, node: NamedMember, declares = false): TermId {
  if (node.type === 'TSPropertySignature') {
    return node.typeAnnotation ? typeOf(walk, node.typeAnnotation.typeAnnotation, declares) : NONE;
  }
  const signature = typeSignature(walk, node);
  if (node.kind === 'method') return walk.facts.term(['function', signature]);
  return node.kind === 'get' ? signature.returns : (signature.parameters[0]?.type ?? NONE);
}

function declareMember(walk: Walk, node: NamedMember, methods: Map<string, DeclarationId>): DeclarationId {
  const name = declaredName(walk, node.key, node.computed);
  const form = node.type === 'TSMethodSignature' ? node.kind : 'property';
  const kind = form === 'get' ? 'getter' : form === 'set' ? 'setter' : form;
  const place = placeOf(node, kind === 'method' ? Flag.Abstract : Flag.Abstract | Flag.Annotated);
  const earlier = kind === 'method' ? methods.get(name) : undefined;
  const id = earlier ?? declare(walk, kind, name, node.key.start, place);
  if (earlier !== undefined) addOverload(walk, id, node.key.start, place);
  const declaration = walk.facts.declaration(id);
  const head = headText(walk, node.start, node.end);
  declaration.signature ??= head;
  const outer = walk.enter(id);
  if (node.type === 'TSMethodSignature' && kind === 'method') {
    methods.set(name, id);
    (declaration.overloads ??= []).push(head);
    (declaration.signatures ??= []).push(typeSignature(walk, node, id));
  } else {
    declaration.type = memberType(walk, node, true);
  }
  walk.owner = outer;
  return id;
}
