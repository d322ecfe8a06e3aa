import { NONE } from '../../model/terms.js';
import type { Protocol, TermId } from '../../model/terms.js';
import type { Extraction, TermMakers } from '../shared/extraction.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { pathTerm, selfOwner } from './paths.js';
import { stateOf } from './state.js';

/** How the associated types of the standard traits are got from a value. */
const ASSOCIATED_PROTOCOLS: Readonly<Record<string, Protocol>> = {
  Output: 'awaited',
  Item: 'element',
  Target: 'pointee',
};

/** Bounds that offer no methods. */
const MARKER_TRAITS = /^(?:Send|Sync|Sized|Unpin|Copy|UnwindSafe|RefUnwindSafe)$/;

const innerType = (node: Node, file: Extraction): TermId => file.fieldTerm(node, 'type');
const traitObject = (node: Node, file: Extraction): TermId => file.fieldTerm(node, 'trait');

/** References make no difference to which method a name means, so they are passed over. */
export const types: TermMakers = {
  type_identifier(node, file) {
    if (file.textOf(node) === '_') return NONE;
    return file.textOf(node) === 'Self' ? selfType(node, file) : file.facts.instance(file.lookUp(node, 'type'));
  },
  primitive_type: (node, file) => file.facts.builtin(file.textOf(node)),
  scoped_type_identifier: scopedType,
  generic_type: genericType,
  generic_type_with_turbofish: genericType,
  type_binding: innerType,
  reference_type: innerType,
  higher_ranked_trait_bound: innerType,
  abstract_type: traitObject,
  dynamic_type: traitObject,
  bounded_type: (node, file) => boundsTerm(childrenOf(node), file),
  pointer_type: (node, file) => file.facts.builtin('ǂPointer', [innerType(node, file)]),
  array_type: (node, file) => file.facts.builtin('Slice', [file.fieldTerm(node, 'element')]),
  tuple_type(node, file) {
    const items = childrenOf(node).map((item) => file.term(item));
    // One type without a comma is only in parentheses.
    return items.length === 1 && !/,\s*\)$/.test(file.textOf(node)) ? items[0]! : file.facts.term(['tuple', items]);
  },
  function_type(node, file) {
    const parameters = childrenOf(node.childForFieldName('parameters')).map((parameter) => ({
      type: parameter.type === 'parameter' ? innerType(parameter, file) : file.term(parameter),
    }));
    return file.facts.term(['function', { parameters, returns: file.fieldTerm(node, 'return_type') }]);
  },
};

export function boundsTerm(bounds: readonly Node[], file: Extraction): TermId {
  const parts = bounds.filter((bound) => !MARKER_TRAITS.test(file.textOf(bound))).map((bound) => file.term(bound));
  return file.facts.combine('intersection', parts);
}

export function typeArgumentsOf(node: Node | null | undefined, file: Extraction): TermId[] {
  return childrenOf(node?.childForFieldName('type_arguments'))
    .filter(({ type }) => type !== 'lifetime')
    .map((argument) => file.term(argument));
}

function genericType(node: Node, file: Extraction): TermId {
  return file.facts.instance(pathTerm(node, file, 'type'), typeArgumentsOf(node, file));
}

/** In a trait, `Self` is whatever implements it. */
function selfType(node: Node, file: Extraction): TermId {
  const owner = selfOwner(node.startIndex, file);
  if (owner === NONE) return NONE;
  return file.facts.declaration(owner).kind === 'trait' ? file.facts.term(['receiver', owner]) : file.facts.self(owner);
}

function scopedType(node: Node, file: Extraction): TermId {
  const named = file.facts.instance(pathTerm(node, file, 'type'));
  const [, qualifier, name = ''] = /^([A-Z]\w*)::(\w+)$/.exec(file.textOf(node)) ?? [];
  if (qualifier === undefined) return named;
  const defined =
    qualifier === 'Self' && stateOf(file).associatedTypes.get(selfOwner(node.startIndex, file))?.get(name);
  if (defined && (node.startIndex < defined.startIndex || node.startIndex >= defined.endIndex))
    return file.term(defined);
  const owner =
    qualifier === 'Self' ? selfType(node, file) : file.facts.instance(pathTerm(node.firstChild, file, 'type'));
  const associated = file.facts.instance(file.facts.member(owner, name, 'type'));
  const protocol = ASSOCIATED_PROTOCOLS[name];
  return protocol ? file.facts.combine('first', [file.facts.unwrap(owner, protocol), associated]) : associated;
}
