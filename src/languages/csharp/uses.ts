import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import type { TermId } from '../../model/terms.js';
import { referToDocLinks } from '../shared/doc-links.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { assignedTerm, callTerm, isNameOf } from './calls.js';
import { subpatternMember } from './locals.js';
import { lastName, namedTerm, typeArgumentsOf, typeTerm } from './names.js';
import { attributeClass } from './values.js';

const DOC_LINK = /\bcref="(?:\w:)?([\w.]+)/g;
const HANDLER = /^(?:identifier|(?:member_access|lambda|anonymous_method|object_creation)_expression)$/;

export const uses: Handlers = {
  label: (name, file) => file.claim(name),

  anonymousObject(node, file) {
    for (const child of childrenOf(node)) if (child.nextSibling?.type === '=') file.claim(child);
  },

  call(node, file) {
    const callee = node.childForFieldName('function');
    if (callee && isNameOf(node, file)) file.claim(callee);
    else referTo('call', callee, callIn(node, file), file);
  },

  /** `new()` names no type, so its edge stands at the keyword. */
  creation(node, file) {
    const isImplicit = node.type === 'implicit_object_creation_expression';
    const name = isImplicit ? node.firstChild : lastName(node.childForFieldName('type'));
    if (name) file.refer('call', name, file.term(node), Use.New);
  },

  delegation(node, file) {
    const keyword = node.children[1];
    if (keyword) file.refer('call', keyword, callTerm(node, file), Use.New);
  },

  attribute(node, file) {
    const path = node.childForFieldName('name');
    if (!path) return;
    const type = file.facts.instance(attributeClass(path, file), typeArgumentsOf(path, file));
    referTo('type', path, type, file);
    for (const argument of childrenOf(childOfType(node, 'attribute_argument_list'))) {
      const property = childOfType(argument, 'assignment_expression')?.firstChild;
      if (property) referTo('write', property, file.facts.member(type, file.textOf(property)), file);
    }
  },

  withInitializer(node, file) {
    const name = node.firstChild;
    if (name) referTo('write', name, file.facts.member(file.term(node.parent), file.textOf(name)), file);
  },

  subpattern(node, file) {
    if (node.children.length === 1) return;
    for (let path = node.firstChild; path; path = path.firstChild) {
      referTo('reference', path, subpatternMember(path, node, file), file);
    }
  },

  assignment(node, file) {
    const [name, target, value] = [lastName(node.firstChild), assignedTerm(node, file), node.lastChild];
    referTo('write', node.firstChild, target, file);
    const mayAddHandler = node.children[1]?.type === '+=' && HANDLER.test(value?.type ?? '');
    if (name && mayAddHandler && file.facts.terms[target]?.[0] !== 'local')
      noteAssignment(name, '+=', file.term(value), node.endIndex, file, target);
  },

  unary(node, file) {
    const isStep = node.children.some((child) => child.type === '++' || child.type === '--');
    if (isStep) referTo('write', node.firstNamedChild, file.term(node.firstNamedChild), file);
  },

  typeUse(node, file) {
    let type: Node | null = node;
    while (type?.type.endsWith('_type')) type = type.childForFieldName('type');
    referTo('type', type, typeTerm(type, file), file);
  },

  access(node, file) {
    const name = lastName(node);
    if (!name || file.isClaimed(name)) return;
    const isType = node.type === 'qualified_name' || typeArgumentsOf(node, file).length > 0;
    file.refer(isType ? 'type' : 'reference', name, isType ? typeTerm(node, file) : namedTerm(node, 'any', file));
  },

  name(name, file) {
    if (!file.isClaimed(name) && file.textOf(name) !== '_') file.refer('reference', name, file.term(name));
  },

  comment(node, file) {
    if (file.text.startsWith('///', node.startIndex)) referToDocLinks(node, DOC_LINK, file);
  },
};

/** The term of `x.ToString()` is a string whatever `x` is, so its call is made here. */
function callIn(invocation: Node, file: Extraction): TermId {
  const term = file.term(invocation);
  return file.facts.terms[term]?.[0] === 'call' ? term : callTerm(invocation, file);
}

function referTo(kind: EdgeKind, expression: Node | null, term: TermId, file: Extraction): void {
  const name = lastName(expression);
  if (name && file.textOf(name) !== '_') file.refer(kind, name, term);
}
