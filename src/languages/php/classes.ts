import { Flag } from '../../model/facts.js';
import type { EdgeKind, SymbolKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { placementFlags } from '../shared/members.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { adoptTags, declareTag, describe, markersOf } from './describe.js';
import { tagsAbove, typeOfTag } from './docblocks.js';
import type { Tag } from './docblocks.js';
import { isName, lastName, qualified, sectionAt } from './names.js';
import { MIXINS } from './rules/special-names.js';
import { classTerm, parentsOf } from './types.js';

const KINDS: Readonly<Record<string, SymbolKind>> = {
  interface_declaration: 'interface',
  trait_declaration: 'trait',
  enum_declaration: 'enum',
};

/** Stands for the parameters and result of the method that a trait rule names. */
const FORWARDED = [{ parameters: [], returns: NONE }];

export const classes: Handlers = {
  type(node, file) {
    const body = node.childForFieldName('body');
    const name = node.childForFieldName('name');
    if (!body) return;
    const id = name ? declareNamed(node, name, body, file) : declareAnonymous(node, body, file);
    const parent = childOfType(node, 'base_clause')?.firstNamedChild;
    if (parent) parentsOf(file).set(id, classTerm(parent, file));

    const traits = body.children.filter(({ type }) => type === 'use_declaration');
    const tags = [node, ...traits].flatMap((each) => tagsAbove(each, file));
    adoptTags(tags, id, file);
    declareMagicMembers(tags, body, id, file);
    file.complete(id, () => ({ bases: basesOf(node, traits, tags, id, file), ...markersOf(node, file) }));
  },

  /** `A::run insteadof B` and `A::run as start` give the class a member that stands for the trait's. */
  traitRule(rule, file) {
    const { facts } = file;
    const owner = file.ownerAt(rule);
    const [path, ...rest] = childrenOf(rule);
    if (!path) return;
    const method = lastName(path);
    const traits = path === method ? childrenOf(rule.parent?.parent).filter(isName) : [path.firstNamedChild];
    const members = traits.map((trait) =>
      facts.member(facts.instance(classTerm(trait, file)), file.textOf(method), 'value'),
    );
    const type = facts.combine('first', members);
    const shared = { kind: 'method', type, signatures: FORWARDED } as const;
    const alias = rule.type === 'use_as_clause' ? rest.find(isName) : undefined;
    if (alias) {
      const description = describe(rule, rule.endIndex, owner, file);
      file.declare(rule, alias, { ...description, ...shared, flags: description.flags | Flag.Forwards });
    } else if (rule.type === 'use_instead_of_clause') {
      file.declareOnly(rule, method, { ...shared, name: file.textOf(method), flags: Flag.Hidden | Flag.Forwards });
      for (const loser of rest) file.refer('type', lastName(loser), classTerm(loser, file));
    }
    file.refer('reference', method, type);
  },
};

function declareNamed(node: Node, name: Node, body: Node, file: Extraction): DeclarationId {
  // Wherever it is written, a class belongs to its namespace.
  const section = sectionAt(node.startIndex, file);
  // The module rules then tell whether the autoloader would find it in this file.
  file.impliedModule(qualified(section.name, file.textOf(name)));
  const description = describe(node, body.startIndex, section.owner, file);
  return file.declare(node, name, { ...description, kind: KINDS[node.type] ?? 'class' });
}

/** It owns only its body: the arguments before that belong to the code around it. */
function declareAnonymous(node: Node, body: Node, file: Extraction): DeclarationId {
  const base = childOfType(node, 'base_clause', 'class_interface_clause')?.firstNamedChild;
  const name = `new ${base ? file.textOf(lastName(base)) : 'class'}`;
  const signature = `new ${file.headOf(node, body)}`;
  return file.declare(body, node, { kind: 'class', name, signature, flags: Flag.Local, startLine: node.line });
}

/** Traits come first, as their members win over inherited ones. */
function basesOf(node: Node, traits: Node[], tags: readonly Tag[], id: DeclarationId, file: Extraction): TermId[] {
  const { facts } = file;
  const generic = tags.filter(({ name }) => /^(?:extends|implements|use)$/.test(name));
  const withArguments = generic.map((tag) => typeOfTag(tag, id, file));
  const basesIn = (clause: Node | undefined, kind: EdgeKind): TermId[] =>
    childrenOf(clause)
      .filter(isName)
      .map((path) => {
        const named = classTerm(path, file);
        const base = withArguments.findLast((term) => facts.terms[term]?.[1] === named) ?? facts.instance(named);
        const count = facts.references.length;
        file.refer(kind, lastName(path), base);
        // The head of an anonymous class lies outside what it owns.
        if (facts.references.length > count) facts.references[count]!.from = id;
        return base;
      });
  return [
    ...traits.flatMap((clause) => basesIn(clause, 'extends')),
    ...basesIn(childOfType(node, 'base_clause'), 'extends'),
    ...basesIn(childOfType(node, 'class_interface_clause'), 'implements'),
    ...(node.type === 'enum_declaration' ? [facts.builtin('BackedEnum')] : []),
  ];
}

/** What `@property`, `@method` and `@mixin` promise that `__get` and `__call` will answer. */
function declareMagicMembers(tags: readonly Tag[], body: Node, parent: DeclarationId, file: Extraction): void {
  const magic = tags.filter(({ name, subject }) => (name === 'property' || name === 'method') && subject !== '');
  const taken = new Set(magic.length > 0 ? body.children.flatMap((member) => keysOf(member, file)) : []);
  for (const tag of magic) {
    if (taken.has(`${tag.name} ${tag.subject}`)) continue;
    taken.add(`${tag.name} ${tag.subject}`);
    const isMethod = tag.name === 'method';
    const isStatic = isMethod && tag.line.startsWith('static ') && tag.type !== 'static';
    const flags = placementFlags(parent, 'public', file) | (isStatic ? Flag.Static : Flag.Annotated);
    const signature = `@${tag.name} ${tag.line}`;
    const id = declareTag(tag, { kind: isMethod ? 'method' : 'property', parent, flags, signature }, file);
    file.complete(id, () => {
      const type = typeOfTag(tag, parent, file);
      return isMethod ? { signatures: [{ parameters: [{ type: NONE, variadic: true }], returns: type }] } : { type };
    });
  }

  const mixins = tags.filter(({ name }) => name === 'mixin');
  if (mixins.length === 0) return;
  const id = file.declareOnly(body, body, { kind: 'variable', name: MIXINS, parent, flags: Flag.Hidden });
  const types = (): TermId[] => mixins.map((tag) => typeOfTag(tag, parent, file));
  file.complete(id, () => ({ type: file.facts.combine('intersection', types()) }));
}

function keysOf(member: Node, file: Extraction): string[] {
  const method = member.type === 'method_declaration' ? member.childForFieldName('name') : null;
  if (method) return [`method ${file.textOf(method)}`];
  const properties = member.children.filter(({ type }) => type === 'property_element');
  return properties.map((element) => `property ${file.textOf(element.firstChild!).slice(1)}`);
}
