import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { referToDocLinks } from '../shared/doc-links.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { callTerm, isOnSuper, targetTyping } from './calls.js';
import { referencedCall } from './terms.js';
import { isInferred, namedType, typeNameIn } from './types.js';

const JAVADOC_LINK = /(?:\{@link(?:plain)?|\{@value|@see|@throws)\s+([\w$.#]+)/g;

export const uses: Handlers = {
  label: (name, file) => file.claim(name),

  call(node, file) {
    const name = node.childForFieldName('name');
    if (name) file.refer('call', name, file.term(node), isOnSuper(node) ? Use.Undispatched : 0);
  },

  creation(node, file) {
    const name = typeNameIn(node.childForFieldName('type'));
    const isAnonymous = node.lastNamedChild?.type === 'class_body';
    if (name) file.refer('call', name, isAnonymous ? callTerm(node, file) : file.term(node), Use.New);
  },

  delegation(node, file) {
    const keyword = node.childForFieldName('constructor');
    if (keyword) file.refer('call', keyword, callTerm(node, file), Use.New);
  },

  methodReference(node, file) {
    const name = node.lastChild;
    if (name) file.refer('reference', name, referencedCall(node, targetTyping.expectedType(node, file), file));
  },

  annotation(node, file) {
    const path = node.childForFieldName('name');
    const name = typeNameIn(path);
    if (!path || !name) return;
    const type = namedType(path, file);
    file.refer('type', name, type);
    for (const qualifier of path.descendantsOfType('identifier')) file.claim(qualifier);
    for (const argument of childrenOf(node.childForFieldName('arguments'))) {
      const key = argument.childForFieldName('key');
      if (key) file.refer('reference', key, file.facts.member(file.facts.instance(type), file.textOf(key), 'value'));
    }
  },

  /** The constants of an enum are written without their type. */
  caseLabel(name, file) {
    const subject = name.parent?.parent?.parent?.parent?.childForFieldName('condition');
    const constant = file.facts.member(file.term(subject), file.textOf(name));
    file.refer('reference', name, file.facts.combine('first', [constant, file.term(name)]));
  },

  patternType: (name, file) => file.refer('type', name, namedType(name, file)),
  written: (node, file) => referTo('write', node, file),
  fieldAccess: (node, file) => referTo('reference', node, file),

  compoundType(node, file) {
    const name = typeNameIn(node);
    if (name && !file.isClaimed(name)) file.refer('type', name, namedType(node, file));
  },

  typeName(name, file) {
    if (!file.isClaimed(name) && !isInferred(name, file)) file.refer('type', name, namedType(name, file));
  },

  name(name, file) {
    if (!file.isClaimed(name)) file.refer('reference', name, file.term(name));
  },

  comment(node, file) {
    if (file.text.startsWith('/**', node.startIndex)) referToDocLinks(node, JAVADOC_LINK, file);
  },
};

function referTo(kind: EdgeKind, expression: Node, file: Extraction): void {
  const name = expression.type === 'field_access' ? expression.childForFieldName('field') : expression;
  if (name?.type === 'identifier') file.refer(kind, name, file.term(expression));
}
