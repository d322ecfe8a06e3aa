import type { TermId } from '../../model/terms.js';
import type { Extraction } from '../shared/extraction.js';
import { inferredParameter } from '../shared/lambdas.js';
import type { Handlers } from '../shared/query-extractor.js';
import { childOfType, childrenOf } from '../shared/syntax-tree.js';
import type { Node } from '../shared/syntax-tree.js';
import { typedValue } from '../shared/values.js';
import { targetTyping } from './calls.js';
import { parametersIn, variableType } from './signatures.js';
import { declaredType, isInferred, namedType } from './types.js';

export const locals: Handlers = {
  lambda(node, file) {
    file.open(node, { scope: true });
    parametersIn(node).forEach((parameter, index) => {
      const isTyped = !isInferred(parameter.type, file);
      file.bind(parameter.name, () =>
        isTyped ? variableType(parameter, file) : inferredParameter(node, index, targetTyping, file),
      );
    });
  },

  variables(node, file) {
    for (const declarator of node.childrenForFieldName('declarator')) bindVariable(node, declarator, file);
  },

  resource: (node, file) => bindVariable(node, node, file),

  loop(node, file) {
    file.open(node, { scope: true });
    const name = node.childForFieldName('name');
    const items = node.childForFieldName('value');
    const typeOf = (): TermId =>
      isInferred(node.childForFieldName('type'), file)
        ? file.facts.unwrap(file.term(items), 'element')
        : declaredType(node, file);
    if (name) file.bind(name, typeOf, items?.endIndex);
  },

  caught(node, file) {
    const name = node.childForFieldName('name');
    if (name) file.bind(name, () => file.term(childOfType(node, 'catch_type')));
  },

  /** A pattern's variable may outlive its `if`, so it is bound for the rest of the block. */
  pattern(node, file) {
    const [type, name] = childrenOf(node).slice(-2);
    if (name?.type !== 'identifier') return;
    file.bind(name, () => (isInferred(type!, file) ? componentAt(node, file) : file.term(type)));
  },
};

function bindVariable(statement: Node, declarator: Node, file: Extraction): void {
  const name = declarator.childForFieldName('name');
  if (!name) return;
  file.bind(name, () =>
    isInferred(statement.childForFieldName('type'), file)
      ? file.fieldTerm(declarator, 'value')
      : typedValue(declaredType(statement, file, declarator), file.fieldTerm(declarator, 'value'), file),
  );
}

/** The component of a record that `var name` in a record pattern stands for. */
function componentAt(pattern: Node, file: Extraction): TermId {
  const record = file.facts.instance(namedType(pattern.parent?.parent?.firstNamedChild, file));
  return file.facts.position(record, childrenOf(pattern.parent).indexOf(pattern));
}
