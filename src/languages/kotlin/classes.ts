import { Flag } from '../../model/facts.js';
import type { SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { referAlso } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import type { Node } from '../shared/syntax-tree.js';
import { declareAccessors } from './java-view.js';
import { describe, keywordsOf, markersOf } from './modifiers.js';
import { addReceiver, listAt, prepend, RECEIVERS, STATIC_RECEIVERS } from './receivers.js';
import { COMPANION, INSTANCE } from './rules/objects.js';
import { bindParameters, nameIn, parametersIn, parametersOf, variableType } from './signatures.js';
import { declareTypeParameters } from './types.js';

export const classes: Handlers = {
  class(node, file) {
    const keyword = node.childForFieldName('keyword')!;
    const keywords = keywordsOf(node);
    const name = node.childForFieldName('name');
    const description = describe(node, headEnd(node), file);
    const isCompanion = keywords.includes('companion');
    // People write `Ticket.parse`, so a companion is left out of the ids of its members.
    const flags = description.flags | (isCompanion ? Flag.Silent : 0);
    const details = { ...description, flags, kind: kindOf(keyword, keywords), ...(name ? {} : { name: 'Companion' }) };
    const id = file.declare(node, name ?? keyword, details, { scope: true });
    const isNested = !keywords.includes('inner') && !(flags & Flag.Local);
    declareContents(node, id, isNested, file);
    if (keyword.text === 'object') declareInstance(INSTANCE, id, id, node, file);
    if (isCompanion) declareInstance(COMPANION, id, file.facts.declaration(id).parent, node, file);
  },

  object(node, file) {
    const keyword = node.childForFieldName('keyword')!;
    const base = node.childForFieldName('supertypes')?.childForFieldName('type')?.childForFieldName('name');
    const signature = file.headOf(node, node.childForFieldName('body'));
    const details = { kind: 'class', flags: Flag.Local, signature, visibility: 'private' } as const;
    const id = file.declare(
      node,
      keyword,
      { ...details, name: base ? `object ${base.text}` : 'object' },
      { scope: true },
    );
    declareContents(node, id, false, file);
  },

  enum_entry(node, file) {
    const body = node.childForFieldName('body');
    const description = describe(node, headEnd(node), file);
    const type = file.facts.instance(file.facts.declared(file.ownerAt(node)));
    const id = file.declare(node, nameIn(node), {
      ...description,
      kind: 'enumMember',
      flags: description.flags | Flag.Static,
      type,
    });
    if (node.childForFieldName('arguments'))
      file.later(() => referAlso('call', nameIn(node), file.term(node), id, file));
    if (!body) return;
    const details = { kind: 'class', name: '{}', flags: Flag.Hidden | Flag.Silent, bases: [type] as TermId[] } as const;
    const own = file.declare(body, body, details, { scope: true });
    addReceiver(file.regions.at(body.startIndex), body.startIndex, nameIn(node).text, () => file.facts.self(own), file);
  },

  alias(node, file) {
    const id = file.declare(node, nameIn(node), { ...describe(node, node.endIndex, file), kind: 'type' });
    declareTypeParameters(node, id, file);
    file.complete(id, () => ({ type: file.fieldTerm(node, 'type') }));
  },

  primary_constructor(node, file) {
    const parent = file.ownerAt(node);
    const owner = node.parent!;
    file.open(node, { scope: true });
    const scope = bindParameters(node, file);
    const { visibility } = describe(node, node.startIndex, file);
    // A call of it leads to the class, in whose head it stands.
    const id = file.declareOnly(node, node, {
      kind: 'constructor',
      name: 'constructor',
      flags: Flag.Hidden,
      visibility,
    });
    const properties = parametersIn(node).filter((parameter) => parameter.childForFieldName('keyword'));
    for (const parameter of properties) declareParameterProperty(parameter, parent, scope, file);
    file.complete(id, () => ({ signatures: [{ parameters: parametersOf(node, file), returns: NONE }] }));
    if (!keywordsOf(owner).includes('data')) return;
    const copy = file.declareOnly(node, node, { kind: 'method', name: 'copy', flags: Flag.Hidden });
    file.complete(copy, () => {
      const parameters = parametersOf(node, file).map(({ type, name }) => ({ type, name, optional: true as const }));
      return { signatures: [{ parameters, returns: file.facts.term(['receiver', parent]) }] };
    });
  },

  supertype: (node, file) => seeConstructorParameters(node, node.parent!, file),
};

/** The primary constructor's parameters are seen by supertypes and initializers, and not by functions. */
export function seeConstructorParameters(node: Node, owner: Node, file: Extraction): void {
  const constructor = owner.childForFieldName('constructor');
  if (constructor) file.open(node, {}).locals = file.regions.scopeAt(constructor.startIndex)!.locals;
}

function headEnd(node: Node): number {
  return node.childForFieldName('body')?.startIndex ?? node.endIndex;
}

function kindOf(keyword: Node, modifiers: readonly string[]): SymbolKind {
  if (modifiers.includes('enum')) return 'enum';
  return keyword.text === 'interface' ? 'interface' : 'class';
}

function declareContents(node: Node, id: DeclarationId, isNested: boolean, file: Extraction): void {
  const { facts } = file;
  const scope = file.regions.at(node.startIndex);
  const around = (list: string) => () => prepend(facts.declared(id), listAt(list, node.startIndex - 1, file), file);
  file.bindName(STATIC_RECEIVERS, around(STATIC_RECEIVERS), 0, scope);
  file.bindName(RECEIVERS, around(isNested ? STATIC_RECEIVERS : RECEIVERS), 0, scope);
  addReceiver(scope, headEnd(node), facts.declaration(id).name, () => facts.self(id), file);
  declareTypeParameters(node, id, file);
  file.complete(id, () => ({ bases: basesOf(node, id, file), markers: markersOf(node, file) }));
}

/** The superclass, which is the one that is called, comes first. */
function basesOf(node: Node, id: DeclarationId, file: Extraction): TermId[] {
  const { kind } = file.facts.declaration(id);
  const bases = kind === 'enum' ? [file.facts.builtin('Enum', [file.facts.self(id)])] : [];
  const supertypes = node.childrenForFieldName('supertypes');
  const superclass = supertypes.find((each) => each.childForFieldName('arguments')) ?? uncalledSuperclass(node);
  for (const supertype of supertypes) {
    const type = supertype.childForFieldName('type')!;
    const name = type.childForFieldName('name');
    if (supertype === superclass) bases.unshift(file.term(type));
    else bases.push(file.term(type));
    if (!name) continue;
    file.refer(supertype === superclass || kind === 'interface' ? 'extends' : 'implements', name, file.term(type));
    if (supertype.childForFieldName('arguments')) referAlso('call', name, file.term(supertype), id, file);
  }
  return bases.filter((base) => base !== NONE);
}

/** Without a primary constructor, the others call the superclass. By custom it is named first. */
function uncalledSuperclass(node: Node): Node | null {
  const members = node.childForFieldName('body')?.children ?? [];
  const callsSuper = members.some((member) => member.childForFieldName('delegation')?.firstChild!.text === 'super');
  return callsSuper ? node.childForFieldName('supertypes') : null;
}

function declareInstance(name: string, of: DeclarationId, parent: DeclarationId, at: Node, file: Extraction): void {
  file.declareOnly(at, at, {
    kind: 'field',
    name,
    parent,
    flags: Flag.Hidden | Flag.Static,
    type: file.facts.self(of),
  });
}

function declareParameterProperty(node: Node, parent: DeclarationId, scope: Region, file: Extraction): void {
  const description = describe(node, node.childForFieldName('type')?.endIndex ?? node.endIndex, file);
  const flags = description.flags | Flag.Annotated | Flag.Parameter;
  const id = file.declareOnly(node, nameIn(node), { ...description, kind: 'property', parent, flags });
  file.bindName(nameIn(node).text, file.facts.declared(id), node.endIndex, scope);
  file.complete(id, () => ({ type: variableType(node, file), markers: markersOf(node, file) }));
  declareAccessors(id, node, file);
}
