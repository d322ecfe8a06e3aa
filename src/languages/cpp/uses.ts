import type { EdgeKind } from '../../model/symbols.js';
import { NONE } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { referToForwarded } from './constructions.js';
import { identifierOf, nameIn, qualifiersOf } from './declarators.js';
import { declaratorOf } from './signatures.js';
import { calleeOf, callTerm } from './terms.js';
import { pathTerm, qualifierTerm } from './types.js';

export const uses: Handlers = {
  parameter(node, file) {
    const name = declaratorOf(node)?.name;
    if (name) file.claim(name);
  },

  attribute(node, file) {
    for (const name of node.descendantsOfType('identifier')) file.claim(name);
  },

  call(node, file) {
    const name = nameIn(calleeOf(node));
    if (!name) return;
    const spelling = file.textOf(name);
    if (/^(?:static|dynamic|reinterpret|const)_cast$/.test(spelling)) return file.claim(name);
    const value = file.term(node);
    const isCall = value !== NONE && file.facts.terms[value]![0] === 'call';
    file.refer('call', name, isCall ? value : callTerm(node, file));
    referToForwarded(node, spelling, file);
  },

  written: (node, file) => referTo('write', node, file),
  field: (node, file) => referTo('reference', node, file),

  path(node, file) {
    const name = identifierOf(node);
    const qualifiers = qualifiersOf(node).map(identifierOf);
    if (qualifiers[0] && file.isClaimed(qualifiers[0])) return;
    qualifiers.forEach((qualifier, index) => {
      // Namespaces, in lower case as a rule, are no uses worth listing.
      if (/^[a-z]/.test(file.textOf(qualifier))) file.claim(qualifier);
      else file.refer('type', qualifier, qualifierTerm(node, file, file.ownerAt(node), index + 1) ?? NONE);
    });
    const isType = name.type === 'type_identifier';
    if (!file.isClaimed(name))
      file.refer(isType ? 'type' : 'reference', name, pathTerm(node, isType ? 'type' : 'any', file));
  },

  typeName(name, file) {
    if (file.isClaimed(name) || file.localAt(file.textOf(name), name.startIndex) !== undefined) return;
    if (!file.text.endsWith('std::', name.startIndex)) file.refer('type', name, file.lookUp(name, 'type'));
  },

  name(name, file) {
    if (file.isClaimed(name)) return;
    // Where the parser lost its way, a name before a parenthesis is still a call.
    const isCalled = file.text[name.endIndex] === '(' && file.regions.scopeAt(name.startIndex) !== undefined;
    if (isCalled)
      file.refer('call', name, file.facts.term(['call', file.term(name), [file.facts.term(['spread', NONE])]]));
    else file.refer('reference', name, file.term(name));
  },
};

function referTo(kind: EdgeKind, expression: Node, file: Extraction): void {
  const name = nameIn(expression);
  if (name && !file.isClaimed(name)) file.refer(kind, name, file.term(expression));
}
