import type * as ast from 'oxc-parser';
import { Flag, WHOLE_MODULE } from '../../../model/facts.js';
import { isTypeOnlyKind } from '../../../model/symbols.js';
import { NONE } from '../../../model/terms.js';
import type { DeclarationId, TermId } from '../../../model/terms.js';
import { declare, declaredName, headText, placeOf, valueHead } from './declare.js';
import type { Place } from './declare.js';
import { exportsWhole, offerWhole } from './exports.js';
import { expression } from './expressions.js';
import { hoist, hoistVars } from './hoist.js';
import { anyName } from './names.js';
import { statement } from './statements.js';
import { interfaceBody } from './type-declarations.js';
import { exportName } from '../syntax/nodes.js';
import type { Walk } from './walk.js';

export function enumDeclaration(walk: Walk, node: ast.TSEnumDeclaration, place: Place): void {
  const { facts, scopes } = walk;
  const id = declareContainer(walk, 'enum', node.id, place);
  facts.declaration(id).signature = headText(walk, node.start, node.body.start);
  const outer = walk.enter(id);
  scopes.open();
  let next = 0;
  for (const member of node.body.members) {
    const name = declaredName(walk, member.id, member.computed);
    const memberId = declare(walk, 'enumMember', name, member.id.start, placeOf(member, Flag.Static), id);
    const declaration = facts.declaration(memberId);
    scopes.attach(scopes.bindValue(name), memberId);
    declaration.signature = valueHead(walk, member.start, member.end, member.initializer);
    walk.owner = memberId;
    const { initializer } = member;
    if (initializer) next = initializer.type === 'Literal' ? Number(initializer.value) : NaN;
    if (initializer) declaration.type = expression(walk, initializer);
    else declaration.type = Number.isNaN(next) ? facts.builtin('Number') : facts.literal('Number', String(next));
    next++;
  }
  scopes.close();
  walk.owner = outer;
}

function declareContainer(
  walk: Walk,
  kind: 'enum' | 'namespace',
  name: ast.Span & { name: string },
  place: Place,
): DeclarationId {
  const id = declare(walk, kind, name.name, name.start, place);
  walk.scopes.attach(walk.scopes.bindValue(name.name), id);
  walk.scopes.attach(walk.scopes.bindType(name.name), id);
  return id;
}

export function moduleDeclaration(
  walk: Walk,
  node: ast.TSModuleDeclaration | ast.TSGlobalDeclaration,
  place: Place,
): void {
  const { isAmbient, owner } = walk;
  const body = node.body?.body ?? [];
  walk.isAmbient ||= node.declare;
  if (node.kind === 'global') {
    namespaceBody(walk, declareGlobalBlock(walk, node.id.start, place), body, 0);
  } else if (node.id.type === 'Literal') {
    ambientModule(walk, node.id, body, place);
  } else {
    namespace(walk, namesOf(node.id), body, place);
  }
  walk.isAmbient = isAmbient;
  walk.owner = owner;
}

export function declareGlobalBlock(walk: Walk, offset: number, place: Place): DeclarationId {
  const id = declare(walk, 'namespace', 'global', offset, placeOf(place, Flag.Hidden | Flag.Silent));
  walk.facts.declaration(id).space = '';
  return id;
}

function namesOf(name: ast.BindingIdentifier | ast.TSTypeName): ast.IdentifierName[] {
  return name.type === 'TSQualifiedName' ? [...namesOf(name.left), name.right] : [name as ast.IdentifierName];
}

/** `namespace a.b` is `a` with `b` inside it. */
function namespace(walk: Walk, [name, ...inner]: ast.IdentifierName[], body: ast.Statement[], place: Place): void {
  const earlier = [...(walk.scopes.bindValue(name!.name).declarations ?? [])];
  const id = declareContainer(walk, 'namespace', name!, place);
  walk.facts.declaration(id).signature = `namespace ${name!.name}`;
  walk.scopes.open();
  bindEarlierMembers(walk, earlier);
  if (inner.length === 0) {
    namespaceBody(walk, id, body, Flag.Static);
  } else {
    walk.owner = id;
    namespace(walk, inner, body, placeOf(place, Flag.Static | Flag.Exported));
  }
  walk.scopes.close();
}

