import { NONE, RECEIVER } from '../../model/terms.js';
import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import type { Handlers } from '../shared/query-extractor.js';
import type { Region } from '../shared/regions.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { calleeName, callAround, expectedType } from './calls.js';
import { addReceiver, calledMember } from './receivers.js';
import { bindParameters, nameIn, parametersIn } from './signatures.js';
import { declareTest } from './specs.js';

export const locals: Handlers = {
  local_variable(node, file) {
    const [value, delegate] = [node.childForFieldName('value'), node.childForFieldName('delegate')];
    const held = (): TermId => (delegate ? delegatedValue(delegate, file) : file.term(value));
    // The root is no scope, and a script may take a value apart there.
    const scope = file.regions.scopeAt(node.startIndex);
    bindVariable(node.childForFieldName('variable')!, held, node.endIndex, scope, file);
  },

  for(node, file) {
    const items = node.childForFieldName('value')!;
    const element = (): TermId => file.facts.unwrap(file.term(items), 'element');
    bindVariable(node.childForFieldName('variable')!, element, items.endIndex, file.open(node, { scope: true }), file);
    const body = node.childForFieldName('body');
    if (body) file.open(body, { conditional: true });
  },

  catch(node, file) {
    const scope = file.open(node, { scope: true, conditional: true });
    for (const variable of node.childrenForFieldName('variable'))
      bindVariable(variable, () => NONE, node.startIndex, scope, file);
  },

  lambda(node, file) {
    declareTest(node, file);
    const scope = file.open(node, { scope: true });
    let expected: TermId | undefined;
    const parameter = (index: number) => (): TermId => {
      expected ??= expectedType(node, file);
      return expected === NONE ? NONE : file.facts.term(['expectedParameter', expected, index]);
    };
    const label = node.childForFieldName('label') ?? calleeName(callAround(node));
    addReceiver(scope, node.startIndex, label?.text, parameter(RECEIVER), file);
    parametersIn(node).forEach((variable, index) =>
      bindVariable(variable, parameter(index), node.startIndex, scope, file),
    );
    if (node.childForFieldName('parameters')) return;
    file.bindName('it', () => implicitParameter(parameter(0)(), node, file), node.startIndex, scope);
  },

  anonymous_function(node, file) {
    file.open(node, { scope: true });
    bindParameters(node, file);
  },
};

/** A lambda that takes nothing has no `it`, and leaves that of the one around it in sight. The resolver tells which. */
function implicitParameter(own: TermId, lambda: Node, file: Extraction): TermId {
  const outer = file.localAt('it', lambda.startIndex - 1);
  if (outer === undefined || own === NONE) return outer ?? own;
  return file.facts.term(['name', 'it', NONE, 'data', file.facts.term(['tuple', [own, outer]])]);
}

function bindVariable(
  variable: Node,
  value: () => TermId,
  from: number,
  scope: Region | undefined,
  file: Extraction,
): void {
  const type = variable.childForFieldName('type');
  const held = type ? (): TermId => typedValue(file.term(type), value(), file) : value;
  if (variable.type === 'variable') return file.bind(nameIn(variable), held, from, scope);
  for (const [index, part] of variable.childrenForFieldName('items').entries()) {
    bindVariable(part, () => file.facts.position(held(), index), from, scope, file);
  }
}

/** What `by delegate` gives. Where the delegate is a library's, its type argument is the best guide. */
export function delegatedValue(delegate: Node, file: Extraction): TermId {
  const read = file.facts.term(['call', calledMember(file.term(delegate), 'getValue', delegate, file), [NONE, NONE]]);
  return file.facts.combine('first', [read, file.fieldTerm(delegate, 'typeArguments')]);
}
