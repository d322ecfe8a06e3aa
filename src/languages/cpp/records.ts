import { Flag } from '../../model/facts.js';
import type { SymbolKind, Visibility } from '../../model/symbols.js';
import type { DeclarationId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { identifierOf, spellingOf, unqualified } from './declarators.js';
import { describe, headText, withTemplateHeads } from './describe.js';
import { openQualifierBlock } from './namespaces.js';
import { declareTemplateParameters, templateHeadsOf } from './signatures.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';
import { namedType, pathTerm, templateArguments } from './types.js';

export const records: Handlers = {
  record(node, file) {
    const isClass = node.type === 'class_specifier';
    const id = declareRecord(node, isClass ? 'class' : 'struct', file);
    if (id === undefined) return;
    stateOf(file).access.set(id, isClass ? 'private' : 'public');
    const bases = childrenOf(childOfType(node, 'base_class_clause')).filter(({ type }) =>
      /identifier|template/.test(type),
    );
    if (bases.length === 0) return;
    file.complete(id, () => ({
      bases: bases.map((base) => {
        // Looked for from outside the class, whose own scope includes its bases.
        const isParameter = file.facts.declarations
          .slice(id, id + 20)
          .some(({ kind, parent, name }) => kind === 'typeParameter' && parent === id && name === file.textOf(base));
        const scope = isParameter ? id : file.facts.declaration(id).parent;
        file.refer('extends', identifierOf(base), pathTerm(base, 'type', file, scope));
        return namedType(base, file, scope);
      }),
    }));
  },

  access(node, file) {
    const { access } = stateOf(file);
    if (node.parent?.type === 'field_declaration_list') access.set(file.ownerAt(node), node.text as Visibility);
  },

  enum(node, file) {
    const outer = file.ownerAt(node);
    const { flags, visibility } = describe(node, file);
    const id = nameOf(node) ? declareRecord(node, 'enum', file) : undefined;
    const isScoped = /^(?:class|struct)$/.test(node.children[1]?.type ?? '');
    const type = id === undefined ? file.facts.builtin('ǂint') : file.facts.instance(file.facts.declared(id));
    for (const enumerator of childrenOf(node.childForFieldName('body'))) {
      const name = enumerator.childForFieldName('name');
      if (!name) continue;
      const signature = headText(enumerator.startIndex, enumerator.endIndex, file);
      const details = { ...describe(enumerator, file), flags: flags | Flag.Static, visibility, signature, type };
      const member = file.declare(enumerator, name, { ...details, kind: 'enumMember' });
      if (id === undefined || isScoped) continue;
      const outside = { flags: flags | Flag.Hidden | Flag.Forwards, parent: outer, type: file.facts.declared(member) };
      file.declareOnly(enumerator, name, { ...outside, kind: 'variable' });
    }
  },
};

/** In `typedef struct {…} name;` the struct takes the name. */
function nameOf(record: Node): Node | undefined {
  const name = record.childForFieldName('name');
  if (name || record.parent?.type !== 'type_definition') return name ?? undefined;
  return record.parent.childrenForFieldName('declarator').find(({ type }) => type === 'type_identifier');
}

/** An unnamed struct or union that declares no variable adds its fields to what is around it. */
function declareRecord(node: Node, kind: SymbolKind, file: Extraction): DeclarationId | undefined {
  const name = nameOf(node);
  const variable = name ? undefined : node.parent?.childForFieldName('declarator');
  if (!name && !variable) return undefined;
  const span = node.parent?.type === 'type_definition' ? node.parent : withTemplateHeads(node);
  const details = describe(span, file, variable ? Flag.Hidden : 0);
  if (!sourceOf(file).isHeader) details.flags &= ~Flag.Exported;
  const heads = templateHeadsOf(node);
  if (name) openQualifierBlock(span, name, heads, file);
  const head = headText(span.startIndex, node.childForFieldName('body')!.startIndex, file);
  // A group of tests often bears the name of the class that it tests.
  const group = name && /^\w*TEST\w*\s*\(/.test(head) ? name.text : undefined;
  const spelling = group
    ? `${group} group`
    : name
      ? spellingOf(name, file)
      : `(${/\w+/.exec(file.textOf(variable!))?.[0] ?? ''})`;
  const signature = name && name.startIndex > node.endIndex ? `${head} {…} ${spelling}` : head;
  const id = file.declareOnly(span, name ? identifierOf(name) : node, { ...details, kind, name: spelling, signature });
  file.regions.open(span.startIndex, node.endIndex, { owner: id });
  if (name) file.claim(identifierOf(name));
  if (group) stateOf(file).testGroups.set(group, id);
  declareTemplateParameters(heads.at(-1), id, file);
  if (name && unqualified(name).type === 'template_type') {
    // Types leave out pointers and constancy, so a specialization for those is never chosen.
    const isPlain = !/[*&]|\bconst\b/.test(name.text.replace('const char*', ''));
    file.complete(id, () => ({
      initializer: file.facts.term(['tuple', isPlain ? templateArguments(name, file) : []]),
    }));
  }
  stateOf(file).records.set(node.startIndex, id);
  return id;
}