/** A namespace that is opened again sees what its earlier blocks export. */
function bindEarlierMembers({ facts, scopes }: Walk, blocks: readonly DeclarationId[]): void {
  if (blocks.length === 0) return;
  for (let id = blocks[0]! + 1; id < facts.declarations.length; id++) {
    const { parent, flags, kind, name } = facts.declaration(id);
    if (!(flags & Flag.Exported) || !blocks.includes(parent)) continue;
    if (!isTypeOnlyKind(kind)) scopes.attach(scopes.bindValue(name), id);
    if (kind !== 'function' && kind !== 'constant' && kind !== 'variable') scopes.attach(scopes.bindType(name), id);
  }
}

function namespaceBody(walk: Walk, id: DeclarationId, body: readonly ast.Statement[], flags: number): void {
  const { facts, scopes } = walk;
  walk.owner = id;
  scopes.open();
  hoistVars(walk, body, true);
  hoist(walk, body, true);
  for (const node of body) statement(walk, node);
  for (const node of body) {
    if (node.type === 'ExportNamedDeclaration') offerAliases(walk, id, node);
    else if (exportsWhole(node)) offerWhole(walk, node);
  }
  scopes.close();
  for (let index = id + 1; index < facts.declarations.length; index++) {
    const member = facts.declaration(index);
    const isOffered = walk.isAmbient || member.flags & Flag.Exported;
    if (member.parent === id && isOffered) member.flags |= flags | Flag.Exported;
  }
}

function offerAliases(walk: Walk, scope: DeclarationId, node: ast.ExportNamedDeclaration): void {
  const line = walk.lines.lineAt(node.start);
  const offer = (name: string, local: string): void => {
    walk.facts.aliases.push({ name, target: anyName(walk, local), scope, reach: 'outside', line });
  };
  if (node.declaration?.type === 'TSImportEqualsDeclaration') offer(node.declaration.id.name, node.declaration.id.name);
  if (node.source) return;
  for (const { exported, local } of node.specifiers) offer(exportName(exported), exportName(local));
}

/** `declare module 'name'`: in a module it adds to interfaces of that name, and elsewhere it describes a package. */
function ambientModule(walk: Walk, name: ast.StringLiteral, body: readonly ast.Statement[], place: Place): void {
  const { facts } = walk;
  const rest = body.filter((node) => {
    const inner = node.type === 'ExportNamedDeclaration' ? node.declaration : node;
    if (inner?.type !== 'TSInterfaceDeclaration' || facts.file.space !== undefined) return true;
    const id = declare(walk, 'block', inner.id.name, inner.id.start, placeOf(node), NONE);
    facts.declaration(id).type = facts.member(walk.dependOn(name.value, name.start, 'implied'), inner.id.name, 'type');
    interfaceBody(walk, id, inner);
    return false;
  });
  if (rest.length === 0 && body.length > 0) return;
  const id = declare(walk, 'module', name.value, name.start, placeOf(place, Flag.FileLocal | Flag.Foreign));
  facts.declaration(id).signature = `declare module ${name.raw}`;
  const offered = facts.aliases.length;
  namespaceBody(walk, id, rest, Flag.Static);
  for (const alias of facts.aliases.slice(offered)) if (alias.scope === NONE) alias.scope = id;
  // A block of types alone is mostly meant to add to the package, and must not hide it.
  if (declaresValues(walk, id) && facts.file.space !== undefined) {
    walk.owner = NONE;
    const [target, scope] = [importedValue(walk, id), declareGlobalBlock(walk, name.start, place)];
    const { line } = facts.declaration(id);
    // As in TypeScript itself, it is a global whose name is the specifier in quotes.
    facts.aliases.push({ name: `"${name.value}"`, target, scope, reach: 'outside', line });
  }
}

function declaresValues({ facts }: Walk, module: DeclarationId): boolean {
  const spaces = new Set([module]);
  return facts.declarations.slice(module).some(({ parent, kind }, index) => {
    if (!spaces.has(parent)) return false;
    if (kind === 'namespace') spaces.add(module + index);
    return kind !== 'namespace' && !isTypeOnlyKind(kind);
  });
}

/** What importing a described module gives. Without a default export, it is its own default. */
function importedValue({ facts }: Walk, id: DeclarationId): TermId {
  const offered = (name: string) => facts.aliases.find((alias) => alias.scope === id && alias.name === name)?.target;
  const whole = offered(WHOLE_MODULE) ?? facts.declared(id);
  if (offered('default') !== undefined) return whole;
  return facts.combine('intersection', [facts.term(['object', ['default'], [whole]]), whole]);
}
