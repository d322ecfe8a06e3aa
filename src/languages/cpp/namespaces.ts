import { Flag } from '../../model/facts.js';
import type { Reach } from '../../model/facts.js';
import { NONE } from '../../model/terms.js';
import type { DeclarationId, TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { identifierOf, qualifiersOf, spellingOf } from './declarators.js';
import { declareTemplateParameters } from './signatures.js';
import { sourceOf } from './source.js';
import { stateOf } from './state.js';
import { pathTerm, qualifierTerm, writtenPath } from './types.js';

export const namespaces: Handlers = {
  namespace(node, file) {
    const path = node.childForFieldName('name');
    if (!path) stateOf(file).unnamedNamespaces.push({ start: node.startIndex, end: node.endIndex });
    // What an inline namespace declares is named as if it stood outside.
    if (!path || node.firstChild?.type === 'inline') return;
    for (const name of path.descendantsOfType('namespace_identifier')) {
      const outer = file.ownerAt(node);
      const parts = [outer === NONE ? undefined : file.facts.declaration(outer).space, file.textOf(name)].filter(
        Boolean,
      );
      const space = parts.join('.');
      file.declare(node, name, {
        kind: 'namespace',
        flags: Flag.Silent | Flag.Exported,
        space,
        signature: `namespace ${space.replaceAll('.', '::')}`,
      });
    }
  },

  namespaceAlias(node, file) {
    const [name, target] = [node.childForFieldName('name'), node.lastNamedChild];
    if (!name || !target) return;
    addAlias(name, writtenPath(file.textOf(target), file.ownerAt(node), 'type', file), file);
  },

  using(node, file) {
    const path = node.lastNamedChild;
    if (!path) return;
    const name = identifierOf(path);
    const scope = file.ownerAt(node);
    const isDirective = /^(?:namespace|enum)$/.test(node.children[1]?.type ?? '');
    const target = pathTerm(path, isDirective ? 'type' : 'any', file);
    if (isDirective) {
      file.facts.globs.push({ target, scope, reach: reachOf(file), line: node.line });
      return file.claim(name);
    }
    const inheritsConstructors = qualifiersOf(path).some((owner) => spellingOf(owner, file) === file.textOf(name));
    if (!inheritsConstructors) addAlias(name, target, file);
    file.refer('import', name, target);
  },
};

/** A name that a class brings in is one of its members. */
function addAlias(name: Node, target: TermId, file: Extraction): void {
  const scope = file.ownerAt(name);
  const spelling = spellingOf(name, file);
  if (stateOf(file).access.has(scope)) {
    file.declareOnly(name, name, {
      kind: 'variable',
      name: spelling,
      flags: Flag.Hidden | Flag.Forwards,
      type: target,
    });
  } else {
    file.facts.aliases.push({ name: spelling, target, scope, reach: reachOf(file), line: name.line });
  }
}

/** What a header brings in, its includers see too. */
function reachOf(file: Extraction): Reach {
  return sourceOf(file).isHeader ? 'both' : 'inside';
}

/**
 * `A::B::name` outside its class or namespace is declared in a block that adds to `A::B`. If that is a template, the
 * first of the template heads is taken off the list and becomes the block's.
 */
export function openQualifierBlock(span: Node, name: Node, heads: Node[], file: Extraction): DeclarationId | undefined {
  const qualifiers = qualifiersOf(name);
  const last = qualifiers.at(-1);
  if (!last) return undefined;
  const outer = file.ownerAt(span);
  // The outer qualifiers only add to the id.
  for (const qualifier of qualifiers.slice(0, -1))
    file.declare(span, qualifier, { kind: 'block', name: spellingOf(qualifier, file) });
  const block = file.declare(span, last, { kind: 'block', name: spellingOf(last, file) });
  for (const qualifier of qualifiers) {
    if (qualifier.type === 'template_type') declareTemplateParameters(heads.shift(), block, file);
    file.claim(identifierOf(qualifier));
  }
  file.complete(block, () => {
    const owner = qualifierTerm(name, file, outer) ?? NONE;
    return { type: last.type === 'template_type' ? owner : file.facts.instance(owner) };
  });
  return block;
}
