import { Use } from '../../model/facts.js';
import type { EdgeKind } from '../../model/symbols.js';
import { referToDocLinks } from '../shared/doc-links.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { noteAssignment } from '../shared/values.js';
import { argumentsIn, callAround, calleeName } from './calls.js';
import { nameIn } from './signatures.js';
import { pathTerm, referencedCall } from './terms.js';
import { namedType } from './types.js';

const KDOC_LINK = /(?:\[(?=[\w.]+\](?![[(]))|@(?:see|throws|exception|property|sample)\s+)([\w.]+)/g;

function call(node: Node, file: Extraction): void {
  const name = calleeName(node);
  const term = file.facts.terms[file.term(node)];
  if (!name || term?.[0] !== 'call') return;
  const callee = file.facts.terms[term[1]]?.[0];
  if (callee === 'local') return file.refer('reference', name, term[1]);
  const isOnSuper = node.firstChild!.firstChild?.type === 'super';
  file.refer('call', name, file.term(node), isOnSuper ? Use.Undispatched : 0);
}

export const uses: Handlers = {
  call,
  infix_call: call,
  delegation: (node, file) => file.refer('call', node.firstChild!, file.term(node), Use.New),
  reference: (node, file) => file.refer('reference', nameIn(node), referencedCall(node, file)),

  /** The name of an argument is that of a property, where a constructor declares one with its parameter. */
  named_parameter(node, file) {
    const outer = callAround(node)!;
    const callee = calleeName(outer)?.text;
    if (callee !== undefined && !/^(?:\p{Lu}|copy$)/u.test(callee)) return file.claim(nameIn(node));
    const index = argumentsIn(outer).indexOf(node);
    file.refer('write', nameIn(node), file.facts.term(['expectedArgument', file.term(outer), index]));
  },

  assignment(node, file) {
    const target = node.childForFieldName('left')!;
    const name = referTo('write', target, file);
    const operator = node.childForFieldName('operator')!.text;
    if (!name || (operator !== '=' && operator !== '+=')) return;
    noteAssignment(name, operator, file.fieldTerm(node, 'right'), node.endIndex, file, pathTerm(target, file));
  },

  unary(node, file) {
    const operator = node.childForFieldName('operator')!.text;
    if (operator === '++' || operator === '--') referTo('write', node.childForFieldName('value')!, file);
  },

  navigation: (node, file) => void referTo('reference', node, file),
  identifier: (node, file) => void referTo('reference', node, file),

  user_type(node, file) {
    const name = nameIn(node);
    if (node.field === 'qualifier' && /^\p{Ll}/u.test(name.text)) file.claim(name);
    else file.refer('type', name, namedType(node, file));
  },

  comment(node, file) {
    if (file.text.startsWith('/**', node.startIndex)) referToDocLinks(node, KDOC_LINK, file);
  },
};

/** Gives the name, if the expression ends with one. */
function referTo(kind: EdgeKind, expression: Node, file: Extraction): Node | undefined {
  const name = expression.type === 'navigation' ? nameIn(expression) : expression;
  if (name.type !== 'identifier') return undefined;
  if (!file.isClaimed(name)) file.refer(kind, name, pathTerm(expression, file));
  return name;
}
