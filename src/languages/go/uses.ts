import type { EdgeKind } from '../../model/symbols.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { calleeOf, namedType, typeNameIn } from './terms.js';
import { noteAssignments } from './values.js';

export const uses: Handlers = {
  call(node, file) {
    const callee = calleeOf(node);
    // `make` and `new` give a type, and are no calls of it.
    if (file.facts.terms[file.term(node)]?.[0] !== 'call') return;
    if (callee?.type !== 'index_expression') return referTo('call', callee, file.term(node), file);
    const generic = callee.childForFieldName('operand');
    referTo('call', generic, file.facts.term(['call', file.term(generic), []]), file);
  },

  genericCall(node, file) {
    const name = typeNameIn(node.childForFieldName('type'));
    if (name) file.refer('call', name, file.term(node));
  },

  /** A key sets a field, unless the literal is a map or a slice: then it is an ordinary expression. */
  keyedElement(node, file) {
    const key = node.firstNamedChild?.firstNamedChild;
    const literalType = node.parent?.parent?.childForFieldName('type')?.type ?? '';
    if (key?.type !== 'identifier' || /^(map|slice|array|implicit_length_array)_type$/.test(literalType)) return;
    file.refer('write', key, file.facts.member(file.term(node.parent), file.textOf(key)));
  },

  assignment: noteAssignments,
  parameterName: (name, file) => file.claim(name),
  written: (node, file) => referTo('write', node, file.term(node), file),
  selector: (node, file) => referTo('reference', node, file.term(node), file),

  qualifiedType(node, file) {
    const name = typeNameIn(node);
    if (name) file.refer('type', name, namedType(node, file));
  },

  typeName(name, file) {
    if (!file.isClaimed(name)) file.refer('type', name, file.lookUp(name, 'type'));
  },

  name(name, file) {
    if (!file.isClaimed(name) && file.textOf(name) !== '_') file.refer('reference', name, file.term(name));
  },
};

function referTo(kind: EdgeKind, expression: Node | null, term: TermId, file: Extraction): void {
  const name = expression?.type === 'selector_expression' ? expression.childForFieldName('field') : expression;
  if (name?.type.endsWith('identifier') && file.textOf(name) !== '_') file.refer(kind, name, term);
}
