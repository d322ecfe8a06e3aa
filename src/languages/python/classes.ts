import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { annotationOf } from './annotations.js';
import { accessOf, declareDefinition, declareTypeParameters, definitionAt } from './definitions.js';
import { declareItems, declarePositions } from './records.js';
import { annotatedTerm } from './written-values.js';

export const classes: Handlers = {
  class(node, file) {
    const definition = definitionAt(node, file);
    if (!definition) return;
    const bases = childrenOf(node.childForFieldName('superclasses')).filter((base) => base.type !== 'keyword_argument');
    const id = declareDefinition(definition, { kind: 'class' }, file);
    // `Generic[K, V]` decides the order of the parameters, wherever it stands.
    const heads = bases.map((base) => file.textOf(base));
    declareTypeParameters(
      node,
      [...heads.filter((head) => /\b(Generic|Protocol)\[/.test(head)), ...heads].join(),
      id,
      file,
    );
    declareItems(id, definition.body, file);
    declarePositions(id, definition.body, file);
    const inherited = bases.filter((_, index) => heads[index] !== 'object');
    if (inherited.length > 0) file.complete(id, () => ({ bases: inherited.map((base) => baseOf(base, file)) }));
  },

  typeAlias(node, file) {
    const head = node.childForFieldName('left')?.firstNamedChild;
    const name = head?.type === 'generic_type' ? head.firstNamedChild : head;
    if (!head || !name) return;
    const id = file.declare(node, name, {
      kind: 'type',
      ...accessOf(file.textOf(name), false),
      signature: file.headOf(node),
    });
    for (const parameter of head === name ? [] : childrenOf(head.lastNamedChild)) {
      file.declareOnly(parameter, parameter, { kind: 'typeParameter', parent: id });
    }
    const right = node.childForFieldName('right');
    file.complete(id, () => ({ type: annotationOf(right, file), initializer: annotatedTerm(right, file) }));
  },
};

function baseOf(base: Node, file: Extraction): TermId {
  return base.type === 'call' ? file.facts.instance(file.term(base)) : annotationOf(base, file, 'extends');
}
