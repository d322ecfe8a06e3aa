import { NONE } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Node } from '../shared/syntax-tree.js';
import { closureTerm } from '../shared/values.js';
import { BLOCK, bindParameters, parametersOf } from './methods.js';
import { calleeOf } from './terms.js';

export const blocks: Handlers = {
  block(node, file) {
    const scope = file.open(node, { scope: true });
    const call = node.field === 'block' ? node.parent : null;
    const parameters = node.childForFieldName('parameters');
    const yielded = (index: number): TermId => (call ? yieldedBy(call, index, file) : NONE);
    bindParameters(parameters, file, (_name, index) => yielded(index));
    if (parameters || node.type !== 'block' || !call) return;
    file.bindName('_1', () => yielded(0), node.startIndex, scope);
    file.bindName('it', () => yielded(0), node.startIndex, scope);
  },
};

/** What a call hands to its block. */
export function yieldedBy(call: Node, index: number, file: Extraction): TermId {
  const { facts } = file;
  const [tag, callee] = calleeOf(call, file);
  const open = facts.term([tag, callee, [facts.term(['keyword', BLOCK, NONE])]]);
  return facts.term(['callbackParameter', open, 0, index]);
}

export function blockTerm(node: Node, file: Extraction): TermId {
  const parameters = parametersOf(node.childForFieldName('parameters'), file);
  return closureTerm(node, { parameters, returns: resultOfBlock(node, file) }, file);
}

export function resultOfBlock(node: Node | null, file: Extraction): TermId {
  const body = node?.childForFieldName('body');
  return node?.type === 'lambda' ? resultOfBlock(body ?? null, file) : file.term(body);
}
