import { Flag } from '../../model/facts.js';
import type { EdgeKind, SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { construction, referAlso } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { argumentsOf } from './calls.js';
import { declareRecordMembers } from './implicit-members.js';
import { describe } from './modifiers.js';
import { declareTypeParameters } from './signatures.js';
import { namedType, typeArgumentsOf, typeNameIn } from './types.js';
import { markersOf } from './values.js';

const KINDS: Readonly<Record<string, SymbolKind>> = {
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
};

const BASE_CLAUSES: Readonly<Record<string, EdgeKind>> = {
  superclass: 'extends',
  extends_interfaces: 'extends',
  super_interfaces: 'implements',
};

export const declarations: Handlers = {
  type(node, file) {
    const name = node.childForFieldName('name');
    if (!name) return;
    const description = describe(node, node.childForFieldName('body')?.startIndex ?? node.endIndex, file);
    const id = file.declare(node, name, { ...description, kind: KINDS[node.type] ?? 'class' }, { scope: true });
    declareTypeParameters(node, id, file);
    if (node.type === 'record_declaration') declareRecordMembers(node, id, file);
    file.complete(id, () => ({ bases: basesOf(node, id, file), ...markersOf(node, file) }));
  },

  anonymousClass(body, file) {
    const type = body.parent?.childForFieldName('type');
    const base = typeNameIn(type);
    if (!type || !base) return;
    const signature = `new ${file.headOf(type)}() {…}`;
    const details = { kind: 'class', name: `new ${file.textOf(base)}`, flags: Flag.Local, signature } as const;
    const startLine = base.line;
    const id = file.declare(body, base, { ...details, startLine, visibility: 'private' }, { scope: true });
    file.complete(id, () => {
      const term = file.term(type);
      referAlso('extends', base, term, id, file);
      return { bases: [term] };
    });
  },

  enumConstant(node, file) {
    const name = node.childForFieldName('name');
    const owner = file.ownerAt(node);
    if (!name || owner === NONE) return;
    const body = node.childForFieldName('body');
    const description = describe(node, body?.startIndex ?? node.endIndex, file);
    const type = file.facts.instance(file.facts.declared(owner));
    const flags = description.flags | Flag.Static;
    const id = file.declare(node, name, { ...description, kind: 'enumMember', flags, type });
    if (body) file.declare(body, body, { kind: 'class', name: '{}', flags: Flag.Hidden | Flag.Silent, bases: [type] });
    if (!node.childForFieldName('arguments')) return;
    file.later(() => referAlso('call', name, construction(type, argumentsOf(node, file), file), id, file));
  },
};

function basesOf(node: Node, id: DeclarationId, file: Extraction): TermId[] {
  const bases = childrenOf(node).flatMap((clause) => {
    const kind = BASE_CLAUSES[clause.type];
    if (!kind) return [];
    return childrenOf(childOfType(clause, 'type_list') ?? clause).map((type) => {
      const name = typeNameIn(type);
      // A type's own members are not in scope in its head.
      const named = namedType(type, file, file.facts.declaration(id).parent);
      const base = file.facts.instance(named, typeArgumentsOf(type, file));
      if (name) file.refer(kind, name, base);
      return base;
    });
  });
  if (node.type !== 'enum_declaration') return bases.filter((base) => base !== NONE);
  return [file.facts.builtin('Enum', [file.facts.instance(file.facts.declared(id))]), ...bases];
}
